"""A puzzle that is ready to be drawn: with its answer, if that is to be shown."""

from collections.abc import Collection, Mapping
from typing import Literal, NamedTuple

from kenmodel.errors import GaveUp, KenmodelError
from kenmodel.puzzle import Cell, Grid, Puzzle


class Unsolvable(KenmodelError):
    """There is no answer to draw."""


class Position(NamedTuple):
    """What has been written on a board, besides its givens."""

    entries: Mapping[Cell, int] = {}
    pencil: Mapping[Cell, Collection[int]] = {}

    @staticmethod
    def of(grid: Grid) -> "Position":
        return Position({(r, c): x for r, row in enumerate(grid, 1) for c, x in enumerate(row, 1)})


class Item(NamedTuple):
    """A puzzle, and a verified solution if one is wanted."""

    puzzle: Puzzle
    solution: Grid | None = None
    doubt: Literal["ambiguous", "unknown"] | None = None
    """Set if the solution is not known to be the only one."""
    position: Position = Position()
    """What the unsolved board shows."""

    @property
    def remark(self) -> str:
        """What is printed under an answer that may not be the reader's."""
        return _REMARKS[self.doubt] if self.doubt else ""

    @property
    def complaint(self) -> str:
        """What the setter is told about it."""
        return _COMPLAINTS[self.doubt] if self.doubt else ""


_REMARKS = {
    "ambiguous": "This is one of several solutions.",
    "unknown": "There may be other solutions.",
}
_COMPLAINTS = {
    "ambiguous": "the answer is not unique. The drawing shows one, and says so.",
    "unknown": "the search ended early, so the answer may not be unique. The drawing says so.",
}


def answered(puzzle: Puzzle, timeout: float | None) -> Item:
    """The puzzle with its answer. Raises Unsolvable, or GaveUp if none was found in time."""
    from kenmodel.checking.oracle import first_two

    result = first_two(puzzle, timeout)
    if result.status == "unsatisfiable":
        raise Unsolvable("there is no solution, so no answer can be drawn.")
    if result.status == "unknown":
        raise GaveUp(f"{result.reason} before an answer was found.")
    if result.count > 1:
        return Item(puzzle, result.solution, "ambiguous")
    return Item(puzzle, result.solution, None if result.exhausted else "unknown")
