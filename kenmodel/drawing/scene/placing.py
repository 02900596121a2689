"""Asks each rule for its marks. Where those cannot be drawn, its cells are lettered."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from kenmodel.drawing.scene.regions import CAPITALS, MOST_LETTERS_IN_A_CELL, listed
from kenmodel.drawing.scene.text import as_sentence, plain
from kenmodel.errors import InputError
from kenmodel.puzzle import Cell, Puzzle
from kenmodel.rules import Rule
from kenmodel.rules.marks import (
    BoardMark,
    Corner,
    Digit,
    Disc,
    Label,
    Line,
    Mark,
    Place,
    Pointer,
    Region,
    Shade,
)
from kenmodel.rules.rule import has_own_sentence


class Placed(NamedTuple):
    """What the rules put on the board and under it."""

    givens: Mapping[Cell, int]
    regions: Sequence[Sequence[Cell]]
    marks: Sequence[Mark]
    letters: Mapping[Cell, str]
    legends: Sequence[str]
    """How to read each kind of rule."""
    sentences: Sequence[str]
    """One for each rule that no marks show."""


def placed(puzzle: Puzzle) -> Placed:
    """Each rule by its own marks, unless it has none or they cannot be told from others."""
    board = {rule: board_mark(rule) for rule in puzzle.shared_rules}
    rules = [rule for rule, mark in board.items() if mark is None]
    rules.sort(key=lambda rule: (rule.drawing_order, rule.name, not rule.cells))  # Provisos last.
    wanted = {rule: marks for rule in rules if (marks := _marks_of(rule, puzzle)) is not None}
    unclear = {*_crowded_out(wanted), *(rule for rule in wanted if any(map(_jumps, wanted[rule])))}
    drawn = {rule: marks for rule, marks in wanted.items() if rule not in unclear}
    letters: dict[Cell, str] = defaultdict(str)
    unused = iter(CAPITALS)
    legends, sentences = [], []
    for _, group in groupby(rules, type):
        alike = [*group]
        for rule in alike:
            if rule in drawn:
                legends += _legends(rule, has_marks=bool(drawn[rule]))
            elif caption := rule.caption():
                sentences.append(as_sentence(caption))
            else:
                legends.append(rule.note())
                name = _name_for(rule, puzzle, letters, unused)
                sentences.append(f"{name}: " * bool(name) + as_sentence(rule.sentence()))
        legends.append(alike[0].note_on_all(alike))
    return Placed(
        {mark.cell: mark.digit for mark in board.values() if isinstance(mark, Digit)},
        [mark.cells for mark in board.values() if isinstance(mark, Region)],
        [*dict.fromkeys(mark for marks in drawn.values() for mark in marks)],
        {cell: text for cell, text in letters.items() if text},
        [*filter(None, map(as_sentence, dict.fromkeys(legends)))],
        sentences,
    )


def board_mark(rule: Rule) -> BoardMark | None:
    """The outline, digit or region that is all there is to draw of the rule, if any."""
    match rule.marks():
        case [mark] if isinstance(mark, BoardMark):
            return mark
    return None


def _legends(rule: Rule, *, has_marks: bool) -> list[str]:
    """How to read a rule that needs no letters. None is left without words."""
    if note := rule.note():
        hides_value = rule.everywhere and rule.value is not None and not has_marks
        return [note, rule.sentence()] if hides_value else [note]
    if has_marks and not has_own_sentence(rule):
        return [f"The {rule.name} rule must hold wherever it is marked."]
    return [rule.sentence()]


def _name_for(rule: Rule, puzzle: Puzzle, letters: dict[Cell, str], unused: Iterator[str]) -> str:
    """A letter, which is added to the rule's cells; else the cells, unless they go unsaid."""
    cells = set(rule.cells)
    if len(cells) in (0, len(puzzle.cells)):
        return ""
    has_room = all(len(letters[cell]) < MOST_LETTERS_IN_A_CELL for cell in cells)
    if has_room and (letter := next(unused, "")):
        letters.update({cell: letters[cell] + letter for cell in cells})
        return letter
    return "" if listed(rule.cells) in rule.sentence() else listed(rule.cells)


def _crowded_out(wanted: Mapping[Rule, Sequence[Mark]]) -> Iterator[Rule]:
    """Where marks meet on an edge or in the margin, the first kind of rule keeps the place.

    If that kind disagrees with itself there, none does.
    """
    claims: dict[Place, list[tuple[Rule, Mark]]] = defaultdict(list)
    for rule, marks in wanted.items():
        for mark in marks:
            if isinstance(mark, Label | Disc | Pointer):
                claims[mark.place].append((rule, mark))
    for claimants in claims.values():
        kind = type(claimants[0][0])
        owners = {rule for rule, _ in claimants if type(rule) is kind}
        kept = {mark for rule, mark in claimants if rule in owners}
        if len(owners) > 1 and len(kept) > 1:
            kept = set()
        yield from (rule for rule, mark in claimants if mark not in kept)


def _jumps(mark: Mark) -> bool:
    """A line between cells that do not touch would seem to take in those that it crosses."""
    steps = pairwise(mark.cells) if isinstance(mark, Line) else ()
    return any(max(abs(a[0] - b[0]), abs(a[1] - b[1])) > 1 for a, b in steps)


def _marks_of(rule: Rule, puzzle: Puzzle) -> list[Mark] | None:
    marks = rule.marks()
    if marks is None:
        return None
    try:
        return [_checked(mark, puzzle) for mark in marks]
    except (TypeError, ValueError, OverflowError) as error:
        if isinstance(error, InputError):
            raise
        raise InputError(f"the marks of the rule {rule.name!r} cannot be drawn: {error}.") from None


def _checked(mark: object, puzzle: Puzzle) -> Mark:
    """The mark with plain text, at a place that exists."""

    def place(given: Sequence[float]) -> Place:
        row, column = (round(2 * coordinate) / 2 for coordinate in given)
        if not (0 <= row <= puzzle.rows + 1 and 0 <= column <= puzzle.columns + 1):
            raise ValueError(f"{given} is beyond the grid and its margin")
        return row, column

    def cell(given: Sequence[float]) -> Cell:
        if (found := cell_at(place(given), puzzle.rows, puzzle.columns)) is None:
            raise ValueError(f"{given} is not a cell of the grid")
        return found

    match mark:
        case Corner():
            return Corner(cell(mark.cell), plain(str(mark.text)))
        case Label():
            return Label(place(mark.place), plain(str(mark.text)))
        case Disc():
            return Disc(place(mark.place), bool(mark.filled))
        case Pointer():
            (r, c), towards = place(mark.place), cell(mark.towards)
            if cell_at((r, c), puzzle.rows, puzzle.columns):
                raise ValueError(f"{mark.place} is in a cell, where only an arrowhead can point")
            if {abs(towards[0] - r), abs(towards[1] - c)} - {0} not in ({0.5}, {1}):
                raise ValueError(f"{mark.place} is not on an edge or a corner of {towards}")
            return Pointer((r, c), towards)
        case Line():
            cells = tuple([each for each, _ in groupby(map(cell, mark.cells))])
            if mark.arrowhead and len(cells) < 2:
                raise ValueError("a Line with an arrowhead needs two cells or more")
            dashed, thin, arrowhead = map(bool, (mark.dashed, mark.thin, mark.arrowhead))
            return Line(cells, dashed, thin=thin, arrowhead=arrowhead)
        case Shade():
            return Shade(tuple(map(cell, mark.cells)))
    raise TypeError(f"{type(mark).__name__} is not a Corner, Label, Disc, Pointer, Line or Shade")


def cell_at(place: Place, rows: int, columns: int) -> Cell | None:
    """The cell whose centre this is, if any."""
    r, c = place
    if r % 1 or c % 1 or not (1 <= r <= rows and 1 <= c <= columns):
        return None
    return int(r), int(c)
