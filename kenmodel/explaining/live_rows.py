"""The rows of a table that some candidates allow, wherever on the grid its cells lie."""

from functools import lru_cache
from typing import Any

from kenmodel.explaining.geometry import digits_in
from kenmodel.explaining.tables import DigitTable

_MOST_BITS_REMEMBERED = 1 << 13


class LiveRows:
    """The rows of a table that the candidates allowed at one moment. It never changes.

    Its sets of candidates are relative: a cell's digits start at that cell's offset.
    """

    __slots__ = ("digits", "memo", "rows", "supported", "table", "usable")

    def __init__(self, table: DigitTable, offsets: tuple[int, ...], candidates: int) -> None:
        all_digits, rows = (1 << len(table.supports[0])) - 1, table.rows
        cells = []
        for offset, supports in zip(offsets, table.supports, strict=True):
            digits, allowed = digits_in(candidates >> offset & all_digits), 0
            for digit in digits:
                allowed |= supports[digit]
            rows &= allowed
            cells.append((offset, supports, digits))
        supported, usable, anywhere = [], 0, 0
        for offset, supports, digits in cells:
            used = 0
            for digit in digits:
                if rows & supports[digit]:
                    used |= 1 << digit
            supported.append(used)
            usable |= used << offset
            anywhere |= used
        self.table = table
        self.rows = rows
        self.supported = supported
        """For each cell, the digits that some row has there."""
        self.usable = usable
        """The same, as a set of candidates."""
        self.digits = anywhere
        """The digits that some row has anywhere."""
        self.memo: dict[object, Any] = {}
        """What techniques have worked out from these rows."""

    def gone(self) -> int:
        """The rows of the table that are not live."""
        return self.table.rows ^ self.rows


def live_rows(table: DigitTable, offsets: tuple[int, ...], candidates: int) -> LiveRows:
    """The rows that the relative candidates allow. Small cages often meet the same ones."""
    is_small = table.rows.bit_length() <= _MOST_BITS_REMEMBERED
    return (_remembered if is_small else LiveRows)(table, offsets, candidates)


_remembered = lru_cache(maxsize=1 << 14)(LiveRows)
