"""The moves made on a board, from which the steps of an explanation are drawn."""

from collections.abc import Iterable, Iterator
from typing import Literal

from kenmodel.errors import VerificationError
from kenmodel.explaining.board import Board
from kenmodel.explaining.deduction import Move
from kenmodel.explaining.pruning import leading_to_last, useful
from kenmodel.explaining.steps import Step, narrate

Goal = int | Literal["next"] | None
"""Where the steps end: at a cell's digit, at the next digit, or only when there are no more."""


class History:
    """A board, the moves made on it, and the board as it was before them."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self.moves: list[Move] = []
        self._start = board.fork()

    @property
    def failed(self) -> bool:
        """Whether the last move met a contradiction."""
        return bool(self.moves) and self.moves[-1].deduction.contradiction

    def follow(self, moves: Iterable[Move], goal: Goal = None) -> None:
        """Record moves one by one, so that a time-out loses none."""
        if any(_reaches(move, goal) for move in self.moves):
            return
        for move in moves:
            self.moves.append(move)
            if _reaches(move, goal):
                return

    def kept(self, goal: Goal = None) -> Iterator[Move]:
        """The moves that lead to a contradiction if any, to the goal's cell, or to placements."""
        moves = self.moves
        known = self.board.geometry.all_candidates ^ self._start.candidates
        if isinstance(goal, int):
            moves = moves[: next((n for n, x in enumerate(moves, 1) if _reaches(x, goal)), 0)]
        elif not self.failed:
            return useful(moves, known)
        return (moves[at] for at in (leading_to_last(moves, known)[0] if moves else ()))

    def steps(self, goal: Goal) -> Iterator[Step]:
        """The kept moves in words."""
        for step in narrate(self._start.fork(), self.kept(goal)):
            yield step
            if goal == "next" and step.placed:
                return

    def check_keeps(self, candidates: int) -> None:
        """Raise VerificationError unless these candidates, which solutions use, all remain."""
        if self.failed or not candidates or candidates & ~self.board.candidates:
            raise VerificationError("a step rules out a digit of a solution.")


def _reaches(move: Move, goal: Goal) -> bool:
    placed = move.deduction.placed
    return placed is not None and goal in ("next", placed[0])
