"""Panels on pages, under a header and over a footer."""

import warnings
from collections.abc import Iterator, Sequence
from itertools import chain, islice

from kenmodel.rendering.items import Item
from kenmodel.rendering.options import RenderOptions, RenderWarning
from kenmodel.rendering.panel import Panel
from kenmodel.rendering.shapes import Figure, Shape, Stroke, stacked
from kenmodel.rendering.typesetting import LEADING, line, paragraph
from kenmodel.scene import instructions
from kenmodel.scene.text import plain

_PAPERS = {"a4": (595.276, 841.89), "letter": (612.0, 792.0)}
# By panels to a page: how many stand abreast, and the type size of their notes.
_GRIDS = {1: (1, 10.0), 2: (1, 9.0), 4: (2, 8.0), 6: (2, 7.5), 12: (3, 6.5)}
# By the most digits of any puzzle.
_ANSWERS_TO_A_PAGE = {7: 12, 12: 6, 17: 2}
_MARGIN = 42.0
_GUTTER = 26.0
_BETWEEN_ROWS = 14.0
_SMALLEST_LEGIBLE_CLUE = 4.0


def puzzle_pages(items: Sequence[Item], options: RenderOptions) -> Iterator[Figure]:
    """The puzzles, in order."""
    header = _header(plain(options.title), options.name_line, options.paper)
    return _pages(items, options.show, options.per_page, header, options.paper, key=False)


def answer_pages(items: Sequence[Item], options: RenderOptions) -> Iterator[Figure]:
    """Their answers, as many to a page as can be read."""
    size = max(len(item.puzzle.digits) for item in items)
    per_page = next((count for most, count in _ANSWERS_TO_A_PAGE.items() if size <= most), 1)
    roomiest = next((count for count in (2, 6) if len(items) <= count), per_page)
    title = plain(options.title)
    header = _header(f"Answers: {title}" if title else "Answers", False, options.paper)
    return _pages(items, "solved", min(per_page, roomiest), header, options.paper, key=True)


def numbered(pages: Iterator[Figure]) -> Iterator[Figure]:
    """The pages with their numbers, unless there is only one."""
    opening = list(islice(pages, 2))
    for count, page in enumerate(chain(opening, pages), 1):
        number = line(page.width / 2, page.height - _MARGIN + 14, str(count), 9)
        centred = number.moved(-number.width / 2, 0)
        yield page._replace(shapes=[*page.shapes, centred]) if len(opening) > 1 else page


def _pages(
    items: Sequence[Item], show: str, per_page: int, header: Figure, paper: str, *, key: bool
) -> Iterator[Figure]:
    page_width, page_height = _PAPERS[paper]
    across, type_size = _GRIDS[per_page]
    if show == "both" and per_page == 4:  # Pairs of boards come out larger in one column.
        across = 1
    full_width, top = page_width - 2 * _MARGIN, _MARGIN + header.height
    width = (full_width + _GUTTER) / across - _GUTTER
    cramped = []
    for first in range(0, len(items), per_page):
        here = items[first : first + per_page]
        unsolved = not key and show != "solved"
        rules = instructions([item.puzzle for item in here]) if unsolved else ()
        footer = _footer(" ".join(rules), full_width)
        bottom = page_height - _MARGIN - footer.height
        height = (bottom - top + _BETWEEN_ROWS) / (per_page // across) - _BETWEEN_ROWS
        shapes = header.at(_MARGIN, _MARGIN) + footer.at(_MARGIN, bottom)
        overflow = []
        for place, item in enumerate(here):
            number = first + place + 1
            panel = Panel(item, show, number if len(items) > 1 else None, brief=key)
            figure, clue_size, left_over = panel.fitted(width, height, type_size)
            row, column = divmod(place, across)
            x = _MARGIN + column * (width + _GUTTER) + (width - figure.width) / 2
            shapes += figure.at(x, top + row * (height + _BETWEEN_ROWS))
            if left_over:
                overflow.append(
                    (f"Notes to puzzle {number}" if len(items) > 1 else "Notes", left_over)
                )
            if clue_size < _SMALLEST_LEGIBLE_CLUE and not key:
                cramped.append(number)
        yield Figure(page_width, page_height, shapes)
        yield from _note_pages(overflow, paper)
    if cramped:
        _warn_of_small_print(cramped, per_page)


def _header(title: str, name_line: bool, paper: str) -> Figure:
    width = _PAPERS[paper][0] - 2 * _MARGIN
    parts = []
    if title:
        parts += [paragraph(title, 19, width, bold=True, most_lines=2), _rule(width, 1.2)]
    if name_line:
        name, date = line(0, 24, "Name", 10), line(0.66 * width, 24, "Date", 10)
        ends = [(name.width + 6, date.x - 18), (date.x + date.width + 6, width)]
        blanks = Stroke([[(left, 25), (right, 25)] for left, right in ends], 0.5)
        parts.append(Figure(width, 26, [name, date, blanks]))
    return stacked([*parts, Figure(width, 10)] if parts else [], 2)


def _footer(text: str, width: float) -> Figure:
    if not text:
        return Figure(width, 0)
    return stacked([Figure(width, 6), _rule(width, 0.4), paragraph(text, 8, width)], 3)


def _rule(width: float, weight: float) -> Figure:
    middle = weight / 2
    return Figure(width, weight, [Stroke([[(middle, middle), (width - middle, middle)]], weight)])


def _note_pages(overflow: Sequence[tuple[str, Sequence[str]]], paper: str) -> Iterator[Figure]:
    width, height = _PAPERS[paper]
    size = 9
    lines: list[Shape | None] = []
    for heading, texts in overflow:
        for bold, text in [(True, heading), *((False, text) for text in texts)]:
            wrapped = paragraph(text, size, width - 2 * _MARGIN, bold=bold).shapes
            lines += [each.moved(0, -n * size * LEADING) for n, each in enumerate(wrapped)]
        lines.append(None)
    per_page = int((height - 2 * _MARGIN) / (size * LEADING))
    for first in range(0, len(lines) - 1, per_page):
        here = enumerate(lines[first : first + per_page])
        shapes = [each.moved(_MARGIN, _MARGIN + n * size * LEADING) for n, each in here if each]
        yield Figure(width, height, shapes)


def _warn_of_small_print(numbers: Sequence[int], per_page: int) -> None:
    which = f"puzzle {numbers[0]}" + (f" and {len(numbers) - 1} more" if numbers[1:] else "")
    way = "Put fewer on a page" if per_page > 1 else "Draw SVG or PNG, and print it larger"
    message = f"the print of {which} is under {_SMALLEST_LEGIBLE_CLUE:g} points high. {way}."
    warnings.warn(message, RenderWarning, stacklevel=2)
