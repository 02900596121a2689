"""A Sudoku on one line: 16, 36 or 81 characters, with `.` or `0` for an empty cell.

One that is typed as rows is `grid` text.
"""

import re
from collections.abc import Iterator
from functools import partial
from math import isqrt

from kenmodel.errors import InputError
from kenmodel.formats.reading.building import Draft
from kenmodel.formats.reading.fields import shown
from kenmodel.formats.reading.pictures import SUDOKU_BOXES
from kenmodel.formats.reading.rule_lines import refuse_rule
from kenmodel.formats.reading.text import Head, Line, Text
from kenmodel.formats.reading.titles import is_title, title_in
from kenmodel.puzzle import Puzzle, boxes

# Collections put a rating or the answer after each puzzle.
_LINE = r'"?([0-9.]{81}|[0-6.]{36}|[0-4.]{16})"?(?:[\s,;#]|$)'


def is_line(text: str) -> bool:
    return bool(re.match(_LINE, text))


def recognises(head: Head) -> bool:
    return head.mostly(_LINE) and ":" not in head.body[0].partition("#")[0][:16]


def read(text: Text) -> Iterator[Draft]:
    if not any(map(is_line, (head := text.head()).lines)):
        from kenmodel.formats import grid

        if grid.recognises(head):  # It is typed as rows.
            yield from grid.read(text)
            return
    heading: list[Line] = []
    found = False
    for number, line in text.lines():
        if not (match := re.match(_LINE, line)) and is_title(line):
            heading = [*heading[:1], (number, line)]
            continue
        yield partial(_puzzle, line, number, title_in(heading[0][1]) if heading else "")
        text.leave_out(heading[1:])
        if match and line[match.end() :].strip(' ,;"'):
            text.leave_out([(number, line)])
        heading, found = [], True
        text.start_puzzle()
    text.leave_out(heading)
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
    if match.end() < len(text) and "#" not in match[0] and (rest := text[match.end() :].strip()):
        refuse_rule(rest, line)
    size = isqrt(len(match[1]))
    givens = {
        (place // size + 1, place % size + 1): int(digit)
        for place, digit in enumerate(match[1])
        if digit not in ".0"
    }
    regions = boxes(size, size, *SUDOKU_BOXES[size])
    return Puzzle(size, size, givens=givens, regions=regions, title=title)
