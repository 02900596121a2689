"""What a technique finds, as data. Its sentence and its premises are worked out only on demand."""

from collections.abc import Callable
from typing import NamedTuple

from kenmodel.explaining.board import Board
from kenmodel.explaining.clues import Clue, WaysLeft


class Premise(NamedTuple):
    """A deduction holds only because some ways to fill a cage are gone."""

    options: WaysLeft
    gone: Callable[[], int]


class Deduction(NamedTuple):
    """Marks that cannot be right, a digit that must be, or a dead end."""

    rules_out: int
    spots: int
    """The cells that it rests on."""
    sentence: Callable[[Board], str]
    """Words it for the board that the reader has, which may hold more marks than the finder's."""
    absent: int = 0
    """The marks that must be gone for it to hold, besides those that its premises call for."""
    premises: tuple[Premise, ...] = ()
    clues: tuple[Clue, ...] = ()
    placed: tuple[int, int] | None = None
    """A cell and its digit."""
    dead_end: bool = False
    case: tuple["Move", ...] = ()
    """For a case split, the moves that lead from the supposed digit to a dead end."""
    widened: Callable[[int], "Deduction"] | None = None
    """The same reasoning on a reader's marks, of which it may rule out more."""


class Rung(NamedTuple):
    """A technique, its grade as a place in DIFFICULTIES, and the function that looks for it."""

    technique: str
    grade: int
    find: Callable[[Board], Deduction | None]


class Move(NamedTuple):
    """A deduction that was applied, and the marks that the board had just before."""

    technique: str
    grade: int
    deduction: Deduction
    before: int


def apply(board: Board, deduction: Deduction) -> None:
    """Make the board show what was deduced."""
    if deduction.placed:
        board.place(*deduction.placed)
    else:
        board.remove(deduction.rules_out)
