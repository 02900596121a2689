"""Chooses how a puzzle's regions are shown: walls, shading, letters or a list."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from kenmodel.drawing.scene.layouts import Areas, corners_of_pieces, neighbours
from kenmodel.puzzle import Cell, Puzzle
from kenmodel.rules.cells import short_name

# None looks like a digit.
SMALL_LETTERS, CAPITALS = "abcdefghjkmnpqrstuvwxyz", "ABCDEFGHJKLMNPQRSTUVWXYZ"
MOST_LETTERS_IN_A_CELL = 4


class RegionMarks(NamedTuple):
    """What stands for the regions on the board, and the sentences that explain it."""

    notes: Sequence[str] = ()
    walled: Areas = ()
    shaded: Sequence[Cell] = ()
    letters: Mapping[Cell, str] = {}


def region_marks(
    puzzle: Puzzle, regions: Areas, *, may_shade: bool, may_capitalise: bool
) -> RegionMarks:
    """Heavy walls if no cage needs them; else shading; else letters; else a list.

    Shading and capital letters are not to be had if other rules use them.
    """
    if not regions:
        return RegionMarks()
    depth = Counter(cell for region in regions for cell in region)
    if max(depth.values()) == 1 and all(len([*corners_of_pieces(each)]) == 1 for each in regions):
        cover = len(depth) == len(puzzle.cells)
        if cover and not puzzle.cages:
            return RegionMarks(["No digit repeats within heavy walls."], walled=regions)
        if may_shade and (shaded := _chequered(regions) if cover else _apart(regions)):
            areas = "a shaded or a white area" if cover else "a shaded area"
            return RegionMarks([f"No digit repeats within {areas}."], shaded=shaded)
    alphabet = SMALL_LETTERS + CAPITALS * may_capitalise
    if len(regions) <= len(alphabet) and max(depth.values()) <= MOST_LETTERS_IN_A_CELL:
        letters = dict.fromkeys(depth, "")
        for letter, region in zip(alphabet, regions, strict=False):
            letters |= {cell: letters[cell] + letter for cell in region}
        kind = "letter" if may_capitalise else "small letter"
        note = f"No digit repeats among cells with the same {kind} in their lower corner."
        return RegionMarks([note], letters=letters)
    lists = "; ".join(map(listed, regions))
    return RegionMarks([f"No digit repeats in any of these groups (r is row, c column): {lists}."])


def listed(cells: Iterable[Cell]) -> str:
    """Such as `r1c1 r2c3`."""
    return " ".join(map(short_name, cells))


def _touching(regions: Areas) -> list[set[int]]:
    owner = {cell: number for number, region in enumerate(regions) for cell in region}
    return [
        {owner.get(other, number) for cell in region for other in neighbours(cell)} - {number}
        for number, region in enumerate(regions)
    ]


def _apart(regions: Areas) -> list[Cell]:
    """The regions' cells, if no two regions touch."""
    return [] if any(_touching(regions)) else [cell for region in regions for cell in region]


def _chequered(regions: Areas) -> list[Cell]:
    """The cells of every other region, if then no two alike touch. The regions fill the grid."""
    touching = _touching(regions)
    dark = {0: True}
    waiting = [0]
    for number in waiting:
        for other in touching[number]:
            if other not in dark:
                dark[other] = not dark[number]
                waiting.append(other)
            elif dark[other] == dark[number]:
                return []
    return [cell for number, region in enumerate(regions) if dark[number] for cell in region]
