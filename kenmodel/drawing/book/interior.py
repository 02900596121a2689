"""Lays out a book's pages, repeatedly, until its gutter and page references stop changing."""

from collections.abc import Hashable, Iterator, Sequence

from kenmodel.drawing.book import body, front
from kenmodel.drawing.book.how_to_play import HOW_TO_PLAY, how_to_play
from kenmodel.drawing.book.plan import Plan
from kenmodel.drawing.book.selection import Selection
from kenmodel.drawing.book.style import Style
from kenmodel.drawing.pictures.flow import Part, pages_of
from kenmodel.drawing.pictures.paper import NoRoom, Paper
from kenmodel.drawing.pictures.shapes import Figure
from kenmodel.drawing.pictures.words import Words
from kenmodel.drawing.pictures.writing import Progress

_MOST_PASSES = 12


def interior(
    plan: Plan, words: Words, selection: Selection, progress: Progress
) -> tuple[Paper, list[Figure]]:
    """The paper with its final gutter, and the pages, of which there is an even number."""
    sections = [*body.numbered_sections(selection.sections, words)]
    style, most = Style(plan, words, plan.page.with_gutter_for(0), {}), 0
    for _ in range(_MOST_PASSES):
        laid = pages_of(_parts(style, selection, sections), style.paper, words)
        pages = [*progress(laid, "Laying out", most or None)]
        most = max(most, len(pages) + len(pages) % 2)  # A gutter that never narrows must settle.
        page_of = {anchor: n for n, page in enumerate(pages, 1) for anchor in page.anchors}
        style, previous = Style(plan, words, plan.page.with_gutter_for(most), page_of), style
        if style == previous:
            blank = Figure(style.paper.width, style.paper.height)
            return style.paper, [page.figure for page in pages] + [blank] * (len(pages) % 2)
    raise NoRoom("the page references keep moving each other. Change the margins a little.")


def _parts(
    style: Style, selection: Selection, sections: Sequence[body.NumberedSection]
) -> Iterator[Part]:
    plan, words = style.plan, style.words
    has_answers = plan.answers != "none"
    titles: list[tuple[Hashable, str]] = [
        *[(HOW_TO_PLAY, words("how_to_play"))] * (HOW_TO_PLAY in plan.front),
        *((numbered.anchor, numbered.title) for numbered in sections),
        *[(body.ANSWERS, words("answers"))] * has_answers,
    ]
    for name in dict.fromkeys(plan.front):
        match name:
            case "title":
                ornament, *_ = *selection.examples.values(), *selection.items
                yield front.title_page(style, ornament.puzzle)
            case "copyright":
                yield front.copyright_page(style)
            case "contents":
                yield front.contents(style, titles)
            case "how-to-play":
                yield from how_to_play(style, sections, selection.examples)
    for numbered in sections:
        yield from body.section(style, numbered)
    if has_answers:
        yield body.answers(style, sections)
