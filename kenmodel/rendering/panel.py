"""One puzzle's part of a page: its heading, its boards and its notes."""

from collections.abc import Sequence
from math import sqrt
from typing import NamedTuple

from kenmodel.puzzle import Cage, Grid
from kenmodel.rendering import notes
from kenmodel.rendering.board import board
from kenmodel.rendering.clues import Clue, placed_clues
from kenmodel.rendering.items import Item
from kenmodel.rendering.labels import signs_on_walls
from kenmodel.rendering.measures import Measures, measures, wall_width
from kenmodel.rendering.regions import region_marks
from kenmodel.rendering.shapes import Figure, abreast, stacked
from kenmodel.rendering.typesetting import LEADING, line, paragraph, plain

_BETWEEN_BOARDS = 14.0
_AROUND_BOARDS = 4.0
_NARROWEST_TEXT = 200.0
_LARGEST_CELL = 112.0
_MOST_FOR_NOTES = 0.42
_PICTURE_MARGIN = 10.0


class Fitted(NamedTuple):
    """A panel on a page, the size of its clues, and the notes for which there was no room."""

    figure: Figure
    clue_size: float
    overflow: Sequence[str]


class Panel:
    """Lays out an item at any size.

    A `brief` panel is for an answer key: its reader has the rules and the twin already.
    """

    def __init__(
        self, item: Item, show: str, number: int | None = None, brief: bool = False
    ) -> None:
        self._puzzle = puzzle = item.puzzle
        self._number = number
        self._marks = region_marks(puzzle)
        self._layouts: list[Sequence[Cage]] = [puzzle.cages]
        if puzzle.twin_cages and not brief:
            self._layouts.append(puzzle.twin_cages)
        self._fillings: list[Grid | None] = [] if show == "solved" else [None]
        if show != "blank":
            self._fillings.append(item.solution)
        self._remark = "" if show == "blank" else item.remark
        self._rules = "" if brief else " ".join(notes.rules(puzzle, self._marks))
        self._credit = "" if brief else plain(puzzle.credit)

    def picture(self) -> Figure:
        """At a size that suits a screen, and as tall as its notes need."""
        puzzle = self._puzzle
        sizes = self._measures(min(max(400 / len(puzzle.digits), 34), 54))
        clues, footnotes = self._clues(sizes)
        boards = self._boards(sizes, clues, across=2)
        has_text = puzzle.title or self._credit or self._remark or self._rules or footnotes
        squarish = 9 * sqrt(len(self._rules) + len(footnotes))  # Long notes make no tall strip.
        width = max(boards.width, _NARROWEST_TEXT if has_text else 0, squarish)
        parts = self._heading(13, width), boards, self._foot([self._rules, footnotes], 9, width)
        whole, margin = stacked(parts, _AROUND_BOARDS), _PICTURE_MARGIN
        return Figure(width + 2 * margin, whole.height + 2 * margin, whole.at(margin, margin))

    def fitted(self, width: float, height: float, type_size: float) -> Fitted:
        """As large as fits the room. Notes that would crowd out the boards are handed back."""
        # Smaller cells mean more footnotes and shorter lines, and so perhaps smaller cells again.
        taken, kept = 0.0, 2
        while True:
            cell, across = self._largest_cell(width, height - taken)
            sizes = self._measures(cell)
            clues, footnotes = self._clues(sizes)
            boards_width = across * (self._puzzle.columns * cell + sizes.wall + _BETWEEN_BOARDS)
            # The block is centred, and its text may run on into the room at its right.
            block = max(boards_width - _BETWEEN_BOARDS, min(width, height - 20, _NARROWEST_TEXT))
            text_width = max(block, min((width + block) / 2, 1.2 * _NARROWEST_TEXT))
            heading = self._heading(1.45 * type_size, text_width)
            texts = [self._rules, footnotes]
            overflow = [*filter(None, texts[kept:])]
            pointer = "See the notes that follow this page." if overflow else ""
            foot = self._foot([*texts[:kept], pointer], type_size, text_width)
            needed = heading.height + foot.height + 2 * _AROUND_BOARDS
            if foot.height > _MOST_FOR_NOTES * height and kept:
                taken, kept = 0.0, kept - 1
            elif needed > taken:
                taken = needed
            else:
                whole = stacked([heading, self._boards(sizes, clues, across), foot], _AROUND_BOARDS)
                return Fitted(whole._replace(width=block), sizes.clue, overflow)

    def _largest_cell(self, width: float, height: float) -> tuple[float, int]:
        """The cell's size, and how many boards stand abreast. Only twins may be stacked."""
        count = len(self._layouts) * len(self._fillings)

        def cell_within(room: float, boards: int, cells: int) -> float:
            each = (room + _BETWEEN_BOARDS) / boards - _BETWEEN_BOARDS
            return (each - wall_width(each / cells)) / cells

        def cell_with(across: int) -> float:
            return min(
                cell_within(width, across, self._puzzle.columns),
                cell_within(height, count // across, self._puzzle.rows),
                _LARGEST_CELL,
            )

        return max((cell_with(across), across) for across in {len(self._fillings), min(count, 2)})

    def _measures(self, cell: float) -> Measures:
        return measures(cell, signs=bool(signs_on_walls(self._puzzle)))

    def _clues(self, sizes: Measures) -> tuple[list[list[Clue]], str]:
        footnotes: list[str] = []
        clues = [placed_clues(cages, sizes, footnotes) for cages in self._layouts]
        return clues, "; ".join(footnotes)

    def _boards(self, sizes: Measures, clues: list[list[Clue]], across: int) -> Figure:
        boards = [
            board(self._puzzle, cages, placed, self._marks, sizes, solution)
            for cages, placed in zip(self._layouts, clues, strict=True)
            for solution in self._fillings
        ]
        rows = (boards[first : first + across] for first in range(0, len(boards), across))
        return stacked((abreast(row, _BETWEEN_BOARDS) for row in rows), _BETWEEN_BOARDS)

    def _heading(self, size: float, width: float) -> Figure:
        title = plain(self._puzzle.title)
        if self._number is None:
            return paragraph(title, size, width, bold=True, most_lines=3)
        if not title:
            return paragraph(f"Puzzle {self._number}", size, width, bold=True)
        number = line(0, size, f"{self._number}.", size, bold=True)
        indent = number.width + 0.5 * size
        rest = paragraph(title, size, width - indent, most_lines=2)
        return Figure(width, max(rest.height, LEADING * size), [number, *rest.at(indent, 0)])

    def _foot(self, texts: Sequence[str], size: float, width: float) -> Figure:
        parts = [paragraph(self._remark, size, width, bold=True)]
        parts += [paragraph(text, size, width) for text in texts]
        parts.append(paragraph(self._credit, 0.8 * size, width, most_lines=2))
        return stacked(parts, 0.2 * size)
