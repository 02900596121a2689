"""Boards arranged to suit the terminal's width."""

import shutil
import sys
from collections.abc import Iterator, Sequence

from kenmodel.cli.drawing import labels
from kenmodel.cli.drawing.layout import Board, Layout
from kenmodel.cli.output import in_colour
from kenmodel.puzzle import Grid, Puzzle

__all__ = ["Board", "side_by_side", "solved_boards"]

_GAP = "   "


def solved_boards(puzzle: Puzzle, solutions: Sequence[Grid]) -> Iterator[str]:
    """The solutions, after the unsolved board if there is room for it beside the first."""
    layouts = _layouts(puzzle)
    boards = [Board(solution) for solution in solutions]
    if not boards or _boards_abreast(layouts[0]) > 1:
        boards.insert(0, Board())
    return _page(puzzle, layouts, boards)


def side_by_side(puzzle: Puzzle, boards: Sequence[Board]) -> Iterator[str]:
    """The boards, as many abreast as fit, and under them the rules that they do not show."""
    return _page(puzzle, _layouts(puzzle), boards)


def _layouts(puzzle: Puzzle) -> list[Layout]:
    both = [puzzle.cages, puzzle.twin_cages] if puzzle.twin_cages else [puzzle.cages]
    return [Layout(puzzle, cages, in_colour(sys.stdout)) for cages in both]


def _boards_abreast(layout: Layout) -> int:
    return (shutil.get_terminal_size().columns + len(_GAP)) // (layout.width + len(_GAP))


def _page(puzzle: Puzzle, layouts: list[Layout], boards: Sequence[Board]) -> Iterator[str]:
    for layout in layouts:
        abreast = _boards_abreast(layout)
        if not abreast and sys.stdout.isatty():  # Wrapped walls are unreadable.
            yield from (line for board in boards for line in _digits_only(puzzle, board))
            yield f"Widen the terminal to {layout.width} columns to see the cages."
            break
        for first in range(0, len(boards), abreast or 1):
            drawn = [layout.lines(board) for board in boards[first : first + (abreast or 1)]]
            yield from map(_GAP.join, zip(*drawn, strict=True))
        yield from layout.footnotes
    yield from labels.rules(puzzle)


def _digits_only(puzzle: Puzzle, board: Board) -> Iterator[str]:
    width = max(len(str(digit)) for digit in puzzle.digits) + 2 * bool(board.marked)
    for r, row in enumerate(board.entries or (), 1):
        texts = ["." if digit is None else str(digit) for digit in row]
        shown = [f"[{x}]" if (r, c) in board.marked else x for c, x in enumerate(texts, 1)]
        yield " ".join(text.rjust(width) for text in shown)
    if board.entries:
        yield ""
