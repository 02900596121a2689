"""A book's pages, laid out again until its gutter and its page references hold still."""

from collections.abc import Hashable, Iterator, Sequence

from kenmodel.drawing.book import body, front
from kenmodel.drawing.book.lesson import LESSON, how_to_play
from kenmodel.drawing.book.plan import Plan
from kenmodel.drawing.book.stock import Stock
from kenmodel.drawing.book.style import Style
from kenmodel.drawing.pictures.flow import Part, pages_of
from kenmodel.drawing.pictures.paper import Paper
from kenmodel.drawing.pictures.shapes import Figure
from kenmodel.drawing.pictures.words import Words
from kenmodel.drawing.pictures.writing import Watcher
from kenmodel.errors import Unsupported

_MOST_PASSES = 12


def interior(plan: Plan, words: Words, stock: Stock, watch: Watcher) -> tuple[Paper, list[Figure]]:
    """The paper as bound, and an even number of pages."""
    runs = [*body.runs_of(stock.chapters, words)]
    style, most = Style(plan, words, plan.page.bound(0), {}), 0
    for _ in range(_MOST_PASSES):
        laid = pages_of(_parts(style, stock, runs), style.paper, words)
        pages = [*watch(laid, "Laying out", most or None)]
        most = max(most, len(pages) + len(pages) % 2)  # A gutter that never narrows must settle.
        page_of = {anchor: n for n, page in enumerate(pages, 1) for anchor in page.anchors}
        style, previous = Style(plan, words, plan.page.bound(most), page_of), style
        if style == previous:
            blank = Figure(style.paper.width, style.paper.height)
            return style.paper, [page.figure for page in pages] + [blank] * (len(pages) % 2)
    raise Unsupported("the page references keep moving each other. Change the margins a little.")


def _parts(style: Style, stock: Stock, runs: Sequence[body.Run]) -> Iterator[Part]:
    plan, words = style.plan, style.words
    has_answers = plan.answers != "none"
    titles: list[tuple[Hashable, str]] = [
        *[(LESSON, words("how_to_play"))] * (LESSON in plan.front),
        *((run.anchor, run.title) for run in runs),
        *[(body.ANSWERS, words("answers"))] * has_answers,
    ]
    for name in dict.fromkeys(plan.front):
        match name:
            case "title":
                yield front.title_page(style, (stock.example or stock.items[0]).puzzle)
            case "copyright":
                yield front.copyright_page(style)
            case "contents":
                yield front.contents(style, titles)
            case "how-to-play":
                yield how_to_play(style, stock)
    for run in runs:
        yield from body.section(style, run)
    if has_answers:
        yield body.answers(style, runs)
