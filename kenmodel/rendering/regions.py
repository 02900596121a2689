"""The plainest way to show a puzzle's regions that leaves no doubt about them."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from kenmodel.puzzle import Cell, Puzzle
from kenmodel.rendering.labels import corners_of_pieces, neighbours

_LETTERS = "abcdefghjkmnpqrstuvwxyzABCDEFGHJKLMNPQRSTUVWXYZ"  # None looks like a digit.
_MOST_LETTERS_IN_A_CELL = 4

Regions = Sequence[Sequence[Cell]]


class RegionMarks(NamedTuple):
    """What stands for the regions on the board, and the sentences that explain it."""

    notes: Sequence[str] = ()
    walled: Regions = ()
    shaded: Sequence[Cell] = ()
    letters: Mapping[Cell, str] = {}


def region_marks(puzzle: Puzzle) -> RegionMarks:
    """Heavy walls if no cage needs them; else shading; else letters; else a list."""
    regions = puzzle.regions
    if not regions:
        return RegionMarks()
    depth = Counter(cell for region in regions for cell in region)
    if max(depth.values()) == 1 and all(len([*corners_of_pieces(each)]) == 1 for each in regions):
        cover = len(depth) == len(puzzle.cells)
        if cover and not puzzle.cages:
            return RegionMarks(["No digit repeats within heavy walls."], walled=regions)
        if shaded := _chequered(regions) if cover else _apart(regions):
            areas = "a shaded or a white area" if cover else "a shaded area"
            return RegionMarks([f"No digit repeats within {areas}."], shaded=shaded)
    if len(regions) <= len(_LETTERS) and max(depth.values()) <= _MOST_LETTERS_IN_A_CELL:
        letters = dict.fromkeys(depth, "")
        for letter, region in zip(_LETTERS, regions, strict=False):
            letters |= {cell: letters[cell] + letter for cell in region}
        note = "No digit repeats among cells with the same letter in their lower corner."
        return RegionMarks([note], letters=letters)
    lists = [" ".join(f"r{r}c{c}" for r, c in region) for region in regions]
    return RegionMarks(
        [f"No digit repeats in any of these groups (r is row, c column): {'; '.join(lists)}."]
    )


def _touching(regions: Regions) -> list[set[int]]:
    owner = {cell: number for number, region in enumerate(regions) for cell in region}
    return [
        {owner.get(other, number) for cell in region for other in neighbours(cell)} - {number}
        for number, region in enumerate(regions)
    ]


def _apart(regions: Regions) -> list[Cell]:
    """The regions' cells, if no two regions touch."""
    return [] if any(_touching(regions)) else [cell for region in regions for cell in region]


def _chequered(regions: Regions) -> list[Cell]:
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
