"""What a rule may ask to have drawn."""

from collections.abc import Sequence
from dataclasses import dataclass

from kenmodel.rules.cells import Cell

Place = tuple[float, float]
"""A cell's centre is its (row, column). An edge has a half; the margin is at 0 and size + 1."""


@dataclass(frozen=True)
class Corner:
    """Small text in the corner of a cell."""

    cell: Cell
    text: str


@dataclass(frozen=True)
class Label:
    """Text in a cell, on an edge or in the margin."""

    place: Place
    text: str


@dataclass(frozen=True)
class Disc:
    """A dot on an edge, or a larger disc in a cell."""

    place: Place
    filled: bool = True


@dataclass(frozen=True)
class Line:
    """A line through the centres of the cells."""

    cells: Sequence[Cell]


@dataclass(frozen=True)
class Shade:
    """A tint on the cells."""

    cells: Sequence[Cell]


Mark = Corner | Label | Disc | Line | Shade


def between(a: Cell, b: Cell) -> Place:
    """The edge that two cells share."""
    return (a[0] + b[0]) / 2, (a[1] + b[1]) / 2
