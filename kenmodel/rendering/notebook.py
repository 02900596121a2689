"""Results as Jupyter shows them."""

from itertools import product
from typing import Any

from kenmodel.puzzle import Puzzle
from kenmodel.rendering.items import Item
from kenmodel.rendering.panel import Panel
from kenmodel.rendering.svg import svg
from kenmodel.solving.result import Result


def result_svg(result: Result[Any], puzzle: Puzzle | None) -> str | None:
    """The first solution on its board, or as a bare grid if the puzzle is not known."""
    grid = result.solution
    if not grid or not isinstance(grid[0], tuple):  # A model's solution is one row of values.
        return None
    rows, columns = len(grid), len(grid[0])
    cells = product(range(1, rows + 1), range(1, columns + 1))
    board = puzzle or Puzzle(rows, columns, (), uncaged=cells)
    item = Item(board, grid, "ambiguous" if result.count > 1 else None)
    return svg(Panel(item, "solved", brief=puzzle is None).picture(), "A solution")
