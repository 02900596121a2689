"""The size, then a cage a line: `[(0,0),(1,0)] add 7`."""

import re

from kenmodel.errors import InputError
from kenmodel.formats.capacity import require_classic
from kenmodel.formats.reading.building import read_cage_list
from kenmodel.formats.reading.fields import SignedTarget, read_clue, shown
from kenmodel.formats.reading.text import Head, Text
from kenmodel.puzzle import Cell, Puzzle

_WORDS = {"given": "''", "add": "add", "sub": "sub", "mul": "mult", "div": "div"}
_QUOTES = dict.fromkeys(map(ord, "'\"\u2018\u2019\u201c\u201d"), "'")
_CELL = r"\(\s*+(-?[0-9]{1,9})\s*+,\s*+(-?[0-9]{1,9})\s*+\)"
_CELLS = rf"\[[\s,]*+(?:{_CELL}[\s,]*+)*+\]"


def recognises(head: Head) -> bool:
    return head.mostly(r"\[\s*+\(", skipped=len(head.body) > 1)


def read(text: Text) -> Puzzle:
    return read_cage_list(*text.body(), _read_cage)


def write(puzzle: Puzzle) -> str:
    require_classic(puzzle, "tuples")
    lines = [str(puzzle.rows)]
    for cage in puzzle.cages:
        cells = ",".join(f"({row - 1},{column - 1})" for row, column in cage.cells)
        lines.append(f"[{cells}] {_WORDS[cage.operation]} {cage.target}")
    return "\n".join(lines) + "\n"


def _read_cage(text: str, line: int) -> tuple[SignedTarget, list[Cell]]:
    match = re.match(_CELLS, text)
    if match is None or match.end() == len(text):
        raise InputError(
            f"{shown(text)} is not a cage. Write its cells, operation and target, "
            "like [(0,0),(1,0)] add 7.",
            line=line,
        )
    cells = [(int(row), int(column)) for row, column in re.findall(_CELL, match[0])]
    clue = text[match.end() :].translate(_QUOTES).replace("''", "=").replace("'", " ")
    return read_clue(clue, line), cells
