"""A rule as it lies on the grid, and the ways that are left to fill it."""

from collections.abc import Sequence
from functools import cached_property, partial
from itertools import combinations
from math import prod
from typing import Any

from kenmodel.explaining.geometry import Geometry, House, members, union
from kenmodel.explaining.listings import listed_table
from kenmodel.explaining.tables import Clashes, Fillings, Shape, narrowed_table, shared_table
from kenmodel.puzzle import Cage, Puzzle
from kenmodel.rules import Rule

MOST_LISTED = 4
"""A sentence lists up to this many of a cage's combinations."""

_MOST_WAYS_SORTED = 3_000
_MOST_BITS_SPELT_OUT = 1 << 26
_MOST_SHARED_READINGS = 1 << 16
_MOST_READINGS = 1 << 20
_MOST_READINGS_TIMES_CELLS = 1 << 26  # A larger grid has more tables to hold, so smaller ones.


class Clue:
    """A rule in terms of the geometry."""

    def __init__(
        self, puzzle: Puzzle, geometry: Geometry, rule: Rule, revision: str | None = None
    ) -> None:
        self.rule = rule
        self.revision = revision
        self.geometry = geometry
        self.cells = tuple([geometry.number[cell] for cell in rule.cells])
        self.spots = geometry.spots(self.cells)
        self.marks = self.spots * geometry.all_digits
        self._puzzle = puzzle

    @property
    def name(self) -> str:
        return f"the clue “{self.rule.sentence()}”"

    @cached_property
    def crossings(self) -> list[tuple[House, tuple[int, ...]]]:
        """Each house that has several of the cage's cells, with their positions in the cage."""
        return [
            (house, self.positions(house.spots))
            for house in self.geometry.houses
            if (house.spots & self.spots).bit_count() > 1
        ]

    def positions(self, spots: int) -> tuple[int, ...]:
        """Which of the cage's cells are among the spots."""
        spot = self.geometry.spot
        return tuple([position for position, cell in enumerate(self.cells) if spot[cell] & spots])

    def table(self, candidates: Sequence[int]) -> Fillings | None:
        """A table that has every way left, or None while there are too many to list."""
        listed = partial(listed_table, self.rule, self.revision, self._puzzle.digits, self._clashes)
        on_an_empty_grid = listed((self.geometry.all_digits,) * len(self.cells))
        return on_an_empty_grid or listed(tuple([candidates[cell] for cell in self.cells]))

    @cached_property
    def _clashes(self) -> Clashes:
        peers, spot = self.geometry.peers, self.geometry.spot
        pairs = combinations(enumerate(self.cells), 2)
        return tuple([(i, j) for (i, a), (j, b) in pairs if peers[a] & spot[b]])


class CageClue(Clue):
    """A cage or a given digit. Its operation has quicker ways to its table."""

    rule: Cage

    @property
    def name(self) -> str:
        corner = self.geometry.names[self.cells[0]]
        if len(self.cells) == 1:
            return f"the given {self.rule.target} at {corner}"
        kind = "twin cage" if self.rule in self._puzzle.twin_cages else "cage"
        return f"the {self.rule.clue} {kind} at {corner}"

    def table(self, candidates: Sequence[int]) -> Fillings | None:
        small = self.geometry.size ** len(self.cells) <= _MOST_SHARED_READINGS
        if small and (table := shared_table(self._shape)):
            return table
        domains = tuple([candidates[cell] for cell in self.cells])
        most = min(_MOST_READINGS, _MOST_READINGS_TIMES_CELLS // len(self.geometry.cells))
        if not 0 < prod(map(int.bit_count, domains)) <= most:
            return None
        return narrowed_table(self._shape, domains)

    @cached_property
    def _shape(self) -> Shape:
        return Shape.of(self._puzzle, self.rule, self.revision, self._clashes)


class WaysLeft:
    """The ways to fill some cells that were left at one moment."""

    __slots__ = ("cells", "clue", "geometry", "memo", "table", "usable", "ways")

    def __init__(
        self,
        geometry: Geometry,
        clue: Clue | None,
        cells: tuple[int, ...],
        table: Fillings,
        ways: int,
        usable: list[int],
    ) -> None:
        self.geometry = geometry
        self.clue = clue
        self.cells = cells
        self.table = table
        self.ways = ways
        self.usable = usable
        """For each cell, the digits that some way has there."""
        self.memo: dict[object, Any] = {}
        """What techniques have worked out from these ways."""

    @classmethod
    def of(cls, clue: Clue, table: Fillings) -> "WaysLeft":
        """All the ways of a table."""
        usable = [table.digits_used(table.ways, *domain) for domain in enumerate(table.domains)]
        return cls(clue.geometry, clue, clue.cells, table, table.ways, usable)

    def narrowed(self, candidates: Sequence[int]) -> "WaysLeft":
        """Those of the ways that keep to the grid's candidates."""
        ways, table = self.ways, self.table
        for position, cell in enumerate(self.cells):
            if lost := self.usable[position] & ~candidates[cell]:
                for digit in members(lost):
                    ways ^= ways & table.holding[position][digit]
        if ways is self.ways:
            return self
        usable = [
            table.digits_used(ways, position, self.usable[position] & candidates[cell])
            for position, cell in enumerate(self.cells)
        ]
        return WaysLeft(self.geometry, self.clue, self.cells, table, ways, usable)

    def under(self, marks: int) -> "WaysLeft":
        """The ways of the same table that some other marks allow."""
        candidates = [self.geometry.digits_at(cell, marks) for cell in self.cells]
        ways = self.table.within(candidates)
        usable = [self.table.digits_used(ways, *each) for each in enumerate(candidates)]
        return WaysLeft(self.geometry, self.clue, self.cells, self.table, ways, usable)

    def fillings(self, most: int) -> list[tuple[int, ...]]:
        """The ways, each as its cells' digits, or none if there are more than `most`."""
        count = self.ways.bit_count()
        if count > most or count * self.ways.bit_length() > _MOST_BITS_SPELT_OUT:
            return []
        start: tuple[int, ...] = ()
        positions = range(len(self.cells))
        return sorted(self.table.grouped(self.ways, positions, start, lambda w, _, d: (*w, d)))

    def few_combinations(self) -> list[tuple[int, ...]]:
        """The ways without regard to order, or none if they are too many for a sentence."""
        found = {tuple(sorted(way)) for way in self.fillings(_MOST_WAYS_SORTED)}
        return sorted(found) if len(found) <= MOST_LISTED else []

    def marks(self, digits: Sequence[int]) -> int:
        """A set of digits for each cell, as marks."""
        spot = self.geometry.spot
        return union([spot[cell] * each for cell, each in zip(self.cells, digits, strict=True)])

    def lost_without(self, dropped: int) -> int:
        """For each cell that the dropped ways cost a digit, all that the other ways lack there."""
        kept = self.ways & ~dropped
        if kept == self.ways:
            return 0
        lost = []
        for position, before in enumerate(self.usable):
            after = self.table.digits_used(kept, position, before)
            lost.append(0 if after == before else self.geometry.all_digits ^ after)
        return self.marks(lost)

    def using(self, marks: int) -> int:
        """The ways of the whole table, left or not, that use any of the marks."""
        return self.table.ways & union(
            holders[digit]
            for cell, holders in zip(self.cells, self.table.holding, strict=True)
            for digit in members(self.geometry.digits_at(cell, marks))
        )

    def gone(self) -> int:
        """The ways of the table that are not left."""
        return self.table.ways ^ self.ways
