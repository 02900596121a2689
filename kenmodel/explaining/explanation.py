"""A whole explanation: the ladder's moves, checked against a solver, pruned and worded."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain

from kenmodel.deadline import Deadline
from kenmodel.diagnosis.oracle import first_two
from kenmodel.errors import GaveUp, InputError, VerificationError
from kenmodel.explaining import phrases
from kenmodel.explaining.board import Board
from kenmodel.explaining.deduction import Move, Rung
from kenmodel.explaining.forcing import forced_digits, possible_marks
from kenmodel.explaining.ladder import DIFFICULTIES, LADDER, climb
from kenmodel.explaining.pruning import leading_to_last, useful
from kenmodel.explaining.splitting import CASE_SPLIT, Splitter
from kenmodel.explaining.steps import Step, told
from kenmodel.puzzle import Cell, Grid, Puzzle
from kenmodel.solving.check import Verdict, check
from kenmodel.verification import Entries, verify

_VERDICTS: tuple[Verdict, ...] = ("unsatisfiable", "unique", "ambiguous")
_MOST_CELLS_NAMED = 8


@dataclass(frozen=True)
class Explanation:
    """The steps that solve a puzzle, or that go as far as it allows."""

    verdict: Verdict
    steps: tuple[Step, ...]
    summary: str
    """One sentence: the grade and its cause, or why there is none."""
    difficulty: str | None = None
    """The grade of the whole puzzle, whatever a player has filled in. Only if it is unique."""
    hardest: str | None = None
    """The technique that sets the grade."""
    wrong: tuple[Cell, ...] = ()
    """The player's wrong entries. The steps treat these cells as empty."""


def explain(
    puzzle: Puzzle,
    grid: Entries | None = None,
    *,
    next_only: bool = False,
    timeout: float | None = None,
) -> Explanation:
    """Solve as a person would, always taking the easiest step, and grade the puzzle.

    `grid` is a player's entries, with None for empty cells. With `next_only` the steps end at
    the first placement. If time runs out, the verdict is "unknown" and the steps are those so far.
    """
    if not isinstance(puzzle, Puzzle):
        raise TypeError(f"expected a Puzzle, not {type(puzzle).__name__}; see load().")
    if timeout is not None and not timeout >= 0:
        raise InputError(f"the time-out must be 0 seconds or more, not {timeout}.")
    if grid is not None:
        verify(puzzle, grid)  # Refuses a grid of the wrong shape.
    session = _Session(puzzle, grid, next_only, Deadline(timeout))
    try:
        return session.explanation()
    except GaveUp as stop:
        summary = f"The explanation is incomplete, and the grade unknown: {stop}."
        return Explanation("unknown", session.steps(), summary, wrong=session.wrong)


class _Path:
    """A board, the moves made on it, and the board as it was before them."""

    def __init__(self, board: Board) -> None:
        self.start = board.fork()
        self.board = board
        self.moves: list[Move] = []

    @property
    def failed(self) -> bool:
        return bool(self.moves) and self.moves[-1].deduction.dead_end

    def follow(self, moves: Iterator[Move], *, next_only: bool = False) -> None:
        """Record moves one by one, so that a time-out loses none."""
        if next_only and any(move.deduction.placed for move in self.moves):
            return
        for move in moves:
            self.moves.append(move)
            if next_only and move.deduction.placed:
                return

    def kept(self) -> Iterator[Move]:
        """The moves that lead to the dead end if there is one, or else to placements."""
        geometry = self.start.geometry
        known = geometry.everywhere * geometry.all_digits ^ self.start.marks
        if self.failed:
            return (self.moves[at] for at in leading_to_last(self.moves, known)[0])
        return useful(self.moves, known)


class _Session:
    """The work on one explanation, kept where a time-out can still reach it."""

    def __init__(
        self, puzzle: Puzzle, grid: Entries | None, next_only: bool, deadline: Deadline
    ) -> None:
        self.wrong: tuple[Cell, ...] = ()
        self._puzzle, self._grid = puzzle, grid
        self._next_only, self._deadline = next_only, deadline
        self._unaided = _Path(Board(puzzle, deadline))
        self._shown = self._unaided if grid is None else _Path(self._unaided.board.fork())

    def explanation(self) -> Explanation:
        """Raises GaveUp if time runs out."""
        self._unaided.follow(climb(self._unaided.board))
        needs_split = bool(self._unaided.board.open)
        solutions = self._solutions()
        self._start_from_entries(solvable=bool(solutions))
        possible = self._finish(solutions)
        verdict, steps = _VERDICTS[len(solutions)], self.steps()
        if verdict == "unsatisfiable":
            return Explanation(verdict, steps, self._why_unsolvable(), wrong=self.wrong)
        if verdict == "ambiguous":
            summary = _why_ambiguous(self._shown.board, possible)
            return Explanation(verdict, steps, summary, wrong=self.wrong)
        hardest = CASE_SPLIT if needs_split else self._hardest(steps)
        grade = DIFFICULTIES[max(hardest.grade, *(m.rung.grade for m in self._unaided.moves), 0)]
        summary = f'The puzzle is {grade}: its hardest step is "{hardest.technique}".'
        return Explanation(verdict, steps, summary, grade, hardest.technique, self.wrong)

    def steps(self) -> tuple[Step, ...]:
        """The steps so far."""
        steps = []
        for step in told(self._shown.start.fork(), self._shown.kept()):
            steps.append(step)
            if self._next_only and step.placed:
                break
        return tuple(steps)

    def _solutions(self) -> Sequence[Grid]:
        """Up to two, which the ladder must not have contradicted."""
        result = first_two(self._puzzle, self._deadline.remaining())
        if result.reason:
            raise GaveUp(result.reason)
        path = self._unaided
        for solution in result.solutions:
            _check_spared(path, path.board.marks_of(solution))
        if not (result.count or path.board.open or path.failed):
            raise VerificationError("the steps solve a puzzle that has no solution.")
        return result.solutions

    def _start_from_entries(self, *, solvable: bool) -> None:
        puzzle, grid = self._puzzle, self._grid
        if grid is None:
            return
        if not solvable:  # A contradiction must come from the puzzle, not from the player.
            self.wrong = tuple(sorted({c for broken in verify(puzzle, grid) for c in broken.cells}))
            self._shown = self._unaided
            return
        report = check(puzzle, grid, timeout=self._deadline.remaining())
        if report.reason:
            raise GaveUp(report.reason)
        self.wrong, board = report.wrong, self._shown.board
        for cell, value in enumerate(chain.from_iterable(grid)):
            if value is not None and puzzle.cells[cell] not in self.wrong:
                board.place(cell, puzzle.digits.index(value))
        self._shown = _Path(board)
        self._shown.follow(climb(board))

    def _finish(self, solutions: Sequence[Grid]) -> int:
        """Split cases for as long as anything is forced. Returns marks that solutions use."""
        path, board = self._shown, self._shown.board
        possible = board.marks_of(solutions[0]) if solutions else 0
        if len(solutions) > 1:
            possible = possible_marks(board)
        if not path.failed:
            splitter = Splitter(
                board, possible, forced_digits(board, possible) if solutions else None
            )
            path.follow(splitter.moves(), next_only=self._next_only)
        if solutions:
            _check_spared(path, possible)
        return possible

    def _hardest(self, steps: Sequence[Step]) -> Rung:
        techniques = {step.technique for step in steps}
        if self._next_only or self._shown is not self._unaided:
            techniques = {move.rung.technique for move in self._unaided.kept()}
        return next(rung for rung in reversed(LADDER) if rung.technique in techniques)

    def _why_unsolvable(self) -> str:
        path = self._shown
        if path.failed:
            cause = path.moves[-1].deduction.sentence(path.board)
            return f"The puzzle has no solution, and so no grade: in the end {cause}."
        return "The puzzle has no solution, and so no grade: every way to go on from here fails."


def _check_spared(path: _Path, marks: int) -> None:
    if path.failed or not marks or marks & ~path.board.marks:
        raise VerificationError("a step rules out a digit of a solution.")


def _why_ambiguous(board: Board, possible: int) -> str:
    geometry, lead = board.geometry, "The puzzle has more than one solution, and so no grade"
    choices = {cell: geometry.digits_at(cell, possible) for cell in geometry.cells_in(board.open)}
    free = [cell for cell, digits in choices.items() if digits.bit_count() > 1]
    if not free:
        return f"{lead}, though only one fits the entries."
    which = f"{len(free)} cells"
    if len(free) <= _MOST_CELLS_NAMED:
        which = phrases.cells(board, geometry.spots(free))
    example = f"{geometry.names[free[0]]} can be {phrases.digits(board, choices[free[0]], 'or')}"
    return f"{lead}: nothing decides {which}; for instance, {example}."
