"""The game IDs of Solo: the givens, then a jigsaw's walls, then a Killer's walls and sums."""

import re

from kenmodel.errors import InputError
from kenmodel.formats.reading.fields import checked_size, read_size
from kenmodel.formats.tatham.numbers import read_numbers, split_id
from kenmodel.formats.tatham.walls import read_solos_walls
from kenmodel.puzzle import Cage, Puzzle, boxes, cell_name


def read_id(text: str, line: int, title: str) -> Puzzle:
    first, settings, description = split_id(text, line)
    second = re.match("x([0-9]++)", settings)
    flags = settings[second.end() :] if second else settings
    height = read_size(first, line)
    width = read_size(second[1], line) if second else 1 if "j" in flags else height
    size = checked_size(height * width, line)
    is_jigsaw, is_killer = "j" in flags or width == 1, "k" in flags
    givens, *parts = description.split(",")
    if len(parts) != (wanted := is_jigsaw + 2 * is_killer):
        raise InputError(
            f"this kind of Solo ID has {wanted + 1} parts between commas, not {len(parts) + 1}. "
            "Copy the whole ID again.",
            line=line,
        )
    regions = read_solos_walls(parts[0], size, line) if is_jigsaw else None
    return Puzzle(
        size,
        size,
        _cages(parts[-2], parts[-1], size, line) if is_killer else None,
        givens=read_numbers(givens, size, line),
        regions=regions or boxes(size, size, height, width),
        diagonals="x" in flags,
        distinct_cages=is_killer,
        title=title,
    )


def _cages(walls: str, numbers: str, size: int, line: int) -> list[Cage]:
    sums = read_numbers(numbers, size, line)
    cages = []
    for cells in read_solos_walls(walls, size, line):
        found = [sums[cell] for cell in cells if cell in sums]
        if len(found) != 1:
            cause = f"the cage at {cell_name(cells[0])} has {len(found)} sums, not one."
            raise InputError(cause, line=line)
        cages.append(Cage("add", found[0], cells))
    return cages
