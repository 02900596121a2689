"""The rules as plain arithmetic on a grid.

This shares no code with lowering, so that it can catch lowering's faults.
"""

from collections.abc import Iterator, Sequence
from itertools import chain
from math import prod
from typing import NamedTuple

from kenmodel.errors import InputError
from kenmodel.puzzle import Cage, Cell, Puzzle, cell_name

Entries = Sequence[Sequence[int | None]]
"""Rows of digits, with None for an empty cell."""


class Violation(NamedTuple):
    """A broken rule: what is wrong, and the cells that break it."""

    text: str
    cells: tuple[Cell, ...]


def verify(puzzle: Puzzle, grid: Entries) -> list[Violation]:
    """Every rule that the grid breaks. A full grid that breaks none is a solution.

    Empty cells (None) break nothing, and a cage is judged only once it is full.
    """
    digit_at = digits_by_cell(puzzle, grid)
    if strays := set(digit_at.values()).difference(puzzle.digits):
        return [
            Violation(f"{cell_name(cell)} holds {digit}, which is not a digit here", (cell,))
            for cell, digit in digit_at.items()
            if digit in strays
        ]
    return [
        *_repeats(puzzle, grid, digit_at),
        *_wrong_cages(puzzle, digit_at),
        *_wrong_marks(puzzle, digit_at),
    ]


def digits_by_cell(puzzle: Puzzle, grid: Entries) -> dict[Cell, int]:
    """The cells that are filled. A grid of the wrong shape is refused."""
    if len(grid) != puzzle.rows or any(len(row) != puzzle.columns for row in grid):
        raise InputError(f"the grid must have {puzzle.rows} rows of {puzzle.columns} cells.")
    entries = zip(puzzle.cells, chain.from_iterable(grid), strict=True)
    return {cell: entry for cell, entry in entries if entry is not None}


def _repeats(puzzle: Puzzle, grid: Entries, digit_at: dict[Cell, int]) -> Iterator[Violation]:
    for name, cells in _suspect_groups(puzzle, grid):
        holders: dict[int, list[Cell]] = {}
        for cell in cells:
            if cell in digit_at:
                holders.setdefault(digit_at[cell], []).append(cell)
        for digit, places in holders.items():
            if len(places) > 1:
                yield Violation(f"{name} holds {digit} more than once", tuple(places))


def _suspect_groups(puzzle: Puzzle, grid: Entries) -> Iterator[tuple[str, Sequence[Cell]]]:
    """The groups in which no digit may repeat, less the lines that are plainly right."""
    for r, row in enumerate(grid, 1):
        if len(set(row)) < len(row):
            yield f"row {r}", [cell for cell in puzzle.cells if cell[0] == r]
    for c, column in enumerate(zip(*grid, strict=True), 1):
        if len(set(column)) < len(column):
            yield f"column {c}", [cell for cell in puzzle.cells if cell[1] == c]
    for region in puzzle.regions:
        yield f"the region at {cell_name(region[0])}", region
    if puzzle.diagonals:
        yield "the falling diagonal", [(r, c) for r, c in puzzle.cells if r == c]
        yield "the rising diagonal", [(r, c) for r, c in puzzle.cells if r + c == puzzle.rows + 1]
    if puzzle.distinct_cages:
        yield from ((str(cage), cage.cells) for cage in puzzle.all_cages)


def _wrong_cages(puzzle: Puzzle, digit_at: dict[Cell, int]) -> Iterator[Violation]:
    for cage in puzzle.all_cages:
        try:
            digits = [*map(digit_at.__getitem__, cage.cells)]
        except KeyError:
            continue
        if not makes_target(puzzle, cage, digits):
            yield Violation(f"{cage} holds {', '.join(map(str, digits))}", cage.cells)


def _wrong_marks(puzzle: Puzzle, digit_at: dict[Cell, int]) -> Iterator[Violation]:
    for cell, digit in puzzle.givens:
        if digit_at.get(cell, digit) != digit:
            yield Violation(f"{cell_name(cell)} is given as {digit}", (cell,))
    for smaller, larger in puzzle.less_than:
        if smaller in digit_at and larger in digit_at and digit_at[smaller] >= digit_at[larger]:
            text = f"{cell_name(smaller)} must be less than {cell_name(larger)}"
            yield Violation(text, (smaller, larger))


def makes_target(puzzle: Puzzle, cage: Cage, digits: Sequence[int]) -> bool:
    """Whether the digits, in the order of the cage's cells, make its target."""
    target = cage.target
    match cage.operation:
        case "add" | "given":
            return sum(digits) == target
        case "mul":
            return prod(digits) == target
        case "sub":
            return _subtracts(puzzle, digits, target)
        case "div":
            return _divides(puzzle, digits, target)
        case "hidden":
            if target in (sum(digits), prod(digits)):
                return True
            if puzzle.hidden == "pairs" and len(digits) > 2:
                return False
            return _subtracts(puzzle, digits, target) or _divides(puzzle, digits, target)
    assert cage.rule.fits, "an operation is either spelt out above or carries its own test"
    return cage.rule.fits(digits, target)


def _subtracts(puzzle: Puzzle, digits: Sequence[int], target: int) -> bool:
    total = sum(digits)
    return target in [lead - (total - lead) for lead in _leads(puzzle, digits)]


def _divides(puzzle: Puzzle, digits: Sequence[int], target: int) -> bool:
    for lead in _leads(puzzle, digits):
        divisors = list(digits)
        divisors.remove(lead)
        if 0 not in divisors and divmod(lead, prod(divisors)) == (target, 0):
            return True
    return False


def _leads(puzzle: Puzzle, digits: Sequence[int]) -> set[int]:
    return set(digits) if puzzle.lead == "any" else {max(digits)}
