"""How a cell is divided, so that nothing in it can touch anything else.

From the top: a margin clear of walls and signs, the clue, the digit, the regions' letters,
and the margin again.
"""

from typing import NamedTuple

SIGN_REACH = 0.1
"""A less-than sign stays this close to the middle of its wall, in cells."""

_COMFORTABLE_CLUE = 8.0
_LARGEST_CLUE = 19.0


class Measures(NamedTuple):
    """Lengths in points."""

    cell: float
    wall: float
    rule: float
    """The width of the thin lines."""
    margin: float
    clue: float
    """The type size of a clue that has room enough."""
    letter: float

    def corner(self, row: float, column: float) -> tuple[float, float]:
        """A cell's top-left corner, from the board's."""
        return self.wall / 2 + (column - 1) * self.cell, self.wall / 2 + (row - 1) * self.cell


def wall_width(cell: float) -> float:
    """Heavy enough to tell from a thin line after photocopying."""
    return min(max(0.058 * cell, 1.3), 0.08 * cell, 4.2)


def measures(cell: float, *, signs: bool) -> Measures:
    """Small cells give more of their room to the clue, which is read; digits are only written."""
    wall = wall_width(cell)
    margin = (SIGN_REACH + 0.025) * cell if signs else wall / 2 + 0.05 * cell
    clue = min(max(0.255 * cell, _COMFORTABLE_CLUE), (0.25 if signs else 0.31) * cell)
    clue = min(clue, _LARGEST_CLUE)
    return Measures(cell, wall, min(max(wall / 5, 0.3), wall / 3), margin, clue, 0.75 * clue)
