"""Digits that are printed in their cells."""

from collections.abc import Hashable, Iterator, Sequence
from random import Random
from typing import Any, Self

from kenmodel.rules.cells import Grid, cell_name
from kenmodel.rules.facts import Facts
from kenmodel.rules.marks import BoardMark, Digit, Mark
from kenmodel.rules.rule import Rule


class Given(Rule):
    """The one cell holds the value."""

    name = "given"

    def holds(self, digits: Sequence[int]) -> bool:
        return bool(digits[0] == self.value)

    def constraints(self, terms: Sequence[Any]) -> Iterator[Any]:
        yield terms[0] == self.value

    def facts(self, digits: tuple[int, ...]) -> Facts:
        """Stated outright, since a generator tries hundreds. A subclass may ask more."""
        if type(self) is not Given or not self.cells:
            return super().facts(digits)
        return Facts(fixed=((self.cells[0], self.value),), is_complete=True)

    def marks(self) -> list[Mark | BoardMark] | None:
        """A subclass may mean something else by its value, so that is not printed as a digit."""
        return [Digit(self.cells[0], self.value)] if type(self) is Given else None

    def sentence(self) -> str:
        return f"{cell_name(self.cells[0])} is given as {self.value}"

    def mistake(self, digits: Sequence[int]) -> str:
        return self.sentence()

    @classmethod
    def true_of(cls, grid: Grid, random: Random) -> Iterator[Self]:
        for r, row in enumerate(grid, 1):
            yield from (cls([(r, c)], digit) for c, digit in enumerate(row, 1))

    def fault(self, rows: int, columns: int) -> str | None:
        return None if len(self.cells) == 1 else "takes one cell"

    @property
    def origin(self) -> Hashable:
        return str(self)

    def __str__(self) -> str:
        return f"the given at {cell_name(self.cells[0])}"
