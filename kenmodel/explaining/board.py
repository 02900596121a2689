"""The grid as a player sees it: digits placed and pencil marks."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from copy import copy
from typing import Any, TypeVar

from kenmodel._support.deadline import NEVER, Deadline
from kenmodel.explaining.clues import CageClue, Clue, WaysLeft
from kenmodel.explaining.geometry import House, geometry_of
from kenmodel.explaining.tables import Fillings, free_table
from kenmodel.puzzle import Cage, Grid, Puzzle
from kenmodel.puzzle.revisions import revision_of

Unit = TypeVar("Unit", bound=House | Clue)


class Board:
    """Marks are only ever removed. To try something out, take a `fork`."""

    def __init__(self, puzzle: Puzzle, deadline: Deadline = NEVER) -> None:
        self.puzzle = puzzle
        self.deadline = deadline
        self.geometry = geometry = geometry_of(puzzle)
        revision = revision_of(puzzle)
        self.layout = [CageClue(puzzle, geometry, cage, revision) for cage in puzzle.cages]
        self.twin_layout = [CageClue(puzzle, geometry, x, revision) for x in puzzle.twin_cages]
        printed = [Cage.unchecked("given", digit, (cell,)) for cell, digit in puzzle.givens]
        givens = [CageClue(puzzle, geometry, cage) for cage in printed]
        # A player looks at small cages first.
        self.cages = sorted(givens + self.layout + self.twin_layout, key=lambda c: len(c.cells))
        self.has_cages = bool(self.cages) and len(self.cages[-1].cells) > 1
        self.rules = [Clue(puzzle, geometry, rule, revision) for rule in puzzle.further_rules]
        self.clues: list[Clue] = [*self.cages, *self.rules]
        self.signs = [(geometry.number[a], geometry.number[b]) for a, b in puzzle.less_than]
        self.marks = geometry.everywhere * geometry.all_digits
        self.candidates = [geometry.all_digits] * len(geometry.cells)
        self.open = geometry.everywhere
        """The spots with no digit placed."""
        self.ripe = geometry.everywhere if geometry.size == 1 else 0
        """The spots that are down to one candidate and not placed, or down to none."""
        self.memo: dict[object, Any] = {}
        """What techniques have worked out from the puzzle alone."""
        self._options: dict[Clue, WaysLeft] = {}
        self._fruitless: defaultdict[object, dict[object, int]] = defaultdict(dict)

    def fork(self) -> "Board":
        """A board that goes its own way from here."""
        other = copy(self)
        other.candidates = self.candidates.copy()
        other._options = self._options.copy()
        other._fruitless = defaultdict(dict, {k: v.copy() for k, v in self._fruitless.items()})
        return other

    def restored(self, marks: int) -> "Board":
        """A board with these marks back. It serves to word sentences, not to deduce."""
        other = copy(self)
        other.marks |= marks
        cells = range(len(self.candidates))
        other.candidates = [self.geometry.digits_at(cell, other.marks) for cell in cells]
        return other

    def remove(self, marks: int) -> None:
        """Rub out these marks."""
        gone = marks & self.marks
        self.marks ^= gone
        size, candidates = self.geometry.size, self.candidates
        while gone:
            cell = (gone.bit_length() - 1) // size
            digits = gone >> cell * size
            gone ^= digits << cell * size
            left = candidates[cell] = candidates[cell] ^ digits
            if not left & (left - 1):
                self.ripe |= self.geometry.spot[cell]

    def displaced_by(self, cell: int, digit: int) -> int:
        """The marks that cannot stay once the cell holds the digit."""
        geometry = self.geometry
        others = geometry.all_digits ^ 1 << digit
        return geometry.peers[cell] << digit | others << cell * geometry.size

    def place(self, cell: int, digit: int) -> None:
        """Write in one of the cell's candidates, and tidy the marks."""
        self.remove(self.displaced_by(cell, digit))
        self.open &= ~self.geometry.spot[cell]
        self.ripe &= ~self.geometry.spot[cell]

    def marks_of(self, grid: Grid) -> int:
        """The marks that a solution needs."""
        digits = [self.puzzle.digits.index(value) for row in grid for value in row]
        return sum(spot << digit for spot, digit in zip(self.geometry.spot, digits, strict=True))

    def places(self, digit: int) -> int:
        """The spots that hold the digit or still may."""
        return self.marks >> digit & self.geometry.everywhere

    def options(self, clue: Clue) -> WaysLeft | None:
        """The ways left to fill a cage, or None while there are too many to list."""
        options = self._options.get(clue)
        if options is None:
            table = self._table_unless_refused(clue)
            if table is None:
                return None
            options = WaysLeft.of(clue, table)
        options = self._options[clue] = options.narrowed(self.candidates)
        return options

    def lone_options(self, cell: int) -> WaysLeft:
        """The ways to fill one cell, whatever its cage."""
        digits, table = self.candidates[cell], free_table(self.geometry.size)
        return WaysLeft(self.geometry, None, (cell,), table, digits, [digits])

    def changed(self, units: Sequence[Unit], technique: object) -> Iterator[Unit]:
        """The units, less those in which the technique found nothing with the same marks.

        To ask for the next unit is to say that the last gave nothing.
        """
        fruitless, marks = self._fruitless[technique], self.marks
        for unit in units:
            if fruitless.get(unit) != marks & unit.marks:
                yield unit
                fruitless[unit] = marks & unit.marks

    def _table_unless_refused(self, clue: Clue) -> Fillings | None:
        for _ in self.changed([clue], Fillings):
            self.deadline.check()
            if table := clue.table(self.candidates):
                return table
        return None
