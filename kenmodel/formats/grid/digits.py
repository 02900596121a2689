"""Pictures of digits as people type Sudokus: ruled, framed, grouped, or in a spreadsheet.

Each is respelt as plain rows, with `.` for a gap. Lines that make no such picture pass unchanged.
"""

import re
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import chain, islice, pairwise
from string import ascii_letters
from typing import NamedTuple

from kenmodel._support.limits import MAX_SIZE
from kenmodel.formats.grid.lines import label_of_clue
from kenmodel.formats.grid.sheets import plain_digits
from kenmodel.formats.reading.comments import uncommented
from kenmodel.formats.reading.pictures import EMPTY, SUDOKU_BOXES
from kenmodel.formats.reading.text import Line

_BAR = "[|!¦│┃║]"
_GAP = "[._*?xX·•–-]"
_WRAPPING = r"""["'()\[\]{}]"""
_DRAWING = re.compile(rf"(?:[\d\s,;+=:—\u2500-\u257f]|{_GAP}|{_BAR}|{_WRAPPING})++", re.ASCII)
_CELL = re.compile(f"[0-9]{{0,2}}|{_GAP}")
_TWO_WORDS = re.compile(r"(\w++:?) ++([0-9]++[-+*x]?)")
_LABEL_LETTERS = frozenset(ascii_letters) - {"x", "X"}  # An x may be a gap.
_SMALLEST = min(SUDOKU_BOXES)


class Drawing(NamedTuple):
    """A picture of digits, and what its layout says of its boxes."""

    lines: range
    """Those that it stands on, or none if its rows make no plain square."""
    box_width: int
    """0 if the layout does not say."""
    is_ruled: bool
    """Whether bars stand between the boxes, rather than only space."""


TidyLine = tuple[int, str, str, Drawing | None]
"""A line's number, its text without and with its comment, and the picture that it is a row of."""

_Respelt = tuple[int, str, Drawing | None]


class _Row(NamedTuple):
    number: int
    text: str
    groups: list[list[str]]
    """The cells between bars or wide spaces. A spreadsheet's empty field is an empty string."""
    cells: list[str]
    style: str


def tidied(lines: Iterable[Line]) -> Iterator[TidyLine]:
    """The lines that hold more than a comment, with pictures of digits respelt."""
    source, waiting = iter(lines), deque[Line]()
    labels: set[str] = set()  # Of the numbered cages just above, until each has had its clue.

    def coming() -> Iterator[Line]:
        yield from waiting.copy()
        for line in source:
            waiting.append(line)
            yield line

    for number, text in source:
        if text[:1] in _LABEL_LETTERS:  # Most lines end here.
            yield number, uncommented(text), text, None
            continue
        waiting.append((number, text))
        while waiting:
            number, text = waiting[0]
            rows, last = list[_Respelt](), 0
            if labels and (label := label_of_clue(text)) in labels:
                labels.remove(label)
            elif _may_open_picture(text):
                labels.clear()
                rows, last = _picture(coming(), labels)
            for line, whole, drawing in rows or [(number, plain_digits(text), None)]:
                if bare := uncommented(whole):
                    yield line, bare, whole, drawing
            while waiting and waiting[0][0] <= max(number, last):
                waiting.popleft()


def _may_open_picture(line: str) -> bool:
    """A label and its clue are too few cells for a row, unless they could be boxes: `12 3-`."""
    words = _TWO_WORDS.fullmatch(line)
    return not (words and len(words[1]) != len(words[2])) and _is_drawing(line)


def _is_drawing(line: str) -> bool:
    if (line[:1].isalpha() and line[0] not in "xX") or len(line) > 20 * MAX_SIZE:
        return False
    return _DRAWING.fullmatch(" ".join(uncommented(line).split())) is not None


def _picture(lines: Iterator[Line], labels: set[str]) -> tuple[list[_Respelt], int]:
    """The rows of the picture that the lines start with, if any, and its last line's number.

    If a clue under it shows that its numbers are labels, they are added to `labels`.
    """
    rows: list[_Row] = []
    blanks: list[_Row] = []  # A sheet's empty rows above the first digit.
    taken: list[Line] = []
    following, goes_on = "", False
    for number, line in islice(lines, 4 * MAX_SIZE):
        following = uncommented(line)
        if not _is_drawing(line):
            break
        row = _row(number, following)
        is_whole = bool(rows) and len(rows) == len(rows[0].cells)
        if row and row.style == "sheet" and not any(row.cells):
            if is_whole:
                break
            (rows if rows and "" in rows[0].cells else blanks).append(row)
        elif not _is_frame(following, row, rows):
            goes_on = row is not None and (not rows or row.style == rows[0].style)
            if is_whole or row is None or not goes_on:
                break
            if not rows and not _SMALLEST <= len(row.cells) <= MAX_SIZE:
                break
            rows.append(row)
        taken.append((number, line))
        following, goes_on = "", False
    if not taken:
        return [], 0
    if not rows:  # Only the last few empty rows could be a picture's, so the rest are done with.
        return _left_plain(taken[:-MAX_SIZE] or taken[:1])
    words = {*_without_separators(" ".join([row.text for row in rows])).split()}
    if not goes_on and label_of_clue(_without_separators(following)) in words:
        labels |= words
        return _left_plain(taken)
    if _are_clues(rows) or _are_labels(rows):
        return [], 0
    last = taken[-1][0]
    if any("" in row.cells for row in rows):
        return _sheet(rows, blanks, goes_on, last)
    return _drawn(rows, last)


def _row(number: int, text: str) -> _Row | None:
    """The line's cells, if it has only digits and gaps."""
    bare = re.sub(_WRAPPING, "", text).strip()
    if re.search("[,;]", bare):
        is_listed = re.search(r"[\])}]", text)  # As in a program, where a comma ends the row.
        fields = re.split("[,;]", bare.rstrip(",;") if is_listed else bare)
        is_padded = len(fields) == 10 and not fields[-1].strip()  # Nine, each before a comma.
        groups, style = [[field.strip() for field in fields[: 9 if is_padded else None]]], "sheet"
    elif re.search(_BAR, bare):
        parts = [part for part in re.split(_BAR, bare) if part]
        if len(parts) > 2 and all(len(part.strip()) <= 1 for part in parts):
            groups, style = [[part.strip() or EMPTY for part in parts]], "table"
        else:
            is_spaced = any(len(part.split()) > 1 for part in parts)
            groups, style = [x.split() if is_spaced else [*x.strip()] for x in parts], "ruled"
    elif len(words := bare.split()) < _SMALLEST and len({*map(len, words)}) == 1:
        groups, style = [[*word] for word in words], f"packed in {len(words)}"
    else:
        groups, style = [part.split() for part in re.split(r"\s{2,}", bare)], "spaced"
    cells = [*chain.from_iterable(groups)]
    return _Row(number, text, groups, cells, style) if all(map(_CELL.fullmatch, cells)) else None


def _is_frame(text: str, row: _Row | None, above: list[_Row]) -> bool:
    """Whether the line is a ruler or an edge. With dashes for gaps, it may be an empty row."""
    if re.search("[0-9]", text):
        return False
    if row and above and (len(row.cells), row.style) == (len(above[0].cells), above[0].style):
        marks = {*row.cells} - {cell for each in above for cell in each.cells}
        return "--" in text or bool(marks & {"-", "–"})
    return not (row and row.cells) or bool(re.search("[-–]", text)) or not re.search(_GAP, text)


def _without_separators(text: str) -> str:
    return re.sub('[,;"]', " ", text).strip()


def _margins(rows: list[_Row]) -> set[int]:
    """How many empty fields start each row that holds anything."""
    return {[*map(bool, row.cells)].index(True) for row in rows if any(row.cells)}


def _are_clues(rows: list[_Row]) -> bool:
    """Whether the rows are rather the clues of numbered cages, whose labels stand in one column."""
    texts = filter(None, (_without_separators(row.text) for row in rows))
    return len(_margins(rows)) < 2 and all(re.match("[1-9]", label_of_clue(x)) for x in texts)


def _are_labels(rows: list[_Row]) -> bool:
    """Whether the rows are rather the picture of some cages, in which x or _ is a label."""
    digits = [[cell for cell in row.cells if cell.strip("0").isdigit()] for row in rows]
    has_letters = any(re.search("[xX_]", row.text) for row in rows)
    return has_letters and (not any(digits) or any(len({*row}) < len(row) for row in digits))


def _sheet(
    rows: list[_Row], blanks: list[_Row], goes_on: bool, last: int
) -> tuple[list[_Respelt], int]:
    """A spreadsheet's empty fields are gaps only in a Sudoku that marks none in another way."""
    side, margins = len(rows[0].cells), _margins(rows)
    is_padded = len(margins) == 1 or any(re.search(f"{_GAP}|\\b0", row.text) for row in rows)
    if any(len(re.findall("[,;]", row.text)) == side for row in rows):
        is_padded |= 0 not in margins  # The spare column may be the first, and not the last.
    if side not in SUDOKU_BOXES or is_padded or 2 * (len(rows) + len(blanks)) <= side:
        return [], 0
    if len(rows) + len(blanks) < side:
        rows = [*blanks, *rows]  # The reader will say that some are missing.
    elif _breaks(rows) or (blanks and (goes_on or not any(rows[-1].cells))):
        # Which of the empty rows belong to the grid is unknown, so it is left short, and refused.
        rows = [row for row in rows[: min([side - 1, *_breaks(rows)])] if any(row.cells)]
        last = rows[-1].number
    elif len(rows) < side:
        rows = [*blanks[len(rows) - side :], *rows]
    drawing = Drawing(range(rows[0].number, last + 1), 0, False)
    return _respelt(rows, True, drawing), last


def _drawn(rows: list[_Row], last: int) -> tuple[list[_Respelt], int]:
    side, style = len(rows[0].cells), rows[0].style
    breaks = _breaks(rows)
    height = breaks[0] if breaks else side
    marks = {cell for row in rows for cell in row.cells if not cell.isdigit()} - {EMPTY}
    is_packed = bool(marks) or style not in ("spaced", "sheet")
    is_even = len(rows) == side and not side % height and breaks == [*range(height, side, height)]
    if breaks and style.startswith("packed") and marks & {"-", "*"}:
        is_even = False  # What passed for a ruler may have been an empty row.
    if not is_even or any(len(row.cells) != side for row in rows):
        return _damaged(rows if is_even or not breaks else rows[: breaks[-1]], is_packed)
    widths = {len(group) for row in rows for group in row.groups}
    width = min(widths) if len(widths) == 1 else side
    is_boxed = 1 < width < side and not side % width and height in (side // width, side)
    if style == "ruled" and not is_boxed and widths != {side}:
        return [(row.number, row.text, None) for row in rows], last  # Its bars must not be lost.
    box_width = width if is_boxed else side // height if 1 < height < side else 0
    drawing = Drawing(range(rows[0].number, last + 1), box_width, style == "ruled" and is_boxed)
    return _respelt(rows, is_packed, drawing), last


def _breaks(rows: list[_Row]) -> list[int]:
    """How many rows stand above each ruler or blank line, which show only in the lines' numbers."""
    steps = [b.number - a.number for a, b in pairwise(rows)]
    return [count for count, step in enumerate(steps, 1) if step > min(steps)]


def _damaged(rows: list[_Row], is_packed: bool) -> tuple[list[_Respelt], int]:
    """Rows that make no square. Without any bars, the reader can name the fault in them."""
    if rows[0].style in ("ruled", "table"):
        width, *others = [len(group) for group in rows[0].groups if group]
        drawing = Drawing(range(0), width, True) if {*others} == {width} else None
        return _respelt(rows, is_packed, drawing), rows[-1].number
    if sum(len(row.cells) == len(rows[0].cells) for row in rows) < 2:
        return [], 0
    return _left_plain([(row.number, row.text) for row in rows])


def _left_plain(lines: list[Line]) -> tuple[list[_Respelt], int]:
    return [(number, plain_digits(text), None) for number, text in lines], lines[-1][0]


def _respelt(rows: list[_Row], is_packed: bool, drawing: Drawing | None) -> list[_Respelt]:
    """Without spaces every digit is a given. With them, the clues decide whether it is a label."""
    plain = {row.number: [x if x.isdigit() else EMPTY for x in row.cells] for row in rows}
    is_packed &= all(len(cell) == 1 for cells in plain.values() for cell in cells)
    space = "" if is_packed else " "
    return [(number, space.join(cells), drawing) for number, cells in plain.items()]
