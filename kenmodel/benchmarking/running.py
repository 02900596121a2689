"""Measures backends on puzzles, and checks their answers against each other."""

import gc
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product

from kenmodel.backends.base import Backend
from kenmodel.backends.registry import available, find_backend
from kenmodel.benchmarking.journal import Journal
from kenmodel.benchmarking.measurement import Measurement, Outcome
from kenmodel.puzzle import Cage, Grid, Puzzle
from kenmodel.solving.compare import attempt
from kenmodel.solving.result import Result

_WARM_UP_SECONDS = 2


Named = tuple[str, Puzzle]


@dataclass(frozen=True)
class Plan:
    """Every backend on every puzzle, one run at a time."""

    puzzles: Sequence[Named]
    solvers: Sequence[Backend]
    timeout: float

    @property
    def runs(self) -> int:
        return len(self.puzzles) * len(self.solvers)

    def runs_done(self, journal: Journal) -> int:
        """How many of them the journal holds."""
        pairs = product(self.puzzles, self.solvers)
        return sum(bool(journal.find(*named, solver.name, self.timeout)) for named, solver in pairs)

    def carry_out(
        self, journal: Journal, announce: Callable[[str], None] = lambda _: None
    ) -> Iterator[Measurement]:
        """Yield each run, cross-checked. Only those that the journal lacks are measured."""
        for solver in self.solvers:
            _warm_up(solver)
        try:
            for name, puzzle in self.puzzles:
                runs = []
                for solver in self.solvers:
                    announce(f"{solver.name} on {name}")
                    if not (run := journal.find(name, puzzle, solver.name, self.timeout)):
                        run = _measure(name, puzzle, solver, self.timeout)
                        run = replace(run, versions=journal.versions)
                        journal.note(puzzle, self.timeout, run)
                    runs.append(run)
                yield from _cross_checked(puzzle, runs, self.timeout)
        finally:
            gc.unfreeze()


def _warm_up(solver: Backend) -> None:
    """Pay for late imports now, and not in the first measurement."""
    attempt(Puzzle(1, 1, [Cage("given", 1, [(1, 1)])]), solver, 1, _WARM_UP_SECONDS)


def _measure(name: str, puzzle: Puzzle, solver: Backend, timeout: float) -> Measurement:
    """Look for one solution, which is verified. A refusal or a crash is an outcome too."""
    gc.collect()  # The last run's garbage must not be charged to this one.
    gc.freeze()  # Or each collection would walk every puzzle and result of the plan.
    result, fault = attempt(puzzle, solver, 1, timeout)
    return Measurement(
        name,
        puzzle.rows,
        puzzle.columns,
        result.backend,
        "wrong" if fault else _outcome(result),
        fault.text if fault else result.reason,
        result.stats,
        result.solution,
    )


def _outcome(result: Result[Grid]) -> Outcome:
    if result.status != "unknown":
        return result.status
    if result.timed_out:
        return "timed out"
    return "gave up" if "solve_seconds" in result.stats else "refused"


def _cross_checked(
    puzzle: Puzzle, measurements: Sequence[Measurement], timeout: float
) -> list[Measurement]:
    """The measurements, with "unsatisfiable" turned to "wrong" if anyone has a verified grid.

    Grids need no second opinion, but that claim does: an outside backend is asked if need be.
    """
    doubters = [each for each in measurements if each.outcome == "unsatisfiable"]
    witness = next((each.backend for each in measurements if each.solution), None)
    if doubters and not witness:
        witness = _outside_witness(puzzle, doubters, timeout)
    if not witness:
        return list(measurements)

    def refuted(claim: Measurement) -> Measurement:
        reason = f"{claim.backend} says that there is no solution, but {witness} found one."
        return replace(claim, outcome="wrong", reason=reason)

    return [refuted(each) if each in doubters else each for each in measurements]


def _outside_witness(puzzle: Puzzle, doubters: Sequence[Measurement], timeout: float) -> str | None:
    families = {each.backend.partition(":")[0] for each in doubters}
    if len(families) > 1:
        return None
    referee = next((name for name in available() if name not in families), None)
    if referee and attempt(puzzle, find_backend(referee), 1, timeout)[0].solution:
        return referee
    return None
