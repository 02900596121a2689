"""Explains a puzzle: deduces, checks the moves against a solver, prunes them and words them."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

from kenmodel._support.deadline import Deadline
from kenmodel._support.display import html_table
from kenmodel.errors import STOPS, GaveUp, InputError, VerificationError, why_stopped
from kenmodel.explaining import phrases
from kenmodel.explaining.board import Board
from kenmodel.explaining.case_splits import Splitter, possible_candidates
from kenmodel.explaining.grading import CASE_SPLIT, DIFFICULTIES, EXTREME, TECHNIQUES, deduce
from kenmodel.explaining.history import Goal, History
from kenmodel.explaining.steps import Step, label_of
from kenmodel.puzzle import Cell, Grid, Puzzle, cell_name, require_puzzle
from kenmodel.puzzle.pencil import Pencilled, pencil_marks_in, without_pencil_marks
from kenmodel.puzzle.verification import verify
from kenmodel.solving.checking.check import Verdict, check
from kenmodel.solving.portfolio import first_two

_SECONDS_TO_NARRATE = 0.2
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
    """The player's wrong entries and pencil marks. The steps treat these cells as empty."""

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
        verify(puzzle, without_pencil_marks(grid))  # Refuses a grid of the wrong shape.
    if cell is not None and tuple(cell) not in puzzle.cells:
        raise InputError(f"{cell_name(cell)} is not on this {puzzle.rows}×{puzzle.columns} grid.")
    goal: Goal = "next" if next_only else None
    if cell is not None:
        goal = puzzle.cells.index(tuple(cell))
    session = _Session(puzzle, grid, goal, Deadline(timeout))
    try:
        return session.explanation()
    except STOPS as stop:
        summary = f"The explanation is incomplete, and the grade unknown: {why_stopped(stop)}."
    return Explanation("unknown", session.steps_so_far(), summary, wrong=session.wrong)


class _Session:
    """The state of one `explain` call, kept so that a time-out can return the steps so far."""

    def __init__(
        self, puzzle: Puzzle, grid: Pencilled | None, goal: Goal, deadline: Deadline
    ) -> None:
        self.wrong: tuple[Cell, ...] = ()
        self._steps: list[Step] = []
        self._puzzle, self._grid = puzzle, grid
        self._goal, self._deadline = goal, deadline
        self._unaided = History(Board(puzzle, deadline))
        self._shown = self._unaided if grid is None else History(self._unaided.board.fork())

    def explanation(self) -> Explanation:
        """The whole explanation. Raises GaveUp if time runs out."""
        self._unaided.follow(deduce(self._unaided.board))
        needs_split = bool(self._unaided.board.open)
        solutions = self._solutions()
        if not solutions:  # A contradiction is shown whole, or not at all.
            self._goal = None
        self._start_from_entries(solvable=bool(solutions))
        possible = self._finish(solutions)
        steps = self._narrate(self._deadline)
        if not solutions:
            summary = _unsolvable_summary(self._shown)
            return Explanation("unsatisfiable", steps, summary, wrong=self.wrong)
        if len(solutions) > 1:
            summary = _ambiguous_summary(self._shown.board, possible)
            return Explanation("ambiguous", steps, summary, wrong=self.wrong)
        grade = (
            EXTREME if needs_split else max(move.technique.grade for move in self._unaided.moves)
        )
        hardest = CASE_SPLIT.name if needs_split else self._hardest(steps)
        label = label_of(hardest, self._shown.board.puzzle.all_cages)
        summary = f'The puzzle is {DIFFICULTIES[grade]}: its hardest step is "{label}".'
        return Explanation("unique", steps, summary, DIFFICULTIES[grade], hardest, self.wrong)

    def steps_so_far(self) -> tuple[Step, ...]:
        """The steps after a time-out: those worded already, or as many as a moment allows."""
        if not self._steps:
            try:
                self._narrate(Deadline(_SECONDS_TO_NARRATE))
            except STOPS as stop:
                why_stopped(stop)  # Raises what only looks like a stop.
        return tuple(self._steps)

    def _narrate(self, deadline: Deadline) -> tuple[Step, ...]:
        for step in self._shown.steps(self._goal):
            self._steps.append(step)
            deadline.check()
        return tuple(self._steps)

    def _solutions(self) -> Sequence[Grid]:
        """Up to two solutions from a solver. Raises VerificationError if the moves disagree."""
        result = first_two(self._puzzle, self._deadline.remaining())
        if result.reason:
            raise GaveUp(result.reason)
        history = self._unaided
        for solution in result.solutions:
            history.check_keeps(history.board.candidates_of(solution))
        if not (result.count or history.board.open or history.failed):
            raise VerificationError("the steps solve a puzzle that has no solution.")
        return result.solutions

    def _start_from_entries(self, *, solvable: bool) -> None:
        """Find the player's wrong cells, and deduce from the others."""
        puzzle, grid = self._puzzle, self._grid
        if grid is None:
            return
        entries = without_pencil_marks(grid)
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
        # Among several solutions, there is no telling whether pencil marks are right.
        for place, noted in pencil_marks_in(grid).items() if report.verdict == "unique" else ():
            if place not in self.wrong:
                gone = sum(1 << i for i, value in enumerate(puzzle.digits) if value not in noted)
                board.remove(board.geometry.cell_bit[board.geometry.number[place]] * gone)
        self._shown = History(board)
        self._shown.follow(deduce(board))

    def _finish(self, solutions: Sequence[Grid]) -> int:
        """Split cases for as long as anything is forced. Returns candidates that solutions use."""
        history, board = self._shown, self._shown.board
        possible = board.candidates_of(solutions[0]) if solutions else 0
        if len(solutions) > 1:
            possible = possible_candidates(board)
        if not history.failed:
            history.follow(Splitter(board, possible).moves(), self._goal)
        if solutions:
            history.check_keeps(possible)
        return possible

    def _hardest(self, steps: Sequence[Step]) -> str:
        """The hardest technique of the whole explanation, even if only part of it is shown."""
        techniques = {step.technique for step in steps}
        if self._goal is not None or self._shown is not self._unaided:
            techniques = {move.technique.name for move in self._unaided.kept()}
        return next(each.name for each in reversed(TECHNIQUES) if each.name in techniques)


def _unsolvable_summary(history: History) -> str:
    """The closing sentence, with the contradiction if the steps reached one."""
    cause = "every way to go on from here fails"
    if history.failed:
        cause = f"the steps show that {history.moves[-1].deduction.sentence(history.board)}"
    return f"The puzzle has no solution, and so no grade: {cause}."


def _ambiguous_summary(board: Board, possible: int) -> str:
    """The closing sentence, with the cells on which the solutions differ."""
    geometry, lead = board.geometry, "The puzzle has more than one solution, and so no grade"
    choices = {cell: geometry.digits_at(cell, possible) for cell in geometry.cells_in(board.open)}
    free = [cell for cell, digits in choices.items() if digits.bit_count() > 1]
    if not free:
        return f"{lead}, though only one fits the entries."
    which = f"{len(free)} cells"
    if len(free) <= _MOST_CELLS_NAMED:
        which = phrases.cells(board, geometry.mask(free))
    example = f"{geometry.names[free[0]]} can be {phrases.digits(board, choices[free[0]], 'or')}"
    return f"{lead}: nothing decides {which}; for instance, {example}."
