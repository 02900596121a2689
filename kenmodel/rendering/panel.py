"""One puzzle's part of a page: its heading, its boards and its notes."""

from collections.abc import Sequence
from math import sqrt
from typing import NamedTuple

from kenmodel.rendering.boards import Boards
from kenmodel.rendering.items import Item, Position
from kenmodel.rendering.measures import Measures, measures
from kenmodel.rendering.shapes import Figure, stacked
from kenmodel.rendering.typesetting import LEADING, line, paragraph
from kenmodel.scene import scene_of
from kenmodel.scene.text import plain

_AROUND_BOARDS = 4.0
_NARROWEST_TEXT = 200.0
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
        scene = scene_of(item.puzzle)
        self._scene = scene._replace(layouts=scene.layouts[:1]) if brief else scene
        positions = [] if show == "solved" else [item.position]
        if show != "blank":
            positions.append(Position.of(item.solution or ()))
        self._boards = Boards(self._scene, positions)
        self._number = number
        self._title = plain(item.puzzle.title)
        self._remark = "" if show == "blank" else item.remark
        self._rules = "" if brief else " ".join(scene.notes)
        self._credit = "" if brief else plain(item.puzzle.credit)

    def picture(self) -> Figure:
        """At a size that suits a screen, and as tall as its notes need."""
        sizes = measures(self._scene, min(max(400 / len(self._scene.digits), 34), 54))
        footnotes = self._footnotes(sizes)
        boards = self._boards.figure(sizes, across=2)
        has_text = self._title or self._credit or self._remark or self._rules or footnotes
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
            cell, across = self._boards.largest_cell(width, height - taken)
            sizes = measures(self._scene, cell)
            # The block is centred, and its text may run on into the room at its right.
            block = max(self._boards.width(sizes, across), min(width, height - 20, _NARROWEST_TEXT))
            text_width = max(block, min((width + block) / 2, 1.2 * _NARROWEST_TEXT))
            heading = self._heading(1.45 * type_size, text_width)
            texts = [self._rules, self._footnotes(sizes)]
            overflow = [*filter(None, texts[kept:])]
            pointer = "See the notes that follow this page." if overflow else ""
            foot = self._foot([*texts[:kept], pointer], type_size, text_width)
            needed = heading.height + foot.height + 2 * _AROUND_BOARDS
            if foot.height > _MOST_FOR_NOTES * height and kept:
                taken, kept = 0.0, kept - 1
            elif needed > taken:
                taken = needed
            else:
                parts = heading, self._boards.figure(sizes, across), foot
                whole = stacked(parts, _AROUND_BOARDS)
                return Fitted(whole._replace(width=block), sizes.clue, overflow)

    def _footnotes(self, sizes: Measures) -> str:
        footnotes = self._boards.footnotes(sizes).items()
        return "; ".join("\N{NO-BREAK SPACE}".join([name, "is", clue]) for name, clue in footnotes)

    def _heading(self, size: float, width: float) -> Figure:
        title = self._title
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
