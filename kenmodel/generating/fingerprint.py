"""A hash of a puzzle's clues that ignores rotation and reflection."""

from collections.abc import Iterator
from hashlib import blake2b
from itertools import product

from kenmodel.puzzle import Cell, Puzzle
from kenmodel.rules import Rule


def fingerprint(puzzle: Puzzle) -> bytes:
    """A 16-byte digest that is the same for all eight symmetries of the puzzle."""
    cages = set(puzzle.all_cages)
    others = [clue for clue in puzzle.clues if clue not in cages]
    least = min(
        (
            sorted((sorted(moved[at] for at in x.cells), x.value) for x in puzzle.all_cages),
            sorted(_transformed(moved, clue) for clue in others),
        )
        for moved in _symmetries(puzzle)
    )
    return blake2b(repr(least).encode(), digest_size=16).digest()


def _transformed(moved: dict[Cell, Cell], clue: Rule) -> tuple[tuple[Cell, ...], str, str]:
    """The clue on the moved cells. It is built anew, since a rule may put its cells in order."""
    cells = type(clue)([moved[cell] for cell in clue.cells], clue.value).cells
    return cells, clue.name, repr(clue.value)


def _symmetries(puzzle: Puzzle) -> Iterator[dict[Cell, Cell]]:
    rows, columns = range(puzzle.rows), range(puzzle.columns)
    for down, across in product((rows, rows[::-1]), (columns, columns[::-1])):
        yield dict(zip(puzzle.cells, product(down, across), strict=True))
        yield dict(zip(puzzle.cells, ((c, r) for r in down for c in across), strict=True))
