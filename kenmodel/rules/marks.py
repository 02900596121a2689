"""What a rule may ask to have drawn."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from kenmodel.rules.cells import Cell

Place = tuple[float, float]
"""A cell's centre is its (row, column). An edge has a half; the margin is at 0 and size + 1."""


@dataclass(frozen=True)
class Corner:
    """Small text in a cell's top-left corner, or in its lower one if a cage's clue is there."""

    cell: Cell
    text: str


@dataclass(frozen=True)
class Label:
    """Text on an edge, in the margin, or in a cell, where it keeps clear of the digit."""

    place: Place
    text: str


@dataclass(frozen=True)
class Disc:
    """A dot on an edge, or a larger disc in a cell."""

    place: Place
    filled: bool = True


@dataclass(frozen=True)
class Pointer:
    """A chevron on an edge, with its tip towards one of the two cells."""

    place: Place
    towards: Cell


@dataclass(frozen=True)
class Line:
    """A broad line through the centres of the cells, or a thin dashed one right across them."""

    cells: Sequence[Cell]
    dashed: bool = False

    @property
    def places(self) -> Sequence[Place]:
        """The points that it runs through."""
        cells = self.cells
        if not self.dashed or len(cells) < 2:
            return cells
        return [_beyond(cells[0], cells[1]), *cells, _beyond(cells[-1], cells[-2])]


@dataclass(frozen=True)
class Shade:
    """A tint on the cells."""

    cells: Sequence[Cell]


Mark = Corner | Label | Disc | Pointer | Line | Shade
"""What is painted as it stands, and any rule may use."""


class Outline(NamedTuple):
    """A cage's heavy wall, with its clue in the corner."""

    cells: Sequence[Cell]
    text: str


class Digit(NamedTuple):
    """A digit printed in its cell."""

    cell: Cell
    digit: int


class Region(NamedTuple):
    """Cells with no repeat. The scene chooses between walls, shading and letters."""

    cells: Sequence[Cell]


BoardMark = Outline | Digit | Region
"""What the board itself is laid out from."""


def between(a: Cell, b: Cell) -> Place:
    """The edge that two cells share."""
    return (a[0] + b[0]) / 2, (a[1] + b[1]) / 2


def _beyond(end: Cell, before: Cell) -> Place:
    return end[0] + (end[0] - before[0]) / 2, end[1] + (end[1] - before[1]) / 2
