"""The title page, the copyright page and the contents."""

from collections.abc import Hashable, Sequence

from kenmodel.drawing.book.style import PRINTABLE, Style
from kenmodel.drawing.pictures.board import board
from kenmodel.drawing.pictures.flow import Block, Part, room_on
from kenmodel.drawing.pictures.fonts import width_of
from kenmodel.drawing.pictures.items import Position
from kenmodel.drawing.pictures.measures import measures
from kenmodel.drawing.pictures.panel_grid import answer_scene
from kenmodel.drawing.pictures.shapes import Figure, Text, stacked
from kenmodel.drawing.pictures.typesetting import line, paragraph
from kenmodel.drawing.scene import scene_of
from kenmodel.puzzle import Puzzle

_IMPRINT_TYPE = 8.0
_SMALLEST_ORNAMENT = 50.0


def title_page(style: Style, ornament: Puzzle) -> Part:
    """The title page, decorated with the bare walls of the puzzle `ornament`."""
    plan, (width, height) = style.plan, room_on(style.paper)
    above = stacked([style.centred(plan.title, 3, bold=True), style.centred(plan.subtitle, 1.3)], 8)
    author, publisher = style.centred(plan.author, 1.6), style.centred(plan.publisher, 1)
    spare = max(height - above.height - author.height - publisher.height, 0)
    side = min(0.42 * width, 0.4 * spare)
    walls = _walls(ornament, side) if side >= _SMALLEST_ORNAMENT else Figure(0, 0)
    gap = Figure(width, (spare - walls.height) / 10)
    parts = [*[gap] * 3, above, gap, gap, style.in_the_middle(walls), gap, gap, author]
    blocks = [Block(each) for each in (*parts, *[gap] * 3, publisher) if each.height]
    return Part(blocks if above.height else [], numbered=False, on_the_right=True)


def copyright_page(style: Style) -> Part:
    """The copyright page, set at its foot. A line whose facts are all missing is left out."""
    plan, words = style.plan, style.words
    texts = [
        plan.title,
        words("copyright", year=plan.year, author=plan.author) if plan.year or plan.author else "",
        words("rights"),
        words.template("imprint"),
        plan.publisher and words("publisher", publisher=plan.publisher),
        plan.isbn and words("isbn", isbn=plan.isbn),
    ]
    blocks = [block for text in texts for block in style.paragraphs(text, _IMPRINT_TYPE)]
    spare = room_on(style.paper)[1] - sum(each.above + each.figure.height for each in blocks)
    spacer = [Block(Figure(style.width, spare))] if blocks and spare > 0 else []
    return Part([*spacer, *blocks], numbered=False)


def contents(style: Style, titles: Sequence[tuple[Hashable, str]]) -> Part:
    """The table of contents, with a line for each anchor and its title."""
    lines = [
        _entry(style, title, style.page_of.get(anchor, 0)) for anchor, title in titles if title
    ]
    blocks = [Block(each, style.text_size) for each in lines]
    heading = style.heading(style.words("contents"), "contents")
    return Part([heading, *blocks], ("", ""), on_the_right=True)


def _entry(style: Style, title: str, page: int) -> Figure:
    size, width = 1.1 * style.text_size, style.width
    name = paragraph(title, size, width - 5 * size, most_lines=3)
    *_, last = (each for each in name.shapes if isinstance(each, Text))
    number = line(0, last.y, str(page), size)
    end = width - 2.6 * size
    dots = int((end - last.width - 0.5 * size) / (size * width_of(". ")))
    leader = line(0, last.y, " ." * dots, size)
    shapes = [*name.shapes, leader.moved(end - leader.width, 0)]
    return Figure(width, name.height, [*shapes, number.moved(width - number.width, 0)])


def _walls(puzzle: Puzzle, side: float) -> Figure:
    scene = answer_scene(scene_of(puzzle), clues=False)._replace(givens={})
    sizes = measures(scene, side / max(scene.rows, scene.columns), PRINTABLE)
    return board(scene, scene.layouts[0], sizes, Position())
