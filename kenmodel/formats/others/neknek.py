"""A cage a line, with cells named as in a spreadsheet: `+ 7 A1 B1`. The letter is the row."""

import re
from itertools import islice

from kenmodel._support.limits import MAX_SIZE
from kenmodel.errors import InputError
from kenmodel.formats.capacity import require_classic
from kenmodel.formats.reading.building import Builder
from kenmodel.formats.reading.comments import uncommented
from kenmodel.formats.reading.fields import (
    ASCII_SIGNS,
    SignedTarget,
    checked_size,
    is_number,
    read_clue,
    read_size,
    read_size_line,
    shown,
)
from kenmodel.formats.reading.pictures import letter_labels
from kenmodel.formats.reading.text import Head, Text
from kenmodel.puzzle import Cell, Puzzle

_SIGNS = ASCII_SIGNS | {"given": "!"}
_LETTERS = [label.upper() for label in islice(letter_labels(), MAX_SIZE)]
_SIGN = r"(?:[^\w\s,;]++|[xX](?![0-9]++(?:\s*+;|\s*+$))|Ã[·—])"
_CLUE = rf"(?:{_SIGN}\s*+[0-9]++|[0-9]++\s*+{_SIGN}?)"
_CELL = r"([A-Za-z]{1,2})([0-9]{1,9})"
_MARK = rf"{_CLUE}\s*+{_CELL}(?:[\s,;]|$)"


def recognises(head: Head) -> bool:
    sized = bool(head.body) and is_number(uncommented(head.body[0]))
    return head.mostly(_MARK, skipped=sized)


def read(text: Text) -> Puzzle:
    stated = [each[1:].strip() for each in text.comments() if is_number(each[1:].strip())]
    title, lines = text.body()
    size = read_size_line(lines.pop(0)) if is_number(lines[0][1]) and lines[1:] else 0
    builder = Builder(lines[-1][0])
    cages = [
        builder.cage(*_read_cage(part.strip(), number), number)
        for number, line in lines
        for part in line.split(";")
        if part.strip()
    ]
    if not size:
        size = max((max(cell) for cage in cages for cell in cage.cells), default=0)
        size = read_size(stated[0], 1) if stated else checked_size(size, lines[-1][0])
    return builder.puzzle(size, size, cages, title=title)


def write(puzzle: Puzzle) -> str:
    require_classic(puzzle, "neknek")
    lines = [f"# {puzzle.rows}"]
    for cage in puzzle.cages:
        cells = " ".join(f"{_LETTERS[row - 1]}{column}" for row, column in cage.cells)
        lines.append(f"{_SIGNS[cage.operation]} {cage.target} {cells}")
    return "\n".join(lines) + "\n"


def _read_cage(text: str, line: int) -> tuple[SignedTarget, list[Cell]]:
    clue = re.match(_CLUE, text)
    names = text[clue.end() :].replace(",", " ").upper().split() if clue else []
    cells = [re.fullmatch(_CELL, name) for name in names]
    found = [(_LETTERS.index(c[1]) + 1, int(c[2])) for c in cells if c and c[1] in _LETTERS]
    if clue is None or not found or len(found) < len(names):
        raise InputError(
            f"{shown(text)} is not a cage. Write its sign, target and cells, like + 7 A1 B1.",
            line=line,
        )
    return read_clue(clue[0].replace("!", "="), line), found
