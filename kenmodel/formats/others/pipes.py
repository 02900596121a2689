"""The size, then a cage a line: `7|+|0,0|1,0`."""

import re

from kenmodel.errors import InputError
from kenmodel.formats.capacity import require_classic
from kenmodel.formats.reading.building import read_cage_list
from kenmodel.formats.reading.fields import ASCII_SIGNS, SignedTarget, read_clue, shown
from kenmodel.formats.reading.text import Head, Text
from kenmodel.puzzle import Cell, Puzzle

_SIGNS = ASCII_SIGNS | {"given": "+"}  # The original program has no sign for a single cell.
_MARK = r"[^|]*+\|[^|]*+\|\s*+[0-9]++\s*+,"
_CELL = r"\s*+(-?[0-9]{1,9})\s*+,\s*+(-?[0-9]{1,9})\s*+"


def recognises(head: Head) -> bool:
    return head.mostly(_MARK, skipped=len(head.body) > 1)


def read(text: Text) -> Puzzle:
    return read_cage_list(*text.body(), _read_cage)


def write(puzzle: Puzzle) -> str:
    require_classic(puzzle, "pipes")
    lines = [str(puzzle.rows)]
    for cage in puzzle.cages:
        cells = "|".join(f"{row - 1},{column - 1}" for row, column in cage.cells)
        lines.append(f"{cage.target}|{_SIGNS[cage.operation]}|{cells}")
    return "\n".join(lines) + "\n"


def _read_cage(text: str, line: int) -> tuple[SignedTarget, list[Cell]]:
    fields = text.removesuffix("|").split("|")
    matches = [re.fullmatch(_CELL, field) for field in fields[2:]]
    cells = [(int(match[1]), int(match[2])) for match in matches if match]
    if not cells or len(cells) < len(matches):
        raise InputError(
            f"{shown(text)} is not a cage. Write its target, sign and cells, like 7|+|0,0|1,0.",
            line=line,
        )
    return read_clue(" ".join(field.strip() or "=" for field in fields[:2]), line), cells
