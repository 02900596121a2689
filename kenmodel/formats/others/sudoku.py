"""A Sudoku on one line: 16, 36 or 81 characters, with `.` or `0` for an empty cell."""

import re
from collections.abc import Iterator
from functools import partial
from math import isqrt

from kenmodel.errors import InputError
from kenmodel.formats.reading.building import Draft
from kenmodel.formats.reading.fields import shown
from kenmodel.formats.reading.text import Head, Text
from kenmodel.formats.reading.titles import is_title, refuse_rule, title_in
from kenmodel.puzzle import Puzzle, boxes

_BOXES = {4: (2, 2), 6: (2, 3), 9: (3, 3)}
# Collections put a rating or the answer after each puzzle.
_LINE = r'"?([0-9.]{81}|[0-6.]{36}|[0-4.]{16})"?(?:[\s,;#]|$)'


def is_line(text: str) -> bool:
    return bool(re.match(_LINE, text))


def recognises(head: Head) -> bool:
    return head.mostly(_LINE) and ":" not in head.body[0].partition("#")[0][:16]


def read(text: Text) -> Iterator[Draft]:
    title, found = "", False
    for number, line in text.lines():
        if not is_line(line) and is_title(line):
            title = title or title_in(line)
            continue
        yield partial(_puzzle, line, number, title)
        title, found = "", True
        text.start_puzzle()
    if not found:
        raise InputError("there is no Sudoku here. Is the text cut off?", line=1)


def _puzzle(text: str, line: int, title: str) -> Puzzle:
    match = re.match(_LINE, text)
    if match is None:
        refuse_rule(text, line)
        raise InputError(
            f"{shown(text)} has {len(text.split()[0])} characters. A Sudoku has 16, 36 or 81, "
            "each a digit that fits the grid, or . or 0 for an empty cell.",
            line=line,
        )
    size = isqrt(len(match[1]))
    givens = {
        (place // size + 1, place % size + 1): int(digit)
        for place, digit in enumerate(match[1])
        if digit not in ".0"
    }
    return Puzzle(size, size, givens=givens, regions=boxes(size, size, *_BOXES[size]), title=title)
