"""Draws one board of a scene: its walls, clues, digits and marks."""

from collections.abc import Iterator
from math import ceil, sqrt
from typing import NamedTuple

from kenmodel.drawing.pictures import dashes, marks
from kenmodel.drawing.pictures.fonts import width_of
from kenmodel.drawing.pictures.items import Position
from kenmodel.drawing.pictures.lines import grid_lines
from kenmodel.drawing.pictures.measures import Measures
from kenmodel.drawing.pictures.shapes import Figure, Text
from kenmodel.drawing.pictures.typesetting import ASCENT, NARROWEST, centred
from kenmodel.drawing.scene import CornerClue, Layout, Scene
from kenmodel.drawing.scene.text import signed
from kenmodel.puzzle import Cell

_SMALLEST_BOLD = 7.5  # In smaller bold type, ÷ clogs into +.


def board(scene: Scene, layout: Layout, sizes: Measures, position: Position) -> Figure:
    """One of the scene's layouts of cages, with the givens and the position's digits in it."""
    clues = [fitted_clue(clue, sizes) for clue in layout.clues if str(clue)]
    top = sizes.clue_margin + sizes.clue if scene.layouts[0].clues else sizes.margin
    bottom = sizes.cell - sizes.margin - sizes.tag * bool(scene.tags)
    texts = [
        *(clue.text for clue in clues),
        *_digits(scene, position, sizes, top, bottom),
        *_pencil_marks(scene, position, sizes, top, bottom),
        *_tags(scene, sizes),
        *marks.labels(scene, sizes),
    ]
    run_into = {cell for clue in clues for cell in clue.runs_into}
    taken = dashes.boxes_to_avoid(scene, sizes, texts)
    strokes = [
        dashes.along_lines(scene, sizes, taken),
        dashes.round_cages(layout, sizes, taken),
        *grid_lines(scene, layout, sizes, marks.gaps(scene), run_into),
        marks.pointers(scene, sizes),
    ]
    shapes = [
        *marks.underlay(scene, sizes),
        *(stroke for stroke in strokes if stroke.lines),
        *marks.dots(scene, sizes),
        *texts,
    ]
    return Figure(sizes.extent(scene.columns), sizes.extent(scene.rows), shapes)


def _digits(
    scene: Scene, position: Position, sizes: Measures, top: float, bottom: float
) -> Iterator[Text]:
    """The givens, in bold, and the entries, all of one size and clear of clues and tags."""
    entries = {**position.entries, **scene.givens}
    room = min(sizes.cell - 2 * sizes.margin, 0.74 * sizes.cell)
    widest = max(
        width_of(signed(digit), bool(scene.givens)) for digit in {*scene.digits, *entries.values()}
    )
    size = min(sizes.digit, 0.85 * (bottom - top) / ASCENT, room / (NARROWEST * widest))
    baseline = (top + bottom + ASCENT * size) / 2
    for cell, digit in entries.items():
        x, y = sizes.corner(*cell)
        text, bold = signed(digit), cell in scene.givens
        width = min(room, size * width_of(text, bold))
        yield Text(x + (sizes.cell - width) / 2, y + baseline, text, size, width, bold)


def _pencil_marks(
    scene: Scene, position: Position, sizes: Measures, top: float, bottom: float
) -> Iterator[Text]:
    """The pencil marks of the empty cells. Each digit has a fixed place within a cell."""
    across = ceil(sqrt(len(scene.digits)))
    width = (sizes.cell - 2 * sizes.margin) / across
    height = (bottom - top) / ceil(len(scene.digits) / across)
    size = min(height, 0.26 * sizes.cell)
    for cell, pencilled in position.pencil.items():
        if cell in position.entries or cell in scene.givens:
            continue
        x, y = sizes.corner(*cell)
        for number, digit in enumerate(scene.digits):
            if digit in pencilled:
                row, column = divmod(number, across)
                middle = x + sizes.margin + (column + 0.5) * width, y + top + (row + 0.5) * height
                yield centred(middle, signed(digit), size, 0.85 * width)


def _tags(scene: Scene, sizes: Measures) -> Iterator[Text]:
    inner = sizes.cell - sizes.margin
    room = inner - sizes.margin
    for cell, text in scene.tags.items():
        x, y = sizes.corner(*cell)
        natural = width_of(text)
        size = min(sizes.tag, room / (NARROWEST * natural))
        width = min(room, size * natural)
        yield Text(x + inner - width, y + inner - (1 - ASCENT) * size, text, size, width)


class FittedClue(NamedTuple):
    """A clue's text, and the cells beyond its own that it runs into."""

    text: Text
    runs_into: list[Cell]


def fitted_clue(clue: CornerClue, sizes: Measures) -> FittedClue:
    """Fit a clue to its corner: condense it, then run on along the cage, and last shrink it."""
    r, c = clue.cell
    text, bold = signed(str(clue)), sizes.clue >= _SMALLEST_BOLD
    natural = width_of(text, bold)
    room = sizes.cell - sizes.clue_margin - sizes.margin
    further: list[Cell] = []
    while NARROWEST * natural * sizes.clue > room and len(further) + 1 < clue.span:
        further.append((r, c + len(further) + 1))
        room += sizes.cell
    size = min(sizes.clue, room / (NARROWEST * natural))
    x, y = sizes.corner(r, c)
    baseline = y + sizes.clue_margin + ASCENT * size
    width = min(room, natural * size)
    return FittedClue(Text(x + sizes.clue_margin, baseline, text, size, width, bold), further)
