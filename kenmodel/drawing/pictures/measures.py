"""Computes a board's lengths and type sizes, so that nothing in a cell touches anything else.

From the top, a cell has a margin clear of walls and their marks, the clue, the digit, the tag, and
the margin again.
"""

from typing import NamedTuple

from kenmodel.drawing.scene import Scene
from kenmodel.rules.marks import Label, Place

DOT_REACH, LABEL_REACH = 0.1, 0.14
"""A mark on a wall stays this close to its place, in cells."""

_OUTSIDE = 0.72
_INSET = 0.068
_COMFORTABLE_CLUE = 8.0
_COMFORTABLE_DIGIT = 10.0
_LARGEST_CLUE = 19.0
# A clue may shrink by a third, or further while it is easy to read, before it becomes a footnote.
_MOST_SHRUNK = 0.67
_EASY_TYPE = 7.5
_WALL_TO_THIN = 2.4


class Minimums(NamedTuple):
    """The smallest type and the thinnest line that are wanted, in points."""

    type: float
    line: float


LEGIBLE = Minimums(type=4.5, line=0)


class Measures(NamedTuple):
    """Lengths and type sizes, in points."""

    cell: float
    wall: float
    thin: float
    """The width of the lines within a cage."""
    thinnest: float
    """The least width of any line."""
    inset: float
    """From a cell's edge to a cage's dashed outline."""
    clue_margin: float
    """A clue may break a dashed outline, so this can be less than the margin of other text."""
    margin: float
    outside: float
    """The room round the grid, if any marks stand there."""
    clue: float
    """The size of a clue that has room enough."""
    smallest_clue: float
    tag: float
    digit: float

    def corner(self, row: float, column: float) -> tuple[float, float]:
        """A cell's top-left corner, from the board's."""
        start = self.outside + self.wall / 2
        return start + (column - 1) * self.cell, start + (row - 1) * self.cell

    def point(self, place: Place) -> tuple[float, float]:
        """Where a scene's place is, from the board's corner."""
        return self.corner(place[0] + 0.5, place[1] + 0.5)

    def extent(self, cells: int) -> float:
        """The board's width or height."""
        return cells * self.cell + self.wall + 2 * self.outside


def wall_width(cell: float, minimums: Minimums) -> float:
    """A wall's width, which is enough to tell it from a thin line after photocopying."""
    return max(min(max(0.058 * cell, 1.3), 0.08 * cell, 4.2), _WALL_TO_THIN * minimums.line)


def cells_outside(scene: Scene) -> float:
    """The room for marks outside the grid, in cells. All sides get it, so that boards line up."""
    on_rim = any({r, c} & {0.5} or r > scene.rows or c > scene.columns for r, c in _places(scene))
    return _OUTSIDE if any(scene.margins) else LABEL_REACH if on_rim else 0


def measures(scene: Scene, cell: float, minimums: Minimums = LEGIBLE) -> Measures:
    """The measures for cells of this size. Small cells give more of their room to the clue."""
    wall = wall_width(cell, minimums)
    on_lines = [mark for mark in scene.spots if not scene.in_margin(mark.place)]
    reach = max((LABEL_REACH if isinstance(m, Label) else DOT_REACH for m in on_lines), default=0)
    margin = (reach + 0.025) * cell if reach else wall / 2 + 0.05 * cell
    inset = wall / 2 + _INSET * cell
    within_dashes = inset + minimums.line + 0.05 * cell if scene.layouts[0].dashed else 0
    most = 0.35 - reach if reach else 0.31
    clue = min(max(0.255 * cell, _COMFORTABLE_CLUE), most * cell, _LARGEST_CLUE)
    return Measures(
        cell=cell,
        wall=wall,
        thin=max(min(max(wall / 5, 0.3), wall / 3), minimums.line),
        thinnest=minimums.line,
        inset=inset,
        clue_margin=margin,
        margin=max(margin, within_dashes),
        outside=cells_outside(scene) * cell,
        clue=clue,
        smallest_clue=min(max(_MOST_SHRUNK * clue, minimums.type), _EASY_TYPE, clue),
        tag=0.75 * clue,
        digit=max(0.5 * cell, min(0.62 * cell, _COMFORTABLE_DIGIT)),
    )


def _places(scene: Scene) -> list[Place]:
    return [mark.place for mark in scene.spots]
