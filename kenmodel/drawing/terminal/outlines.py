"""Chooses the characters of a cage's dashed outline, cell by cell."""

from functools import lru_cache
from typing import NamedTuple

from kenmodel.puzzle import Cell

FLAT, UPRIGHT = "╌╎"
RUNNING_RIGHT, RUNNING_UP = "╌╭╰", "╎╰╯"
_CORNERS = {(-1, -1): "╭", (-1, 1): "╮", (1, -1): "╰", (1, 1): "╯"}


class Border(NamedTuple):
    """The characters round a cell's digit. Each is a space where the outline does not pass."""

    top: tuple[str, str, str] = (" ", " ", " ")
    """The left corner, the side and the right corner."""
    sides: tuple[str, str] = (" ", " ")
    bottom: tuple[str, str, str] = (" ", " ", " ")


@lru_cache(maxsize=4096)  # The same few small shapes recur in a file of puzzles.
def borders(cells: tuple[Cell, ...]) -> tuple[tuple[Cell, Border], ...]:
    """Each cell of a cage, with its part of the outline."""
    inside = set(cells)

    def side(r: int, c: int, stroke: str) -> str:
        return " " if (r, c) in inside else stroke

    def corner(r: int, c: int, down: int, right: int) -> str:
        flat, upright = (r + down, c) not in inside, (r, c + right) not in inside
        if flat or upright:
            return _CORNERS[down, right] if flat and upright else FLAT if flat else UPRIGHT
        return side(r + down, c + right, _CORNERS[-down, -right])  # It is concave, if any.

    def border(r: int, c: int) -> Border:
        top, bottom = (
            (corner(r, c, down, -1), side(r + down, c, FLAT), corner(r, c, down, 1))
            for down in (-1, 1)
        )
        return Border(top, (side(r, c - 1, UPRIGHT), side(r, c + 1, UPRIGHT)), bottom)

    return tuple([(cell, border(*cell)) for cell in cells])
