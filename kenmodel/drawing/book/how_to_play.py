"""How to play: the rules, and the explainer's first steps on a small puzzle."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from kenmodel.drawing.book.selection import Selection
from kenmodel.drawing.book.style import PRINTABLE, Style
from kenmodel.drawing.pictures.boards import Boards
from kenmodel.drawing.pictures.flow import Block, Part, pages_of, prose
from kenmodel.drawing.pictures.items import Item, Position
from kenmodel.drawing.pictures.measures import measures
from kenmodel.drawing.pictures.shapes import Figure, abreast, stacked
from kenmodel.drawing.pictures.typesetting import paragraph
from kenmodel.drawing.scene import Scene, instructions, scene_of
from kenmodel.explaining import explain
from kenmodel.puzzle import Cell, Puzzle
from kenmodel.rules.marks import Shade

HOW_TO_PLAY = "how-to-play"

_MEANINGS = {
    "add": "adding",
    "sub": "subtracting",
    "mul": "multiplying",
    "div": "dividing",
    "given": "single",
}
_NO_HEADS = "", ""
_STEPS_SHOWN = (6, 5, 4, 3)
_CELL = 26.0
_GAP = 14.0
_NARROWEST_TEXT = 110.0


def how_to_play(style: Style, selection: Selection) -> Part:
    words, title = style.words, style.words("how_to_play")
    puzzles = [item.puzzle for item in selection.items]
    used = {cage.operation for puzzle in puzzles for cage in puzzle.all_cages}
    repeats = any(each.cages and not each.distinct_cages for each in puzzles)
    closing = [
        words("repeats") if repeats else "",
        "" if any(item.doubt for item in selection.items) else words("unique"),
    ]
    blocks = [
        style.heading(title, HOW_TO_PLAY),
        *style.paragraphs(words.template("introduction")),
        *style.paragraphs(words("rules", rules=" ".join(words.sentences(instructions(puzzles))))),
        *_list(style, [words(key) for name, key in _MEANINGS.items() if name in used]),
        *style.paragraphs(" ".join(closing)),
    ]
    if not selection.example:
        return Part(blocks, _NO_HEADS)
    opening, steps, end = _example(style, selection.example)
    # As many steps as take no further page.
    choices = (Part([*blocks, *opening, *steps[:count], end], _NO_HEADS) for count in _STEPS_SHOWN)
    return min(choices, key=lambda part: len([*pages_of([part], style.paper, words)]))


def _list(style: Style, texts: Sequence[str]) -> Iterator[Block]:
    size, indent = style.text_size, 1.5 * style.text_size
    for number, text in enumerate(filter(None, texts)):
        entry = paragraph(style.words.signed(text), size, style.width - indent)
        yield Block(abreast([Figure(indent, 0), entry]), (0.15 if number else 0.7) * size)


def _example(style: Style, example: Item) -> tuple[list[Block], list[Block], Block]:
    """The blank puzzle, the first steps, and the solution."""
    words, scene = style.words, style.words.on(scene_of(example.puzzle))
    heading = prose(words("example"), 1.25 * style.text_size, style.width, above=_GAP, bold=True)
    notes = [words("notes", notes=" ".join(scene.notes)), words("example_start")]
    entries: dict[Cell, int] = {}
    steps = []
    for cell, digit, sentences in islice(_placements(example.puzzle), max(_STEPS_SHOWN)):
        entries[cell] = digit
        marks = [Shade([cell]), *(mark for mark in scene.marks if not isinstance(mark, Shade))]
        texts = [*map(words.signed, words.sentences(sentences))]
        shaded = scene._replace(marks=marks)
        steps.append(_beside(style, shaded, Position(entries), str(len(entries)), texts))
    end = _beside(style, scene, Position.of(example.solution or ()), "", [words("example_end")])
    return [*heading, _beside(style, scene, Position(), "", notes)], steps, end


def _placements(puzzle: Puzzle) -> Iterator[tuple[Cell, int, list[str]]]:
    """Each digit that is found, after the sentences that lead to it."""
    sentences, printed = [], dict(puzzle.givens)
    for step in explain(puzzle).steps:
        if any((row, column) in printed for row, column, _ in step.placed):
            continue
        text = re.sub(r"\br(\d+)c(\d+)\b", r"row \1, column \2", step.text)
        sentences.append(text[0].upper() + text[1:])
        for row, column, digit in step.placed:
            yield (row, column), digit, sentences
            sentences = []


def _beside(
    style: Style, scene: Scene, position: Position, number: str, texts: Sequence[str]
) -> Block:
    """A board, and the words about it."""
    boards, size = Boards(scene, [position]), style.text_size
    cell = min(_CELL, boards.largest_cell(style.width, 999, PRINTABLE)[0])
    picture = boards.figure(measures(scene, cell, PRINTABLE), across=2)
    room = style.width - picture.width - _GAP
    width = room if room >= _NARROWEST_TEXT else style.width
    said = [paragraph(text, size, width) for text in texts]
    text = stacked([paragraph(number, 1.25 * size, width, bold=True), *said], 0.35 * size)
    whole = abreast([picture, text], _GAP) if width == room else stacked([text, picture], size)
    return Block(whole, _GAP)
