"""Solutions turned into text as they are found, so that the time-out covers that too.

Drawing a board takes longer than finding one, and `--all` may find millions.
"""

from typing import Any

from kenmodel._support.screen import Screen
from kenmodel.cli.output import json_line
from kenmodel.cli.values import solution_lines
from kenmodel.model import Model
from kenmodel.puzzle import Grid, Puzzle

_CELLS_IN_A_BATCH = 20_000
_BOARDS_IN_FULL_ROWS = 12  # A multiple of any number of boards in a row, up to four.
_KEY = ', "solutions": ['  # No string can hold this, since its quotes would be escaped.


class BoardPages:
    """A puzzle's solutions as boards, drawn a page at a time."""

    def __init__(self, puzzle: Puzzle, screen: Screen) -> None:
        self._puzzle, self._screen = puzzle, screen
        self._pages: list[str] = []
        self._waiting: list[Grid] = []
        rounds = _CELLS_IN_A_BATCH // (len(puzzle.cells) * _BOARDS_IN_FULL_ROWS)
        self._page_size = rounds * _BOARDS_IN_FULL_ROWS

    def add(self, grid: Grid) -> None:
        self._waiting.append(grid)
        if len(self._waiting) + (not self._pages) == self._page_size:  # The unsolved board counts.
            self._draw()

    def pages(self) -> list[str]:
        if self._waiting or not self._pages:
            self._draw()
        return self._pages

    def _draw(self) -> None:
        from kenmodel.drawing.terminal import Filling, side_by_side, solved_boards

        if self._pages:
            lines = side_by_side(self._puzzle, [*map(Filling, self._waiting)], self._screen)
        else:
            lines = solved_boards(self._puzzle, self._waiting, self._screen)
        self._pages.append("\n".join(lines))
        self._waiting = []


class ValuePages:
    """A model's solutions, with a blank line between them."""

    def __init__(self, model: Model) -> None:
        self._model = model
        self._pages: list[str] = []

    def add(self, solution: tuple[int, ...]) -> None:
        self._pages.append(
            "\n" * bool(self._pages) + "\n".join(solution_lines(self._model, solution))
        )

    def pages(self) -> list[str]:
        return self._pages


def pages_for(problem: Puzzle | Model, screen: Screen) -> BoardPages | ValuePages:
    return ValuePages(problem) if isinstance(problem, Model) else BoardPages(problem, screen)


class JsonSolutions:
    """The `solutions` of a JSON record."""

    def __init__(self, problem: Puzzle | Model) -> None:
        self._width = len(problem.outputs if isinstance(problem, Model) else problem.cells)
        self._texts: list[str] = []
        self._waiting: list[Any] = []

    def add(self, solution: Any) -> None:
        self._waiting.append(solution)
        if len(self._waiting) * self._width >= _CELLS_IN_A_BATCH:
            self._texts.append(json_line(self._waiting)[1:-2])
            self._waiting = []

    def line(self, record: dict[str, object]) -> str:
        """The record, whose solutions are those that were added."""
        if not self._texts:
            return json_line(record)
        before, key, after = json_line(record | {"solutions": self._waiting}).partition(_KEY)
        return "".join([before, key, ", ".join(self._texts), ", " * bool(self._waiting), after])
