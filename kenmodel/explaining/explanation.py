"""A whole explanation: the ladder's moves, checked against a solver, pruned and worded."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

from kenmodel._support.deadline import Deadline
from kenmodel._support.display import html_table
from kenmodel.errors import STOPS, GaveUp, InputError, VerificationError, why_stopped
from kenmodel.explaining import summaries
from kenmodel.explaining.board import Board
from kenmodel.explaining.forcing import forced_digits, possible_marks
from kenmodel.explaining.ladder import DIFFICULTIES, EXTREME, LADDER, climb
from kenmodel.explaining.path import Goal, Path
from kenmodel.explaining.splitting import CASE_SPLIT, Splitter
from kenmodel.explaining.steps import Step
from kenmodel.puzzle import Cell, Grid, Puzzle, cell_name, require_puzzle
from kenmodel.puzzle.pencil import Pencilled, marks_in, without_marks
from kenmodel.puzzle.verification import verify
from kenmodel.solving.checking.check import Verdict, check
from kenmodel.solving.portfolio import first_two

_SECONDS_FOR_LAST_WORDS = 0.2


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
    """The player's wrong entries and marks. The steps treat these cells as empty."""

    def _repr_html_(self) -> str:
        rows = []
        for number, step in enumerate(self.steps, 1):
            rows.append([str(number), step.technique, step.text])
            rows += [["", f"↳ {each.technique}", each.text] for each in step.case]
        return html_table(self.summary, ("Step", "Technique", "Reasoning"), rows)


def explain(
    puzzle: Puzzle,
    grid: Pencilled | None = None,
    *,
    next_only: bool = False,
    cell: Cell | None = None,
    timeout: float | None = None,
) -> Explanation:
    """Solve as a person would, always taking the easiest step, and grade the puzzle.

    `grid` is a player's entries, with None for empty cells and sets for pencil marks. With
    `next_only` the steps end at the first placement, and with `cell` they are those that lead to
    its digit, unless there is a contradiction. If time runs out, the verdict is "unknown" and the
    steps are those so far.
    """
    require_puzzle(puzzle)
    if grid is not None:
        verify(puzzle, without_marks(grid))  # Refuses a grid of the wrong shape.
    if cell is not None and tuple(cell) not in puzzle.cells:
        raise InputError(f"{cell_name(cell)} is not on this {puzzle.rows}×{puzzle.columns} grid.")
    goal: Goal = "next" if next_only else None
    if cell is not None:
        goal = puzzle.cells.index(tuple(cell))
    session = _Session(puzzle, grid, goal, Deadline(timeout))
    try:
        return session.explanation()
    except STOPS as stop:
        summary = summaries.unknown(why_stopped(stop))
    return Explanation("unknown", session.steps_so_far(), summary, wrong=session.wrong)


class _Session:
    """The work on one explanation, kept where a time-out can still reach it."""

    def __init__(
        self, puzzle: Puzzle, grid: Pencilled | None, goal: Goal, deadline: Deadline
    ) -> None:
        self.wrong: tuple[Cell, ...] = ()
        self._told: list[Step] = []
        self._puzzle, self._grid = puzzle, grid
        self._goal, self._deadline = goal, deadline
        self._unaided = Path(Board(puzzle, deadline))
        self._shown = self._unaided if grid is None else Path(self._unaided.board.fork())

    def explanation(self) -> Explanation:
        """Raises GaveUp if time runs out."""
        self._unaided.follow(climb(self._unaided.board))
        needs_split = bool(self._unaided.board.open)
        solutions = self._solutions()
        if not solutions:  # A contradiction is shown whole, or not at all.
            self._goal = None
        self._start_from_entries(solvable=bool(solutions))
        possible = self._finish(solutions)
        steps = self._tell(self._deadline)
        if not solutions:
            summary = summaries.unsolvable(self._shown)
            return Explanation("unsatisfiable", steps, summary, wrong=self.wrong)
        if len(solutions) > 1:
            summary = summaries.ambiguous(self._shown.board, possible)
            return Explanation("ambiguous", steps, summary, wrong=self.wrong)
        grade = EXTREME if needs_split else max(move.grade for move in self._unaided.moves)
        hardest = CASE_SPLIT if needs_split else self._hardest(steps)
        summary = summaries.graded(DIFFICULTIES[grade], hardest)
        return Explanation("unique", steps, summary, DIFFICULTIES[grade], hardest, self.wrong)

    def steps_so_far(self) -> tuple[Step, ...]:
        """As many as can be worded in a moment, unless wording them is what was cut short."""
        if not self._told:
            try:
                self._tell(Deadline(_SECONDS_FOR_LAST_WORDS))
            except STOPS as stop:
                why_stopped(stop)  # Raises what only looks like a stop.
        return tuple(self._told)

    def _tell(self, deadline: Deadline) -> tuple[Step, ...]:
        for step in self._shown.steps(self._goal):
            self._told.append(step)
            deadline.check()
        return tuple(self._told)

    def _solutions(self) -> Sequence[Grid]:
        """Up to two, which the ladder must not have contradicted."""
        result = first_two(self._puzzle, self._deadline.remaining())
        if result.reason:
            raise GaveUp(result.reason)
        path = self._unaided
        for solution in result.solutions:
            path.check_spares(path.board.marks_of(solution))
        if not (result.count or path.board.open or path.failed):
            raise VerificationError("the steps solve a puzzle that has no solution.")
        return result.solutions

    def _start_from_entries(self, *, solvable: bool) -> None:
        puzzle, grid = self._puzzle, self._grid
        if grid is None:
            return
        entries = without_marks(grid)
        if not solvable:  # A contradiction must come from the puzzle, not from the player.
            self.wrong = tuple(sorted({c for each in verify(puzzle, entries) for c in each.cells}))
            self._shown = self._unaided
            return
        report = check(puzzle, grid, timeout=self._deadline.remaining())
        if report.reason:
            raise GaveUp(report.reason)
        self.wrong, board = report.wrong, self._shown.board
        for cell, value in enumerate(chain.from_iterable(entries)):
            if value is not None and puzzle.cells[cell] not in self.wrong:
                board.place(cell, puzzle.digits.index(value))
        # Among several solutions, there is no telling whether marks are right.
        for place, marks in marks_in(grid).items() if report.verdict == "unique" else ():
            if place not in self.wrong:
                gone = sum(1 << i for i, value in enumerate(puzzle.digits) if value not in marks)
                board.remove(board.geometry.spot[board.geometry.number[place]] * gone)
        self._shown = Path(board)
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
            path.follow(splitter.moves(), self._goal)
        if solutions:
            path.check_spares(possible)
        return possible

    def _hardest(self, steps: Sequence[Step]) -> str:
        """The highest rung in the whole explanation, which the steps shown may be only part of."""
        techniques = {step.technique for step in steps}
        if self._goal is not None or self._shown is not self._unaided:
            techniques = {move.technique for move in self._unaided.kept()}
        return next(rung.technique for rung in reversed(LADDER) if rung.technique in techniques)
