"""The linear program that the MPS export writes, on OR-Tools' MIP solvers."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from ortools.linear_solver import linear_solver_pb2, pywraplp

from kenmodel.backends.base import Backend, Run
from kenmodel.backends.child import in_child
from kenmodel.backends.options import Options
from kenmodel.backends.threads import in_thread
from kenmodel.deadline import Deadline
from kenmodel.encodings import linear
from kenmodel.encodings.booleans import read_values
from kenmodel.errors import GaveUp, Unsupported
from kenmodel.model import AllDifferent, Assignment, Model, Table
from kenmodel.rewrites.tightening import tightened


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
_DEFAULT_ENCODING = linear.LinearEncoding(tighten=True)


@dataclass
class Mip(Backend):
    """`mip[:SOLVER,cages=…,tighten=…]`"""

    solver: str = "scip"

    encoding: linear.LinearEncoding = _DEFAULT_ENCODING

    def __post_init__(self) -> None:
        self.accepts, self.tighten, self.table_rows = self.encoding.needs()

    @classmethod
    def from_options(cls, options: Options) -> Self:
        return cls(
            options.word(SOLVERS, cls.solver),
            linear.LinearEncoding.from_options(options, tighten=True),
        )

    def solutions(self, model: Model, run: Run) -> Iterator[Assignment]:
        program = self.encoding.encode(model, run.deadline)
        run.stats.update(program.sizes())
        engine = SOLVERS[self.solver]
        if engine.interruptible and program.entry_count <= _MAX_ENTRIES_IN_PROCESS:
            return _search(engine, program, _outline(model), run)
        return in_child(_search, engine, program, _outline(model), run=run)


def _outline(model: Model) -> Model:
    """The constraints that tighten well. They hold no functions, so a child can have them."""
    kept = [each for each in model.constraints if isinstance(each, AllDifferent | Table)]
    return replace(model, constraints=tuple(replace(each, origin=None) for each in kept))


def _search(
    engine: Engine, program: linear.Program, outline: Model, run: Run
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
    parts = [(outline, first)]
    while parts:
        part, known = parts.pop()
        if session.solves == _SOLVES_PER_SESSION:
            session = _Session(engine, proto, program)
        session.confine(part, known)
        if (other := session.solve(run)) is not None:
            yield other
            parts += _halves(part, known, other, run.deadline)


def _halves(
    part: Model, one: Assignment, other: Assignment, deadline: Deadline
) -> Iterator[tuple[Model, Assignment]]:
    """Each solution in its own half, unless tightening shows that it is alone there."""
    v = next(v for v in part.outputs if one[v] != other[v])
    rest = tuple(value for value in part.domains[v] if value != one[v])
    for domain, known in ((rest, other), ((one[v],), one)):
        domains = (*part.domains[:v], domain, *part.domains[v + 1 :])
        half = tightened(replace(part, domains=domains), deadline)
        if any(len(half.domains[output]) > 1 for output in part.outputs):
            yield half, known


def _as_proto(program: linear.Program) -> linear_solver_pb2.MPModelProto:
    proto = linear_solver_pb2.MPModelProto()
    for _ in range(program.column_count):
        proto.variable.add(lower_bound=0, upper_bound=1, is_integer=True)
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
        self._booleans = program.booleans
        self._cut = self._solver.Constraint(0, 0)
        self._closed: set[int] = set()
        self._in_cut: set[int] = set()
        self.solves = 0

    def confine(self, part: Model, known: Assignment) -> None:
        """Allow only the part's values, and not the known solution."""
        pairs = zip(self._booleans, part.domains, strict=True)
        closed = {numbered[x] for numbered, domain in pairs for x in numbered.keys() - domain}
        in_cut = {self._booleans[v][known[v]] for v in part.outputs}
        for column in closed ^ self._closed:
            self._solver.variable(column - 1).SetUb(int(column not in closed))
        for column in in_cut ^ self._in_cut:
            self._cut.SetCoefficient(self._solver.variable(column - 1), int(column in in_cut))
        self._cut.SetBounds(-self._solver.infinity(), len(in_cut) - 1)
        self._closed, self._in_cut = closed, in_cut

    def solve(self, run: Run) -> Assignment | None:
        solver = self._solver
        self.solves += 1
        status = in_thread(solver.Solve, solver.InterruptSolve, run.deadline)
        if status == solver.INFEASIBLE:
            return None
        if status not in (solver.OPTIMAL, solver.FEASIBLE):
            raise GaveUp(f"{self._name} stopped with status {status}")
        run.stats["nodes"] += max(0, solver.nodes())
        response = linear_solver_pb2.MPSolutionResponse()
        solver.FillSolutionResponseProto(response)
        values = list(response.variable_value)
        return read_values(self._booleans, lambda column: values[column - 1] > 0.5)
