"""A hash of a puzzle's clues that ignores rotation and reflection."""

from collections.abc import Iterator
from hashlib import blake2b
from itertools import product

from kenmodel.puzzle import Cell, Puzzle
from kenmodel.rules import Cage, Distinct, Rule


def fingerprint(puzzle: Puzzle) -> bytes:
    """A 16-byte digest that is the same for all eight symmetries of the puzzle."""
    clues = [rule for rule in puzzle.all_rules if type(rule) is not Distinct]
    least = min(
        sorted(_transformed(moved, clue) for clue in clues) for moved in _symmetries(puzzle)
    )
    return blake2b(repr(least).encode(), digest_size=16).digest()


def _transformed(moved: dict[Cell, Cell], clue: Rule) -> tuple[list[Cell], str, object]:
    cells = [moved[cell] for cell in clue.cells]
    if isinstance(clue, Cage):
        return sorted(cells), clue.operation, clue.target
    return list(type(clue)(cells, clue.value).cells), f" {clue.name}", repr(clue.value)


def _symmetries(puzzle: Puzzle) -> Iterator[dict[Cell, Cell]]:
    rows, columns = range(puzzle.rows), range(puzzle.columns)
    for down, across in product((rows, rows[::-1]), (columns, columns[::-1])):
        yield dict(zip(puzzle.cells, product(down, across), strict=True))
        yield dict(zip(puzzle.cells, ((c, r) for r in down for c in across), strict=True))
