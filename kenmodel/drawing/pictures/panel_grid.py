"""Arranges panels on a page: a fixed number of puzzles, or as many answers as can be read."""

from collections.abc import Hashable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from math import inf
from typing import NamedTuple

from kenmodel.drawing.pictures.flow import Block, prose
from kenmodel.drawing.pictures.measures import LEGIBLE, Minimums, cells_outside, wall_width
from kenmodel.drawing.pictures.panel import Fitted, Panel
from kenmodel.drawing.pictures.paper import NoRoom
from kenmodel.drawing.pictures.shapes import Figure, Shape
from kenmodel.drawing.scene import Scene
from kenmodel.rules.marks import Shade

# By panels to a page: how many stand abreast, and the type size of their notes.
_GRIDS = {1: (1, 10.0), 2: (1, 9.0), 4: (2, 8.0), 6: (2, 7.5)}
_BETWEEN_COLUMNS, _BETWEEN_ROWS = 26.0, 14.0
_BETWEEN_ANSWERS = 11.0
_ANSWER_TYPE, _ANSWER_HEADING = 7.0, 8.5
# The smallest cells whose clues are 7 points high, and whose digits are 8.
_CELL_FOR_CLUES, _CELL_FOR_DIGITS = 23.0, 13.5
_MOST_GROWTH = 1.5
_ROOM_FOR_A_HEADING = 32.0
_NARROWEST_FOR_A_TITLE = 130.0


class PanelGrid(NamedTuple):
    """An area of a page, divided into `per_page` equal slots."""

    width: float
    height: float
    per_page: int
    paired: bool = False
    """Whether each shows two boards, which come out larger in one column."""

    @property
    def across(self) -> int:
        return 1 if self.paired and self.per_page == 4 else _GRIDS[self.per_page][0]

    def fit(self, panel: Panel, minimums: Minimums = LEGIBLE) -> Fitted:
        return panel.fitted(*self._slot(), _GRIDS[self.per_page][1], minimums)

    def holds(self, panel: Panel, cell: float) -> bool:
        """Whether the panel's cells come out at least so large."""
        with suppress(NoRoom):
            return self.fit(panel).sizes.cell >= cell
        return False

    def arranged(self, fitted: Sequence[Fitted], spare_above: float = 0) -> Figure:
        """The panels, centred in their slots, with a share of the spare height above them."""
        width, height = self._slot()
        spare = height - max(each.figure.height for each in fitted)
        shapes: list[Shape] = []
        for place, each in enumerate(fitted):
            row, column = divmod(place, self.across)
            x = column * (width + _BETWEEN_COLUMNS) + (width - each.figure.width) / 2
            shapes += each.figure.at(x, row * (height + _BETWEEN_ROWS) + spare_above * spare)
        return Figure(self.width, self.height, shapes)

    def _slot(self) -> tuple[float, float]:
        rows = self.per_page // self.across
        return _share(self.width, self.across, _BETWEEN_COLUMNS), _share(
            self.height, rows, _BETWEEN_ROWS
        )


def overflow_notes(heading: str, notes: Sequence[str], width: float) -> Iterator[Block]:
    """The notes that did not fit under a board, as blocks for the following pages."""
    if notes:
        yield from prose(heading, 9, width, above=12, bold=True)
    for note in notes:
        yield from prose(note, 9, width)


def answer_scene(scene: Scene, *, clues: bool) -> Scene:
    """The scene without its notes and twin, and unless `clues`, without all small print."""
    layout = scene.layouts[0]
    if clues:
        return scene._replace(layouts=[layout], notes=())
    shading = [mark for mark in scene.marks if isinstance(mark, Shade)]
    walls = layout._replace(clues=(), dashed=())
    return scene._replace(layouts=[walls], notes=(), marks=shading, tags={})


def answer_rows(
    answers: Sequence[tuple[Hashable, Panel]],
    width: float,
    height: float,
    minimums: Minimums = LEGIBLE,
) -> Iterator[Block]:
    """Rows of answers, each row with its anchors. Boards grow only to fill spare room."""
    abreast = [_how_many(_least_width(panel, minimums), width) for _, panel in answers]
    first = 0
    while first < len(answers):
        last = first + 1
        while last < len(answers) and last - first < min(abreast[first : last + 1]):
            last += 1
        slot = _share(width, min(abreast[first:last]), _BETWEEN_ANSWERS)
        anchors, panels = zip(*answers[first:last], strict=True)
        fitted = [_fitted_answer(panel, slot, height, minimums) for panel in panels]
        shapes = [
            shape
            for place, (figure, _, _) in enumerate(fitted)
            for shape in figure.at(place * (slot + _BETWEEN_ANSWERS) + (slot - figure.width) / 2, 0)
        ]
        tallest = max(each.figure.height for each in fitted)
        yield Block(Figure(width, tallest, shapes), _BETWEEN_ANSWERS, anchors=anchors)
        for panel, each in zip(panels, fitted, strict=True):
            yield from overflow_notes(panel.caption.lead, each.overflow, width)
        first = last


def _fitted_answer(panel: Panel, width: float, page_height: float, minimums: Minimums) -> Fitted:
    cell, room = _least_cell(panel.scene), page_height - _ROOM_FOR_A_HEADING
    rows = _how_many(_extent(panel.scene, panel.scene.rows, minimums) + 2.4 * _ANSWER_HEADING, room)
    height = _share(room, rows, _BETWEEN_ANSWERS)
    fitted = partial(panel.fitted, heading_size=_ANSWER_HEADING)
    with suppress(NoRoom):
        usual = fitted(width, height, _ANSWER_TYPE, minimums, largest_cell=_MOST_GROWTH * cell)
        if usual.sizes.cell >= cell:
            return usual
    # A long caption or a footnote took the board's room.
    return fitted(width, room, _ANSWER_TYPE, minimums, largest_cell=cell)


def _least_cell(scene: Scene) -> float:
    has_small_print = scene.layouts[0].clues or scene.spots or scene.tags
    return _CELL_FOR_CLUES if has_small_print else _CELL_FOR_DIGITS


def _least_width(panel: Panel, minimums: Minimums) -> float:
    text = inf if panel.remark else panel.caption.full_width(_ANSWER_HEADING)
    return max(
        _extent(panel.scene, panel.scene.columns, minimums), min(text, _NARROWEST_FOR_A_TITLE)
    )


def _extent(scene: Scene, cells: int, minimums: Minimums) -> float:
    cell = _least_cell(scene)
    return (cells + 2 * cells_outside(scene)) * cell + 1.1 * wall_width(cell, minimums)


def _how_many(length: float, room: float) -> int:
    return max(int((room + _BETWEEN_ANSWERS) / (length + _BETWEEN_ANSWERS)), 1)


def _share(room: float, count: int, gap: float) -> float:
    return (room + gap) / count - gap
