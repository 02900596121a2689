"""Grades drafts, and adjusts them towards the grade that is asked for."""

from typing import NamedTuple

from kenmodel.explaining import DIFFICULTIES, fair_attempt
from kenmodel.explaining.board import Board
from kenmodel.explaining.grading import exhaust
from kenmodel.generating.draft import Draft, Failure
from kenmodel.puzzle import Cell, Grid, Puzzle

EASY, MEDIUM, HARD, EXPERT, EXTREME = DIFFICULTIES

# Work is in units of what a cell or a simple rule costs to grade.
_WORK_OF_A_BOARD = 10
_WORK_OF_A_TABLE = 7
_WORK_OF_A_CAGE = 15  # Besides its table: sums, and the solver's proof.
_WORK_OF_SPLITS_A_CELL = 60
_FIRST_STRIDE, _LONGEST_STRIDE = 1 / 25, 1 / 8
_LONGER, _SHORTER = 1.25, 0.7
_TRIES_FROM_A_LEAD = 6


class Outcome(NamedTuple):
    """How far the allowed techniques get with a draft."""

    difficulty: str | None
    """The grade, if they solve it."""
    open_cells: tuple[Cell, ...]
    gain: int
    """How many cells were placed only thanks to the techniques of the hardest allowed grade."""


class Grader:
    """Grades all the drafts of one puzzle, and keeps count, since that is most of the work."""

    def __init__(self, wanted: str | None) -> None:
        self.wanted = wanted
        self.ceiling = wanted or HARD
        """The hardest grade that is allowed. Up to "hard", grading is quick at any size."""
        self.work = 0
        """An estimate of the work so far."""
        self.reached: set[str] = set()

    def grade(self, puzzle: Puzzle, grid: Grid) -> Outcome:
        """How far the allowed techniques get. At "extreme" they include only fair case splits."""
        board, top = self._board(puzzle), DIFFICULTIES.index(self.ceiling)
        grade = exhaust(board, max(top - 1, 0))
        left_by_easier = board.open.bit_count()
        if board.open and self.ceiling == EXTREME:
            self.work += _WORK_OF_SPLITS_A_CELL * left_by_easier
            difficulty, open_cells = fair_attempt(puzzle, grid)
            return Outcome(difficulty, open_cells, left_by_easier - len(open_cells))
        if board.open and top:
            grade = exhaust(board, top)
        difficulty = None if board.open or grade is None else DIFFICULTIES[grade]
        return Outcome(difficulty, board.open_cells(), left_by_easier - board.open.bit_count())

    def solves(self, puzzle: Puzzle, ceiling: str) -> bool:
        """Whether the techniques up to a grade are enough, with no case split."""
        board = self._board(puzzle)
        return exhaust(board, DIFFICULTIES.index(ceiling)) is not None and not board.open

    def accepts(self, outcome: Outcome) -> bool:
        """Whether the puzzle was solved, and at the wanted grade if there is one."""
        return outcome.difficulty is not None and self.wanted in (None, outcome.difficulty)

    def _board(self, puzzle: Puzzle) -> Board:
        board = Board(puzzle)
        self.work += _WORK_OF_A_BOARD + len(puzzle.cells) + len(puzzle.all_rules)
        self.work += _WORK_OF_A_TABLE * len(board.clues)
        self.work += _WORK_OF_A_CAGE * len(puzzle.all_cages)
        return board


class GradeTuner:
    """Adds information where the grader is stuck, and removes some when the draft is too easy.

    Its steps lengthen while they lead one way, and shorten when one goes past the grade. An
    unsolved draft that already needs the grade's techniques is a lead, tried a few times over.
    """

    def __init__(self, draft: Draft, grader: Grader) -> None:
        self._draft, self._grader = draft, grader
        self._stride = _FIRST_STRIDE
        """Changes for each cell in question."""
        self._last: Failure | None = None
        self._too_easy: tuple[int, object] | None = None
        """The grade and the clues of the latest of the hardest drafts that were too easy."""
        self._lead: tuple[object, list[Cell]] | None = None
        """The clues and open cells of the latest unsolved draft in which the grade had a gain."""
        self._tries = 0
        # In a large grid of cages, medium techniques nearly always gain something.
        recipe = draft.recipe
        self._follows_leads = recipe.is_small or not recipe.mix.cages or grader.wanted != MEDIUM

    def step(self) -> Failure | None:
        """Return None if the draft has its grade. Otherwise change it, and return the reason."""
        outcome = self._grader.grade(self._draft.puzzle(), self._draft.grid)
        if self._grader.accepts(outcome):
            return None
        failure = Failure.TOO_EASY if outcome.difficulty else Failure.TOO_HARD
        is_repeat = failure is self._last
        if self._last:
            self._stride = min(self._stride * (_LONGER if is_repeat else _SHORTER), _LONGEST_STRIDE)
        self._last = failure
        if outcome.difficulty:
            self._grader.reached.add(outcome.difficulty)
        if outcome.gain and outcome.open_cells and self._follows_leads:
            self._lead = self._draft.save(), sorted(outcome.open_cells)
            self._tries = _TRIES_FROM_A_LEAD
            self._make_easier(self._lead[1])
        elif self._lead and self._tries:
            self._tries -= 1
            self._draft.restore(self._lead[0])
            self._make_easier(self._lead[1])
        elif outcome.difficulty:
            self._make_harder(DIFFICULTIES.index(outcome.difficulty))
        elif is_repeat and self._too_easy and not self._draft.recipe.mix.cages:
            # One clue did not make up for the one dropped, and more would pile up.
            self._make_harder(-1)
            self._last = Failure.TOO_EASY
        else:
            self._make_easier(sorted(outcome.open_cells))
        return failure

    def _make_easier(self, open_cells: list[Cell]) -> None:
        for _ in range(self._changes(len(open_cells))):
            self._draft.tighten(open_cells)

    def _make_harder(self, grade: int) -> None:
        """Loosen the hardest of the drafts that were too easy."""
        if self._too_easy and grade < self._too_easy[0]:
            self._draft.restore(self._too_easy[1])
        else:
            self._too_easy = grade, self._draft.save()
        self._draft.loosen(self._changes(len(self._draft.recipe.blank.cells)))

    def _changes(self, cells: int) -> int:
        """A cage that changes still says something, so it takes several to match one clue."""
        return 1 + int(self._stride * cells) if self._draft.recipe.mix.cages else 1
