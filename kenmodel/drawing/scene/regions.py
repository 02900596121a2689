"""Chooses how a puzzle's regions are shown: walls, shading, letters or a list."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from kenmodel.drawing.scene.layouts import Areas, is_connected
from kenmodel.puzzle import Cell, Puzzle
from kenmodel.rules.cells import around, short_name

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
    """Heavy walls for regions that tile the grid. Shading for the rest, or letters, or a list.

    Shading and capital letters are not to be had if other rules use them.
    """
    if not regions:
        return RegionMarks()
    walled = tiling(puzzle, regions)
    rest = [region for region in regions if region not in walled]
    marks = _unwalled(rest, may_shade, may_capitalise) if rest else RegionMarks()
    if not walled:
        return marks
    notes = ["No digit repeats within heavy walls.", *marks.notes]
    return marks._replace(notes=notes, walled=walled)


def tiling(puzzle: Puzzle, regions: Areas) -> Areas:
    """Connected regions that cover each cell once, such as a Sudoku's boxes. Chosen greedily."""
    covered: set[Cell] = set()
    tiles = []
    for region in sorted(regions, key=min):
        if covered.isdisjoint(region) and is_connected(region):
            covered.update(region)
            tiles.append(region)
    return tiles if len(covered) == puzzle.rows * puzzle.columns else ()


def _unwalled(regions: Areas, may_shade: bool, may_capitalise: bool) -> RegionMarks:
    depth = Counter(cell for region in regions for cell in region)
    are_plain = max(depth.values()) == 1 and all(map(is_connected, regions))
    if may_shade and are_plain and not _any_touch(regions):
        return RegionMarks(["No digit repeats within a shaded area."], shaded=[*depth])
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


def _any_touch(regions: Areas) -> bool:
    owner = {cell: number for number, region in enumerate(regions) for cell in region}
    return any(owner.get(x, own) != own for cell, own in owner.items() for x in around(cell))
