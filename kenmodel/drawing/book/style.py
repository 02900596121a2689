"""The typography of a book's headings and text."""

import re
from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple

from kenmodel.drawing.book.plan import Plan
from kenmodel.drawing.pictures.flow import Block, Part, prose, room_on
from kenmodel.drawing.pictures.fonts import width_of
from kenmodel.drawing.pictures.measures import Minimums
from kenmodel.drawing.pictures.paper import Paper
from kenmodel.drawing.pictures.shapes import Figure, stacked
from kenmodel.drawing.pictures.typesetting import horizontal_line, paragraph
from kenmodel.drawing.pictures.words import Words
from kenmodel.drawing.scene.text import plain

PRINTABLE = Minimums(type=7, line=0.75)
"""What a printer accepts."""

_USUAL_WIDTH = 350.0


class Style(NamedTuple):
    """What one pass of the layout works with. `page_of` has each anchor's page in the last pass."""

    plan: Plan
    words: Words
    paper: Paper
    page_of: dict[Hashable, int]

    @property
    def width(self) -> float:
        return self.paper.room[0]

    @property
    def height(self) -> float:
        """The height of a page's contents, under a running head."""
        return room_on(self.paper, headed=True)[1]

    @property
    def text_size(self) -> float:
        return min(max(9.5 * self.width / _USUAL_WIDTH, 8.5), 11.5)

    def headed(self, blocks: Sequence[Block], section: str, *, on_the_right: bool = False) -> Part:
        title = plain(self.plan.title)
        heads = self.words("left_head", title=title), self.words("right_head", section=section)
        return Part(blocks, heads, on_the_right=on_the_right)

    def heading(self, text: str, anchor: Hashable) -> Block:
        title = paragraph(text, 1.9 * self.text_size, self.width, bold=True, most_lines=3)
        parts = [title, horizontal_line(self.width, 1.2), Figure(self.width, 2)] if text else []
        return Block(stacked(parts, 4), keep_with_next=True, anchors=[anchor])

    def paragraphs(self, text: str, size: float | None = None, align: float = 0) -> Iterator[Block]:
        """The text as paragraphs, which blank lines separate."""
        size = size or self.text_size
        for each in re.split(r"\n\s*\n", text):
            yield from prose(plain(each, None), size, self.width, above=0.7 * size, align=align)

    def centred(self, text: str, scale: float, *, bold: bool = False) -> Figure:
        """Large centred text, made smaller if a word would otherwise break."""
        text = plain(text)
        longest = max(width_of(word, bold) for word in f"{text} a".split()) + 0.5
        size = max(min(scale * self.text_size, self.width / longest), self.text_size)
        return paragraph(text, size, self.width, bold=bold, most_lines=4, align=0.5)

    def in_the_middle(self, figure: Figure) -> Figure:
        return Figure(self.width, figure.height, figure.at((self.width - figure.width) / 2, 0))
