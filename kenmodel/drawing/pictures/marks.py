"""Draws the marks that rules put on a board: shading, lines, discs, pointers and labels."""

from collections.abc import Iterator
from math import hypot

from kenmodel.drawing.pictures.measures import DOT_REACH, LABEL_REACH, Measures
from kenmodel.drawing.pictures.shapes import BLACK, WHITE, Circle, Point, Shape, Stroke, Text, Tint
from kenmodel.drawing.pictures.typesetting import centred
from kenmodel.drawing.scene import Scene
from kenmodel.drawing.scene.text import signed
from kenmodel.rules.marks import Disc, Label, Line, Place, Pointer, Shade

# Black type can be read on each, and a line shows on shading.
_SHADE_GREY, _LINE_GREY, _THIN_LINE_GREY = 0.86, 0.74, 0.62
# In cells:
_LINE_WIDTH, _THIN_LINE_WIDTH = 0.22, 0.05
_DISC_RADIUS, _RING_RADIUS = 0.33, 0.4
_POINTER_GAP = 0.19
_LABEL_GAP = 0.21
_MARGIN_DISTANCE = 0.42


def underlay(scene: Scene, sizes: Measures) -> Iterator[Shape]:
    """The shading, solid lines and large discs, which lie beneath the grid and all text."""
    shaded = {cell: None for mark in scene.marks if isinstance(mark, Shade) for cell in mark.cells}
    if shaded:
        yield Tint([sizes.corner(*cell) for cell in shaded], sizes.cell, _SHADE_GREY)
    for mark in scene.marks:
        match mark:
            case Line():
                yield from _solid_lines(mark, sizes)
            case Disc(place, filled=True) if scene.cell_at(place):
                yield Circle(*sizes.point(place), _DISC_RADIUS * sizes.cell, _LINE_GREY)
            case Disc(place) if scene.cell_at(place):
                radius = _RING_RADIUS * sizes.cell
                yield Circle(*sizes.point(place), radius, _THIN_LINE_GREY)
                yield Circle(*sizes.point(place), radius - _thin_line_width(sizes), WHITE)


def _solid_lines(line: Line, sizes: Measures) -> Iterator[Stroke]:
    """The line unless it is dashed, and its arrowhead."""
    thin = _thin_line_width(sizes), _THIN_LINE_GREY
    broad = max(_LINE_WIDTH * sizes.cell, sizes.thinnest), _LINE_GREY
    if line.cells and not line.dashed:
        points = [*map(sizes.point, line.places)] * (2 if len(line.cells) == 1 else 1)
        yield Stroke([points], *(thin if line.thin else broad), rounded=True)
    if line.arrowhead:
        yield Stroke([[*map(sizes.point, line.head)]], *thin, rounded=True)


def _thin_line_width(sizes: Measures) -> float:
    return max(_THIN_LINE_WIDTH * sizes.cell, sizes.thinnest)


def gaps(scene: Scene) -> dict[Place, float]:
    """How far the grid's lines keep from each mark that would be lost on them, in cells."""
    kinds = {Pointer: _POINTER_GAP, Label: _LABEL_GAP}
    return {mark.place: kinds[type(mark)] for mark in scene.spots if type(mark) in kinds}


def labels(scene: Scene, sizes: Measures) -> Iterator[Text]:
    """The text on the grid's lines and in its margin."""
    for mark in scene.spots:
        if isinstance(mark, Label) and mark.text:
            size, room = (0.44, 0.56) if scene.in_margin(mark.place) else (0.25, 2 * LABEL_REACH)
            if mark.place[0] in (0, scene.rows + 1) and 1 <= mark.place[1] <= scene.columns:
                room = 0.9
            middle = _point(mark.place, scene, sizes)
            yield centred(middle, signed(mark.text), size * sizes.cell, room * sizes.cell, True)


def dots(scene: Scene, sizes: Measures) -> Iterator[Circle]:
    """The small discs. Each has a white ring, so that a black one stands out from a wall."""
    radius = DOT_REACH * sizes.cell
    for mark in scene.spots:
        if isinstance(mark, Disc):
            x, y = _point(mark.place, scene, sizes)
            yield Circle(x, y, 1.22 * radius, WHITE)
            yield Circle(x, y, radius, BLACK)
            if not mark.filled:
                yield Circle(x, y, radius - max(0.22 * radius, sizes.thinnest), WHITE)


def pointers(scene: Scene, sizes: Measures) -> Stroke:
    """A chevron for each pointer, such as a less-than sign."""
    depth, spread = 0.7 * DOT_REACH, 0.72 * DOT_REACH
    chevrons = []
    for mark in scene.spots:
        if isinstance(mark, Pointer):
            x, y = _point(mark.place, scene, sizes)
            down, right = (-sizes.cell * part / hypot(*mark.step) for part in mark.step)
            lines = [[(depth, spread), (-depth, 0), (depth, -spread)]]
            if all(mark.step):  # A slanting chevron would look like a 7 without a shaft.
                lines.append([(-depth, 0), (2.2 * depth, 0)])
            chevrons += [
                [(x + right * out - down * side, y + down * out + right * side) for out, side in on]
                for on in lines
            ]
    return Stroke(chevrons, max(0.035 * sizes.cell, sizes.thinnest))


def _point(place: Place, scene: Scene, sizes: Measures) -> Point:
    """Where a mark is drawn. The margin is narrower than a cell, so its marks move inwards."""
    r, c = (
        min(max(coordinate, 0.5 - _MARGIN_DISTANCE), last + 0.5 + _MARGIN_DISTANCE)
        for coordinate, last in zip(place, (scene.rows, scene.columns), strict=True)
    )
    return sizes.point((r, c))
