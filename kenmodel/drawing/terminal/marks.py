"""Chooses characters for the marks that rules put on a board."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from unicodedata import combining, east_asian_width

from kenmodel.drawing.scene import Scene
from kenmodel.puzzle import Cell
from kenmodel.rules.marks import Disc, Label, Line, Place, Pointer, Shade, between

Step = tuple[int, int]
UP, DOWN, LEFT, RIGHT = (-1, 0), (1, 0), (0, -1), (0, 1)

_POINTERS = {LEFT: "<", RIGHT: ">", UP: "∧", DOWN: "∨"}  # noqa: RUF001
_FALLING, _RISING, _CROSSED = "╲╱╳"  # noqa: RUF001
# By the arms up and down, and then left and right. A dot stands where a line ends or slants.
_BENDS = ("•••═", "•╔╗╦", "•╚╝╩", "║╠╣╬")


class Glyphs:
    """What stands on each line of the grid, in its margin and in its cells."""

    def __init__(self, scene: Scene) -> None:
        self.at: dict[Place, str] = {}
        self.tags: dict[Cell, str] = defaultdict(str, scene.tags)
        self.shaded: set[Cell] = set()
        self.discs: dict[Cell, str] = {}
        self.arms: dict[Cell, set[Step]] = {}
        """The ways in which a line leaves each cell that it passes through."""
        for mark in scene.marks:
            match mark:
                case Shade(cells):
                    self.shaded.update(cells)
                case Line(cells, dashed=True):
                    for cell, stroke in dict.fromkeys(_dashes(mark)):
                        self.tags[cell] += stroke
                case Line():
                    self._add_line(mark)
                case Disc(place, filled) if centre := scene.cell_at(place):
                    self.discs[centre] = "●" if filled else " "
                case Disc(place, filled):
                    self.at[place] = "●" if filled else "○"
                case Pointer((r, c), (row, column)):
                    self.at[r, c] = _POINTERS[int(2 * (row - r)), int(2 * (column - c))]
                case Label(place, text):
                    self.at[place] = text

    def middle(self, cell: Cell) -> str:
        """What an empty cell shows where its digit would be."""
        if cell in self.discs or cell not in self.arms:
            return self.discs.get(cell, "")
        up, down, left, right = (step in self.arms[cell] for step in (UP, DOWN, LEFT, RIGHT))
        return _BENDS[2 * up + down][2 * left + right]

    def _add_line(self, line: Line) -> None:
        for cell in line.cells:
            self.arms.setdefault(cell, set())
        for a, b in pairwise(line.cells):
            if a != b:
                down, right = b[0] - a[0], b[1] - a[1]
                self.arms[a].add((down, right))
                self.arms[b].add((-down, -right))
                stroke = _slant(a, b) or ("║" if down else "═")
                crossed = self.at.setdefault(between(a, b), stroke) != stroke
                self.at[between(a, b)] = _CROSSED if crossed else stroke


def _dashes(line: Line) -> Iterator[tuple[Cell, str]]:
    for a, b in pairwise(line.cells):
        stroke = _slant(a, b) or ("┄" if a[0] == b[0] else "┆")
        yield from [(a, stroke), (b, stroke)]


def _slant(a: Cell, b: Cell) -> str:
    return {1: _FALLING, -1: _RISING}.get((b[0] - a[0]) * (b[1] - a[1]), "")


def columns_taken(text: str) -> int:
    """How wide a terminal shows the text."""
    if text.isascii():
        return len(text)
    return sum(0 if combining(c) else 1 + (east_asian_width(c) in "WF") for c in text)


def room_for(text: str, columns: int) -> int:
    """The length to which the text must be padded to fill so many columns."""
    return columns - columns_taken(text) + len(text)
