"""The puzzle as its setter states it: a grid, cages and further rules."""

from kenmodel.puzzle.cage import Cage, Cell, Grid, PuzzleError, cell_name
from kenmodel.puzzle.operations import Operation, define_operation, find_operation
from kenmodel.puzzle.puzzle import Puzzle, boxes

__all__ = [
    "Cage",
    "Cell",
    "Grid",
    "Operation",
    "Puzzle",
    "PuzzleError",
    "boxes",
    "cell_name",
    "define_operation",
    "find_operation",
]
