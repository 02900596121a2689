"""Draws dashed lines and the outlines of cages, dash by dash, clear of all text and signs."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import dist

from kenmodel.drawing.pictures.lines import THIN_GREY
from kenmodel.drawing.pictures.measures import DOT_REACH, Measures
from kenmodel.drawing.pictures.shapes import Point, Stroke, Text
from kenmodel.drawing.pictures.typesetting import ASCENT
from kenmodel.drawing.scene import Layout, Scene
from kenmodel.drawing.scene.outlines import outline
from kenmodel.rules.marks import Line

_DASHES_A_CELL = 7
_SHORTEST_PERIOD = 3.6  # In points. Finer dashes print as a grey line.
_INKED = 0.56

Box = tuple[float, float, float, float]
"""Left, top, right and bottom."""


def boxes_to_avoid(scene: Scene, sizes: Measures, texts: Sequence[Text]) -> list[Box]:
    """The room that is taken by the texts, and by the dots and signs on the grid's lines."""
    boxes = []
    for text in texts:
        descent = 0 if text.text.lstrip("−").isdigit() else (1 - ASCENT) * text.size
        boxes.append((text.x, text.y - ASCENT * text.size, text.x + text.width, text.y + descent))
    reach = DOT_REACH * sizes.cell
    for mark in scene.spots:
        x, y = sizes.point(mark.place)
        boxes.append((x - reach, y - reach, x + reach, y + reach))
    return boxes


def along_lines(scene: Scene, sizes: Measures, taken: Sequence[Box]) -> Stroke:
    """The dashed lines among the scene's marks."""
    dashed = [mark for mark in scene.marks if isinstance(mark, Line) and mark.dashed]
    every = [dash for line in dashed for dash in _dashes_along(line, sizes)]
    return Stroke(_clear_of(taken, every, 0.06 * sizes.cell, sizes), 1.5 * sizes.thin, THIN_GREY)


def round_cages(layout: Layout, sizes: Measures, taken: Sequence[Box]) -> Stroke:
    """The layout's dashed outlines. Each corner is inked, unless a clue stands there."""
    width = max(1.15 * sizes.thin, sizes.thinnest)
    period = max(sizes.cell / _DASHES_A_CELL, _SHORTEST_PERIOD)
    every = [
        dash
        for cells in layout.dashed
        for start, end in outline(cells, sizes.inset / sizes.cell)
        for dash in _dashes_between(sizes.point(start), sizes.point(end), period, width)
    ]
    return Stroke(_clear_of(taken, every, 0.02 * sizes.cell + width, sizes), width)


def _dashes_between(start: Point, end: Point, period: float, width: float) -> Iterator[list[Point]]:
    """Evenly spaced dashes with half of one at each end. Square caps add `width` to each."""
    count = max(round(dist(start, end) / period), 1)
    half = max(_INKED - width / period, 0.1) / 2
    (x, y), across, down = start, (end[0] - start[0]) / count, (end[1] - start[1]) / count
    for middle in range(count + 1):
        ends = max(middle - half, 0), min(middle + half, count)
        yield [(x + across * at, y + down * at) for at in ends]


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


def _clear_of(
    taken: Sequence[Box], dashes: list[list[Point]], distance: float, sizes: Measures
) -> list[list[Point]]:
    """The dashes that keep so far from every box."""
    side = sizes.cell
    boxes = defaultdict(list)  # By each square of a cell's size that they reach into.
    for left, top, right, bottom in taken if dashes else ():
        left, top = left - distance, top - distance
        right, bottom = right + distance, bottom + distance
        for column in range(int(left // side), int(right // side) + 1):
            for row in range(int(top // side), int(bottom // side) + 1):
                boxes[column, row].append((left, top, right, bottom))
    return [
        dash
        for dash in dashes
        if not any(
            left < x < right and top < y < bottom
            for x, y in dash
            for left, top, right, bottom in boxes[int(x // side), int(y // side)]
        )
    ]
