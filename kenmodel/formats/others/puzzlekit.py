"""The size twice, a picture of clues, then a picture of cage numbers."""

from itertools import count

from kenmodel._support.wording import counted
from kenmodel.errors import InputError
from kenmodel.formats.capacity import require_classic
from kenmodel.formats.reading.building import Builder
from kenmodel.formats.reading.comments import uncommented
from kenmodel.formats.reading.fields import (
    ASCII_SIGNS,
    MINUS_SIGNS,
    SignedTarget,
    is_number,
    read_clue,
    read_number,
    read_size,
    shown,
    write_clue,
)
from kenmodel.formats.reading.pictures import (
    EMPTY,
    Picture,
    cages_with_clues_inside,
    check_shape,
    label_cells,
    rows_of,
)
from kenmodel.formats.reading.text import Head, Line, Text
from kenmodel.puzzle import Cell, Puzzle

_SIGNS = ASCII_SIGNS | {"hidden": ""}
_BLANKS = frozenset({EMPTY, *MINUS_SIGNS})


def recognises(head: Head) -> bool:
    if len(head.body) < 2:
        return False
    sides, clues = (uncommented(line).split() for line in head.body[:2])
    if len(sides) != 2 or not all(map(is_number, sides)):
        return False
    return sides[1] == str(len(clues)) or (len(clues) > 2 and not _BLANKS.isdisjoint(clues))


def read(text: Text) -> Puzzle:
    title, lines = text.body()
    size = _read_size(lines[0])
    rows = [(number, line.split()) for number, line in lines[1:]]
    if len(rows) != 2 * size:
        raise InputError(
            f"a {size}×{size} puzzle has {size} rows of clues and {size} of cage numbers, but "
            f"here are {counted(len(rows), 'row')} in all."
            + (" Is the text cut off?" if len(rows) < 2 * size else ""),
            line=lines[min(len(rows), 2 * size + 1)][0],
        )
    check_shape(rows[:size], size, size)
    check_shape(rows[size:], size, size)
    labels = [
        (line, [str(read_number(field, "a cage's number", line)) for field in fields])
        for line, fields in rows[size:]
    ]
    builder = Builder(lines[-1][0])
    cages = cages_with_clues_inside(builder, labels, _read_clues(rows[:size]))
    return builder.puzzle(size, size, cages, title=title)


def write(puzzle: Puzzle) -> str:
    require_classic(puzzle, "puzzlekit", hidden_operations=True)
    clues = {cage.cells[0]: write_clue(cage, _SIGNS) for cage in puzzle.cages}
    labels = label_cells((cage.cells for cage in puzzle.cages), count(1))
    rows = rows_of(puzzle, clues) + rows_of(puzzle, labels)
    return f"{puzzle.rows} {puzzle.columns}\n" + "".join(" ".join(row) + "\n" for row in rows)


def _read_size(line: Line) -> int:
    number, text = line
    sides = text.split()
    if len(sides) != 2 or sides[0] != sides[1]:
        raise InputError(
            f"the size must come first, twice, like '6 6', not {shown(text)}.", line=number
        )
    return read_size(sides[0], number)


def _read_clues(picture: Picture) -> dict[Cell, tuple[SignedTarget, int]]:
    clues = {
        (row, column): (_read_clue(field, line), line)
        for row, (line, fields) in enumerate(picture, 1)
        for column, field in enumerate(fields, 1)
        if field not in _BLANKS
    }
    if all(operation == "hidden" for (operation, _), _ in clues.values()):
        _refuse_killer_sudoku(picture)
    return clues


def _read_clue(field: str, line: int) -> SignedTarget:
    operation, target = read_clue(field, line)
    return "hidden" if is_number(field) else operation, target


def _refuse_killer_sudoku(picture: Picture) -> None:
    """KenKen files use `-` for an empty cell too, but then some clue shows its sign."""
    for line, fields in picture:
        if any(field in MINUS_SIGNS for field in fields):
            raise InputError(
                "bare numbers with - for an empty cell are puzzlekit's Killer Sudoku, whose rules "
                "differ.\nFor a KenKen with hidden operations write . instead; "
                "a Killer Sudoku needs the grid format.",
                line=line,
            )
