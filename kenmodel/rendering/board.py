"""The one layout of a board."""

from collections.abc import Iterator, Mapping, Sequence

from kenmodel.puzzle import Cage, Cell, Grid, Puzzle
from kenmodel.rendering import lines
from kenmodel.rendering.clues import NARROWEST, Clue
from kenmodel.rendering.fonts import width_of
from kenmodel.rendering.measures import Measures
from kenmodel.rendering.regions import RegionMarks
from kenmodel.rendering.shapes import Figure, Shade, Shape, Text
from kenmodel.rendering.typesetting import ASCENT, signed

_SHADE_GREY = 0.86
_DIGIT_SIZE = 0.5


def board(
    puzzle: Puzzle,
    cages: Sequence[Cage],
    clues: Sequence[Clue],
    marks: RegionMarks,
    sizes: Measures,
    solution: Grid | None,
) -> Figure:
    """One layout of cages, holding the givens or the solution."""
    texts = [clue.text for clue in clues]
    texts += _digits(puzzle, solution, sizes, lettered=bool(marks.letters))
    texts += _letters(marks.letters, sizes)
    groups = marks.walled or [cage.cells for cage in cages]
    run_into = {cell for clue in clues for cell in clue.runs_into}
    strokes = [
        lines.diagonals(puzzle, sizes, texts),
        *lines.grid_lines(puzzle, groups, sizes, run_into),
        lines.signs(puzzle, sizes),
    ]
    shapes: list[Shape] = [*(stroke for stroke in strokes if stroke.lines), *texts]
    if marks.shaded:
        corners = [sizes.corner(*cell) for cell in marks.shaded]
        shapes.insert(0, Shade(corners, sizes.cell, _SHADE_GREY))
    width, height = (side * sizes.cell + sizes.wall for side in (puzzle.columns, puzzle.rows))
    return Figure(width, height, shapes)


def _digits(
    puzzle: Puzzle, solution: Grid | None, sizes: Measures, lettered: bool
) -> Iterator[Text]:
    """All of one size, clear of the clues above and the letters below. Givens are bold."""
    givens = dict(puzzle.givens)
    entries = {(r, c): solution[r - 1][c - 1] for r, c in puzzle.cells} if solution else givens
    top = sizes.margin + sizes.clue * bool(puzzle.cages)
    bottom = sizes.cell - sizes.margin - sizes.letter * lettered
    room = min(sizes.cell - 2 * sizes.margin, 0.74 * sizes.cell)
    widest = max(
        width_of(signed(digit), bool(givens)) for digit in {*puzzle.digits, *entries.values()}
    )
    size = min(
        _DIGIT_SIZE * sizes.cell, 0.85 * (bottom - top) / ASCENT, room / (NARROWEST * widest)
    )
    baseline = (top + bottom + ASCENT * size) / 2
    for cell, digit in entries.items():
        x, y = sizes.corner(*cell)
        text, bold = signed(digit), cell in givens
        width = min(room, size * width_of(text, bold))
        yield Text(x + (sizes.cell - width) / 2, y + baseline, text, size, width, bold)


def _letters(letters: Mapping[Cell, str], sizes: Measures) -> Iterator[Text]:
    inner = sizes.cell - sizes.margin
    for cell, text in letters.items():
        x, y = sizes.corner(*cell)
        width = min(inner - sizes.margin, sizes.letter * width_of(text))
        baseline = y + inner - (1 - ASCENT) * sizes.letter
        yield Text(x + inner - width, baseline, text, sizes.letter, width)
