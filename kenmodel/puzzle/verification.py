"""Judges a grid by each rule's `holds`, and never through the model, whose faults it must catch."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import chain
from operator import itemgetter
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
    if strays := set(entries).difference(puzzle.digits, [None]):
        return [
            Violation(f"{cell_name(cell)} holds {digit}, which is not a digit here", (cell,))
            for cell, digit in zip(puzzle.cells, entries, strict=True)
            if digit in strays
        ]
    columns, repeats, others = puzzle.columns, [], []
    if sum(map(len, map(set, chain(grid, zip(*grid, strict=True))))) < 2 * len(entries):
        repeats = [each for line in puzzle.lines for each in _repeats(line, entries, columns)]
    has_gaps = None in entries
    for rule in puzzle.all_rules:
        digits = _getter(rule.cells, columns)(entries)
        if not (has_gaps and None in digits) and rule.holds(digits):
            continue
        if type(rule) is Distinct:
            repeats += _repeats(rule, entries, columns)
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


@lru_cache(maxsize=8192)
def _getter(cells: tuple[Cell, ...], columns: int) -> Callable[[Sequence[Any]], tuple[Any, ...]]:
    """Picks the cells' entries out of all of them, in reading order."""
    places = [(row - 1) * columns + column - 1 for row, column in cells]
    if len(places) > 1:
        return itemgetter(*places)
    return lambda entries: tuple([entries[place] for place in places])


def _repeats(group: Distinct, entries: Sequence[int | None], columns: int) -> Iterator[Violation]:
    held = zip(group.cells, _getter(group.cells, columns)(entries), strict=True)
    filled = dict(sorted(pair for pair in held if pair[1] is not None))
    if not group.holds([*filled.values()]):
        for digit in dict.fromkeys(filled.values()):
            if len(places := [cell for cell in filled if filled[cell] == digit]) > 1:
                yield Violation(f"{group} holds {digit} more than once", tuple(places))
