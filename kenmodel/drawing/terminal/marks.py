"""Chooses characters for the marks that rules put on a board."""

from functools import lru_cache
from itertools import pairwise
from unicodedata import combining, east_asian_width

from kenmodel.drawing.scene import Scene
from kenmodel.puzzle import Cell
from kenmodel.rules.marks import Disc, Label, Line, Place, Pointer, Shade, between

Step = tuple[int, int]
UP, DOWN, LEFT, RIGHT = (-1, 0), (1, 0), (0, -1), (0, 1)

_POINTERS = {LEFT: "<", RIGHT: ">", UP: "∧", DOWN: "∨"}  # noqa: RUF001
_ARROWS = ("↖↑↗", "← →", "↙↓↘")
# For a step that is flat, upright, falling and rising.
_BROAD, _THIN, _DASHED = "═║╲╱", "-|\\/", "┄┆╲╱"  # noqa: RUF001
_CROSSED = "╳"  # noqa: RUF001
# By the arms up and down, and then left and right. A dot stands where a line ends or slants.
_BENDS = ("•••═", "•╔╗╦", "•╚╝╩", "║╠╣╬")
_THIN_BENDS = ("···-", "·+++", "·+++", "|+++")
UPRIGHT_LINES = ("║", "|", "↑", "↓")


class Glyphs:
    """What stands on each line of the grid, in its margin and in its cells."""

    def __init__(self, scene: Scene) -> None:
        self.at: dict[Place, str] = {}
        self.tags = dict(scene.tags)
        self.shaded: set[Cell] = set()
        self.discs: dict[Cell, str] = {}
        self.arms: dict[Cell, dict[Step, str]] = {}
        """The steps by which a line leaves each cell that it passes through, and their strokes."""
        for mark in scene.marks:
            match mark:
                case Shade(cells):
                    self.shaded.update(cells)
                case Line():
                    self._add_line(mark)
                case Disc(place, filled) if centre := scene.cell_at(place):
                    self.discs[centre] = "●" if filled else " "
                case Disc(place, filled):
                    self.at[place] = "●" if filled else "○"
                case Pointer(place):
                    self.at[place] = _POINTERS.get(mark.step) or _arrow(mark.step)
                case Label(place, text):
                    self.at[place] = text

    def middle(self, cell: Cell) -> str:
        """What an empty cell shows where its digit would be."""
        if cell in self.discs or cell not in self.arms:
            return self.discs.get(cell, "")
        arms = self.arms[cell]
        up, down, left, right = (step in arms for step in (UP, DOWN, LEFT, RIGHT))
        is_thin = arms and all(stroke in _THIN for stroke in arms.values())
        return (_THIN_BENDS if is_thin else _BENDS)[2 * up + down][2 * left + right]

    def _add_line(self, line: Line) -> None:
        """A dashed line is shown among the tags. An arrowhead is on the last edge crossed."""
        legs = [(a, b, (b[0] - a[0], b[1] - a[1])) for a, b in pairwise(line.cells)]
        if line.dashed:
            strokes = ((cell, _stroke(step, _DASHED)) for *ends, step in legs for cell in ends)
            for cell, stroke in dict.fromkeys(strokes):
                self.tags[cell] = self.tags.get(cell, "") + stroke
        else:
            for cell in line.cells:
                self.arms.setdefault(cell, {})
            for a, b, (down, right) in legs:
                stroke = _stroke((down, right), _THIN if line.thin else _BROAD)
                self.arms[a][down, right] = self.arms[b][-down, -right] = stroke
                crossed = self.at.setdefault(between(a, b), stroke) != stroke
                self.at[between(a, b)] = _CROSSED if crossed and down and right else stroke
        if line.arrowhead:
            a, b, step = legs[-1]
            self.at[between(a, b)] = _arrow(step)


def _stroke(step: Step, strokes: str) -> str:
    down, right = step
    return strokes[0 if not down else 1 if not right else 2 if down == right else 3]


def _arrow(step: Step) -> str:
    return _ARROWS[step[0] + 1][step[1] + 1]


@lru_cache(maxsize=1024)  # Clues recur, and most have a sign that is not ASCII.
def width_of(text: str) -> int:
    """How many columns a terminal gives the text."""
    return sum(0 if combining(c) else 1 + (east_asian_width(c) in "WF") for c in text)


@lru_cache(maxsize=1024)
def padded(text: str, columns: int, filler: str = " ") -> str:
    """The text, filled out at its right to so many columns."""
    return text + filler * (columns - width_of(text))
