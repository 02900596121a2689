"""The drawing primitives of every picture. Lengths are in points, and y runs down the page."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

Point = tuple[float, float]

BLACK, WHITE = 0.0, 1.0


class Text(NamedTuple):
    """A line of text, placed by the left end of its baseline and condensed to `width`."""

    x: float
    y: float
    text: str
    size: float
    width: float
    bold: bool = False

    def moved(self, right: float, down: float) -> "Text":
        return self._replace(x=self.x + right, y=self.y + down)


class Stroke(NamedTuple):
    """Polylines of one width and grey."""

    lines: Sequence[Sequence[Point]]
    width: float
    grey: float = BLACK
    rounded: bool = False
    """Whether the ends are round, not square."""

    def moved(self, right: float, down: float) -> "Stroke":
        return self._replace(lines=[[(x + right, y + down) for x, y in on] for on in self.lines])


class Tint(NamedTuple):
    """Squares filled as one area, so that no seams show between them."""

    corners: Sequence[Point]
    side: float
    grey: float

    def moved(self, right: float, down: float) -> "Tint":
        return self._replace(corners=[(x + right, y + down) for x, y in self.corners])


class Circle(NamedTuple):
    """A filled circle."""

    x: float
    y: float
    radius: float
    grey: float = BLACK

    def moved(self, right: float, down: float) -> "Circle":
        return self._replace(x=self.x + right, y=self.y + down)


Shape = Text | Stroke | Tint | Circle


class Figure(NamedTuple):
    """Shapes, from the back to the front, and the room that they take."""

    width: float
    height: float
    shapes: Sequence[Shape] = ()

    def at(self, x: float, y: float) -> list[Shape]:
        """The shapes, with the figure's top-left corner here."""
        return [shape.moved(x, y) for shape in self.shapes]


def stacked(figures: Iterable[Figure], gap: float = 0) -> Figure:
    """The figures one under another, flush left. Those with no height take no gap."""
    shapes: list[Shape] = []
    width, bottom = 0.0, -gap
    for figure in figures:
        if figure.height:
            shapes += figure.at(0, bottom + gap)
            width, bottom = max(width, figure.width), bottom + gap + figure.height
    return Figure(width, max(bottom, 0), shapes)


def abreast(figures: Iterable[Figure], gap: float = 0) -> Figure:
    """The figures side by side, flush at the top."""
    shapes: list[Shape] = []
    right, height = -gap, 0.0
    for figure in figures:
        shapes += figure.at(right + gap, 0)
        right, height = right + gap + figure.width, max(height, figure.height)
    return Figure(max(right, 0), height, shapes)
