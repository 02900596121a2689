"""The puzzle as its setter states it: a grid, cages and further rules."""

from kenmodel.puzzle.puzzle import Puzzle, boxes, require_puzzle
from kenmodel.rules.cage import Cage
from kenmodel.rules.cells import Cell, Grid, cell_name
from kenmodel.rules.operations import Operation, define_operation, find_operation
from kenmodel.rules.rule import PuzzleError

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
    "require_puzzle",
]
