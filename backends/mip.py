"""The linear program that the MPS export writes, on OR-Tools' MIP solvers."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from math import inf
from time import time
from typing import NamedTuple, Self

from ortools.linear_solver import linear_solver_pb2, pywraplp

from kenmodel._support.deadline import Deadline
from kenmodel.backends.base import Backend, Run
from kenmodel.backends.child import in_child
from kenmodel.backends.options import Options
from kenmodel.backends.shuffling import with_seed
from kenmodel.backends.threads import in_thread
from kenmodel.compiler.encodings import linear
from kenmodel.compiler.encodings.linear.encoder import LIMITS
from kenmodel.compiler.rewrites.presolve import tightened
from kenmodel.compiler.target import Target, objective_fits
from kenmodel.errors import GaveUp, OutOfTime, Unsupported
from kenmodel.model import AllDifferent, Assignment, Domain, Model, Table, Var


class Engine(NamedTuple):
    """A solver's name in OR-Tools, its settings, and whether it stops when told to."""

    name: str
    settings: str = ""
    interruptible: bool = False


SOLVERS = {
    "scip": Engine("SCIP", "misc/catchctrlc = FALSE", interruptible=True),
    "highs": Engine("HIGHS", "output_flag=false"),
    "cbc": Engine("CBC"),
}

# On a larger program even SCIP can take over a second to notice an interrupt.
_MAX_ENTRIES_IN_PROCESS = 30_000

# SCIP keeps each change to a row as a further entry, so an old session grows slow.
_SOLVES_PER_SESSION = 100
_MAX_OBJECTIVE = 10**7
_SHARE_OF_THE_TIME = 0.9
_DEFAULT_ENCODING = linear.LinearEncoding(tighten=True)


@dataclass
class Mip(Backend):
    """Integer linear programming: `mip[:SOLVER,cages=…,tighten=…,seed=N]`"""

    solver: str = "scip"

    encoding: linear.LinearEncoding = _DEFAULT_ENCODING
    seed: int = 0

    @classmethod
    def from_options(cls, options: Options) -> Self:
        return cls(
            options.word(SOLVERS, cls.solver),
            linear.LinearEncoding.from_options(options, tighten=True),
            options.number("seed", 0),
        )

    def target(self) -> Target:
        return self.encoding.target()

    def optimizes(self, model: Model) -> bool:
        return objective_fits(model, LIMITS._replace(total=_MAX_OBJECTIVE))

    def solutions(self, model: Model, run: Run) -> Iterator[Assignment]:
        return with_seed(self.seed, self._solutions, model, run)

    def _solutions(self, model: Model, run: Run) -> Iterator[Assignment]:
        program = self.encoding.encode(model, run.deadline)
        run.stats.update(program.sizes())
        engine = SOLVERS[self.solver]
        search: Callable[..., Iterator[Assignment]] = _search
        detail: object = _for_presolve(model)
        if model.objective:
            search, detail = _optimize, time() + run.deadline.remaining() * _SHARE_OF_THE_TIME
        if engine.interruptible and program.entry_count <= _MAX_ENTRIES_IN_PROCESS:
            return search(engine, program, detail, run)
        return in_child(search, engine, program, detail, run=run)


def _for_presolve(model: Model) -> Model:
    """The constraints that tighten well. They hold no functions, so a child can have them."""
    kept = [each for each in model.constraints if isinstance(each, AllDifferent | Table)]
    return replace(model, constraints=tuple(replace(each, origin=None) for each in kept))


def _optimize(
    engine: Engine, program: linear.Program, end: float, run: Run
) -> Iterator[Assignment]:
    """The solver reports only when it stops, so it is told to stop a little before the deadline.

    Not every solver keeps to that, so with a deadline it first looks for any solution at all.
    """
    session = _Session(engine, _as_proto(program), program)
    run.stats["nodes"] = 0
    run.built()
    if end < inf and (first := session.solve(run)) is not None:
        yield first
    session.set_objective(end - time())
    if (best := session.solve(run)) is not None:
        yield best
        if not session.is_optimal:
            raise OutOfTime


def _search(
    engine: Engine, program: linear.Program, skeleton: Model, run: Run
) -> Iterator[Assignment]:
    """Halve the space between each two solutions.

    Each part then holds one known solution, so a program never needs more than one cut.
    Piling up a cut for every solution makes each solve slower than the last.
    """
    proto = _as_proto(program)
    session = _Session(engine, proto, program)
    run.stats["nodes"] = 0
    run.built()
    first = session.solve(run)
    if first is None:
        return
    yield first
    parts: list[tuple[Model, Assignment | None]] = [(skeleton, first)]
    while parts:
        part, known = parts.pop()
        integers = [v for v in part.outputs if v in program.integers and part.domains[v][1:]]
        if known is not None and integers:
            parts += _around(part, known, integers[0])
            continue
        if known is not None and not any(part.domains[v][1:] for v in part.outputs):
            continue
        # SCIP takes an integer column that was once within 0 and 1 to be binary for good.
        if session.solves == _SOLVES_PER_SESSION or program.integers:
            session = _Session(engine, proto, program)
        session.restrict(part, known)
        if (other := session.solve(run)) is not None:
            yield other
            parts += [(part, other)] if known is None else _halves(part, known, other, run.deadline)


def _around(part: Model, known: Assignment, v: Var) -> Iterator[tuple[Model, Assignment | None]]:
    """No row can rule out one value of an integer column, so split its range at that value."""
    domain = part.domains[v]
    at = domain.index(known[v])
    for values, solution in (domain[at + 1 :], None), (domain[:at], None), ((known[v],), known):
        if values:
            yield _with_domain(part, v, values), solution


def _with_domain(part: Model, v: Var, domain: Domain) -> Model:
    return replace(part, domains=(*part.domains[:v], domain, *part.domains[v + 1 :]))


def _halves(
    part: Model, one: Assignment, other: Assignment, deadline: Deadline
) -> Iterator[tuple[Model, Assignment]]:
    """Each solution in its own half, unless tightening shows that it is alone there."""
    v = next(v for v in part.outputs if one[v] != other[v])
    rest = tuple(value for value in part.domains[v] if value != one[v])
    for domain, known in ((rest, other), ((one[v],), one)):
        half = tightened(_with_domain(part, v, domain), deadline)
        if any(len(half.domains[output]) > 1 for output in part.outputs):
            yield half, known


def _as_proto(program: linear.Program) -> linear_solver_pb2.MPModelProto:
    proto = linear_solver_pb2.MPModelProto()
    for column in range(1, program.column_count + 1):
        low, high = program.bounds.get(column, (0, 1))
        proto.variable.add(lower_bound=low, upper_bound=high, is_integer=True)
    for row in program.rows:
        proto.constraint.add(
            var_index=[column - 1 for column in row.coefficients],
            coefficient=row.coefficients.values(),
            lower_bound=row.constant if row.sense == "=" else float("-inf"),
            upper_bound=row.constant,
        )
    return proto


class _Session:
    """A loaded solver. On a small program, making one costs more than a solve."""

    def __init__(
        self, engine: Engine, proto: linear_solver_pb2.MPModelProto, program: linear.Program
    ) -> None:
        self._solver = pywraplp.Solver.CreateSolver(engine.name)
        if self._solver is None:
            raise Unsupported(f"this build of OR-Tools has no {engine.name}.")
        if problem := self._solver.LoadModelFromProto(proto):
            raise Unsupported(f"{engine.name} refuses the program: {problem}")
        self._solver.SetSolverSpecificParametersAsString(engine.settings)
        self._name = engine.name
        self._program = program
        self._parameters = pywraplp.MPSolverParameters()
        self._parameters.SetDoubleParam(self._parameters.RELATIVE_MIP_GAP, 0)
        self._cut = self._solver.Constraint(0, 0)
        self._closed: set[int] = set()
        self._in_cut: set[int] = set()
        self.solves = 0
        self.is_optimal = False
        self._is_timed = False

    def set_objective(self, seconds: float) -> None:
        """From now on, optimise for at most so long."""
        assert self._program.objective, "only a program with an objective is optimised"
        sense, coefficients, _ = self._program.objective
        objective = self._solver.Objective()
        for column, coefficient in coefficients.items():
            objective.SetCoefficient(self._solver.variable(column - 1), coefficient)
        objective.SetOptimizationDirection(sense == "maximize")
        if seconds < inf:
            self._is_timed = True
            self._solver.SetTimeLimit(max(1, int(1000 * seconds)))

    def restrict(self, part: Model, known: Assignment | None) -> None:
        """Allow only the part's values, and not the known solution."""
        booleans = self._program.booleans
        pairs = zip(booleans, part.domains, strict=True)
        closed = {own[x] for own, domain in pairs if own for x in own.keys() - domain}
        in_cut = {booleans[v][known[v]] for v in part.outputs if booleans[v]} if known else set()
        for v, column in self._program.integers.items():
            self._solver.variable(column - 1).SetBounds(part.domains[v][0], part.domains[v][-1])
        for column in closed ^ self._closed:
            self._solver.variable(column - 1).SetUb(int(column not in closed))
        for column in in_cut ^ self._in_cut:
            self._cut.SetCoefficient(self._solver.variable(column - 1), int(column in in_cut))
        self._cut.SetBounds(-self._solver.infinity(), len(in_cut) - bool(known))
        self._closed, self._in_cut = closed, in_cut

    def solve(self, run: Run) -> Assignment | None:
        solver = self._solver
        self.solves += 1
        status = in_thread(
            lambda: solver.Solve(self._parameters), solver.InterruptSolve, run.deadline
        )
        if status == solver.INFEASIBLE:
            return None
        self.is_optimal = status == solver.OPTIMAL
        if status not in (solver.OPTIMAL, solver.FEASIBLE):
            if self._is_timed and status != solver.ABNORMAL:
                raise OutOfTime
            raise GaveUp(f"{self._name} stopped with status {status}")
        run.stats["nodes"] += max(0, solver.nodes())
        response = linear_solver_pb2.MPSolutionResponse()
        solver.FillSolutionResponseProto(response)
        values = list(response.variable_value)
        return self._program.assignment(lambda column: values[column - 1])
