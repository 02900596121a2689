"""Finds solutions other than the planted one, and the same ones on every backend."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, combinations

from kenmodel.backends.base import Backend
from kenmodel.errors import GaveUp, VerificationError
from kenmodel.generating.draft import OtherSolution
from kenmodel.generating.latin import cycles
from kenmodel.model import Model
from kenmodel.puzzle import Grid, Puzzle
from kenmodel.puzzle.lowering import lower
from kenmodel.solving.solve import solve

Digits = tuple[int, ...]

_LONGEST_SWAP = 3
_LISTED = 8


def swaps(blank: Puzzle, grid: Grid) -> list[OtherSolution]:
    """The grids that a small exchange between two lines gives. Most other solutions are such."""
    columns = tuple(zip(*grid, strict=True))
    found = [
        *_between_rows(grid, 2),
        # An exchange of two digits is one between columns too, and is listed already.
        *({(r, c): d for (c, r), d in swap.items()} for swap in _between_rows(columns, 3)),
    ]
    return [swap for swap in found if _keeps_rules(blank, grid, swap)]


def _between_rows(grid: Grid, shortest: int) -> Iterator[OtherSolution]:
    for (r1, upper), (r2, lower_row) in combinations(enumerate(grid, 1), 2):
        for places in cycles(upper, lower_row):
            if shortest <= len(places) <= _LONGEST_SWAP:
                moved_up = {(r1, c + 1): lower_row[c] for c in places}
                yield moved_up | {(r2, c + 1): upper[c] for c in places}


def _keeps_rules(blank: Puzzle, grid: Grid, swap: OtherSolution) -> bool:
    return all(
        rule.holds([swap.get((r, c), grid[r - 1][c - 1]) for r, c in rule.cells])
        for rule in blank.all_rules
    )


def other_solutions(puzzle: Puzzle, grid: Grid, backend: str | Backend) -> list[OtherSolution]:
    """Some other solutions, nearest first, or none if the solver proves the grid the only one.

    Which solutions come first depends on the backend, but a complete list does not. So while there
    are too many to list, cells are pinned to their planted digits.
    """
    planted = tuple(chain(*grid))
    solutions = _all_solutions(puzzle, backend)
    if solutions is None:
        solutions = _some_solutions(lower(puzzle), planted, backend)
    elif planted not in solutions:
        raise VerificationError("the solver missed the solution that the puzzle was made from.")
    found = [
        {cell: d for cell, d, own in zip(puzzle.cells, solution, planted, strict=True) if d != own}
        for solution in sorted(solutions)
        if solution != planted
    ]
    return sorted(found, key=len)


def is_unique(puzzle: Puzzle, backend: str | Backend) -> bool:
    """Whether the puzzle has at most one solution."""
    return _all_solutions(puzzle, backend, most=1) is not None


def _some_solutions(model: Model, planted: Digits, backend: str | Backend) -> list[Digits]:
    """Bisect on how many of the first cells are pinned, for a short list with another solution."""
    too_few, too_many = 0, len(planted)
    while too_many - too_few > 1:
        count = (too_few + too_many) // 2
        solutions = _all_solutions(_pinned(model, planted[:count]), backend)
        if solutions is None:
            too_few = count
        elif len(solutions) == 1:
            too_many = count
        else:
            return solutions
    return [_least_other(model, planted, too_few, backend)]


def _least_other(model: Model, planted: Digits, place: int, backend: str | Backend) -> Digits:
    """The least solution that first differs from the planted one at `place`.

    It serves when one more pin goes from too many solutions to only the planted one.
    """
    prefix = planted[:place]
    while True:
        for digit in model.domains[len(prefix)]:
            if (*prefix, digit) == planted[: place + 1]:
                continue
            solutions = _all_solutions(_pinned(model, (*prefix, digit)), backend)
            if solutions:
                return min(solutions)
            if solutions is None:
                prefix += (digit,)
                break
        else:
            raise VerificationError("the solver lost solutions that it had found before.")


def _pinned(model: Model, prefix: Digits) -> Model:
    return replace(model, domains=(*[(digit,) for digit in prefix], *model.domains[len(prefix) :]))


def _all_solutions(
    problem: Puzzle | Model, backend: str | Backend, most: int = _LISTED
) -> list[Digits] | None:
    """Each in reading order, or None if there are too many to list."""
    if isinstance(problem, Puzzle):
        grids = solve(problem, backend, limit=most + 1)
        reason, solutions = grids.reason, [tuple(chain(*grid)) for grid in grids.solutions]
    else:
        result = solve(problem, backend, limit=most + 1)
        reason, solutions = result.reason, list(result.solutions)
    if reason:
        raise GaveUp(f"the backend could not prove a puzzle unique: {reason}.")
    return solutions if len(solutions) <= most else None
