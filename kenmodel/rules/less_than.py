"""The signs of Futoshiki."""

from collections.abc import Hashable, Iterator, Sequence
from random import Random
from typing import Any, Self

from kenmodel.rules.cells import Cell, Grid, cell_name, digits_in, neighbours, share_an_edge
from kenmodel.rules.marks import Mark, Pointer, between
from kenmodel.rules.rule import Rule


class LessThan(Rule):
    """A sign between two cells points at the smaller digit."""

    name = "less-than"
    drawing_order = 1

    def holds(self, digits: Sequence[int]) -> bool:
        return digits[0] < digits[1]

    def constraints(self, terms: Sequence[Any]) -> Iterator[Any]:
        yield terms[0] < terms[1]

    def marks(self) -> list[Mark] | None:
        smaller, larger = self.cells
        if not share_an_edge(smaller, larger):
            return None
        return [Pointer(between(smaller, larger), towards=smaller)]

    def sentence(self) -> str:
        return " must be less than ".join(map(cell_name, self.cells))

    def caption(self) -> str:
        return " is less than ".join(map(cell_name, self.cells))

    def spoken_at(self, cell: Cell) -> str:
        if type(self) is not LessThan:  # A subclass may mean something else by its sign.
            return self.sentence()
        smaller, larger = map(cell_name, self.cells)
        return f"less than {larger}" if cell == self.cells[0] else f"more than {smaller}"

    def mistake(self, digits: Sequence[int]) -> str:
        return self.sentence()

    @classmethod
    def true_of(cls, grid: Grid, random: Random) -> Iterator[Self]:
        for pair in neighbours(len(grid), len(grid[0])):
            first, second = digits_in(grid, pair)
            yield cls(pair if first < second else pair[::-1])

    def fault(self, rows: int, columns: int) -> str | None:
        return None if len(self.cells) == 2 else "takes two cells, the smaller first"

    @property
    def clue(self) -> str:
        """The sign, read from the first of its cells in reading order."""
        return "<" if self.cells[0] < self.cells[1] else ">"

    @property
    def clue_cells(self) -> tuple[Cell, ...]:
        return tuple(sorted(self.cells))

    @property
    def origin(self) -> Hashable:
        return str(self)

    def __str__(self) -> str:
        return " < ".join(map(cell_name, self.cells))
