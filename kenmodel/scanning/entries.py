"""The digits that a player has filled in."""

from kenmodel.formats.pictures import Rows
from kenmodel.puzzle import Cell, Puzzle
from kenmodel.scanning.lettering import Lettering
from kenmodel.scanning.sight import Sight
from kenmodel.scanning.spelling import costs_of

_SURE = 0.3
_MOST_UNREAD = 0.25


def entries_on(lettering: Lettering, puzzle: Puzzle) -> tuple[Rows, list[Cell]]:
    """The rows, and the cells whose writing is left out.

    If much cannot be read, it is handwriting, and the rest is not to be trusted either.
    """
    cuttings = {cell: x for cell in puzzle.cells if (x := lettering.entry(cell)) is not None}
    written: dict[Cell, int | None] = {}
    for cell, cutting in cuttings.items():
        costs = costs_of([*map(str, puzzle.digits)], Sight(cutting).chances)
        written[cell] = puzzle.digits[costs.argmin()] if costs.min() < _SURE else None
        if [*written.values()].count(None) > _MOST_UNREAD * len(cuttings):
            written = dict.fromkeys(cuttings)
            break
    side = range(1, puzzle.rows + 1)
    rows = tuple(tuple(written.get((row, column)) for column in side) for row in side)
    return rows, [cell for cell, digit in written.items() if digit is None]
