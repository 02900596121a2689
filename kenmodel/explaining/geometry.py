"""The cells and houses of a puzzle, as sets of bits.

A cell is its place in reading order, and a digit its place among the puzzle's digits. With
`size` digits, three kinds of set are plain integers:

- *digits* has bit `digit` for each member;
- *candidates* has bit `cell * size + digit`;
- a *mask*, a set of cells, has bit `cell * size`.

So `mask * digits` is the candidates for those digits in those cells.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from kenmodel.puzzle import Cell

Groups = tuple[tuple[Cell, ...], ...]


def members(bits: int) -> Iterator[int]:
    """The places of the set bits, lowest first."""
    while bits:
        lowest = bits & -bits
        yield lowest.bit_length() - 1
        bits ^= lowest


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

    @property
    def name(self) -> str:
        return f"{self.kind} {self.label}" if self.label.isdigit() else self.label


class Geometry:
    """The numbering of a grid's cells, its houses, and each cell's peers."""

    def __init__(self, rows: Groups, columns: Groups, regions: Groups, cages: Groups) -> None:
        """The arguments are the groups of cells in which no digit repeats."""
        self.size = max(len(rows), len(columns))
        self.all_digits = (1 << self.size) - 1
        self.cells = tuple(cell for row in rows for cell in row)
        self.number = {cell: number for number, cell in enumerate(self.cells)}
        self.names = tuple(f"r{r}c{c}" for r, c in self.cells)
        self.cell_bit = tuple(1 << cell * self.size for cell in range(len(self.cells)))
        self.all_cells = sum(self.cell_bit)
        self.rows = [self._house("row", str(n), cells) for n, cells in enumerate(rows, 1)]
        self.columns = [self._house("column", str(n), cells) for n, cells in enumerate(columns, 1)]
        self.regions = [self._region(cells) for cells in regions]
        distinct = [self._group("cage", cells) for cells in cages]
        self.houses = self.rows + self.columns + self.regions + distinct
        self.full_houses = [house for house in self.houses if house.full]
        self.peers = [0] * len(self.cells)
        for house in self.houses:
            for cell in house.cells:
                self.peers[cell] |= house.mask ^ self.cell_bit[cell]

    def mask(self, cells: Iterable[int]) -> int:
        """The cells as a mask."""
        return union(map(self.cell_bit.__getitem__, cells))

    def cells_in(self, candidates: int) -> list[int]:
        """The cells of a mask, or of a set of candidates."""
        return list(dict.fromkeys(bit // self.size for bit in members(candidates)))

    def digits_at(self, cell: int, candidates: int) -> int:
        """The digits that a set of candidates has in one cell."""
        return candidates >> cell * self.size & self.all_digits

    def _region(self, cells: tuple[Cell, ...]) -> House:
        if len(cells) == len(self.rows) == len(self.columns):
            if all(r == c for r, c in cells):
                return self._house("diagonal", "the falling diagonal", cells)
            if all(r + c == self.size + 1 for r, c in cells):
                return self._house("diagonal", "the rising diagonal", cells)
        return self._group("region", cells)

    def _group(self, kind: str, cells: tuple[Cell, ...]) -> House:
        return self._house(kind, f"the {kind} at {self.names[self.number[min(cells)]]}", cells)

    def _house(self, kind: str, label: str, places: Iterable[Cell]) -> House:
        cells = tuple(sorted(self.number[place] for place in places))
        mask = self.mask(cells)
        return House(kind, label, cells, mask, mask * self.all_digits, len(cells) == self.size)
