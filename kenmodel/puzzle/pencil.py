"""A player's grid that may have pencil marks."""

from collections.abc import Sequence, Set

from kenmodel.rules.cells import Cell

Pencilled = Sequence[Sequence[int | Set[int] | None]]
"""Rows in which a cell is a digit, a set of pencil marks, or None if it is empty."""


def without_pencil_marks(grid: Pencilled) -> list[list[int | None]]:
    """The same grid, with each cell of pencil marks empty."""
    return [[None if isinstance(held, Set) else held for held in row] for row in grid]


def pencil_marks_in(grid: Pencilled) -> dict[Cell, Set[int]]:
    """The cells that have any pencil marks."""
    return {
        (r, c): held
        for r, row in enumerate(grid, 1)
        for c, held in enumerate(row, 1)
        if isinstance(held, Set) and held
    }
