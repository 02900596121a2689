"""Describes each cell's cages, regions and other rules for a screen reader."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, count
from string import ascii_lowercase

from kenmodel.drawing.scene.placing import board_mark
from kenmodel.drawing.scene.text import plain
from kenmodel.puzzle import Cage, Cell, Puzzle
from kenmodel.rules.marks import Region


def spoken(puzzle: Puzzle, cages: Sequence[Cage]) -> list[str]:
    """For each cell in reading order, the rules that bear on it in one layout."""
    phrases: dict[Cell, list[str]] = defaultdict(list)
    for cell, phrase in _phrases(puzzle, cages):
        phrases[cell].append(phrase)
    return ["; ".join(filter(None, phrases[cell])) for cell in puzzle.cells]


def _phrases(puzzle: Puzzle, cages: Sequence[Cage]) -> Iterator[tuple[Cell, str]]:
    for cage in cages:
        yield from ((cell, cage.spoken_at(cell)) for cell in cage.cells)
    names = chain(ascii_lowercase, map("({})".format, count(len(ascii_lowercase) + 1)))
    for rule in puzzle.shared_rules:
        mark = board_mark(rule)
        if isinstance(mark, Region):
            yield from dict.fromkeys(mark.cells, f"region {next(names)}").items()
        elif mark is None:  # A printed digit is read out as its cell's content.
            yield from ((cell, plain(rule.spoken_at(cell))) for cell in rule.cells)
