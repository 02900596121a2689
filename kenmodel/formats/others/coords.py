"""The size, then a cage a line: `7 + 0 0 1 0`, with `#` as the sign of a single cell."""

import re

from kenmodel.errors import InputError
from kenmodel.formats.capacity import require_classic
from kenmodel.formats.reading.building import read_cage_list
from kenmodel.formats.reading.comments import uncommented
from kenmodel.formats.reading.fields import ASCII_SIGNS, SignedTarget, read_clue, read_number, shown
from kenmodel.formats.reading.text import Head, Text
from kenmodel.puzzle import Cell, Puzzle

_SIGNS = ASCII_SIGNS | {"given": "#"}
_CLUE = r"-?[0-9]++\s*+[^0-9\s,]++|[^0-9\s,]++\s*+[0-9]++"
_MARK = r"(?:[0-9]++\s*+(?:[^\w\s,.]|[xX]|Ã·)|(?:[^\w\s]|[xX])\s*+[0-9]++)\s*+[0-9]++\s++[0-9]"
# A `#` is a sign where it stands beside the target, and only numbers follow. Else it is a comment.
_SPACE = r"[^\S\n]"
_SINGLE_CELL = (
    rf"(?:[0-9]++{_SPACE}*+#|#{_SPACE}*+[0-9]++)(?:{_SPACE}*+[0-9]++){{2,}}+"
    rf"(?={_SPACE}*+(?:\n|$|#|//))"
)


def recognises(head: Head) -> bool:
    if not head.body or not uncommented(head.body[0]).isdigit():
        return False
    lines = [*head.body[1:], *(line for line in head.comments if re.match(_SINGLE_CELL, line))]
    fitting = sum(1 for line in lines if re.match(_MARK, _uncommented(line)))
    return 0 < len(lines) <= 2 * fitting


def read(text: Text) -> Puzzle:
    return read_cage_list(*text.body(_uncommented, f"//|(?!{_SINGLE_CELL})#"), _read_cage)


def write(puzzle: Puzzle) -> str:
    require_classic(puzzle, "coords")
    lines = [str(puzzle.rows)]
    for cage in puzzle.cages:
        cells = " ".join(f"{row - 1} {column - 1}" for row, column in cage.cells)
        lines.append(f"{cage.target} {_SIGNS[cage.operation]} {cells}")
    return "\n".join(lines) + "\n"


def _uncommented(line: str) -> str:
    cage = re.match(_SINGLE_CELL, line)
    return cage[0] if cage else uncommented(line)


def _read_cage(text: str, line: int) -> tuple[SignedTarget, list[Cell]]:
    match = re.match(_CLUE, text)
    fields = text[match.end() :].split() if match else []
    if match is None or not fields or len(fields) % 2:
        raise InputError(
            f"{shown(text)} is not a cage. Write its target, its sign, and a row and a column "
            "for each cell, like 7 + 0 0 1 0.",
            line=line,
        )
    numbers = [read_number(field, "a row or column", line) for field in fields]
    cells = list(zip(numbers[::2], numbers[1::2], strict=True))
    return read_clue(match[0].replace("#", "="), line), cells
