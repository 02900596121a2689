"""Breaks figures into pages with reportlab's platypus, and adds running heads and numbers."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from io import BytesIO
from itertools import chain, islice
from typing import Any, NamedTuple

from reportlab.platypus import BaseDocTemplate, Flowable, Frame, PageTemplate
from reportlab.platypus.doctemplate import LayoutError

from kenmodel.drawing.pictures.paper import NoRoom, Paper
from kenmodel.drawing.pictures.shapes import Figure, Shape
from kenmodel.drawing.pictures.typesetting import LEADING, paragraph
from kenmodel.drawing.pictures.words import Words

NO_ROOM = "there is no room on the page. Choose larger paper, or put less on each page."

_BAND = 22.0
"""The height kept for a running head, or for a page's number."""


class Block(NamedTuple):
    """A figure that is never split between pages."""

    figure: Figure
    above: float = 0
    """The space before it, except at the top of a page."""
    keep_with_next: bool = False
    anchors: Sequence[Hashable] = ()
    """The names by which other pages refer to it."""


class Part(NamedTuple):
    """Blocks that start on a fresh page."""

    blocks: Sequence[Block]
    heads: tuple[str, str] | None = None
    """The running heads of left and right pages. With None there is no room for them."""
    numbered: bool = True
    on_the_right: bool = False


class Page(NamedTuple):
    """A finished page, and the anchors that are on it."""

    figure: Figure
    anchors: Sequence[Hashable] = ()


def room_on(paper: Paper, *, headed: bool = False) -> tuple[float, float]:
    """The width and height that blocks may fill."""
    width, height = paper.room
    return width, height - _BAND * (1 + headed)


def prose(
    text: str, size: float, width: float, *, above: float = 0, bold: bool = False, align: float = 0
) -> Iterator[Block]:
    """A paragraph that may run on to another page, but leaves no single line on either."""
    lines = paragraph(text, size, width, bold=bold, align=align).shapes
    for number, each in enumerate(lines):
        keep = bold or (len(lines) > 1 and number in (0, len(lines) - 2))
        figure = Figure(width, size * LEADING, [each.moved(0, -number * size * LEADING)])
        yield Block(figure, 0 if number else above, keep)


def pages_of(parts: Iterable[Part], paper: Paper, words: Words) -> Iterator[Page]:
    """Yield the parts' finished pages, lazily. A lone page has no number."""
    bodies = _bodies(parts, paper)
    opening = list(islice(bodies, 2))
    for number, (part, body) in enumerate(chain(opening, bodies), 1):
        width, height = paper.room
        verso = paper.is_verso(number)
        outwards = 0.5 if not paper.mirrored else 0 if verso else 1
        shapes = body.figure.at(0, _BAND if part.heads else 0)
        if part.heads:
            head = part.heads[0 if verso else 1]
            shapes += paragraph(head, 7.5, width, most_lines=1, align=outwards).shapes
        if part.numbered and len(opening) > 1:
            folio = paragraph(words("page_number", page=number), 9, width, align=outwards)
            shapes += folio.at(0, height - folio.height)
        placed = Figure(width, height, shapes).at(paper.right if verso else paper.left, paper.top)
        yield Page(Figure(paper.width, paper.height, placed), body.anchors)


def _bodies(parts: Iterable[Part], paper: Paper) -> Iterator[tuple[Part, Page]]:
    """Each page's contents, with a blank page wherever a part must start on the right."""
    count = 0
    for part in (each for each in parts if each.blocks):
        if part.on_the_right and paper.mirrored and count % 2:
            count += 1
            yield Part((), numbered=False), Page(Figure(0, 0))
        for body in _paginated(part.blocks, *room_on(paper, headed=bool(part.heads))):
            count += 1
            yield part, body


def _paginated(blocks: Sequence[Block], width: float, height: float) -> list[Page]:
    """Have platypus choose each block's page and place. Nothing is painted yet."""
    shapes: dict[int, list[Shape]] = {}
    anchors: dict[int, list[Hashable]] = {}

    class Placed(Flowable):  # type: ignore[misc]
        def __init__(self, block: Block) -> None:
            super().__init__()
            self.block, self.height = block, block.figure.height
            self.spaceBefore, self.keepWithNext = block.above, block.keep_with_next

        def drawOn(self, canvas: Any, x: float, y: float, _sW: float = 0) -> None:
            page = canvas.getPageNumber()
            shapes.setdefault(page, []).extend(self.block.figure.at(0, height - y - self.height))
            anchors.setdefault(page, []).extend(self.block.anchors)

    frame = Frame(0, 0, width, height + 0.01, 0, 0, 0, 0)  # A block may be exactly as tall.
    document = BaseDocTemplate(BytesIO(), pageTemplates=[PageTemplate(frames=[frame])])
    try:
        document.build([*map(Placed, blocks)])
    except LayoutError:
        raise NoRoom(NO_ROOM) from None
    return [Page(Figure(width, height, shapes[page]), anchors[page]) for page in shapes]
