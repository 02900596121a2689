"""Judges a grid by each rule's `holds`, and never through the model, whose faults it must catch."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from kenmodel.errors import InputError
from kenmodel.puzzle import Cell, Puzzle, cell_name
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
    digit_at = digits_by_cell(puzzle, grid)
    if strays := set(digit_at.values()).difference(puzzle.digits):
        return [
            Violation(f"{cell_name(cell)} holds {digit}, which is not a digit here", (cell,))
            for cell, digit in digit_at.items()
            if digit in strays
        ]
    repeats: list[Violation] = []
    for line, entries in zip(puzzle.lines, chain(grid, zip(*grid, strict=True)), strict=True):
        if len(set(entries)) < len(entries):
            repeats += _repeats(line, digit_at)
    others = []
    for rule in puzzle.all_rules:
        if type(rule) is Distinct:
            repeats += _repeats(rule, digit_at)
            continue
        try:
            digits = tuple(map(digit_at.__getitem__, rule.cells))
        except KeyError:
            continue
        if not rule.holds(digits):
            others.append(Violation(rule.mistake(digits), rule.cells))
    return repeats + others


def digits_by_cell(puzzle: Puzzle, grid: Entries) -> dict[Cell, int]:
    """The cells that are filled. A grid of the wrong shape is refused."""
    if len(grid) != puzzle.rows or any(len(row) != puzzle.columns for row in grid):
        raise InputError(f"the grid must have {puzzle.rows} rows of {puzzle.columns} cells.")
    entries = zip(puzzle.cells, chain.from_iterable(grid), strict=True)
    return {cell: entry for cell, entry in entries if entry is not None}


def _repeats(group: Distinct, digit_at: dict[Cell, int]) -> Iterator[Violation]:
    filled = sorted(cell for cell in group.cells if cell in digit_at)
    digits = [digit_at[cell] for cell in filled]
    if not group.holds(digits):
        for digit in dict.fromkeys(digits):
            if len(places := [cell for cell in filled if digit_at[cell] == digit]) > 1:
                yield Violation(f"{group} holds {digit} more than once", tuple(places))
