"""The rows of a table that some candidates allow, wherever on the grid its cells lie."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from kenmodel.explaining.geometry import digits_in
from kenmodel.explaining.tables import DigitTable

_MOST_BITS_REMEMBERED = 1 << 13


class LiveRows:
    """The rows of a table that the candidates allowed at one moment. It never changes.

    Its sets of candidates are relative: a cell's digits start at that cell's offset.
    """

    __slots__ = ("digits", "memo", "rows", "table", "usable")

    def __init__(self, table: DigitTable, offsets: tuple[int, ...], candidates: int) -> None:
        all_digits, rows = (1 << len(table.supports[0])) - 1, table.rows
        for position, offset in enumerate(offsets):
            supports, digits = table.supports[position], candidates >> offset & all_digits
            if digits & digits - 1:
                for digit in digits_in(table.domains[position] & ~digits):
                    rows ^= rows & supports[digit]
            else:
                rows &= supports.get(digits.bit_length() - 1, 0)
        usable = anywhere = 0
        for position, offset in enumerate(offsets):
            supports, digits = table.supports[position], candidates >> offset & all_digits
            for digit in digits_in(digits):
                if not rows & supports[digit]:
                    digits ^= 1 << digit
            usable |= digits << offset
            anywhere |= digits
        self.table = table
        self.rows = rows
        self.usable = usable
        """The candidates that some row has."""
        self.digits = anywhere
        """The digits that some row has anywhere."""
        self.memo: dict[object, Any] = {}
        """What techniques have worked out from these rows."""

    def likely_in_all(self, positions: Iterable[int]) -> int:
        """The digits that both the first row and the last have at these positions."""
        rows, in_first, in_last = self.rows, 0, 0
        first, last = (rows & -rows).bit_length() - 1, rows.bit_length() - 1
        for position in positions if rows else ():
            column = self.table.columns[position]
            in_first |= 1 << column[first]
            in_last |= 1 << column[last]
        return in_first & in_last

    def gone(self) -> int:
        """The rows of the table that are not live."""
        return self.table.rows ^ self.rows


def live_rows(table: DigitTable, offsets: tuple[int, ...], candidates: int) -> LiveRows:
    """The rows that the relative candidates allow. Small cages often meet the same ones."""
    is_small = table.rows.bit_length() <= _MOST_BITS_REMEMBERED
    return (_remembered if is_small else LiveRows)(table, offsets, candidates)


_remembered = lru_cache(maxsize=1 << 14)(LiveRows)
