"""A 0-1 linear program, as it is built."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from kenmodel.encodings.booleans import number_values
from kenmodel.model import Domain

Sense = Literal["=", "<="]


class Row(NamedTuple):
    """The sum of coefficient × column is equal to, or at most, the constant."""

    coefficients: dict[int, int]
    sense: Sense
    constant: int


class Program:
    """Rows over binary columns numbered from 1. The first ones stand for the variables' values."""

    def __init__(self, domains: Sequence[Domain]) -> None:
        self.booleans = number_values(domains)
        self.column_count = sum(map(len, domains))
        self.rows: list[Row] = []
        self.entry_count = 0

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
