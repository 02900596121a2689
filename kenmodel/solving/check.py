"""Whether a puzzle is sound, and whether a player's entries are right."""

from dataclasses import dataclass, replace
from typing import Literal

from kenmodel.backends.base import Backend
from kenmodel.deadline import Deadline
from kenmodel.errors import GaveUp
from kenmodel.puzzle import Cell, Grid, Puzzle
from kenmodel.solving.solve import solve
from kenmodel.verification import Entries, verify

Verdict = Literal["unique", "ambiguous", "unsatisfiable", "unknown"]


@dataclass(frozen=True)
class Check:
    """The verdict on a puzzle, and on a grid if one was given."""

    verdict: Verdict
    solutions: tuple[Grid, ...]
    """None, one, or two that show the ambiguity."""
    wrong: tuple[Cell, ...] = ()
    """The cells whose entry is wrong: without them, the grid can be completed."""
    reason: str | None = None
    """Why the check is incomplete, if it is."""


def check(
    puzzle: Puzzle,
    grid: Entries | None = None,
    *,
    backend: str | Backend = "auto",
    timeout: float | None = None,
) -> Check:
    """Find whether the puzzle has exactly one solution. `grid` may have None for empty cells."""
    deadline = Deadline(timeout)
    suspects = {cell for broken in verify(puzzle, grid) for cell in broken.cells} if grid else set()
    result = solve(puzzle, backend, limit=2, timeout=timeout)
    verdict: Verdict = "ambiguous" if result.count == 2 else "unknown"
    if result.exhausted:
        verdict = "unique" if result.count else "unsatisfiable"
    report = Check(verdict, result.solutions, tuple(sorted(suspects)), result.reason)
    if grid is None or verdict in ("unsatisfiable", "unknown"):
        return report
    entries = {(r, c): x for r, c in puzzle.cells if (x := grid[r - 1][c - 1]) is not None}
    if verdict == "unique":
        wrong = [(r, c) for (r, c), x in entries.items() if x != result.solutions[0][r - 1][c - 1]]
        return replace(report, wrong=tuple(wrong))
    try:
        return replace(report, wrong=_misfits(puzzle, entries, suspects, backend, deadline))
    except GaveUp as stop:
        return replace(report, reason=str(stop))


def _misfits(
    puzzle: Puzzle,
    entries: dict[Cell, int],
    suspects: set[Cell],
    backend: str | Backend,
    deadline: Deadline,
) -> tuple[Cell, ...]:
    """With many solutions there is no one key: keep entries for as long as some solution fits."""
    kept = dict(puzzle.givens)

    def misfits_among(cells: list[Cell]) -> list[Cell]:
        trial = {cell: entries[cell] for cell in cells}
        if all(x in puzzle.digits and kept.get(cell, x) == x for cell, x in trial.items()):
            result = solve(
                replace(puzzle, givens=tuple((kept | trial).items())),
                backend,
                timeout=deadline.remaining(),
            )
            if result.reason:
                raise GaveUp(result.reason)
            if result.count:
                kept.update(trial)
                return []
        half = len(cells) // 2
        return misfits_among(cells[:half]) + misfits_among(cells[half:]) if half else cells

    # Entries that visibly break a rule come last, so that they take the blame.
    return tuple(sorted(misfits_among(sorted(entries, key=suspects.__contains__))))
