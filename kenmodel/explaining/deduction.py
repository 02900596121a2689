"""What a technique finds, as data. Grading reads only what it rules out, and builds no more."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from kenmodel.explaining.board import Board
from kenmodel.explaining.clues import Clue
from kenmodel.explaining.live_rows import LiveRows
from kenmodel.explaining.structure import FixedDigit, Sign


class Premise(NamedTuple):
    """Rows of a table that must be gone for a deduction to hold."""

    clue: Clue
    live: LiveRows
    gone: Callable[[], int]


class Deduction(NamedTuple):
    """Candidates that cannot be right, a digit that must be, or a contradiction."""

    rules_out: int
    mask: int
    """The cells that it rests on."""
    sentence: Callable[[Board], str]
    """Words it for the board that the reader has, which lacks the moves that were pruned."""
    absent: int = 0
    """The candidates that must be gone for it to hold, besides those behind its premises."""
    premises: tuple[Premise, ...] = ()
    clues: tuple[Clue | FixedDigit | Sign, ...] = ()
    """What it cites, besides houses."""
    placed: tuple[int, int] | None = None
    """A cell and its digit."""
    contradiction: bool = False
    case: tuple["Move", ...] = ()
    """For a case split, the moves that lead from the supposed digit to a contradiction."""
    restated: Callable[[int], "Deduction"] | None = None
    """The same reasoning on the reader's candidates, of which it may rule out more."""
    apart: tuple[tuple[int, int], ...] = ()
    """Pairs of masks: it relies on cells of the one being peers of cells of the other."""


Finding = tuple[int, Callable[[], Deduction]]
"""Candidates to remove, and a function that gives the first deduction behind their removal.

The function must be called before the board changes. A contradiction removes a whole cell.
"""


class Technique(NamedTuple):
    """A solving technique, with the function that yields what it finds on a board."""

    name: str
    grade: int
    """An index into DIFFICULTIES."""
    question: str
    """A hint that points a player to the deduction without giving it away."""
    find: Callable[[Board], Iterator[Finding]]


class Move(NamedTuple):
    """A deduction that was applied, and the candidates that the board had just before."""

    technique: Technique
    deduction: Deduction
    before: int


def apply(board: Board, deduction: Deduction) -> None:
    """Place the deduction's digit, or remove the candidates that it rules out."""
    if deduction.placed:
        board.place(*deduction.placed)
    else:
        board.remove(deduction.rules_out)
