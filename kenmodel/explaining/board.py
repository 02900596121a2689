"""The state of a solve: the digits placed, and each cell's candidates."""

from collections.abc import Iterator, Sequence
from copy import copy
from itertools import chain, compress
from typing import Any, Protocol, TypeVar

from kenmodel._support.deadline import NEVER, Deadline
from kenmodel.explaining.clues import Clue
from kenmodel.explaining.geometry import members
from kenmodel.explaining.live_rows import LiveRows, live_rows
from kenmodel.explaining.structure import structure_of
from kenmodel.puzzle import Cell, Grid, Puzzle


class _HasCandidates(Protocol):
    @property
    def candidates(self) -> int: ...


Unit = TypeVar("Unit", bound=_HasCandidates)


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
        self.candidates = geometry.all_candidates
        self.open = geometry.all_cells
        """The mask of the cells with no digit placed."""
        self.memo: dict[object, Any] = {}
        """What techniques have worked out from the puzzle alone."""
        self._live: dict[Clue, LiveRows] = {}
        self._searched: dict[object, int] = {}

    def fork(self) -> "Board":
        """An independent copy."""
        other = copy(self)
        other._live = self._live.copy()
        other._searched = self._searched.copy()
        return other

    def retabulated(self) -> "Board":
        """A copy whose tables are drawn from the present candidates, and not from earlier ones."""
        other = self.fork()
        other._live.clear()
        for clue in self.clues:
            other._searched.pop(clue, None)
            other.live_rows(clue)
        return other

    def restored(self, candidates: int) -> "Board":
        """A copy with these candidates put back. It serves to word sentences, not to deduce."""
        other = copy(self)
        other.candidates |= candidates
        return other

    def domain(self, cell: int) -> int:
        """The cell's candidates, as a set of digits."""
        geometry = self.geometry
        return self.candidates >> cell * geometry.size & geometry.all_digits

    def places(self, digit: int) -> int:
        """The mask of the cells that hold the digit or still may."""
        return self.candidates >> digit & self.geometry.all_cells

    def open_candidates(self) -> int:
        """The candidates of the cells with no digit placed."""
        return self.candidates & self.open * self.geometry.all_digits

    def open_cells(self) -> tuple[Cell, ...]:
        """The rows and columns of the cells with no digit placed."""
        geometry = self.geometry
        in_order = f"{self.open:b}"[:: -geometry.size]
        return tuple(compress(geometry.cells, map(int, in_order)))

    def values_in(self, placed: int) -> list[int]:
        """The numbers that stand in a mask of placed cells."""
        held = self.candidates & placed * self.geometry.all_digits
        return [self.puzzle.digits[bit % self.geometry.size] for bit in members(held)]

    def empty(self) -> int:
        """The mask of the cells with no candidate."""
        return self.geometry.all_cells ^ self.geometry.mask_of(self.candidates)

    def singles(self) -> int:
        """The mask of the open cells with one candidate, provided that none is `empty`."""
        but_lowest = self.candidates & self.candidates - self.geometry.all_cells
        return self.open & ~self.geometry.mask_of(but_lowest)

    def remove(self, candidates: int) -> None:
        """Remove these candidates."""
        self.candidates &= ~candidates

    def displaced_by(self, cell: int, digit: int) -> int:
        """The candidates that placing the digit in the cell rules out."""
        geometry = self.geometry
        others = geometry.all_digits ^ 1 << digit
        return geometry.peers[cell] << digit | others << cell * geometry.size

    def place(self, cell: int, digit: int) -> None:
        """Place one of the cell's candidates, and remove those that it rules out."""
        self.remove(self.displaced_by(cell, digit))
        self.open &= ~self.geometry.cell_bit[cell]

    def place_singles(self) -> bool:
        """Place digits for as long as a cell has only one. Returns False if a cell has none."""
        size, peers = self.geometry.size, self.geometry.peers
        while not self.empty():
            singles = self.singles()
            if not singles:
                return True
            self.open ^= singles
            waiting, displaced = self.candidates & singles * self.geometry.all_digits, 0
            while waiting:
                last = waiting.bit_length() - 1
                waiting ^= 1 << last
                displaced |= peers[last // size] << last % size
            self.candidates &= ~displaced
        return False

    def candidates_of(self, grid: Grid) -> int:
        """A solved grid as a set of candidates."""
        digits = [self.puzzle.digits.index(value) for row in grid for value in row]
        return sum(
            cell_bit << digit
            for cell_bit, digit in zip(self.geometry.cell_bit, digits, strict=True)
        )

    def live_rows(self, clue: Clue) -> LiveRows | None:
        """The rows of a clue's table that the candidates allow, or None if it has no table yet."""
        live = self._live.get(clue)
        if live is None:
            return self._first_rows(clue)
        left = self.candidates >> clue.shift & live.usable
        if left != live.usable:
            live = self._live[clue] = live_rows(live.table, clue.offsets, left)
        return live

    def changed(self, units: Sequence[Unit], technique: object) -> Iterator[Unit]:
        """The units whose candidates have changed since the technique last searched them all."""
        if not units:
            return
        now = self.candidates
        changes = self._searched.get(technique, ~now) ^ now
        yield from [unit for unit in units if unit.candidates & changes]
        self._searched[technique] = now

    def _first_rows(self, clue: Clue) -> LiveRows | None:
        own = self.candidates & clue.candidates
        if self._searched.get(clue) != own:
            self.deadline.check()
            if table := clue.table(own):
                live = self._live[clue] = live_rows(table, clue.offsets, own >> clue.shift)
                return live
            self._searched[clue] = own
        return None
