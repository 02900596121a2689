"""A player's grid: rows of digits, `{2,5}` for pencil marks, `.` or a spare 0 for none."""

import re

from kenmodel._support.wording import counted
from kenmodel.errors import InputError
from kenmodel.formats.reading.fields import read_number
from kenmodel.formats.reading.text import Line, Text
from kenmodel.puzzle import Cell, Puzzle, cell_name

Row = tuple[int | None, ...]
MarkedRow = tuple[int | frozenset[int] | None, ...]

_BRACES = re.compile(r"\{([^{}]*)\}")
_MARKED = "}"  # Stands for a cell's marks while its row is cut into cells.


def read_row(fields: list[str], row: int, line: int) -> Row:
    """The digits of one row, with None for `.` or an empty field."""
    return tuple(
        None if field in (".", "") else read_number(field, cell_name((row, column)), line)
        for column, field in enumerate(fields, 1)
    )


def read_grid(text: Text, puzzle: Puzzle) -> tuple[MarkedRow, ...]:
    """The grid that the text spells, which must have the puzzle's shape."""
    if not text.head().body:
        raise InputError("there is no grid here. Write rows of digits, with . for none.", line=1)
    lines = text.body()[1]
    width = puzzle.columns
    packable = _is_packable(puzzle)
    filled = [line for line in lines if line[1].strip(',;"')]
    if len(filled) == puzzle.rows:  # Otherwise a row of bare commas may be one of empty cells.
        lines = filled
    rows = [(line[0], _cells(line, width, packable)) for line in lines[: puzzle.rows + 1]]
    if len(rows) == 1 and len(rows[0][1]) == len(puzzle.cells):
        number, fields = rows[0]
        rows = [(number, fields[start : start + width]) for start in range(0, len(fields), width)]
    for row, (number, fields) in enumerate(rows[: puzzle.rows], 1):
        if len(fields) != width:
            raise InputError(
                f"row {row} has {counted(len(fields), 'cell')}, but the puzzle has "
                f"{counted(width, 'column')}. Put spaces between cells, and . for an empty one.",
                line=number,
            )
    if len(rows) != puzzle.rows:
        raise InputError(
            f"the grid has {counted(len(lines), 'row')}, but the puzzle has {puzzle.rows}.",
            line=rows[-1][0],
        )
    return tuple(
        tuple(_held(field, (r, c), number, puzzle) for c, field in enumerate(fields, 1))
        for r, (number, fields) in enumerate(rows, 1)
    )


def _held(field: str, cell: Cell, line: int, puzzle: Puzzle) -> int | frozenset[int] | None:
    if field in (".", ""):
        return None
    if not (braces := _BRACES.fullmatch(field)):
        digit = read_number(field, cell_name(cell), line)
        return digit if digit or 0 in puzzle.digits else None
    words = re.findall(r"\d|[^\s,;]+" if _is_packable(puzzle) else r"[^\s,;]+", braces[1])
    marks = frozenset(read_number(word, cell_name(cell), line) for word in words)
    if strays := marks.difference(puzzle.digits):
        cause = f"{cell_name(cell)} has the mark {min(strays)}, which is not a digit here."
        raise InputError(cause, line=line)
    return marks or None


def _is_packable(puzzle: Puzzle) -> bool:
    return all(0 <= digit <= 9 for digit in puzzle.digits)


def _cells(line: Line, width: int, packable: bool) -> list[str]:
    number, text = line
    if re.search("[{}]", _BRACES.sub("", text)):
        raise InputError("a brace is unmatched. Write pencil marks as {2,5}.", line=number)
    marks = (found[0] for found in _BRACES.finditer(text))
    fields = _fields(_BRACES.sub(_MARKED, text), width, packable)
    return [re.sub(_MARKED, lambda _: next(marks), field) for field in fields]


def _fields(text: str, width: int, packable: bool) -> list[str]:
    if "," in text or ";" in text:
        fields = [field.strip().strip('"') for field in re.split("[,;]", text)]
        is_padded = len(fields) < width * 2 and not any(fields[width:])  # By a spreadsheet.
        return fields[:width] if is_padded else fields
    words = text.split()
    return list("".join(words)) if packable and len(words) == 1 else words
