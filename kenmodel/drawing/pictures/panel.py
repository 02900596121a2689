"""One puzzle's part of a page: its heading, its boards and its notes."""

from collections.abc import Sequence
from math import sqrt
from typing import NamedTuple

from kenmodel.drawing.pictures.boards import Boards
from kenmodel.drawing.pictures.captions import Caption, caption_of
from kenmodel.drawing.pictures.items import Item, Position
from kenmodel.drawing.pictures.measures import LEGIBLE, Measures, Minimums, measures
from kenmodel.drawing.pictures.paper import NoRoom
from kenmodel.drawing.pictures.shapes import Figure, stacked
from kenmodel.drawing.pictures.typesetting import paragraph
from kenmodel.drawing.pictures.words import Words
from kenmodel.drawing.scene import Scene, scene_of

_AROUND_BOARDS = 4.0
_NARROWEST_TEXT = 200.0
_MOST_FOR_NOTES = 0.42
_PICTURE_MARGIN = 10.0


class Fitted(NamedTuple):
    """A panel on a page, its measures, and the notes for which there was no room."""

    figure: Figure
    sizes: Measures
    overflow: Sequence[str]


class Panel:
    """Lays out an item at any size. A `scene` may show less than the puzzle's own."""

    def __init__(
        self,
        item: Item,
        show: str,
        words: Words | None = None,
        caption: Caption | None = None,
        scene: Scene | None = None,
    ) -> None:
        self._words = words = words or Words()
        self.caption = caption or caption_of(item.puzzle, None, words)
        self.scene = words.on(scene or scene_of(item.puzzle))
        positions = [] if show == "solved" else [item.position]
        if show != "blank":
            positions.append(Position.of(item.solution or ()))
        self._boards = Boards(self.scene, positions)
        self.remark = "" if show == "blank" else "".join(words.sentences([item.remark]))
        self._rules = words("notes", notes=" ".join(self.scene.notes)) if self.scene.notes else ""

    def picture(self) -> Figure:
        """The panel alone, at a size that suits a screen, and as tall as its notes need."""
        sizes = measures(self.scene, min(max(400 / len(self.scene.digits), 34), 54))
        footnotes = self._footnotes(sizes)
        boards = self._boards.figure(sizes, across=2)
        has_text = any(self.caption) or self.remark or self._rules or footnotes
        squarish = 9 * sqrt(len(self._rules) + len(footnotes))  # Long notes make no tall strip.
        width = max(boards.width, _NARROWEST_TEXT if has_text else 0, squarish)
        foot = self._foot([self._rules, footnotes], 9, width, LEGIBLE.type)
        whole = stacked([self.caption.figure(13, width, width), boards, foot], _AROUND_BOARDS)
        margin = _PICTURE_MARGIN
        return Figure(width + 2 * margin, whole.height + 2 * margin, whole.at(margin, margin))

    def fitted(
        self,
        width: float,
        height: float,
        type_size: float,
        minimums: Minimums = LEGIBLE,
        *,
        heading_size: float | None = None,
        largest_cell: float | None = None,
    ) -> Fitted:
        """The panel as large as fits. Notes that would crowd out the boards become overflow."""
        heading_size = heading_size or 1.45 * type_size
        # Smaller cells mean more footnotes and shorter lines, and so perhaps smaller cells again.
        taken, kept = 0.0, 2
        while True:
            cell, across = self._boards.largest_cell(width, height - taken, minimums)
            if cell < 1:
                raise NoRoom("there is no room for the puzzle. Put fewer on a larger page.")
            sizes = measures(self.scene, min(cell, largest_cell or cell), minimums)
            texts = [self._rules, self._footnotes(sizes)]
            boards_width = self._boards.width(sizes, across)
            # The block is centred, and its text may run on into the room at its right.
            wanted = _NARROWEST_TEXT if any(texts) else self.caption.width(heading_size)
            block = max(boards_width, min(width, height - 20, _NARROWEST_TEXT, wanted))
            text_width = max(block, min((width + block) / 2, 1.2 * _NARROWEST_TEXT))
            heading = self.caption.figure(heading_size, text_width, boards_width)
            overflow = [*filter(None, texts[kept:])]
            pointer = self._words("see_notes") if overflow else ""
            foot = self._foot([*texts[:kept], pointer], type_size, text_width, minimums.type)
            needed = heading.height + foot.height + 2 * _AROUND_BOARDS
            if foot.height > _MOST_FOR_NOTES * height and kept:
                taken, kept = 0.0, kept - 1
            elif needed > taken:
                taken = needed
            else:
                parts = heading, self._boards.figure(sizes, across), foot
                return Fitted(stacked(parts, _AROUND_BOARDS)._replace(width=block), sizes, overflow)

    def _footnotes(self, sizes: Measures) -> str:
        footnotes = self._boards.footnotes(sizes).items()
        said = (self._words("footnote", mark=mark, clue=clue) for mark, clue in footnotes)
        return "; ".join(filter(None, said))

    def _foot(self, texts: Sequence[str], size: float, width: float, smallest: float) -> Figure:
        parts = [paragraph(self.remark, size, width, bold=True)]
        parts += [paragraph(text, size, width) for text in texts]
        parts.append(paragraph(self.caption.credit, max(0.8 * size, smallest), width, most_lines=2))
        return stacked(parts, 0.2 * size)
