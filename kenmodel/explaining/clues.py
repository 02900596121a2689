"""A rule with its cells numbered for the board, and the means to its table."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from math import prod
from typing import Literal, NamedTuple

from kenmodel.compiler.rows import Clashes
from kenmodel.explaining.geometry import Geometry, House, digits_in, union
from kenmodel.explaining.live_rows import LiveRows, live_rows
from kenmodel.explaining.tables import (
    CageKey,
    DigitTable,
    RuleTables,
    narrowed_table,
    shared_table,
)
from kenmodel.puzzle import Cage, Cell
from kenmodel.rules import Rule
from kenmodel.rules.operations import Convention

_MOST_SHARED_FILLINGS = 1 << 16
_MOST_FILLINGS = 1 << 20
_MOST_FILLINGS_TIMES_CELLS = 1 << 26  # A larger grid has more tables to hold, so smaller ones.


class Context(NamedTuple):
    """All that a clue needs to know of its puzzle. Puzzles with equal contexts share clues."""

    geometry: Geometry
    values: tuple[int, ...]
    convention: Convention
    revision: str | None


class Footprint:
    """Some cells in order, and how they lie among the houses. Clues on those cells share it."""

    def __init__(self, geometry: Geometry, places: tuple[Cell, ...]) -> None:
        self._geometry, peers, cell_bit = geometry, geometry.peers, geometry.cell_bit
        cells = self.cells = tuple([geometry.number[place] for place in places])
        self.mask = geometry.mask(cells)
        self.shift = min(cells) * geometry.size
        self.offsets = tuple([cell * geometry.size - self.shift for cell in cells])
        self.clashes: Clashes = tuple(
            [
                tuple([j for j in range(i) if peers[cell] & cell_bit[cells[j]]])
                for i, cell in enumerate(cells)
            ]
        )
        self.is_full_house = len(cells) == geometry.size and any(
            house.mask == self.mask for house in geometry.full_houses
        )

    @cached_property
    def intersections(self) -> list[tuple[House, int, int]]:
        """Each house with several of the cells and some others, and those two masks."""
        mask = self.mask
        return [
            (house, inside, house.mask ^ inside)
            for house in self._geometry.houses
            if (inside := house.mask & mask).bit_count() > 1 and inside != house.mask
        ]


_footprint = lru_cache(maxsize=4096)(Footprint)


@lru_cache(maxsize=4096)
def _positions(offsets: tuple[int, ...], mask: int) -> tuple[int, ...]:
    return tuple([position for position, offset in enumerate(offsets) if mask >> offset & 1])


class Clue:
    """A rule, with its cells as bit sets."""

    def __init__(self, context: Context, rule: Rule) -> None:
        geometry = self.geometry = context.geometry
        self.context = context
        self.rule = rule
        footprint = self.footprint = _footprint(geometry, rule.cells)
        self.cells = footprint.cells
        self.mask = footprint.mask
        self.candidates = self.mask * geometry.all_digits
        self.shift = footprint.shift
        """What makes the relative candidates of its `LiveRows` the board's."""
        self.offsets = footprint.offsets
        self._whole: DigitTable | Literal[False] | None = None

    def positions(self, mask: int) -> tuple[int, ...]:
        """The positions in the clue of its cells that are in the mask."""
        return _positions(self.offsets, (mask & self.mask) >> self.shift)

    def domains(self, candidates: int) -> tuple[int, ...]:
        """The digits that a set of candidates has in each of its cells."""
        candidates, all_digits = candidates >> self.shift, self.geometry.all_digits
        return tuple([candidates >> offset & all_digits for offset in self.offsets])

    def spread(self, domains: Sequence[int]) -> int:
        """A set of digits for each of its cells, as one set of candidates."""
        return sum(map(int.__lshift__, domains, self.offsets)) << self.shift

    def table(self, candidates: int) -> DigitTable | None:
        """A table with every row that the candidates allow, or None if it is still too large."""
        if self._whole is None:
            self._whole = self._whole_table() or False
        return self._whole or self._narrowed_table(candidates)

    def rows_under(self, table: DigitTable, candidates: int) -> LiveRows:
        """The rows of its table that the candidates allow."""
        return live_rows(table, self.offsets, (candidates & self.candidates) >> self.shift)

    def lost_without(self, live: LiveRows, dropped: int) -> int:
        """The candidates left with no row once these are dropped, in the cells that lose any."""
        kept = live.rows & ~dropped
        if kept == live.rows:
            return 0
        lost, all_digits = 0, self.geometry.all_digits
        for offset, supports in zip(self.offsets, live.table.supports, strict=True):
            before = after = live.usable >> offset & all_digits
            for digit in digits_in(before):
                if not kept & supports[digit]:
                    after ^= 1 << digit
            if after != before:
                lost |= (all_digits ^ after) << offset
        return lost << self.shift

    def rows_using(self, table: DigitTable, candidates: int) -> int:
        """The rows of its table that use any of the candidates."""
        return table.rows & union(
            supports[digit]
            for digits, supports in zip(self.domains(candidates), table.supports, strict=True)
            for digit in digits_in(digits)
        )

    def _whole_table(self) -> DigitTable | None:
        return self._narrowed_table(self.candidates)

    def _narrowed_table(self, candidates: int) -> DigitTable | None:
        return self._tables.over(self.domains(candidates))

    @cached_property
    def _tables(self) -> RuleTables:
        _, values, _, revision = self.context
        return RuleTables(self.rule, revision, values, self.footprint.clashes)


class CageClue(Clue):
    """A cage, whose table is found from its arithmetic."""

    rule: Cage

    def _narrowed_table(self, candidates: int) -> DigitTable | None:
        domains = self.domains(candidates)
        most = min(_MOST_FILLINGS, _MOST_FILLINGS_TIMES_CELLS // len(self.geometry.cells))
        if not 0 < prod(map(int.bit_count, domains)) <= most:
            return None
        return narrowed_table(self._key(), domains)

    def _whole_table(self) -> DigitTable | None:
        is_small = self.geometry.size ** len(self.cells) <= _MOST_SHARED_FILLINGS
        return shared_table(self._key()) if is_small else None

    def _key(self) -> CageKey:
        cage = self.rule
        return CageKey(cage.operation_spec, cage.target, self.footprint.clashes, *self.context[1:])
