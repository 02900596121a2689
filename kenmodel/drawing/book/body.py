"""Lays out a book's sections of puzzles, and their answers."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from kenmodel.drawing.book.plan import BOOK_WORDS
from kenmodel.drawing.book.selection import SelectedSection
from kenmodel.drawing.book.style import PRINTABLE, Style
from kenmodel.drawing.pictures.captions import Caption, captioned
from kenmodel.drawing.pictures.flow import Block, Part, prose
from kenmodel.drawing.pictures.items import Item
from kenmodel.drawing.pictures.panel import Panel
from kenmodel.drawing.pictures.panel_grid import (
    PanelGrid,
    answer_rows,
    answer_scene,
    overflow_notes,
)
from kenmodel.drawing.pictures.shapes import Figure, stacked
from kenmodel.drawing.pictures.typesetting import horizontal_line
from kenmodel.drawing.pictures.words import Words
from kenmodel.drawing.scene import Scene, scene_of
from kenmodel.drawing.scene.text import plain
from kenmodel.generating.kinds import CLASSIC

ANSWERS = "answers"

_CELL_TO_WRITE_IN = 38.0
_SPARE_ABOVE = 0.4
_MOST_FOR_AN_OPENING = 0.15


class NumberedPuzzle(NamedTuple):
    """A puzzle with its number, scene and captions, which every pass of the layout shares."""

    number: int
    item: Item
    scene: Scene
    caption: Caption
    answer_caption: Caption


class NumberedSection(NamedTuple):
    """A section's title and its numbered puzzles."""

    selected: SelectedSection
    title: str
    puzzles: Sequence[NumberedPuzzle]

    @property
    def anchor(self) -> tuple[str, int]:
        return "section", self.puzzles[0].number


def numbered_sections(
    sections: Sequence[SelectedSection], words: Words
) -> Iterator[NumberedSection]:
    """The sections, with their puzzles numbered through the book."""
    first = 1
    for selected in sections:
        grades = [recipe.difficulty for recipe in selected.recipes] or [None]
        usual = "Puzzle {number} {title} {grade}" if len({*grades}) > 1 else None
        templates = words.template("caption", usual), words.template("answer_caption")
        puzzles = []
        for place, item in enumerate(selected.items):
            grade = grades[place * len(grades) // len(selected.items)]  # So many of each.
            captions = (captioned(item.puzzle, first + place, words, x, grade) for x in templates)
            puzzles.append(NumberedPuzzle(first + place, item, scene_of(item.puzzle), *captions))
        first += len(puzzles)
        yield NumberedSection(selected, _title(selected, words), puzzles)


def _title(selected: SelectedSection, words: Words) -> str:
    if selected.section.title is not None:
        return plain(selected.section.title)
    is_classic = all(each.kind == CLASSIC for each in selected.recipes)
    fields = {
        "size": [f"{item.puzzle.rows}×{item.puzzle.columns}" for item in selected.items],
        "grade": [words(each.difficulty) for each in selected.recipes if each.difficulty],
        "kind": [kind_name(x.mix.names, words) for x in selected.recipes if not is_classic],
    }
    return words("section", **{key: ", ".join(dict.fromkeys(x)) for key, x in fields.items()})


def kind_name(kind: Sequence[str], words: Words) -> str:
    """Such as "Killer + Kropki". A plug-in's kind goes by its own name."""
    names = [
        words(key) if (key := f"kind_{name}") in BOOK_WORDS else name.capitalize() for name in kind
    ]
    return " + ".join(filter(None, names)) if kind else words("latin_square")


def section(style: Style, numbered: NumberedSection) -> Iterator[Part]:
    """A section's pages. Notes that all its puzzles share stand once, on its divider."""
    notes = [each.scene.notes for each in numbered.puzzles]
    opening, shared = list[Block](), list[str]()
    if style.plan.dividers and numbered.title:
        shared = [note for note in notes[0] if all(note in others for others in notes)]
        yield _divider(style, numbered, shared)
    else:
        opening = [
            style.heading(numbered.title, numbered.anchor),
            *style.paragraphs(numbered.selected.section.text),
        ]
        opening += [Block(Figure(style.width, 8))] * any(each.figure.height for each in opening)
    panels = {each.number: _panel(style, each, shared) for each in numbered.puzzles}
    count = (
        numbered.selected.section.per_page
        or style.plan.per_page
        or _per_page(style, [*panels.values()])
    )
    numbers = [*panels]
    for first in range(0, len(numbers), count):
        taken = sum(each.above + each.figure.height for each in opening)
        if taken > _MOST_FOR_AN_OPENING * style.height:
            yield style.headed(opening, numbered.title)
            opening, taken = [], 0
        panel_grid = PanelGrid(style.width, style.height - taken, count)
        fitted = {n: panel_grid.fit(panels[n], PRINTABLE) for n in numbers[first : first + count]}
        anchors = [("puzzle", number) for number in fitted]
        page = Block(panel_grid.arranged([*fitted.values()], _SPARE_ABOVE), anchors=anchors)
        yield style.headed([*opening, page], numbered.title)
        opening = []
        for number, each in fitted.items():
            heading = style.words("notes_heading", number=number)
            yield style.headed(
                [*overflow_notes(heading, each.overflow, style.width)], numbered.title
            )


def _divider(style: Style, numbered: NumberedSection, notes: Sequence[str]) -> Part:
    words, first, last = style.words, numbered.puzzles[0].number, numbered.puzzles[-1].number
    span = words("section_puzzles", first=first, last=last) if first < last else ""
    bar = style.in_the_middle(horizontal_line(style.width / 5, 1.2))
    parts = [style.centred(numbered.title, 2.4, bold=True), bar, style.centred(span, 1.15)]
    top = stacked([Figure(style.width, style.height / 4), *parts, Figure(style.width, 6)], 10)
    texts = [
        numbered.selected.section.text,
        *(words("notes", notes=x) for x in words.sentences(notes)),
    ]
    blocks = [block for text in texts for block in style.paragraphs(text, align=0.5)]
    return Part([Block(top, anchors=[numbered.anchor]), *blocks], numbered=False, on_the_right=True)


def _panel(style: Style, puzzle: NumberedPuzzle, stated: Sequence[str]) -> Panel:
    page = style.page_of.get(("answer", puzzle.number), 0)
    aside = "" if style.plan.answers == "none" else style.words("answer_page", page=page)
    scene = puzzle.scene._replace(notes=[x for x in puzzle.scene.notes if x not in stated])
    return Panel(puzzle.item, "blank", style.words, puzzle.caption._replace(aside=aside), scene)


def _per_page(style: Style, panels: Sequence[Panel]) -> int:
    """The most puzzles to a page that leave room to write in the cells."""
    largest = max(panels, key=lambda each: len(each.scene.cells) * len(each.scene.layouts))
    for count in (6, 4, 2):
        panel_grid = PanelGrid(style.width, style.height, count)
        if panel_grid.holds(largest, _CELL_TO_WRITE_IN):
            return count
    return 1


def answers(style: Style, sections: Sequence[NumberedSection]) -> Part:
    """The pages of answers, in which sections follow each other without a break."""
    words, title = style.words, style.words("answers")
    blocks = [style.heading(title, ANSWERS)]
    for numbered in sections:
        if len(sections) > 1:
            blocks += prose(numbered.title, style.text_size, style.width, above=12, bold=True)
        panels = []
        for each in numbered.puzzles:
            aside = words("puzzle_page", page=style.page_of.get(("puzzle", each.number), 0))
            caption = each.answer_caption._replace(aside=aside, credit="")
            scene = answer_scene(each.scene, clues=style.plan.answers == "clues")
            panels.append(
                (("answer", each.number), Panel(each.item, "solved", words, caption, scene))
            )
        blocks += answer_rows(panels, style.width, style.height, PRINTABLE)
    return style.headed(blocks, title, on_the_right=True)
