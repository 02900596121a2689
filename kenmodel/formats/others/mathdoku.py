"""A cage a line, with its cells numbered from 1 in reading order: `7+ 1,5`."""

import re
from math import isqrt

from kenmodel._support.wording import counted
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
    read_number,
    shown,
    write_clue,
)
from kenmodel.formats.reading.text import Head, Text
from kenmodel.puzzle import Puzzle

_SIGNS = ASCII_SIGNS | {"mul": "x", "div": "÷"}
_CAGE = r"([^0-9]*+[0-9]++(?:\s*+[^0-9\s,.]++\s*+|\s++))([0-9].*+)"
_MARK = r"(?:[^\w\s]|[xX])?\s*+[0-9]++[^0-9,.]++[0-9]++(?:\s*+,\s*+[0-9]*+)*+$"


def recognises(head: Head) -> bool:
    lines = [uncommented(line) for line in head.body]
    if any("," in line and re.match(_MARK, line) for line in lines):
        return head.mostly(_MARK) and not is_number(lines[0])  # It has no size line.
    # Without a comma, every cage is a single cell.
    return bool(lines) and all(re.match(_MARK, line) for line in lines)


def read(text: Text) -> Puzzle:
    title, lines = text.body()
    listed = [(number, *_read_cage(line, number)) for number, line in lines]
    places = [place for _, _, cage_places in listed for place in cage_places]
    size = checked_size(_likeliest_size(places), lines[-1][0])
    builder = Builder(lines[-1][0])
    cages = []
    for number, clue, cage_places in listed:
        for place in cage_places:
            if not 1 <= place <= size * size:
                raise InputError(
                    f"cell {place} is off the {size}×{size} grid, whose cells are 1 to "
                    f"{size * size}. The size follows from the {counted(len(places), 'cell')} "
                    "listed; is a cage missing?",
                    line=number,
                )
        cells = [((place - 1) // size + 1, (place - 1) % size + 1) for place in cage_places]
        cages.append(builder.cage(clue, cells, number))
    return builder.puzzle(size, size, cages, title=title)


def write(puzzle: Puzzle) -> str:
    require_classic(puzzle, "mathdoku")
    lines = []
    for cage in puzzle.cages:
        places = ",".join(str((row - 1) * puzzle.rows + column) for row, column in cage.cells)
        lines.append(f"{write_clue(cage, _SIGNS)} {places}\n")
    return "".join(lines)


def _read_cage(text: str, line: int) -> tuple[SignedTarget, list[int]]:
    match = re.fullmatch(_CAGE, text)
    if match is None or text.endswith(","):
        raise InputError(
            f"{shown(text)} is not a cage. Write its clue and its cells, like 7+ 1,5.", line=line
        )
    places = [read_number(place, "a cell", line) for place in match[2].split(",")]
    return read_clue(match[1], line), places


def _likeliest_size(places: list[int]) -> int:
    """The side of the grid. If the count is no square, the one that leaves the fewest faults."""
    side = isqrt(len(places))
    if side * side == len(places):
        return side
    distinct = set(places)
    return min(side + 1, side, key=lambda n: len(distinct ^ set(range(1, n * n + 1))))
