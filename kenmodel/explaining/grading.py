"""A puzzle's grade, without the cost of explaining it."""

from typing import NamedTuple

from kenmodel.errors import InputError
from kenmodel.explaining.board import Board
from kenmodel.explaining.ladder import DIFFICULTIES, EASY, climb
from kenmodel.puzzle import Cell, Puzzle


class Attempt(NamedTuple):
    """How far the techniques up to some grade get."""

    difficulty: str | None
    """The grade if they solved the puzzle, which proves that it has exactly one solution."""
    open_cells: tuple[Cell, ...]
    """The cells that were undecided when they got stuck or met a contradiction."""


def attempt(puzzle: Puzzle, up_to: str) -> Attempt:
    """Solve with the techniques of grades up to `up_to`, with no case split and no solver.

    A puzzle that has one solution and is not solved at "expert" is "extreme".
    """
    if up_to not in DIFFICULTIES:
        raise InputError(f"the difficulty must be one of {', '.join(DIFFICULTIES)}, not {up_to!r}.")
    board = Board(puzzle)
    grade, failed = EASY, False
    for move in climb(board, DIFFICULTIES.index(up_to)):
        grade, failed = max(grade, move.grade), move.deduction.dead_end
    undecided = tuple(puzzle.cells[cell] for cell in board.geometry.cells_in(board.open))
    return Attempt(None if undecided or failed else DIFFICULTIES[grade], undecided)
