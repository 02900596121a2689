"""Rows, columns, regions and diagonals."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import Any, Self

from kenmodel.model import AllDifferent
from kenmodel.rules.cells import Cell, cell_name
from kenmodel.rules.rule import Rule


class Distinct(Rule):
    """No digit repeats. Unlike other rules, this can be judged before its cells are full."""

    name = "distinct"

    @classmethod
    def of(cls, cells: Iterable[Cell], subject: Hashable) -> Self:
        """The rule for something that has a name of its own, such as "row 1" or a cage."""
        rule = object.__new__(cls)
        vars(rule).update(cells=tuple(cells), value=subject)
        return rule

    def holds(self, digits: Sequence[int]) -> bool:
        return len(set(digits)) == len(digits)

    def constraints(self, terms: Sequence[Any]) -> Iterator[Any]:
        yield AllDifferent(tuple(terms))

    def sentence(self) -> str:
        return f"no digit repeats in {self}"

    @property
    def origin(self) -> Hashable:
        return self.value or f"the region at {cell_name(self.cells[0])}"

    def __str__(self) -> str:
        return str(self.origin)
