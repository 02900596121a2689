"""Judges a grid by each rule's `holds`, and never through the model, whose faults it must catch."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any, NamedTuple

from kenmodel.errors import InputError
from kenmodel.puzzle import Cell, Puzzle, cell_name, require_puzzle
from kenmodel.rules import Distinct

Entries = Sequence[Sequence[int | None]]
"""Rows of digits, with None for an empty cell."""


class Violation(NamedTuple):
    """A broken rule: what is wrong, and the cells that break it."""

    text: str
    cells: tuple[Cell, ...]


def verify(puzzle: Puzzle, grid: Entries) -> list[Violation]:
    """Every rule that the grid breaks. A full grid that breaks none is a solution.

    Empty cells (None) break nothing, and any rule but "no repeats" waits until it is full.
    """
    require_puzzle(puzzle)
    entries = _in_reading_order(puzzle, grid)
    used = set(entries)
    if strays := used.difference(puzzle.digits, [None]):
        return [
            Violation(f"{cell_name(cell)} holds {digit}, which is not a digit here", (cell,))
            for cell, digit in zip(puzzle.cells, entries, strict=True)
            if digit in strays
        ]
    repeats, others = [], []
    if sum(map(len, map(set, chain(grid, zip(*grid, strict=True))))) < 2 * len(entries):
        repeats = [each for line in puzzle.lines for each in _repeats(line, grid)]
    has_gaps = None in used
    for rule in puzzle.all_rules:
        held: list[Any] = []
        for row, column in rule.cells:  # For so few, a loop is quicker than a comprehension.
            held.append(grid[row - 1][column - 1])
        digits = tuple(held)
        if not (has_gaps and None in digits) and rule.holds(digits):
            continue
        if type(rule) is Distinct:
            repeats += _repeats(rule, grid)
        elif None not in digits:
            whole = puzzle.whole_rules.get(rule)
            prefix = f"{whole.name}: " if whole else ""
            others.append(Violation(prefix + rule.mistake(digits), rule.cells))
    return repeats + others


def digits_by_cell(puzzle: Puzzle, grid: Entries) -> dict[Cell, int]:
    """The cells that are filled. A grid of the wrong shape is refused."""
    entries = zip(puzzle.cells, _in_reading_order(puzzle, grid), strict=True)
    return {cell: entry for cell, entry in entries if entry is not None}


def _in_reading_order(puzzle: Puzzle, grid: Entries) -> tuple[int | None, ...]:
    if len(grid) != puzzle.rows or {*map(len, grid)} != {puzzle.columns}:
        raise InputError(f"the grid must have {puzzle.rows} rows of {puzzle.columns} cells.")
    return tuple(chain.from_iterable(grid))


def _repeats(group: Distinct, grid: Entries) -> Iterator[Violation]:
    held = {(row, column): grid[row - 1][column - 1] for row, column in sorted(group.cells)}
    filled = {cell: digit for cell, digit in held.items() if digit is not None}
    if not group.holds([*filled.values()]):
        for digit in dict.fromkeys(filled.values()):
            if len(places := [cell for cell in filled if filled[cell] == digit]) > 1:
                yield Violation(f"{group} holds {digit} more than once", tuple(places))
