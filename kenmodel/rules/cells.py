"""Cells and grids, and how they are named."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import product

from kenmodel.errors import InputError

Cell = tuple[int, int]
"""A row and a column, each counted from 1."""

Grid = tuple[tuple[int, ...], ...]
"""Rows of digits."""


def cell_name(cell: Cell) -> str:
    """A cell as messages name it."""
    return f"row {cell[0]}, column {cell[1]}"


def short_name(cell: Cell) -> str:
    """A cell as files, models and lists of cells name it."""
    return f"r{cell[0]}c{cell[1]}"


def read_cell(name: str) -> Cell:
    """The cell with this short name."""
    match = re.fullmatch(r"r([0-9]{1,9})c([0-9]{1,9})", name.lower())
    if match is None:
        raise InputError(f"expected a cell like r1c2, for row 1, column 2, not {name[:40]!r}.")
    return int(match[1]), int(match[2])


def neighbours(rows: int, columns: int) -> Iterator[tuple[Cell, Cell]]:
    """Each two cells that share an edge, in reading order."""
    for r in range(1, rows + 1):
        for c in range(1, columns + 1):
            if c < columns:
                yield (r, c), (r, c + 1)
            if r < rows:
                yield (r, c), (r + 1, c)


def knights_moves(rows: int, columns: int) -> Iterator[tuple[Cell, Cell]]:
    """Each two cells that are a chess knight's move apart, in reading order."""
    for r, c in product(range(1, rows + 1), range(1, columns + 1)):
        for down, across in (1, -2), (1, 2), (2, -1), (2, 1):
            if r + down <= rows and 1 <= c + across <= columns:
                yield (r, c), (r + down, c + across)


def around(cell: Cell) -> tuple[Cell, ...]:
    """The four places beside a cell, on the grid or not."""
    r, c = cell
    return (r - 1, c), (r, c - 1), (r, c + 1), (r + 1, c)


@lru_cache(maxsize=4096)
def connected_parts(cells: tuple[Cell, ...]) -> tuple[tuple[Cell, ...], ...]:
    """The groups of cells that are joined by edges, each in reading order."""
    unseen, parts = set(cells), []
    for start in cells:
        if start in unseen:
            unseen.remove(start)
            part = [start]
            for cell in part:
                touching = unseen.intersection(around(cell))
                unseen -= touching
                part += touching
            parts.append(tuple(sorted(part)))
    return tuple(parts)


def share_an_edge(a: Cell, b: Cell) -> bool:
    return abs(a[0] - b[0]) + abs(a[1] - b[1]) == 1


def digits_in(grid: Grid, cells: tuple[Cell, ...]) -> tuple[int, ...]:
    return tuple([grid[r - 1][c - 1] for r, c in cells])
