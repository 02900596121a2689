"""Tells when one puzzle is another, turned or reflected."""

from collections.abc import Iterator
from hashlib import blake2b
from itertools import product

from kenmodel.puzzle import Cell, Puzzle


def fingerprint(puzzle: Puzzle) -> bytes:
    """The same for all eight views of a puzzle's cages, and short enough to keep by the million."""
    least = min(
        sorted(
            (sorted(map(moved.__getitem__, cage.cells)), cage.operation, cage.target)
            for cage in puzzle.cages
        )
        for moved in _views(puzzle)
    )
    return blake2b(repr(least).encode(), digest_size=16).digest()


def _views(puzzle: Puzzle) -> Iterator[dict[Cell, Cell]]:
    rows, columns = range(puzzle.rows), range(puzzle.columns)
    for down, across in product((rows, rows[::-1]), (columns, columns[::-1])):
        yield dict(zip(puzzle.cells, product(down, across), strict=True))
        yield dict(zip(puzzle.cells, ((c, r) for r in down for c in across), strict=True))
