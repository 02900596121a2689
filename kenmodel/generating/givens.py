"""Chooses givens in the course of one solve, which spares a fresh grading for each."""

from random import Random

from kenmodel.explaining import DIFFICULTIES
from kenmodel.explaining.board import Board
from kenmodel.explaining.grading import exhaust
from kenmodel.puzzle import Cell, Grid, Puzzle

_CELLS_COMPARED = 3


def cells_to_give(puzzle: Puzzle, grid: Grid, ceiling: str, random: Random) -> list[Cell]:
    """Cells whose digits let the techniques up to a grade finish.

    Whenever the solve is stuck, it takes the one with most candidates of a few open cells.
    """
    board, given = Board(puzzle), []
    while exhaust(board, DIFFICULTIES.index(ceiling)) is not None and board.open:
        open_cells = board.geometry.cells_in(board.open)
        compared = random.sample(open_cells, min(len(open_cells), _CELLS_COMPARED))
        cell = max(compared, key=lambda cell: board.domain(cell).bit_count())
        row, column = puzzle.cells[cell]
        board.place(cell, puzzle.digits.index(grid[row - 1][column - 1]))
        given.append((row, column))
    return given
