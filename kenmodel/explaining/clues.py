"""A rule with its cells numbered for the board, and the rows of its table that remain."""

from collections.abc import Sequence
from functools import cached_property, partial
from math import prod
from typing import Any

from kenmodel.compiler.rows import Clashes, Row
from kenmodel.explaining.geometry import Geometry, House, members, union
from kenmodel.explaining.tables import (
    CageKey,
    DigitTable,
    narrowed_table,
    shared_table,
    table_by_trial,
)
from kenmodel.puzzle import Cage, Puzzle
from kenmodel.rules import Rule

MOST_LISTED = 4
"""A sentence lists up to this many of a cage's combinations."""

_MOST_ROWS_SORTED = 3_000
_MOST_BITS_SPELT_OUT = 1 << 26
_MOST_SHARED_BITS = 1 << 16
_MOST_TABLE_BITS = 1 << 20
_MOST_TABLE_BITS_TIMES_CELLS = 1 << 26  # A larger grid has more tables to hold, so smaller ones.


class Clue:
    """A rule, with its cells as bit sets and the means to its table."""

    def __init__(
        self, puzzle: Puzzle, geometry: Geometry, rule: Rule, revision: str | None = None
    ) -> None:
        self.rule = rule
        self.revision = revision
        self.geometry = geometry
        self.cells = tuple([geometry.number[cell] for cell in rule.cells])
        self.mask = geometry.mask(self.cells)
        self.candidates = self.mask * geometry.all_digits
        self._puzzle = puzzle

    @property
    def name(self) -> str:
        return f"the clue “{self.rule.sentence()}”"

    @cached_property
    def intersections(self) -> list[tuple[House, tuple[int, ...]]]:
        """Each house that has several of the clue's cells, with their positions in the clue."""
        return [
            (house, self.positions(house.mask))
            for house in self.geometry.houses
            if (house.mask & self.mask).bit_count() > 1
        ]

    def positions(self, mask: int) -> tuple[int, ...]:
        """The positions in the clue of its cells that are in the mask."""
        cell_bit = self.geometry.cell_bit
        return tuple(
            [position for position, cell in enumerate(self.cells) if cell_bit[cell] & mask]
        )

    def table(self, domains: Sequence[int]) -> DigitTable | None:
        """A table with every row that the board's domains allow, or None if it is too large."""
        listed = partial(
            table_by_trial, self.rule, self.revision, self._puzzle.digits, self._clashes
        )
        on_an_empty_grid = listed((self.geometry.all_digits,) * len(self.cells))
        return on_an_empty_grid or listed(tuple([domains[cell] for cell in self.cells]))

    @cached_property
    def _clashes(self) -> Clashes:
        peers, cell_bit = self.geometry.peers, self.geometry.cell_bit
        cells = self.cells
        return tuple(
            [
                tuple([j for j in range(i) if peers[cell] & cell_bit[cells[j]]])
                for i, cell in enumerate(cells)
            ]
        )


class CageClue(Clue):
    """A cage, whose table is found from its arithmetic."""

    rule: Cage

    @property
    def name(self) -> str:
        corner = self.geometry.names[self.cells[0]]
        if len(self.cells) == 1:
            return f"the given {self.rule.target} at {corner}"
        kind = (
            "twin cage" if any(self.rule in each for each in self._puzzle.layouts[1:]) else "cage"
        )
        return f"the {self.rule.clue} {kind} at {corner}"

    def table(self, domains: Sequence[int]) -> DigitTable | None:
        small = self.geometry.size ** len(self.cells) <= _MOST_SHARED_BITS
        if small and (table := shared_table(self._key)):
            return table
        own = tuple([domains[cell] for cell in self.cells])
        most = min(_MOST_TABLE_BITS, _MOST_TABLE_BITS_TIMES_CELLS // len(self.geometry.cells))
        if not 0 < prod(map(int.bit_count, own)) <= most:
            return None
        return narrowed_table(self._key, own)

    @cached_property
    def _key(self) -> CageKey:
        return CageKey.of(self._puzzle, self.rule, self.revision, self._clashes)


class LiveRows:
    """The rows of a table that the candidates allowed at one moment. It never changes."""

    __slots__ = ("cells", "clue", "geometry", "memo", "rows", "supported", "table")

    def __init__(
        self,
        geometry: Geometry,
        clue: Clue | None,
        cells: tuple[int, ...],
        table: DigitTable,
        rows: int,
        supported: list[int],
    ) -> None:
        self.geometry = geometry
        self.clue = clue
        self.cells = cells
        self.table = table
        self.rows = rows
        self.supported = supported
        """For each cell, the digits that some row has there."""
        self.memo: dict[object, Any] = {}
        """What techniques have worked out from these rows."""

    @classmethod
    def of(cls, clue: Clue, table: DigitTable) -> "LiveRows":
        """All the rows of a table."""
        supported = [table.digits_used(table.rows, *domain) for domain in enumerate(table.domains)]
        return cls(clue.geometry, clue, clue.cells, table, table.rows, supported)

    def narrowed(self, domains: Sequence[int]) -> "LiveRows":
        """Those of the rows that the board's domains allow."""
        rows, table = self.rows, self.table
        for position, cell in enumerate(self.cells):
            if lost := self.supported[position] & ~domains[cell]:
                for digit in members(lost):
                    rows ^= rows & table.supports[position][digit]
        if rows is self.rows:
            return self
        supported = [
            table.digits_used(rows, position, self.supported[position] & domains[cell])
            for position, cell in enumerate(self.cells)
        ]
        return LiveRows(self.geometry, self.clue, self.cells, table, rows, supported)

    def under(self, candidates: int) -> "LiveRows":
        """The rows of the whole table that another set of candidates allows."""
        domains = [self.geometry.digits_at(cell, candidates) for cell in self.cells]
        rows = self.table.within(map(members, domains))
        supported = [self.table.digits_used(rows, *each) for each in enumerate(domains)]
        return LiveRows(self.geometry, self.clue, self.cells, self.table, rows, supported)

    def arrangements(self, most: int) -> list[Row]:
        """The rows as tuples of digits, or none if there are more than `most`."""
        count = self.rows.bit_count()
        if count > most or count * self.rows.bit_length() > _MOST_BITS_SPELT_OUT:
            return []
        return self.table.listed(self.rows)

    def few_combinations(self) -> list[Row]:
        """The rows without regard to order, or none if they are too many for a sentence."""
        found = {tuple(sorted(row)) for row in self.arrangements(_MOST_ROWS_SORTED)}
        return sorted(found) if len(found) <= MOST_LISTED else []

    def candidates(self, digits: Sequence[int]) -> int:
        """A set of digits for each cell, as one set of candidates."""
        cell_bit = self.geometry.cell_bit
        return union([cell_bit[cell] * each for cell, each in zip(self.cells, digits, strict=True)])

    def lost_without(self, dropped: int) -> int:
        """The candidates left with no row once these are dropped, in the cells that lose any."""
        kept = self.rows & ~dropped
        if kept == self.rows:
            return 0
        lost = []
        for position, before in enumerate(self.supported):
            after = self.table.digits_used(kept, position, before)
            lost.append(0 if after == before else self.geometry.all_digits ^ after)
        return self.candidates(lost)

    def using(self, candidates: int) -> int:
        """The rows of the whole table, live or not, that use any of the candidates."""
        return self.table.rows & union(
            support[digit]
            for cell, support in zip(self.cells, self.table.supports, strict=True)
            for digit in members(self.geometry.digits_at(cell, candidates))
        )

    def gone(self) -> int:
        """The rows of the table that are not live."""
        return self.table.rows ^ self.rows
