"""How to play: the rules of each kind, and the explainer's first steps on a small puzzle of it."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice

from kenmodel.drawing.book.body import NumberedPuzzle, NumberedSection, kind_name
from kenmodel.drawing.book.lessons import FEWEST_DIGITS_EXPLAINED, Kind, left_out, steps_by_digit
from kenmodel.drawing.book.style import PRINTABLE, Style
from kenmodel.drawing.pictures.boards import Boards
from kenmodel.drawing.pictures.flow import Block, Part, pages_of, prose
from kenmodel.drawing.pictures.items import Item, Position
from kenmodel.drawing.pictures.measures import measures
from kenmodel.drawing.pictures.shapes import Figure, abreast, stacked
from kenmodel.drawing.pictures.typesetting import paragraph
from kenmodel.drawing.scene import Scene, notes, scene_of
from kenmodel.explaining import Step
from kenmodel.puzzle import Cell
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
_STEPS_SHOWN = range(6, FEWEST_DIGITS_EXPLAINED - 1, -1)
_CELLS = range(26, 40)
_CLUE_SIZE = 7.5
_GAP = 14.0
_NARROWEST_TEXT = 110.0


def how_to_play(
    style: Style, sections: Sequence[NumberedSection], examples: Mapping[Kind, Item]
) -> Iterator[Part]:
    """What all the puzzles ask, and then each kind. A worked example ends its page."""
    by_kind: dict[Kind, list[NumberedPuzzle]] = defaultdict(list)
    for section in sections:
        for kind, each in zip(section.selected.kinds, section.puzzles, strict=True):
            by_kind[kind].append(each)
    words, items = style.words, [each.item for section in sections for each in section.puzzles]
    puzzles, is_mixed = [item.puzzle for item in items], len(by_kind) > 1
    basics = notes.on_filling(puzzles) if is_mixed else notes.instructions(puzzles)
    basic_rules = words("rules", rules=" ".join(words.sentences(basics)))
    unique = "" if any(item.doubt for item in items) else words("unique")
    blocks = [
        style.heading(words("how_to_play"), HOW_TO_PLAY),
        *style.paragraphs(words.template("introduction")),
        *style.paragraphs(f"{basic_rules} {unique}" if is_mixed else basic_rules),
    ]
    for kind, alike in by_kind.items():
        shared, example = _shared_notes(alike), examples.get(kind)
        if is_mixed:
            blocks += _subheading(style, kind_name(kind, words), 1.5)
            walled = notes.on_walled_cages([each.item.puzzle for each in alike])
            blocks += style.paragraphs(" ".join(words.sentences(walled)))
        blocks += _rules(style, alike, shared, example, "" if is_mixed else unique)
        if example:
            yield _with_example(style, blocks, example, shared, left_out(kind))
            blocks = []
    if blocks:
        yield Part(blocks, _NO_HEADS)


def _shared_notes(alike: Sequence[NumberedPuzzle]) -> list[str]:
    """The notes that stand under every one of the puzzles, less those on single clues."""
    first = alike[0].scene
    general = (note for note in first.notes if note not in first.particulars)
    return [note for note in general if all(note in each.scene.notes for each in alike)]


def _rules(
    style: Style,
    alike: Sequence[NumberedPuzzle],
    shared: Sequence[str],
    example: Item | None,
    closing: str,
) -> Iterator[Block]:
    """One kind's notes, and the meaning of each sign that its cages show."""
    words = style.words
    puzzles = [each.item.puzzle for each in alike]
    walled = [x for x in puzzles if x.cages and not notes.has_walled_regions(x)]
    signed = [x for x in puzzles if not notes.has_bare_clues(x)]
    signed += [example.puzzle] if example and signed else []
    used = {cage.operation for puzzle in signed for cage in puzzle.all_cages}
    if shared:
        yield from style.paragraphs(words("notes", notes=" ".join(words.sentences(shared))))
    yield from _list(style, [words(key) for name, key in _MEANINGS.items() if name in used])
    repeats = words("repeats") if any(map(notes.may_repeat_in_a_cage, walled)) else ""
    further = any(len(each.scene.notes) > len(shared) for each in alike)
    yield from style.paragraphs(" ".join([repeats, words("further_rules") * further, closing]))


def _subheading(style: Style, text: str, scale: float) -> Iterator[Block]:
    yield from prose(text, scale * style.text_size, style.width, above=_GAP, bold=True)


def _list(style: Style, texts: Sequence[str]) -> Iterator[Block]:
    size, indent = style.text_size, 1.5 * style.text_size
    for number, text in enumerate(filter(None, texts)):
        entry = paragraph(style.words.signed(text), size, style.width - indent)
        yield Block(abreast([Figure(indent, 0), entry]), (0.15 if number else 0.7) * size)


def _with_example(
    style: Style, blocks: Sequence[Block], example: Item, stated: Sequence[str], lacking: Kind
) -> Part:
    """The blocks, the blank puzzle, as many steps as take no further page, and the solution."""
    words, scene = style.words, scene_of(example.puzzle)
    scene = words.on(scene._replace(notes=[note for note in scene.notes if note not in stated]))
    start = [words("notes", notes=" ".join(scene.notes))] if scene.notes else []
    start += [words("example_lacks", kind=kind_name(lacking, words))] if lacking else []
    opening = [
        *blocks,
        *_subheading(style, words("example"), 1.25),
        _beside(style, scene, Position(), "", [*start, words("example_start")]),
    ]
    entries: dict[Cell, int] = {}
    steps, is_bare = [], notes.has_bare_clues(example.puzzle)
    for leading in islice(steps_by_digit(example.puzzle), max(_STEPS_SHOWN)):
        row, column, digit = leading[-1].placed[0]
        cell = row, column
        entries[cell] = digit
        sentences = [_for_readers(step, is_bare) for step in leading]
        marks = [Shade([cell]), *(mark for mark in scene.marks if not isinstance(mark, Shade))]
        texts = [*map(words.signed, words.sentences(sentences))]
        shaded = scene._replace(marks=marks)
        steps.append(_beside(style, shaded, Position(entries), str(len(entries)), texts))
    end = _beside(style, scene, Position.of(example.solution or ()), "", [words("example_end")])
    choices = (Part([*opening, *steps[:count], end], _NO_HEADS) for count in _STEPS_SHOWN)
    return min(choices, key=lambda part: len([*pages_of([part], style.paper, words)]))


def _for_readers(step: Step, is_bare: bool) -> str:
    """The step's sentence, with its cells spelt out and its clues quoted as they are drawn."""
    comma = "" if re.search(r"\dc\d+, r\d", step.text) else ","  # In a list, commas part the cells.
    text = re.sub(r"\br(\d+)c(\d+)\b", rf"row \1{comma} column \2", step.text)
    text = re.sub(r"(?<=\d)\+(?= cage)", "", text) if is_bare else text
    return text[0].upper() + text[1:]


def _beside(
    style: Style, scene: Scene, position: Position, number: str, texts: Sequence[str]
) -> Block:
    """A board, and the words about it."""
    boards, size = Boards(scene, [position]), style.text_size
    legible = (x for x in _CELLS if measures(scene, x, PRINTABLE).clue >= _CLUE_SIZE)
    cell = min(
        next(legible) if scene.layouts[0].clues else _CELLS[0],
        boards.largest_cell(style.width, 999, PRINTABLE)[0],
    )
    picture = boards.figure(measures(scene, cell, PRINTABLE), across=2)
    room = style.width - picture.width - _GAP
    width = room if room >= _NARROWEST_TEXT else style.width
    said = [paragraph(text, size, width) for text in texts]
    text = stacked([paragraph(number, 1.25 * size, width, bold=True), *said], 0.35 * size)
    whole = abreast([picture, text], _GAP) if width == room else stacked([text, picture], size)
    return Block(whole, _GAP)
