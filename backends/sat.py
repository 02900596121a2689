"""The CNF that the DIMACS export writes, on PySAT."""

from collections.abc import Generator, Iterator, Mapping
from dataclasses import dataclass
from threading import Event
from typing import NamedTuple, Self

from pysat.solvers import Solver

from kenmodel.backends.base import Backend, Run
from kenmodel.backends.options import Options
from kenmodel.backends.shuffling import with_seed
from kenmodel.backends.threads import in_thread
from kenmodel.compiler.encodings import cnf
from kenmodel.compiler.encodings.booleans import read_values
from kenmodel.compiler.target import Target
from kenmodel.model import Assignment, Constraint, Model


class Abilities(NamedTuple):
    """What a solver can do. PySAT tells only by raising, or by aborting the process."""

    interrupt: bool = False
    conflict_budget: bool = False
    incremental: bool = True
    statistics: bool = True


SOLVERS = {
    "cadical195": Abilities(conflict_budget=True),
    "cadical153": Abilities(conflict_budget=True),
    "cadical300": Abilities(conflict_budget=True),
    "glucose4": Abilities(interrupt=True),
    "maplechrono": Abilities(interrupt=True),
    "minisat22": Abilities(interrupt=True),
    "kissat404": Abilities(incremental=False, statistics=False),  # PySAT builds it without them.
    "lingeling": Abilities(),
}

_DEFAULT_ENCODING = cnf.CnfEncoding(tighten=True)
_QUICK_SOLVER, _STRONG_SOLVER = "minisat22", "cadical195"
_COUNTS = ("conflicts", "decisions", "propagations")
_QUICK_CONFLICTS = 1000
_CONFLICTS_PER_SLICE = 1000
_CLAUSES_PER_LOAD = 50_000
# On a larger formula a solver is slow to stop, and may abort its process for lack of memory.
_MAX_CLAUSES_IN_PROCESS = 250_000


@dataclass
class Sat(Backend):
    """A SAT solver on the CNF encoding: `sat[:SOLVER,amo=…,cages=…,tighten=…,seed=N]`"""

    solver: str = "auto"
    encoding: cnf.CnfEncoding = _DEFAULT_ENCODING
    seed: int = 0

    @classmethod
    def from_options(cls, options: Options) -> Self:
        return cls(
            options.word(("auto", *SOLVERS), cls.solver),
            cnf.CnfEncoding.from_options(options, tighten=True),
            options.number("seed", 0),
        )

    def target(self) -> Target:
        return self.encoding.target()

    def solutions(self, model: Model, run: Run) -> Iterator[Assignment]:
        return with_seed(self.seed, self._solutions, model, run)

    def _solutions(self, model: Model, run: Run) -> Iterator[Assignment]:
        encoder = cnf.Encoder(self.encoding, model, run.deadline)
        formula = encoder.cnf
        run.stats.update(formula.sizes())
        name = _STRONG_SOLVER if self.solver == "auto" else self.solver
        if SOLVERS[name].statistics:
            run.stats.update(dict.fromkeys(_COUNTS, 0))
        if not all(formula.clauses):  # PySAT's solvers differ on what the empty clause does.
            return
        small = len(formula.clauses) <= _MAX_CLAUSES_IN_PROCESS

        def add(constraint: Constraint) -> bool:
            encoder.require(constraint)
            return all(formula.clauses)

        run.add = add
        if self.solver == "auto" and small and (yield from _quick_search(formula, run)):
            return
        if small and (SOLVERS[name].interrupt or SOLVERS[name].conflict_budget):
            yield from _search(name, formula, run)
        else:
            from kenmodel.backends.child import in_child

            run.add = None
            yield from in_child(_search, name, formula, run=run)


def _quick_search(formula: cnf.Cnf, run: Run) -> Generator[Assignment, None, bool]:
    """Whether a light solver gets to the end. Most puzzles need less than a thread costs."""
    solver = _loaded(_QUICK_SOLVER, formula, run)
    run.built()
    while True:
        run.deadline.check()
        solver.conf_budget(_QUICK_CONFLICTS)
        answer = solver.solve_limited(expect_interrupt=True)  # This leaves Ctrl-C to Python.
        _count(solver, run, {})
        if not answer:
            return answer is False
        loaded = len(formula.clauses)
        yield _take_solution(solver, formula)
        if not formula.outputs:
            return True
        solver.append_formula(formula.clauses[loaded:])


def _search(name: str, formula: cnf.Cnf, run: Run) -> Iterator[Assignment]:
    solver = _loaded(name, formula, run)
    run.built()
    earlier = dict(run.stats)  # What the quick search spent counts too.
    while _satisfiable(solver, SOLVERS[name], run, earlier):
        loaded = len(formula.clauses)
        yield _take_solution(solver, formula)
        if not formula.outputs:
            return
        if SOLVERS[name].incremental:
            solver.append_formula(formula.clauses[loaded:])
        else:
            solver = _loaded(name, formula, run)


def _take_solution(solver: Solver, formula: cnf.Cnf) -> Assignment:
    """The solver's solution. The clause that rules it out becomes the formula's last."""
    assignment = read_values(formula.booleans, set(solver.get_model()).__contains__)
    formula.clauses.append(tuple([-formula.booleans[v][assignment[v]] for v in formula.outputs]))
    return assignment


def _loaded(name: str, formula: cnf.Cnf, run: Run) -> Solver:
    # Never closed by hand: a thread that is slow to stop may still be using it.
    solver = Solver(name=name)
    for start in range(0, len(formula.clauses), _CLAUSES_PER_LOAD):
        run.deadline.check()
        solver.append_formula(formula.clauses[start : start + _CLAUSES_PER_LOAD])
    return solver


def _satisfiable(solver: Solver, can: Abilities, run: Run, earlier: Mapping[str, float]) -> bool:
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
    if can.statistics:
        _count(solver, run, earlier)
    return answer


def _count(solver: Solver, run: Run, earlier: Mapping[str, float]) -> None:
    counts = solver.accum_stats()
    run.stats.update({key: earlier.get(key, 0) + counts[key] for key in _COUNTS})
