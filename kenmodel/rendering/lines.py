"""A board's walls, thin lines, less-than signs and diagonals."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence, Set

from kenmodel.puzzle import Cell, Puzzle
from kenmodel.rendering.labels import signs_on_walls
from kenmodel.rendering.measures import SIGN_REACH, Measures
from kenmodel.rendering.shapes import Point, Stroke, Text
from kenmodel.rendering.typesetting import ASCENT

_RULE_GREY = 0.4
_SIGN_GAP = 0.19
_DASHES_A_CELL = 7


def grid_lines(
    puzzle: Puzzle, groups: Iterable[Sequence[Cell]], sizes: Measures, run_into: Set[Cell]
) -> tuple[Stroke, Stroke]:
    """The thin lines, and the walls round each group. Both part for a sign or a running clue."""
    group = dict.fromkeys(puzzle.cells, -1)
    group |= {cell: number for number, cells in enumerate(groups) for cell in cells}
    signed = {(min(pair), max(pair)) for pair in signs_on_walls(puzzle)}
    below_clue = (sizes.margin + sizes.clue + sizes.rule) / sizes.cell
    thin: list[list[Point]] = []
    heavy: list[list[Point]] = []
    for upright, before, after in _edges(puzzle):
        spans = [(below_clue if upright and after in run_into else 0.0, 1.0)]
        if (before, after) in signed:
            spans = [(spans[0][0], 0.5 - _SIGN_GAP), (0.5 + _SIGN_GAP, 1.0)]
        lines = thin if group.get(before) == group.get(after) else heavy
        for span in spans:
            if span[0] < span[1]:
                _extend(lines, *(_along(after, upright, part, sizes) for part in span))
    return Stroke(thin, sizes.rule, _RULE_GREY), Stroke(heavy, sizes.wall)


def _edges(puzzle: Puzzle) -> Iterator[tuple[bool, Cell, Cell]]:
    """Whether each edge is upright, and the cells on its two sides, a line at a time."""
    for r in range(1, puzzle.rows + 2):
        yield from ((False, (r - 1, c), (r, c)) for c in range(1, puzzle.columns + 1))
    for c in range(1, puzzle.columns + 2):
        yield from ((True, (r, c - 1), (r, c)) for r in range(1, puzzle.rows + 1))


def _along(cell: Cell, upright: bool, part: float, sizes: Measures) -> Point:
    r, c = cell
    return sizes.corner(r + part, c) if upright else sizes.corner(r, c + part)


def _extend(lines: list[list[Point]], start: Point, end: Point) -> None:
    """Join a segment to the last if it carries straight on."""
    if lines and lines[-1][1] == start and (lines[-1][0][0] == end[0] or lines[-1][0][1] == end[1]):
        lines[-1][1] = end
    else:
        lines.append([start, end])


def signs(puzzle: Puzzle, sizes: Measures) -> Stroke:
    """A chevron on the wall, pointing at the smaller digit."""
    depth, spread = 0.7 * SIGN_REACH, 0.72 * SIGN_REACH
    chevrons = []
    for (r, c), (larger_r, larger_c) in signs_on_walls(puzzle):
        down, right = larger_r - r, larger_c - c
        r_middle, c_middle = r + 0.5 + down / 2, c + 0.5 + right / 2
        chevrons.append(
            [
                sizes.corner(
                    r_middle + down * out + right * side, c_middle + right * out + down * side
                )
                for out, side in [(depth, spread), (-depth, 0), (depth, -spread)]
            ]
        )
    return Stroke(chevrons, 0.035 * sizes.cell)


def diagonals(puzzle: Puzzle, sizes: Measures, texts: Sequence[Text]) -> Stroke:
    """Both diagonals as dashes, less those that would touch any text."""
    dashes = []
    end = puzzle.rows + 2
    for step in range(_DASHES_A_CELL * puzzle.rows * puzzle.diagonals):
        span = [1 + (step + part) / _DASHES_A_CELL for part in (0.3, 0.7)]
        dashes.append([sizes.corner(at, at) for at in span])
        dashes.append([sizes.corner(at, end - at) for at in span])
    clear = 0.06 * sizes.cell
    rows = defaultdict(list)
    for text in texts:
        rows[text.y // sizes.cell].append(text)
    kept = [
        dash
        for dash in dashes
        if not any(_near((x, y), text, clear) for x, y in dash for text in rows[y // sizes.cell])
    ]
    return Stroke(kept, 1.5 * sizes.rule, _RULE_GREY)


def _near(point: Point, text: Text, distance: float) -> bool:
    top = text.y - ASCENT * text.size
    return (
        text.x - distance < point[0] < text.x + text.width + distance
        and top - distance < point[1] < top + text.size + distance
    )
