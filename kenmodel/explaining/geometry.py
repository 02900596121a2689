"""The cells and houses of a puzzle, as sets of bits.

A cell is its place in reading order, and a digit its place among the puzzle's digits. With
`size` digits, three kinds of set are plain integers:

- *digits* has bit `digit` for each member;
- *candidates* has bit `cell * size + digit`;
- a *mask*, a set of cells, has bit `cell * size`.

So `mask * digits` is the candidates for those digits in those cells.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import NamedTuple

from kenmodel.rules import Rule
from kenmodel.rules.cells import Cell, short_name


def members(bits: int) -> Iterator[int]:
    """The places of the set bits, lowest first."""
    while bits:
        lowest = bits & -bits
        yield lowest.bit_length() - 1
        bits ^= lowest


@lru_cache(maxsize=4096)
def digits_in(digits: int) -> tuple[int, ...]:
    """As `members`, for sets of digits, which are few enough to remember."""
    return tuple(members(digits))


def union(sets: Iterable[int]) -> int:
    """The bits that are in any of the sets."""
    bits = 0
    for each in sets:
        bits |= each
    return bits


@dataclass(frozen=True, slots=True, eq=False)
class House:
    """Cells in which no digit repeats: a row, column, region, diagonal or distinct cage."""

    kind: str
    label: str
    cells: tuple[int, ...]
    mask: int
    candidates: int
    full: bool
    """Whether it must hold every digit. The short lines of a rectangle need not."""
    whole: Rule | None = None
    """The rule of the whole grid that it comes from, if any."""

    @property
    def name(self) -> str:
        return f"{self.kind} {self.label}" if self.label.isdigit() else self.label


class Group(NamedTuple):
    """Cells in which a rule lets no digit repeat, other than a row or a column."""

    kind: str
    """Either "region" or "cage"."""
    cells: tuple[Cell, ...]
    whole: Rule | None
    """The rule of the whole grid that it is a part of, if any."""


class Congruent(NamedTuple):
    """Houses that are translations of each other, so that one shift moves along them all."""

    offsets: tuple[int, ...]
    """For each cell, its distance in bits from the first of its house."""
    first_cells: int
    """Every candidate of the first cell of each house."""
    by_first_cell: dict[int, House]

    def spread(self, candidates: int) -> int:
        """Copy candidates of first cells to every cell of their houses."""
        spread = 0
        for offset in self.offsets:
            spread |= candidates << offset
        return spread


class Geometry:
    """The numbering of a grid's cells, its houses, and each cell's peers."""

    def __init__(self, rows: int, columns: int, groups: tuple[Group, ...]) -> None:
        down, across = range(1, rows + 1), range(1, columns + 1)
        self.size = max(rows, columns)
        self.all_digits = (1 << self.size) - 1
        self.cells = tuple([(r, c) for r in down for c in across])
        self.number = {cell: number for number, cell in enumerate(self.cells)}
        self.cell_bit = tuple([1 << cell * self.size for cell in range(len(self.cells))])
        self.all_cells = sum(self.cell_bit)
        self.all_candidates = self.all_cells * self.all_digits
        self._below_top_digit = self.all_cells * (self.all_digits >> 1)
        self.rows = [
            self._house("row", str(r), self.cells[(r - 1) * columns : r * columns]) for r in down
        ]
        self.columns = [self._house("column", str(c), self.cells[c - 1 :: columns]) for c in across]
        self.groups = [self._group(*group) for group in groups]
        every = self.rows + self.columns + self.groups
        self.houses = [house for house in every if house.full or len(house.cells) > 2]
        """The lines and the groups, less mere pairs, which only make their cells peers."""
        self.full_houses = [house for house in every if house.full]
        self.peers = [0] * len(self.cells)
        for house in every:
            for cell in house.cells:
                self.peers[cell] |= house.mask ^ self.cell_bit[cell]

    @cached_property
    def names(self) -> list[str]:
        return [*map(short_name, self.cells)]

    @cached_property
    def houses_at(self) -> list[list[House]]:
        """For each cell, the `houses` that it is in."""
        found: list[list[House]] = [[] for _ in self.cells]
        for house in self.houses:
            for cell in house.cells:
                found[cell].append(house)
        return found

    @cached_property
    def congruent_houses(self) -> list[Congruent]:
        """The full houses, by their pattern."""
        by_pattern: dict[int, dict[int, House]] = {}
        for house in self.full_houses:
            first = house.cells[0]
            by_pattern.setdefault(house.mask >> first * self.size, {})[first] = house
        return [
            Congruent((*members(pattern),), self.mask(houses) * self.all_digits, houses)
            for pattern, houses in by_pattern.items()
        ]

    def mask(self, cells: Iterable[int]) -> int:
        """The cells as a mask."""
        return union([self.cell_bit[cell] for cell in cells])

    def cells_in(self, candidates: int) -> list[int]:
        """The cells of a mask, or of a set of candidates."""
        return [bit // self.size for bit in members(self.mask_of(candidates))]

    def digits_at(self, cell: int, candidates: int) -> int:
        """The digits that a set of candidates has in one cell."""
        return candidates >> cell * self.size & self.all_digits

    def mask_of(self, candidates: int) -> int:
        """The mask of the cells that have any of the candidates."""
        low = self._below_top_digit  # Adding it carries any lower digit up to the top one.
        return ((candidates & low) + low | candidates) >> self.size - 1 & self.all_cells

    def peers_by_whole_rules(self, these: int, those: int) -> dict[Rule, int]:
        """By rule of the whole grid, the cells of `those` that only it makes peers of `these`."""
        found: dict[Rule, int] = {}
        for cell in self.cells_in(these):
            own = [x for x in self.rows + self.columns + self.groups if cell in x.cells]
            evident = union([house.mask for house in own if not house.whole])
            for house in own:
                if house.whole and (peers := house.mask & those & ~evident):
                    found[house.whole] = found.get(house.whole, 0) | peers
        return found

    def _group(self, kind: str, cells: tuple[Cell, ...], whole: Rule | None) -> House:
        if whole:
            name = f"the {whole.name} group at {short_name(min(cells))}"
            return replace(self._house("group", name, cells), whole=whole)
        if kind == "region" and len(cells) == len(self.rows) == len(self.columns):
            if all(r == c for r, c in cells):
                return self._house("diagonal", "the falling diagonal", cells)
            if all(r + c == self.size + 1 for r, c in cells):
                return self._house("diagonal", "the rising diagonal", cells)
        return self._house(kind, f"the {kind} at {short_name(min(cells))}", cells)

    def _house(self, kind: str, label: str, places: tuple[Cell, ...]) -> House:
        return _house(*self.cells[-1], kind, label, places)


@lru_cache(maxsize=1024)  # The drafts of a Killer differ in a few cages.
def _house(rows: int, columns: int, kind: str, label: str, places: tuple[Cell, ...]) -> House:
    size, cells = max(rows, columns), sorted([(r - 1) * columns + c - 1 for r, c in places])
    mask = union([1 << cell * size for cell in cells])
    return House(kind, label, tuple(cells), mask, (mask << size) - mask, len(cells) == size)
