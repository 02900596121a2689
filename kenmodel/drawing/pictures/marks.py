"""Draws the marks that rules put on a board: shading, lines, discs, pointers and labels."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from kenmodel.drawing.pictures.lines import THIN_GREY
from kenmodel.drawing.pictures.measures import DOT_REACH, LABEL_REACH, Measures
from kenmodel.drawing.pictures.shapes import BLACK, WHITE, Circle, Point, Shape, Stroke, Text, Tint
from kenmodel.drawing.pictures.typesetting import ASCENT, centred
from kenmodel.drawing.scene import Scene
from kenmodel.drawing.scene.text import signed
from kenmodel.rules.marks import Disc, Label, Line, Place, Pointer, Shade

# Black type can be read on both, and a line shows on shading.
_SHADE_GREY, _LINE_GREY = 0.86, 0.74
# In cells:
_LINE_WIDTH = 0.22
_DISC_RADIUS = 0.33
_POINTER_GAP = 0.19
_LABEL_GAP = 0.21
_MARGIN_DISTANCE = 0.42
_DASHES_A_CELL = 7


def underlay(scene: Scene, sizes: Measures) -> Iterator[Shape]:
    """The shading, broad lines and large discs, which lie beneath the grid and all text."""
    shaded = {cell: None for mark in scene.marks if isinstance(mark, Shade) for cell in mark.cells}
    if shaded:
        yield Tint([sizes.corner(*cell) for cell in shaded], sizes.cell, _SHADE_GREY)
    for mark in scene.marks:
        match mark:
            case Line(cells, dashed=False) if cells:
                points = [*map(sizes.point, cells)] * (2 if len(cells) == 1 else 1)
                yield Stroke(
                    [points],
                    max(_LINE_WIDTH * sizes.cell, sizes.thinnest),
                    _LINE_GREY,
                    rounded=True,
                )
            case Disc(place, filled) if scene.cell_at(place):
                yield Circle(*sizes.point(place), _DISC_RADIUS * sizes.cell, _LINE_GREY)
                if not filled:
                    ring = max(0.05 * sizes.cell, sizes.thinnest)
                    yield Circle(*sizes.point(place), _DISC_RADIUS * sizes.cell - ring, WHITE)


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
    """A chevron on the wall for each pointer, such as a less-than sign."""
    depth, spread = 0.7 * DOT_REACH, 0.72 * DOT_REACH
    chevrons = []
    for mark in scene.spots:
        if isinstance(mark, Pointer):
            r, c = mark.place
            down, right = 2 * (r - mark.towards[0]), 2 * (c - mark.towards[1])
            chevrons.append(
                [
                    sizes.point((r + down * out + right * side, c + right * out + down * side))
                    for out, side in [(depth, spread), (-depth, 0), (depth, -spread)]
                ]
            )
    return Stroke(chevrons, max(0.035 * sizes.cell, sizes.thinnest))


def dashes(scene: Scene, sizes: Measures, texts: Sequence[Text]) -> Stroke:
    """The dashed lines, less the dashes that would touch any text."""
    dashed = [mark for mark in scene.marks if isinstance(mark, Line) and mark.dashed]
    every = [dash for line in dashed for dash in _dashes_along(line, sizes)]
    clear = 0.06 * sizes.cell
    rows = defaultdict(list)
    for text in texts if every else ():
        for y in {(text.y + shift) // sizes.cell for shift in (-text.size - clear, 0, text.size)}:
            rows[y].append(text)
    kept = [
        dash
        for dash in every
        if not any(_near((x, y), text, clear) for x, y in dash for text in rows[y // sizes.cell])
    ]
    return Stroke(kept, 1.5 * sizes.thin, THIN_GREY)


def _dashes_along(line: Line, sizes: Measures) -> Iterator[list[Point]]:
    """Evenly spaced dashes along a line, which starts half a step before a cell's centre."""
    places = line.places

    def after(steps: float) -> Point:
        leg = int(steps + 0.5)
        start, end = max(leg - 0.5, 0), min(leg + 0.5, len(line.cells))
        part = (steps - start) / (end - start)
        (r, c), (next_r, next_c) = places[leg : leg + 2]
        return sizes.point((r + part * (next_r - r), c + part * (next_c - c)))

    for dash in range(_DASHES_A_CELL * len(line.cells) if len(line.cells) > 1 else 0):
        yield [after((dash + part) / _DASHES_A_CELL) for part in (0.3, 0.7)]


def _point(place: Place, scene: Scene, sizes: Measures) -> Point:
    """Where a mark is drawn. The margin is narrower than a cell, so its marks move inwards."""
    r, c = (
        min(max(coordinate, 0.5 - _MARGIN_DISTANCE), last + 0.5 + _MARGIN_DISTANCE)
        for coordinate, last in zip(place, (scene.rows, scene.columns), strict=True)
    )
    return sizes.point((r, c))


def _near(point: Point, text: Text, distance: float) -> bool:
    top = text.y - ASCENT * text.size
    return (
        text.x - distance < point[0] < text.x + text.width + distance
        and top - distance < point[1] < top + text.size + distance
    )
