"""A record of moves, from which the steps are told."""

from collections.abc import Iterable, Iterator

from kenmodel.errors import VerificationError
from kenmodel.explaining.board import Board
from kenmodel.explaining.deduction import Move
from kenmodel.explaining.pruning import leading_to_last, useful
from kenmodel.explaining.steps import Step, told


class Path:
    """A board, the moves made on it, and the board as it was before them."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self.moves: list[Move] = []
        self._start = board.fork()

    @property
    def failed(self) -> bool:
        """Whether the last move met a contradiction."""
        return bool(self.moves) and self.moves[-1].deduction.dead_end

    def follow(self, moves: Iterable[Move], *, next_only: bool = False) -> None:
        """Record moves one by one, so that a time-out loses none."""
        if next_only and any(move.deduction.placed for move in self.moves):
            return
        for move in moves:
            self.moves.append(move)
            if next_only and move.deduction.placed:
                return

    def kept(self) -> Iterator[Move]:
        """The moves that lead to the dead end if there is one, or else to placements."""
        geometry = self.board.geometry
        known = geometry.everywhere * geometry.all_digits ^ self._start.marks
        if self.failed:
            return (self.moves[at] for at in leading_to_last(self.moves, known)[0])
        return useful(self.moves, known)

    def steps(self, *, next_only: bool) -> Iterator[Step]:
        """The kept moves in words, with `next_only` up to the first placement."""
        for step in told(self._start.fork(), self.kept()):
            yield step
            if next_only and step.placed:
                return

    def check_spares(self, marks: int) -> None:
        """Raise VerificationError unless these marks, which solutions use, are all still there."""
        if self.failed or not marks or marks & ~self.board.marks:
            raise VerificationError("a step rules out a digit of a solution.")
