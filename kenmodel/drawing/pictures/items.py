"""Puzzles ready to be drawn, each with its solution and a player's position if wanted."""

from collections.abc import Collection, Mapping
from typing import Literal, NamedTuple

from kenmodel.drawing.scene import scene_of
from kenmodel.errors import GaveUp, InputError, KenmodelError
from kenmodel.puzzle import Cell, Grid, Puzzle, cell_name
from kenmodel.puzzle.pencil import Pencilled, pencil_marks_in, without_pencil_marks
from kenmodel.puzzle.verification import digits_by_cell


class Unsolvable(KenmodelError):
    """There is no answer to draw."""


class Position(NamedTuple):
    """A player's entries and pencil marks."""

    entries: Mapping[Cell, int] = {}
    pencil: Mapping[Cell, Collection[int]] = {}

    @staticmethod
    def of(grid: Pencilled) -> "Position":
        rows = enumerate(without_pencil_marks(grid), 1)
        entries = {(r, c): x for r, row in rows for c, x in enumerate(row, 1) if x is not None}
        return Position(entries, pencil_marks_in(grid))

    @staticmethod
    def on(puzzle: Puzzle, grid: Pencilled) -> "Position":
        """The grid's position. Raises InputError if it could not be on this puzzle's board."""
        digits_by_cell(puzzle, without_pencil_marks(grid))
        position, scene = Position.of(grid), scene_of(puzzle)
        written = {cell: [digit] for cell, digit in position.entries.items()}
        for cell, digits in [*written.items(), *position.pencil.items()]:
            if unknown := {*digits}.difference(puzzle.digits):
                raise InputError(
                    f"{cell_name(cell)} holds {min(unknown)}, which is not a digit here."
                )
            if cell in scene.givens and scene.givens[cell] not in digits:
                raise InputError(f"{cell_name(cell)} is given as {scene.givens[cell]}.")
        return position

    def record(self) -> list[Mapping[str, object]]:
        """The position as JSON for the game's page."""
        return [
            *({"cell": cell, "digit": x, "marks": []} for cell, x in self.entries.items()),
            *({"cell": cell, "digit": None, "marks": sorted(x)} for cell, x in self.pencil.items()),
        ]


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
        """The warning to the user about an answer that may not be unique."""
        return _COMPLAINTS[self.doubt] if self.doubt else ""


_REMARKS = {
    "ambiguous": "This is one of several solutions.",
    "unknown": "There may be other solutions.",
}
_COMPLAINTS = {
    "ambiguous": "the answer is not unique. The file shows one, and says so.",
    "unknown": "the search ended early, so the answer may not be unique. The file says so.",
}


def answered(puzzle: Puzzle, timeout: float | None) -> Item:
    """The puzzle with its answer. Raises Unsolvable, or GaveUp if none was found in time."""
    from kenmodel.solving.portfolio import first_two

    result = first_two(puzzle, timeout)
    if result.status == "unsatisfiable":
        raise Unsolvable("there is no solution, so no answer can be drawn.")
    if result.status == "unknown":
        raise GaveUp(f"{result.reason} before an answer was found.")
    if result.count > 1:
        return Item(puzzle, result.solution, "ambiguous")
    return Item(puzzle, result.solution, None if result.exhausted else "unknown")
