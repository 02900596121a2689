"""What a rule may ask to have drawn."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from math import dist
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
    """A chevron on an edge, at a corner or in the margin, pointing towards a cell beside it."""

    place: Place
    towards: Cell

    @property
    def step(self) -> tuple[int, int]:
        """The way that it points: down and to the right, each as -1, 0 or 1."""
        down, right = self.towards[0] - self.place[0], self.towards[1] - self.place[1]
        return (down > 0) - (down < 0), (right > 0) - (right < 0)


@dataclass(frozen=True)
class Line:
    """A broad or `thin` line through the cells' centres, or a `dashed` one right across them.

    It may end in an `arrowhead`.
    """

    cells: Sequence[Cell]
    dashed: bool = False
    _: KW_ONLY
    thin: bool = False
    arrowhead: bool = False

    @property
    def places(self) -> Sequence[Place]:
        """The points that it runs through."""
        cells = self.cells
        if self.dashed and len(cells) > 1:
            return [_beyond(cells[0], cells[1]), *cells, _beyond(cells[-1], cells[-2])]
        return [*cells, self.head[1]] if self.thin and self.arrowhead else cells

    @property
    def head(self) -> Sequence[Place]:
        """The arrowhead's barb, tip and barb, if it has one. They lie beyond the last digit."""
        if not self.arrowhead:
            return ()
        (r, c), before = self.cells[-1], self.cells[-2]
        length = dist((r, c), before)
        down, right = (r - before[0]) / length, (c - before[1]) / length
        return [
            (r + down * on + right * aside, c + right * on - down * aside)
            for on, aside in [(0.17, 0.16), (0.36, 0), (0.17, -0.16)]
        ]


@dataclass(frozen=True)
class Shade:
    """A tint on the cells."""

    cells: Sequence[Cell]


Mark = Corner | Label | Disc | Pointer | Line | Shade
"""What is painted as it stands, and any rule may use."""


class Outline(NamedTuple):
    """A cage, with its clue in the corner. The scene chooses between a wall and dashes."""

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
