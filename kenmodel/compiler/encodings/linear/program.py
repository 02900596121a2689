"""An integer linear program, as it is built."""

from collections.abc import Callable, Sequence, Set
from typing import Literal, NamedTuple

from kenmodel.compiler.encodings.booleans import ValueBooleans, read_values
from kenmodel.model import Assignment, Domain, Var
from kenmodel.model.operators import Interval

Sense = Literal["=", "<="]


class Row(NamedTuple):
    """The sum of coefficient × column is equal to, or at most, the constant."""

    coefficients: dict[int, int]
    sense: Sense
    constant: int


class Objective(NamedTuple):
    """The constant, plus the sum of coefficient × column."""

    sense: Literal["minimize", "maximize"]
    coefficients: dict[int, int]
    constant: int


class Program:
    """Rows over columns numbered from 1. A column is 0 or 1 unless it has `bounds`.

    The first columns stand for the variables, in order: either one for each value, in
    `booleans`, or one that holds the value, in `integers`.
    """

    def __init__(self, domains: Sequence[Domain], listed: Set[Var]) -> None:
        self.column_count = 0
        self.booleans: ValueBooleans = []
        self.integers: dict[Var, int] = {}
        self.bounds: dict[int, Interval] = {}
        self.rows: list[Row] = []
        self.entry_count = 0
        self.objective: Objective | None = None
        for v, domain in enumerate(domains):
            if v in listed:
                self.booleans.append(dict(zip(domain, self.fresh(len(domain)), strict=True)))
            else:
                self.booleans.append({})
                self.integers[v] = self.integer(domain[0], domain[-1])

    def integer(self, low: int, high: int) -> int:
        """A new column with these bounds."""
        (column,) = self.fresh(1)
        self.bounds[column] = low, high
        return column

    def assignment(self, value_of: Callable[[int], float]) -> Assignment:
        """The assignment that a solver's values for the columns stand for."""
        listed = iter(read_values([*filter(None, self.booleans)], lambda x: value_of(x) > 0.5))
        return tuple(
            [
                next(listed) if numbered else round(value_of(self.integers[v]))
                for v, numbered in enumerate(self.booleans)
            ]
        )

    def fresh(self, count: int) -> range:
        """New columns."""
        self.column_count += count
        return range(self.column_count - count + 1, self.column_count + 1)

    def add(self, coefficients: dict[int, int], sense: Sense, constant: int) -> None:
        """Add a row, without its zero coefficients."""
        nonzero = {column: number for column, number in coefficients.items() if number}
        self.entry_count += len(nonzero)
        self.rows.append(Row(nonzero, sense, constant))

    def sizes(self) -> dict[str, int]:
        """The counts of columns, rows and the coefficients in them."""
        return {
            "variables": self.column_count,
            "rows": len(self.rows),
            "nonzeros": self.entry_count,
        }
