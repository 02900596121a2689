"""Boards arranged to suit the terminal's width."""

from collections.abc import Iterator, Sequence

from kenmodel._support.screen import Screen
from kenmodel.drawing.scene import abridged, scene_of
from kenmodel.drawing.terminal.board import Filling, TextBoard
from kenmodel.puzzle import Grid, Puzzle

_GAP = "   "
_LONGEST_CLUE = 8


def solved_boards(
    puzzle: Puzzle, solutions: Sequence[Grid], screen: Screen | None = None
) -> Iterator[str]:
    """The solutions, after the unsolved board if there is room for it beside the first."""
    screen = screen or Screen.here()
    boards, notes = _boards(puzzle, screen)
    fillings = [Filling(solution) for solution in solutions]
    if not fillings or _abreast(boards[0], screen) > 1:
        fillings.insert(0, Filling())
    yield from _page(puzzle, boards, fillings, screen)
    yield from notes


def side_by_side(
    puzzle: Puzzle, fillings: Sequence[Filling], screen: Screen | None = None
) -> Iterator[str]:
    """A board for each filling, as many abreast as fit, and under them the notes."""
    screen = screen or Screen.here()
    boards, notes = _boards(puzzle, screen)
    yield from _page(puzzle, boards, fillings, screen)
    yield from notes


def _boards(puzzle: Puzzle, screen: Screen) -> tuple[list[TextBoard], list[str]]:
    scene = scene_of(puzzle)
    layouts, footnotes = abridged(scene.layouts, lambda clue: len(clue.text) <= _LONGEST_CLUE)
    boards = [TextBoard(scene, layout, screen.colour) for layout in layouts]
    return boards, [*(f"{name} is {clue}" for name, clue in footnotes.items()), *scene.notes]


def _abreast(board: TextBoard, screen: Screen) -> int:
    return (screen.columns + len(_GAP)) // (board.width + len(_GAP))


def _page(
    puzzle: Puzzle, boards: list[TextBoard], fillings: Sequence[Filling], screen: Screen
) -> Iterator[str]:
    for board in boards:
        abreast = _abreast(board, screen)
        if not abreast and screen.is_terminal:  # Wrapped walls are unreadable.
            yield from (line for filling in fillings for line in _digits_only(puzzle, filling))
            yield f"Widen the terminal to {board.width} columns to see the cages."
            break
        for first in range(0, len(fillings), abreast or 1):
            drawn = [board.lines(filling) for filling in fillings[first : first + (abreast or 1)]]
            yield from map(str.rstrip, map(_GAP.join, zip(*drawn, strict=True)))


def _digits_only(puzzle: Puzzle, filling: Filling) -> Iterator[str]:
    width = max(len(str(digit)) for digit in puzzle.digits) + 2 * bool(filling.marked)
    for r, row in enumerate(filling.entries or (), 1):
        texts = ["." if digit is None else str(digit) for digit in row]
        shown = [f"[{x}]" if (r, c) in filling.marked else x for c, x in enumerate(texts, 1)]
        yield " ".join(text.rjust(width) for text in shown)
    if filling.entries:
        yield ""
