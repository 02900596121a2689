"""Lays out worksheets and their answers. A class set is several sheets, each numbered from 1."""

import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence

from kenmodel.drawing.pictures.captions import caption_of
from kenmodel.drawing.pictures.flow import Block, Page, Part, pages_of, prose, room_on
from kenmodel.drawing.pictures.items import Item
from kenmodel.drawing.pictures.options import RenderOptions, RenderWarning
from kenmodel.drawing.pictures.panel import Panel
from kenmodel.drawing.pictures.panel_grid import (
    PanelGrid,
    answer_rows,
    answer_scene,
    overflow_notes,
)
from kenmodel.drawing.pictures.paper import Paper
from kenmodel.drawing.pictures.shapes import Figure, Stroke, stacked
from kenmodel.drawing.pictures.typesetting import horizontal_line, line, paragraph
from kenmodel.drawing.pictures.words import Words
from kenmodel.drawing.scene import instructions, scene_of
from kenmodel.drawing.scene.text import plain

Sheets = Sequence[Sequence[Item]]

_SMALLEST_LEGIBLE_CLUE = 4.0


def booklet(
    sheets: Sheets, options: RenderOptions, *, puzzles: bool = True, answers: bool = False
) -> Iterator[Figure]:
    """The pages of the puzzles, of their answers, or of both."""

    def parts(paper: Paper) -> Iterator[Part]:
        if puzzles:
            yield from _puzzle_parts(sheets, options, paper)
        if answers:
            yield Part([*_answer_blocks(sheets, options, paper)], on_the_right=True)

    return (page.figure for page in _pages_with_gutter(parts, options.page, options.words))


def _pages_with_gutter(
    parts: Callable[[Paper], Iterable[Part]], paper: Paper, words: Words
) -> Iterator[Page]:
    """The pages. An automatic gutter depends on their number, which a trial run counts."""
    if paper.has_auto_gutter:
        widest = paper.with_gutter_for(10**6)
        with warnings.catch_warnings(action="ignore"):
            paper = paper.with_gutter_for(sum(1 for _ in pages_of(parts(widest), widest, words)))
    return pages_of(parts(paper), paper, words)


def _puzzle_parts(sheets: Sheets, options: RenderOptions, paper: Paper) -> Iterator[Part]:
    cramped: list[int] = []
    for count, items in enumerate(sheets, 1):
        label = options.words("sheet", sheet=count) if len(sheets) > 1 else ""
        header = _header(plain(options.title), label, options.name_line, options.words, paper)
        for first in range(0, len(items), options.per_page):
            here = dict(enumerate(items[first : first + options.per_page], first + 1))
            page, notes, too_small = _page(here, len(items) > 1, header, options, paper)
            yield Part(page, on_the_right=not first)
            yield Part(notes)
            cramped += too_small
    if cramped:
        _warn_of_small_print(cramped, options.per_page)


def _page(
    items: dict[int, Item], numbered: bool, header: Figure, options: RenderOptions, paper: Paper
) -> tuple[list[Block], list[Block], list[int]]:
    """A page's blocks, the notes that follow it, and the puzzles that are too small to read."""
    words, (width, height) = options.words, room_on(paper)
    rules = instructions([item.puzzle for item in items.values()])
    text = words("rules", rules=" ".join(words.sentences(rules)))
    footer = _footer("" if options.show == "solved" else text, width)
    room = height - header.height - footer.height
    panel_grid = PanelGrid(width, room, options.per_page, paired=options.show == "both")
    fitted, notes = {}, list[Block]()
    for number, item in items.items():
        caption = caption_of(item.puzzle, number if numbered else None, words)
        fitted[number] = panel_grid.fit(Panel(item, options.show, words, caption))
        heading = words("notes_heading", number=number)
        notes += overflow_notes(heading, fitted[number].overflow, width)
    too_small = [n for n, each in fitted.items() if each.sizes.clue < _SMALLEST_LEGIBLE_CLUE]
    return (
        [*map(Block, [header, panel_grid.arranged([*fitted.values()]), footer])],
        notes,
        too_small,
    )


def _answer_blocks(sheets: Sheets, options: RenderOptions, paper: Paper) -> Iterator[Block]:
    words, (width, height) = options.words, room_on(paper)
    title = ": ".join(filter(None, [words("answers"), plain(options.title)]))
    header = _header(title, "", False, words, paper)
    yield Block(header)
    for count, items in enumerate(sheets, 1):
        if len(sheets) > 1:
            yield from prose(words("sheet", sheet=count), 12, width, above=16, bold=True)
        panels = []
        for number, item in enumerate(items, 1):
            shown = number if len(items) > 1 else None
            caption = caption_of(item.puzzle, shown, words, "answer_caption")._replace(credit="")
            scene = answer_scene(scene_of(item.puzzle), clues=True)
            panels.append((number, Panel(item, "solved", words, caption, scene)))
        *rows, last = answer_rows(panels, width, height - header.height)
        yield from (row._replace(keep_with_next=len(sheets) > 1) for row in rows)
        yield last


def _header(title: str, label: str, name_line: bool, words: Words, paper: Paper) -> Figure:
    width = paper.room[0]
    parts = []
    if title or label:
        aside = paragraph(label, 11, width / 3, most_lines=1, align=1)
        main = paragraph(title, 19, width - aside.width * bool(label), bold=True, most_lines=2)
        shapes = [*main.shapes, *aside.at(width - aside.width, 8)]
        parts += [Figure(width, max(main.height, 26), shapes), horizontal_line(width, 1.2)]
    if name_line:
        parts.append(_name_line(words, width))
    return stacked([*parts, Figure(width, 10)] if parts else [], 2)


def _name_line(words: Words, width: float) -> Figure:
    spans = {"name": (0, 0.66 * width - 18), "date": (0.66 * width, width - 1)}
    labels = [(line(x, 24, words(key), 10), end) for key, (x, end) in spans.items() if words(key)]
    blanks = [[(label.x + label.width + 6, 25), (end, 25)] for label, end in labels]
    return Figure(width, 26, [*(label for label, _ in labels), Stroke(blanks, 0.5)])


def _footer(text: str, width: float) -> Figure:
    if not text:
        return Figure(width, 0)
    return stacked([Figure(width, 6), horizontal_line(width, 0.4), paragraph(text, 8, width)], 3)


def _warn_of_small_print(numbers: Sequence[int], per_page: int) -> None:
    which = f"puzzle {numbers[0]}" + (f" and {len(numbers) - 1} more" if numbers[1:] else "")
    way = "Put fewer on a page" if per_page > 1 else "Choose larger paper"
    message = f"the print of {which} is under {_SMALLEST_LEGIBLE_CLUE:g} points high. {way}."
    warnings.warn(message, RenderWarning, stacklevel=2)
