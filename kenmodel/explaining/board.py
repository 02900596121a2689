"""The state of a solve: the digits placed, and each cell's candidates."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from copy import copy
from itertools import chain
from typing import Any, TypeVar

from kenmodel._support.deadline import NEVER, Deadline
from kenmodel.explaining.clues import Clue, LiveRows
from kenmodel.explaining.geometry import House
from kenmodel.explaining.structure import structure_of
from kenmodel.explaining.tables import DigitTable, free_table
from kenmodel.puzzle import Grid, Puzzle

Unit = TypeVar("Unit", bound=House | Clue)


class Board:
    """A grid of candidates, which are only ever removed. To try something out, take a `fork`."""

    def __init__(self, puzzle: Puzzle, deadline: Deadline = NEVER) -> None:
        self.puzzle = puzzle
        self.deadline = deadline
        geometry, self.fixed_digits, self.signs, self.layouts, self.rules = structure_of(puzzle)
        self.geometry = geometry
        # A player looks at small cages first.
        self.cages = sorted(chain(*self.layouts), key=lambda cage: len(cage.cells))
        self.clues: list[Clue] = [*self.cages, *self.rules]
        self.fixed_placed = 0
        """How many of the `fixed_digits`, from the first, are known to be placed."""
        self.candidates = geometry.all_cells * geometry.all_digits
        self.domains = [geometry.all_digits] * len(geometry.cells)
        """The same candidates, as a set of digits for each cell."""
        self.open = geometry.all_cells
        """The mask of the cells with no digit placed."""
        self.singles = geometry.all_cells if geometry.size == 1 else 0
        """The mask of the cells that are down to one candidate and not placed, or down to none."""
        self.memo: dict[object, Any] = {}
        """What techniques have worked out from the puzzle alone."""
        self._live: dict[Clue, LiveRows] = {}
        self._exhausted: defaultdict[object, dict[object, int]] = defaultdict(dict)

    def fork(self) -> "Board":
        """An independent copy."""
        other = copy(self)
        other.domains = self.domains.copy()
        other._live = self._live.copy()
        other._exhausted = defaultdict(dict, {k: v.copy() for k, v in self._exhausted.items()})
        return other

    def restored(self, candidates: int) -> "Board":
        """A copy with these candidates put back. It serves to word sentences, not to deduce."""
        other = copy(self)
        other.candidates |= candidates
        cells = range(len(self.domains))
        other.domains = [self.geometry.digits_at(cell, other.candidates) for cell in cells]
        return other

    def remove(self, candidates: int) -> None:
        """Remove these candidates."""
        gone = candidates & self.candidates
        self.candidates ^= gone
        size, domains = self.geometry.size, self.domains
        while gone:
            cell = (gone.bit_length() - 1) // size
            digits = gone >> cell * size
            gone ^= digits << cell * size
            left = domains[cell] = domains[cell] ^ digits
            if not left & (left - 1):
                self.singles |= self.geometry.cell_bit[cell]

    def displaced_by(self, cell: int, digit: int) -> int:
        """The candidates that placing the digit in the cell rules out."""
        geometry = self.geometry
        others = geometry.all_digits ^ 1 << digit
        return geometry.peers[cell] << digit | others << cell * geometry.size

    def place(self, cell: int, digit: int) -> None:
        """Place one of the cell's candidates, and remove those that it rules out."""
        self.remove(self.displaced_by(cell, digit))
        self.open &= ~self.geometry.cell_bit[cell]
        self.singles &= ~self.geometry.cell_bit[cell]

    def candidates_of(self, grid: Grid) -> int:
        """A solved grid as a set of candidates."""
        digits = [self.puzzle.digits.index(value) for row in grid for value in row]
        return sum(
            cell_bit << digit
            for cell_bit, digit in zip(self.geometry.cell_bit, digits, strict=True)
        )

    def places(self, digit: int) -> int:
        """The mask of the cells that hold the digit or still may."""
        return self.candidates >> digit & self.geometry.all_cells

    def live_rows(self, clue: Clue) -> LiveRows | None:
        """The rows of a clue's table that the candidates allow, or None if it has no table yet."""
        live = self._live.get(clue)
        if live is None:
            table = self._table_unless_refused(clue)
            if table is None:
                return None
            live = LiveRows.of(clue, table)
        live = self._live[clue] = live.narrowed(self.domains)
        return live

    def cell_rows(self, cell: int) -> LiveRows:
        """A cell's candidates as the rows of a one-cell table, whatever its cage."""
        digits, table = self.domains[cell], free_table(self.geometry.size)
        return LiveRows(self.geometry, None, (cell,), table, digits, [digits])

    def changed(self, units: Sequence[Unit], technique: object) -> Iterator[Unit]:
        """The houses or clues whose candidates have changed since the technique last searched them.

        A unit is recorded as searched in vain when the caller asks for the next one.
        """
        exhausted, candidates = self._exhausted[technique], self.candidates
        for unit in units:
            if exhausted.get(unit) != candidates & unit.candidates:
                yield unit
                exhausted[unit] = candidates & unit.candidates

    def _table_unless_refused(self, clue: Clue) -> DigitTable | None:
        for _ in self.changed([clue], DigitTable):
            self.deadline.check()
            if table := clue.table(self.domains):
                return table
        return None
