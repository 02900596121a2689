"""The linear program that the MPS export writes, on OR-Tools' MIP solvers."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple, Self

from ortools.linear_solver import linear_solver_pb2, pywraplp

from kenmodel.backends.base import Backend, Options, Run
from kenmodel.backends.child import in_child
from kenmodel.backends.threads import in_thread
from kenmodel.encodings import linear
from kenmodel.encodings.booleans import read_values
from kenmodel.errors import GaveUp, Unsupported
from kenmodel.model import Assignment, Model, Var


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


@dataclass
class Mip(Backend):
    """`mip[:SOLVER,cages=…,tighten=…]`"""

    solver: str = "scip"

    encoding: linear.LinearEncoding = linear.LinearEncoding(tighten=True)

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
            return _search(engine, program, model.outputs, run)
        return in_child(_search, engine, program, model.outputs, run=run)


def _search(
    engine: Engine, program: linear.Program, outputs: tuple[Var, ...], run: Run
) -> Iterator[Assignment]:
    """Halve the space between each two solutions.

    Each part then holds one known solution, so a program never needs more than one cut.
    Piling up a cut for every solution makes each solve slower than the last.
    """
    base = _as_proto(program)
    run.stats["nodes"] = 0
    run.built()

    def solve(fixed: dict[int, int], unlike: Assignment | None) -> Assignment | None:
        proto = linear_solver_pb2.MPModelProto()
        proto.CopyFrom(base)
        for column, bit in fixed.items():
            proto.variable[column - 1].lower_bound = proto.variable[column - 1].upper_bound = bit
        if unlike is not None:
            ones = {program.booleans[v][unlike[v]]: 1 for v in outputs}
            _add_row(proto, linear.Row(ones, "<=", len(ones) - 1))
        return _solve(engine, proto, program, run)

    first = solve({}, None)
    if first is None:
        return
    yield first
    parts: list[tuple[dict[int, int], Assignment]] = [({}, first)]
    while parts:
        fixed, known = parts.pop()
        if (other := solve(fixed, known)) is not None:
            yield other
            column = next(program.booleans[v][known[v]] for v in outputs if known[v] != other[v])
            parts += [(fixed | {column: 0}, other), (fixed | {column: 1}, known)]


def _as_proto(program: linear.Program) -> linear_solver_pb2.MPModelProto:
    proto = linear_solver_pb2.MPModelProto()
    for _ in range(program.column_count):
        proto.variable.add(lower_bound=0, upper_bound=1, is_integer=True)
    for row in program.rows:
        _add_row(proto, row)
    return proto


def _add_row(proto: linear_solver_pb2.MPModelProto, row: linear.Row) -> None:
    proto.constraint.add(
        var_index=[column - 1 for column in row.coefficients],
        coefficient=row.coefficients.values(),
        lower_bound=row.constant if row.sense == "=" else float("-inf"),
        upper_bound=row.constant,
    )


def _solve(
    engine: Engine, proto: linear_solver_pb2.MPModelProto, program: linear.Program, run: Run
) -> Assignment | None:
    solver = pywraplp.Solver.CreateSolver(engine.name)
    if solver is None:
        raise Unsupported(f"this build of OR-Tools has no {engine.name}.")
    if problem := solver.LoadModelFromProto(proto):
        raise Unsupported(f"{engine.name} refuses the program: {problem}")
    solver.SetSolverSpecificParametersAsString(engine.settings)
    status = in_thread(solver.Solve, solver.InterruptSolve, run.deadline)
    if status == solver.INFEASIBLE:
        return None
    if status not in (solver.OPTIMAL, solver.FEASIBLE):
        raise GaveUp(f"{engine.name} stopped with status {status}")
    run.stats["nodes"] += max(0, solver.nodes())
    response = linear_solver_pb2.MPSolutionResponse()
    solver.FillSolutionResponseProto(response)
    values = list(response.variable_value)
    return read_values(program.booleans, lambda column: values[column - 1] > 0.5)
