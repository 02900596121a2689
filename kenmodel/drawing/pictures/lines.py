"""A board's walls and thin lines."""

from collections.abc import Iterator, Mapping, Set

from kenmodel.drawing.pictures.measures import Measures
from kenmodel.drawing.pictures.shapes import Point, Stroke
from kenmodel.drawing.scene import Layout, Scene
from kenmodel.puzzle import Cell
from kenmodel.rules.marks import Place, between

THIN_GREY = 0.4


def grid_lines(
    scene: Scene, layout: Layout, sizes: Measures, gaps: Mapping[Place, float], run_into: Set[Cell]
) -> tuple[Stroke, Stroke]:
    """The thin lines and the walls, with breaks for clues that run on and for the `gaps`."""
    area = layout.area_numbers(scene.cells)
    below_clue = (sizes.clue_margin + sizes.clue + sizes.thin) / sizes.cell
    thin: list[list[Point]] = []
    heavy: list[list[Point]] = []
    for upright, before, after in _edges(scene):
        start, end = below_clue if upright and after in run_into else 0.0, 1.0
        spans = [(start, end)]
        if gaps:
            r, c = between(before, after)
            down, right = (0.5, 0) if upright else (0, 0.5)
            start = max(start, gaps.get((r - down, c - right), 0))
            end -= gaps.get((r + down, c + right), 0)
            gap = gaps.get((r, c))
            spans = [(start, 0.5 - gap), (0.5 + gap, end)] if gap else [(start, end)]
        lines = thin if area.get(before) == area.get(after) else heavy
        for span in spans:
            if span[0] < span[1]:
                _extend(lines, *(_along(after, upright, part, sizes) for part in span))
    return Stroke(thin, sizes.thin, THIN_GREY), Stroke(heavy, sizes.wall)


def _edges(scene: Scene) -> Iterator[tuple[bool, Cell, Cell]]:
    """Whether each edge is upright, and the cells on its two sides, a line at a time."""
    for r in range(1, scene.rows + 2):
        yield from ((False, (r - 1, c), (r, c)) for c in range(1, scene.columns + 1))
    for c in range(1, scene.columns + 2):
        yield from ((True, (r, c - 1), (r, c)) for r in range(1, scene.rows + 1))


def _along(cell: Cell, upright: bool, part: float, sizes: Measures) -> Point:
    r, c = cell
    return sizes.corner(r + part, c) if upright else sizes.corner(r, c + part)


def _extend(lines: list[list[Point]], start: Point, end: Point) -> None:
    """Join a segment to the last if it carries straight on."""
    if lines and lines[-1][1] == start and (lines[-1][0][0] == end[0] or lines[-1][0][1] == end[1]):
        lines[-1][1] = end
    else:
        lines.append([start, end])
