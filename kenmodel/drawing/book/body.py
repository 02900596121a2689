"""The sections of puzzles, and their answers."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from kenmodel.drawing.book.stock import Chapter
from kenmodel.drawing.book.style import PRINTABLE, Style
from kenmodel.drawing.pictures.captions import Caption, captioned
from kenmodel.drawing.pictures.flow import Block, Part, prose
from kenmodel.drawing.pictures.galleries import Gallery, answer_rows, for_an_answer, notes_left_over
from kenmodel.drawing.pictures.items import Item
from kenmodel.drawing.pictures.panel import Panel
from kenmodel.drawing.pictures.shapes import Figure, stacked
from kenmodel.drawing.pictures.typesetting import rule
from kenmodel.drawing.pictures.words import Words
from kenmodel.drawing.scene import Scene, scene_of
from kenmodel.drawing.scene.text import plain
from kenmodel.generating.kinds import CLASSIC

ANSWERS = "answers"

_CELL_TO_WRITE_IN = 38.0
_SINK = 0.4
_MOST_FOR_AN_OPENING = 0.15


class Numbered(NamedTuple):
    """All about a puzzle that stays the same from pass to pass."""

    number: int
    item: Item
    scene: Scene
    caption: Caption
    answer_caption: Caption


class Run(NamedTuple):
    """A section's puzzles. Its anchor is its first puzzle's number."""

    chapter: Chapter
    title: str
    puzzles: Sequence[Numbered]

    @property
    def anchor(self) -> tuple[str, int]:
        return "section", self.puzzles[0].number


def runs_of(chapters: Sequence[Chapter], words: Words) -> Iterator[Run]:
    """Numbered through the book."""
    first = 1
    for chapter in chapters:
        grades = [recipe.difficulty for recipe in chapter.recipes] or [None]
        usual = "Puzzle {number} {title} {grade}" if len({*grades}) > 1 else None
        templates = words.template("caption", usual), words.template("answer_caption")
        puzzles = []
        for place, item in enumerate(chapter.items):
            grade = grades[place * len(grades) // len(chapter.items)]  # So many of each.
            captions = (captioned(item.puzzle, first + place, words, x, grade) for x in templates)
            puzzles.append(Numbered(first + place, item, scene_of(item.puzzle), *captions))
        first += len(puzzles)
        yield Run(chapter, _title(chapter, words), puzzles)


def _title(chapter: Chapter, words: Words) -> str:
    if chapter.section.title is not None:
        return plain(chapter.section.title)
    fields = {
        "size": [f"{item.puzzle.rows}×{item.puzzle.columns}" for item in chapter.items],
        "grade": [words(each.difficulty) for each in chapter.recipes if each.difficulty],
        "kind": [each.kind.capitalize() for each in chapter.recipes if each.kind != CLASSIC],
    }
    return words("section", **{key: ", ".join(dict.fromkeys(x)) for key, x in fields.items()})


def section(style: Style, run: Run) -> Iterator[Part]:
    """A divider states once the notes that all its puzzles share."""
    notes = [each.scene.notes for each in run.puzzles]
    opening, shared = list[Block](), list[str]()
    if style.plan.dividers and run.title:
        shared = [note for note in notes[0] if all(note in others for others in notes)]
        yield _divider(style, run, shared)
    else:
        opening = [
            style.heading(run.title, run.anchor),
            *style.paragraphs(run.chapter.section.text),
        ]
        opening += [Block(Figure(style.width, 8))] * any(each.figure.height for each in opening)
    panels = {each.number: _panel(style, each, shared) for each in run.puzzles}
    count = (
        run.chapter.section.per_page or style.plan.per_page or _per_page(style, [*panels.values()])
    )
    numbers = [*panels]
    for first in range(0, len(numbers), count):
        taken = sum(each.above + each.figure.height for each in opening)
        if taken > _MOST_FOR_AN_OPENING * style.height:
            yield style.headed(opening, run.title)
            opening, taken = [], 0
        gallery = Gallery(style.width, style.height - taken, count)
        fitted = {n: gallery.fit(panels[n], PRINTABLE) for n in numbers[first : first + count]}
        anchors = [("puzzle", number) for number in fitted]
        page = Block(gallery.hung([*fitted.values()], _SINK), anchors=anchors)
        yield style.headed([*opening, page], run.title)
        opening = []
        for number, each in fitted.items():
            heading = style.words("notes_heading", number=number)
            yield style.headed([*notes_left_over(heading, each.overflow, style.width)], run.title)


def _divider(style: Style, run: Run, notes: Sequence[str]) -> Part:
    words, first, last = style.words, run.puzzles[0].number, run.puzzles[-1].number
    span = words("section_puzzles", first=first, last=last) if first < last else ""
    bar = style.in_the_middle(rule(style.width / 5, 1.2))
    parts = [style.centred(run.title, 2.4, bold=True), bar, style.centred(span, 1.15)]
    top = stacked([Figure(style.width, style.height / 4), *parts, Figure(style.width, 6)], 10)
    texts = [run.chapter.section.text, *(words("notes", notes=x) for x in words.sentences(notes))]
    blocks = [block for text in texts for block in style.paragraphs(text, align=0.5)]
    return Part([Block(top, anchors=[run.anchor]), *blocks], numbered=False, on_the_right=True)


def _panel(style: Style, puzzle: Numbered, stated: Sequence[str]) -> Panel:
    page = style.page_of.get(("answer", puzzle.number), 0)
    aside = "" if style.plan.answers == "none" else style.words("answer_page", page=page)
    scene = puzzle.scene._replace(notes=[x for x in puzzle.scene.notes if x not in stated])
    return Panel(puzzle.item, "blank", style.words, puzzle.caption._replace(aside=aside), scene)


def _per_page(style: Style, panels: Sequence[Panel]) -> int:
    """The most that leave room to write in the cells."""
    largest = max(panels, key=lambda each: len(each.scene.cells) * len(each.scene.layouts))
    for count in (6, 4, 2):
        gallery = Gallery(style.width, style.height, count)
        if gallery.holds(largest, _CELL_TO_WRITE_IN):
            return count
    return 1


def answers(style: Style, runs: Sequence[Run]) -> Part:
    """Sections follow each other without a break."""
    words, title = style.words, style.words("answers")
    blocks = [style.heading(title, ANSWERS)]
    for run in runs:
        if len(runs) > 1:
            blocks += prose(run.title, style.text_size, style.width, above=12, bold=True)
        panels = []
        for each in run.puzzles:
            aside = words("puzzle_page", page=style.page_of.get(("puzzle", each.number), 0))
            caption = each.answer_caption._replace(aside=aside, credit="")
            scene = for_an_answer(each.scene, clues=style.plan.answers == "clues")
            panels.append(
                (("answer", each.number), Panel(each.item, "solved", words, caption, scene))
            )
        blocks += answer_rows(panels, style.width, style.height, PRINTABLE)
    return style.headed(blocks, title, on_the_right=True)
