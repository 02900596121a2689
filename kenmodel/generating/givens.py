"""Chooses the givens of a puzzle whose other clues are settled.

Those clues are worked through once. Each set of givens is then tried on a fork of that board, which
is many times quicker than grading a new puzzle. Cells and grades are numbered as on a board.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property
from itertools import chain
from math import inf
from random import Random

from kenmodel.backends.base import Backend
from kenmodel.errors import VerificationError
from kenmodel.explaining.board import Board
from kenmodel.explaining.geometry import digits_in, union
from kenmodel.explaining.grading import EXPERT, EXTREME, HARD, exhaust
from kenmodel.generating.uniqueness import all_solutions, also_solves, swaps
from kenmodel.model import Model
from kenmodel.puzzle import Grid, Puzzle
from kenmodel.puzzle.lowering import lower

_CELLS_COMPARED = 3
_CELLS_IN_ALL_MOVES = 16_000  # A clue with a table counts as many more, the longer it is.
_CELLS_DROPPED = (0, 1, 1, 1, 2)
_CELLS_TRIED_INSTEAD = 4
_FEW_OPEN_CELLS = 12
_CELLS_A_UNIT_OF_WORK = 2

# Costs are in candidates.
_COST_OF_A_GIVEN = 3
_COST_OF_NO_GAIN = 5
_LEFT_AT_NO_COST = 60
_TEMPERATURE = 3.5


class GivenSearch:
    """Finds the cells of a grid to give, so that a puzzle can be solved at some grade."""

    def __init__(self, puzzle: Puzzle, grid: Grid, random: Random, backend: str | Backend) -> None:
        self._puzzle, self._grid, self._random, self._backend = puzzle, grid, random, backend
        self._digits = [puzzle.digits.index(value) for value in chain(*grid)]
        self._blank = Board(puzzle)
        self._geometry = self._blank.geometry
        self._planted = self._blank.candidates_of(grid)
        self.work = 0
        """An estimate of the work so far, in the units of `Grader.work`."""

    def enough_for(self, grade: int) -> list[int]:
        """Cells that let the techniques up to a grade finish, with none to spare."""
        return self._enough(self._worked(self._blank, [], grade), grade)

    def needing(self, grade: int) -> list[int] | None:
        """Cells with which the puzzle has just this grade, or None if the search finds none.

        It is a Metropolis walk among the givens that leave the easier techniques stuck. It prefers
        few givens, from which the grade's own techniques gain much and leave little.
        """
        easier = min(grade - 1, HARD)
        start = self._worked(self._blank, [], easier)
        if not start.open:
            return None
        cells, cost = self._enough(start, easier), inf
        left_by_grade: dict[int, int] = {}
        size = len(self._digits) + sum(len(clue.cells) ** 2 for clue in start.clues) // 4
        for _ in range(_CELLS_IN_ALL_MOVES // size):
            for moved, board in self._neighbours(start, cells, easier):
                before = board.open_candidates()
                if before not in left_by_grade:
                    left = left_by_grade[before] = self._left_by(grade, board)
                    if not left and (grade < EXTREME or self._worked(board, [], EXPERT).open):
                        return moved if grade > HARD else self._needed(start, moved, grade)
                own = _cost(len(moved), before.bit_count(), left_by_grade[before].bit_count())
                if own <= cost + _TEMPERATURE * self._random.expovariate(1):
                    cells, cost = moved, own
        return None

    def _enough(self, start: Board, grade: int) -> list[int]:
        """Whenever the solve is stuck, give the one with most candidates of a few open cells."""
        board, cells = start, []
        while board.open:
            compared = self._some_open(board, _CELLS_COMPARED)
            cells.append(max(compared, key=lambda cell: board.domain(cell).bit_count()))
            board = self._worked(board, cells[-1:], grade)
        return self._needed(start, cells, grade)

    def _needed(self, board: Board, cells: list[int], grade: int) -> list[int]:
        """Those of the cells that the board cannot be finished without. Junker's QuickXplain."""
        if not board.open or len(cells) <= 1:
            return cells if board.open else []
        first, second = cells[::2], cells[1::2]
        second = self._needed(self._worked(board, first, grade), second, grade)
        return self._needed(self._worked(board, second, grade), first, grade) + second

    def _neighbours(
        self, start: Board, cells: list[int], grade: int
    ) -> Iterator[tuple[list[int], Board]]:
        """A few changes to the cells that leave a grade stuck, and the boards where it sticks."""
        random = self._random
        kept = random.sample(cells, max(0, len(cells) - random.choice(_CELLS_DROPPED)))
        base = self._worked(start, kept, grade)
        unmet = [each for each in self._unavoidable if each & base.open == each]
        if base.open and not unmet:
            yield kept, base
        for cell in self._some_open(base, _CELLS_TRIED_INSTEAD):
            added = self._one_of_each(unmet) or [cell]
            if (board := self._worked(base, added, grade)).open:
                yield kept + added, board

    def _one_of_each(self, masks: list[int]) -> list[int]:
        cells: list[int] = []
        for mask in sorted(masks, key=int.bit_count):
            if not mask & self._geometry.mask(cells):
                cells.append(self._random.choice(self._geometry.cells_in(mask)))
        return cells

    def _some_open(self, board: Board, count: int) -> list[int]:
        cells = self._geometry.cells_in(board.open)
        return self._random.sample(cells, min(len(cells), count))

    def _left_by(self, grade: int, board: Board) -> int:
        """The candidates that a grade leaves open. The solver stands in for slow case splits."""
        if grade == EXTREME:
            return self._in_other_solutions(board)
        board = self._worked(board, [], grade)
        if 0 < board.open.bit_count() <= _FEW_OPEN_CELLS:
            self._in_other_solutions(board)  # Or the walk would dwell where no technique can help.
        return board.open_candidates()

    def _in_other_solutions(self, board: Board) -> int:
        """The wrong candidates that solutions use, or all open ones if those are too many to list.

        Each solution is remembered as an unavoidable set.
        """
        values, cells = self._puzzle.digits, range(len(self._digits))
        domains = tuple(tuple(values[x] for x in digits_in(board.domain(cell))) for cell in cells)
        found = all_solutions(replace(self._model, domains=domains), self._backend)
        if found is None:
            return board.open_candidates()
        wrong = [board.candidates_of(self._puzzle.grid(x)) & ~self._planted for x in sorted(found)]
        for mask in sorted(map(self._geometry.mask_of, filter(None, wrong)), key=int.bit_count):
            if not any(each & mask == each for each in self._unavoidable):
                self._unavoidable.append(mask)
        return union(wrong)

    def _worked(self, board: Board, cells: Iterable[int], grade: int) -> Board:
        """A fork with these cells given, as far as the techniques up to a grade take it."""
        self.work += len(self._digits) // _CELLS_A_UNIT_OF_WORK
        board = board.fork()
        for cell in cells:
            board.place(cell, self._digits[cell])
        if exhaust(board, grade) is None:
            raise VerificationError("a deduction ruled out the grid that a puzzle was made from.")
        return board

    @cached_property
    def _unavoidable(self) -> list[int]:
        """Masks of the cells in which another solution differs, so that one must be given."""
        geometry, grid = self._geometry, self._grid
        allowed = [swap for swap in swaps(grid) if also_solves(self._puzzle, grid, swap)]
        return [geometry.mask(geometry.number[cell] for cell in swap) for swap in allowed]

    @cached_property
    def _model(self) -> Model:
        return lower(self._puzzle)


def _cost(givens: int, before: int, after: int) -> int:
    """From how many candidates are open before the grade's own techniques, and after."""
    gain = before - after or -_COST_OF_NO_GAIN
    return _COST_OF_A_GIVEN * givens + max(0, after - _LEFT_AT_NO_COST) // 2 - gain
