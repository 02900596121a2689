"""The CNF that the DIMACS export writes, on PySAT."""

from collections.abc import Iterator
from dataclasses import dataclass
from threading import Event
from typing import NamedTuple, Self

from pysat.solvers import Solver

from kenmodel.backends.base import Backend, Options, Run
from kenmodel.backends.threads import in_thread
from kenmodel.encodings import cnf
from kenmodel.encodings.booleans import read_values
from kenmodel.model import Assignment, Model, Var


class Abilities(NamedTuple):
    """What a solver can do. PySAT tells only by raising, or by aborting the process."""

    interrupt: bool = False
    conflict_budget: bool = False
    incremental: bool = True


SOLVERS = {
    "cadical195": Abilities(conflict_budget=True),
    "cadical153": Abilities(conflict_budget=True),
    "cadical300": Abilities(conflict_budget=True),
    "glucose4": Abilities(interrupt=True),
    "maplechrono": Abilities(interrupt=True),
    "minisat22": Abilities(interrupt=True),
    "kissat404": Abilities(incremental=False),
    "lingeling": Abilities(),
}

_CONFLICTS_PER_SLICE = 1000
_CLAUSES_PER_LOAD = 50_000
# On a larger formula one slice of conflicts can outlast the second that Ctrl-C is allowed.
_MAX_CLAUSES_IN_SLICES = 250_000


@dataclass
class Sat(Backend):
    """`sat[:SOLVER]`"""

    solver: str = "cadical195"

    accepts = cnf.ACCEPTS
    tighten = True
    table_rows = cnf.TABLE_ROWS

    @classmethod
    def from_options(cls, options: Options) -> Self:
        return cls(options.word(SOLVERS, cls.solver))

    def solutions(self, model: Model, run: Run) -> Iterator[Assignment]:
        formula = cnf.encode(model, run.deadline)
        run.stats.update(variables=formula.variable_count, clauses=len(formula.clauses))
        can = SOLVERS[self.solver]
        small = len(formula.clauses) <= _MAX_CLAUSES_IN_SLICES
        if can.interrupt or (can.conflict_budget and small):
            return _search(self.solver, formula, model.outputs, run)
        from kenmodel.backends.child import in_child

        return in_child(_search, self.solver, formula, model.outputs, run=run)


def _search(
    name: str, formula: cnf.Cnf, outputs: tuple[Var, ...], run: Run
) -> Iterator[Assignment]:
    if not all(formula.clauses):  # PySAT's solvers differ on what the empty clause does.
        return
    solver = _loaded(name, formula, run)
    run.built()
    while _satisfiable(solver, SOLVERS[name], run):
        assignment = read_values(formula.booleans, set(solver.get_model()).__contains__)
        yield assignment
        if not outputs:
            return
        another = tuple(-formula.booleans[v][assignment[v]] for v in outputs)
        if SOLVERS[name].incremental:
            solver.add_clause(another)
        else:
            formula.clauses.append(another)
            solver = _loaded(name, formula, run)


def _loaded(name: str, formula: cnf.Cnf, run: Run) -> Solver:
    # Never closed by hand: a thread that is slow to stop may still be using it.
    solver = Solver(name=name)
    for start in range(0, len(formula.clauses), _CLAUSES_PER_LOAD):
        run.deadline.check()
        solver.append_formula(formula.clauses[start : start + _CLAUSES_PER_LOAD])
    return solver


def _satisfiable(solver: Solver, can: Abilities, run: Run) -> bool:
    """Always in a worker thread: in the main one PySAT takes over Ctrl-C and leaves it blocked."""
    stopped = Event()

    def in_slices() -> bool | None:
        answer: bool | None = None
        while answer is None and not stopped.is_set():
            solver.conf_budget(_CONFLICTS_PER_SLICE)
            answer = solver.solve_limited()
        return answer

    if can.interrupt:
        work, stop = lambda: solver.solve_limited(expect_interrupt=True), solver.interrupt
    else:
        work, stop = in_slices if can.conflict_budget else solver.solve, stopped.set
    answer: bool | None = in_thread(work, stop, run.deadline)
    assert answer is not None, "a solver stops without an answer only when told to"
    if can.incremental:
        counts = solver.accum_stats()
        run.stats.update({key: counts[key] for key in ("conflicts", "decisions", "propagations")})
    return answer
