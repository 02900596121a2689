"""A player's grid: rows of digits, with `.` for an empty cell, or 0 if that is no digit."""

import os
import re

from kenmodel.errors import InputError
from kenmodel.files import StrPath
from kenmodel.formats.reading.fields import read_number
from kenmodel.formats.reading.text import Line, Text
from kenmodel.formats.sources import pieces_of
from kenmodel.puzzle import Puzzle, cell_name
from kenmodel.wording import counted

Row = tuple[int | None, ...]


def load_grid(source: StrPath, puzzle: Puzzle) -> tuple[Row, ...]:
    """The grid in a file, or on standard input for `-`, with None for each empty cell.

    It must have the puzzle's shape. Whether its digits are right is for `verify` to say.
    """
    name = os.fspath(source)
    try:
        return _grid(_rows(Text(pieces_of(name))), puzzle)
    except InputError as error:
        raise InputError(error.cause, name, error.line) from None


def read_row(fields: list[str], row: int, line: int) -> Row:
    """The digits of one row, with None for `.` or an empty field."""
    return tuple(
        None if field in (".", "") else read_number(field, cell_name((row, column)), line)
        for column, field in enumerate(fields, 1)
    )


def _rows(text: Text) -> list[Line]:
    if not text.head().body:
        raise InputError("there is no grid here. Write rows of digits, with . for none.", line=1)
    return text.body()[1]


def _grid(lines: list[Line], puzzle: Puzzle) -> tuple[Row, ...]:
    width = puzzle.columns
    packable = all(0 <= digit <= 9 for digit in puzzle.digits)
    filled = [line for line in lines if line[1].strip(',;"')]
    if len(filled) == puzzle.rows:  # Otherwise a row of bare commas may be one of empty cells.
        lines = filled
    rows = [(number, _fields(text, width, packable)) for number, text in lines[: puzzle.rows + 1]]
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
    grid = [read_row(fields, row, number) for row, (number, fields) in enumerate(rows, 1)]
    if 0 in puzzle.digits:
        return tuple(grid)
    return tuple(tuple(digit or None for digit in row) for row in grid)


def _fields(text: str, width: int, packable: bool) -> list[str]:
    if "," in text or ";" in text:
        fields = [field.strip().strip('"') for field in re.split("[,;]", text)]
        is_padded = len(fields) < width * 2 and not any(fields[width:])  # By a spreadsheet.
        return fields[:width] if is_padded else fields
    words = text.split()
    return list("".join(words)) if packable and len(words) == 1 else words
