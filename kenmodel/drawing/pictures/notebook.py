"""Puzzles and results as Jupyter shows them."""

from typing import Any

from kenmodel.drawing.pictures.items import Item
from kenmodel.drawing.pictures.options import RenderOptions
from kenmodel.drawing.pictures.panel import Panel
from kenmodel.drawing.pictures.svg import svg
from kenmodel.drawing.pictures.writing import painted
from kenmodel.drawing.scene import scene_of
from kenmodel.puzzle import Puzzle
from kenmodel.solving.result import Result


def svg_of(shown: Puzzle | Result[Any]) -> str | None:
    """A puzzle's board, or a result's first solution, on its puzzle's board if that is known."""
    if isinstance(shown, Puzzle):
        return painted([Item(shown)], RenderOptions("svg")).decode()
    grid, puzzle = shown.solution, vars(shown).get("_puzzle")
    if not grid or not isinstance(grid[0], tuple):  # A model's solution is one row of values.
        return None
    board = puzzle or Puzzle(len(grid), len(grid[0]))
    item = Item(board, grid, "ambiguous" if shown.count > 1 else None)
    scene = None if puzzle else scene_of(board)._replace(notes=())
    return svg(Panel(item, "solved", scene=scene).picture(), "A solution")
