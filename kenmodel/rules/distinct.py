"""Rows, columns, regions and diagonals."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import Any, Self

from kenmodel.model import AllDifferent
from kenmodel.rules.cells import Cell, cell_name, short_name
from kenmodel.rules.facts import Facts
from kenmodel.rules.marks import BoardMark, Line, Mark, Region
from kenmodel.rules.rule import Rule


class Distinct(Rule):
    """No digit repeats. Unlike other rules, this can be judged before its cells are full."""

    name = "distinct"
    is_clue = False

    @classmethod
    def of(cls, cells: Iterable[Cell], subject: Hashable = None) -> Self:
        """The rule on cells that need no checking, perhaps with a subject: "row 1", or a cage."""
        rule = object.__new__(cls)
        vars(rule).update(cells=tuple(cells), value=subject)
        return rule

    def named_after(self, whole: Rule) -> "Distinct":
        """The same rule as a part of another, which its messages then name."""
        group = "pair" if len(self.cells) == 2 else "group"
        cells = " ".join(map(short_name, self.cells))
        return Distinct.of(self.cells, self.value or f"the {whole.name} {group} {cells}")

    def holds(self, digits: Sequence[int]) -> bool:
        return len(set(digits)) == len(digits)

    def constraints(self, terms: Sequence[Any]) -> Iterator[Any]:
        yield AllDifferent(tuple(terms))

    def facts(self, digits: tuple[int, ...]) -> Facts:
        """Stated outright, since a Killer has a new one for each cage. A subclass may ask more."""
        is_plain = type(self) is Distinct and self.cells
        return Facts((self.cells,), is_complete=True) if is_plain else super().facts(digits)

    def marks(self) -> list[Mark | BoardMark] | None:
        """A subclass may ask more than a region does, so it is not drawn as one."""
        return [Region(self.cells)] if type(self) is Distinct else None

    def sentence(self) -> str:
        return f"no digit repeats in {self}"

    @property
    def origin(self) -> Hashable:
        return self.value or f"the region at {cell_name(self.cells[0])}"

    def __str__(self) -> str:
        return str(self.origin)


class Diagonal(Distinct):
    """No digit repeats on a diagonal."""

    drawing_order = 2

    @classmethod
    def both(cls, size: int) -> tuple[Self, Self]:
        """The two of a square grid, each from left to right."""
        side = range(1, size + 1)
        return (
            cls.of([(i, i) for i in side], "the falling diagonal"),
            cls.of([(side[-i], i) for i in side], "the rising diagonal"),
        )

    def marks(self) -> list[Mark | BoardMark]:
        return [Line(sorted(self.cells), dashed=True)]

    def parts(self, stated: Sequence[Self], rows: int, columns: int) -> list[Rule]:
        return [Distinct.of(self.cells, self.value)]

    def spoken_at(self, cell: Cell) -> str:
        return ""


class DistinctCages(Rule):
    """No digit repeats in a cage.

    It has no cells. `Puzzle.all_rules` has a `Distinct` for each cage in its place.
    """

    name = "distinct-cages"
    is_clue = False
    drawing_order = -1

    def marks(self) -> list[Mark]:
        return []
