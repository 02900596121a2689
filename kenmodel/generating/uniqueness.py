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


def swaps(grid: Grid) -> list[OtherSolution]:
    """The grids that a small exchange between two lines gives. Most other solutions are such."""
    columns = tuple(zip(*grid, strict=True))
    return [
        *_between_rows(grid, 2),
        # An exchange of two digits is one between columns too, and is listed already.
        *({(r, c): d for (c, r), d in swap.items()} for swap in _between_rows(columns, 3)),
    ]


def _between_rows(grid: Grid, shortest: int) -> Iterator[OtherSolution]:
    for (r1, upper), (r2, lower_row) in combinations(enumerate(grid, 1), 2):
        for places in cycles(upper, lower_row):
            if shortest <= len(places) <= _LONGEST_SWAP:
                moved_up = {(r1, c + 1): lower_row[c] for c in places}
                yield moved_up | {(r2, c + 1): upper[c] for c in places}


def also_solves(puzzle: Puzzle, grid: Grid, other: OtherSolution) -> bool:
    """Whether another Latin grid obeys the puzzle's rules, as the planted grid does."""
    changed = other.keys()
    return all(
        rule.holds([other.get((r, c), grid[r - 1][c - 1]) for r, c in rule.cells])
        for rule in puzzle.all_rules
        if not changed.isdisjoint(rule.cells)
    )


def other_solutions(
    puzzle: Puzzle, grid: Grid, backend: str | Backend, pinned: int = 0
) -> list[OtherSolution]:
    """Some other solutions, nearest first, or none if the solver proves the grid the only one.

    Only those count that leave the first `pinned` cells as they are. Which solutions come first
    depends on the backend, but a complete list does not. So while there are too many to list,
    more cells are pinned to their planted digits.
    """
    planted = tuple(chain(*grid))
    solutions = all_solutions(
        with_prefix(lower(puzzle), planted[:pinned]) if pinned else puzzle, backend
    )
    if solutions is None:
        solutions = _some_solutions(lower(puzzle), planted, pinned, backend)
    elif planted not in solutions:
        raise VerificationError("the solver missed the solution that the puzzle was made from.")
    found = [
        {cell: d for cell, d, own in zip(puzzle.cells, solution, planted, strict=True) if d != own}
        for solution in sorted(solutions)
        if solution != planted
    ]
    return sorted(found, key=len)


def _some_solutions(
    model: Model, planted: Digits, too_few: int, backend: str | Backend
) -> list[Digits]:
    """Bisect on how many of the first cells are pinned, for a short list with another solution."""
    too_many = len(planted)
    while too_many - too_few > 1:
        count = (too_few + too_many) // 2
        solutions = all_solutions(with_prefix(model, planted[:count]), backend)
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
            solutions = all_solutions(with_prefix(model, (*prefix, digit)), backend)
            if solutions:
                return min(solutions)
            if solutions is None:
                prefix += (digit,)
                break
        else:
            raise VerificationError("the solver lost solutions that it had found before.")


def with_prefix(model: Model, prefix: Digits) -> Model:
    """The model with its first cells pinned to these digits."""
    return replace(model, domains=(*[(digit,) for digit in prefix], *model.domains[len(prefix) :]))


def all_solutions(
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
