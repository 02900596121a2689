"""Grades drafts, and adjusts them towards the grade that is asked for."""

from kenmodel.explaining import DIFFICULTIES, Attempt, attempt, fair_attempt
from kenmodel.generating.draft import Draft, Failure
from kenmodel.puzzle import Cell, Grid, Puzzle

EASY, _, HARD, EXPERT, EXTREME = DIFFICULTIES

_SPLITS = 4  # Case splits multiply the work of grading.
_CHANGES_TO_CAGES = 250  # The work between two gradings.
_FIRST_STRIDE, _LONGEST_STRIDE = 1 / 25, 1 / 8
_LONGER, _SHORTER = 1.25, 0.7


class Grader:
    """Grades all the drafts of one puzzle, and keeps count, since that is most of the work."""

    def __init__(self, wanted: str | None) -> None:
        self.wanted = wanted
        self.ceiling = wanted or HARD
        """The hardest grade that is allowed. Up to "hard", grading is quick at any size."""
        self.work = 0
        """An estimate, in cells and rules graded."""
        self.reached: set[str] = set()

    def grade(self, puzzle: Puzzle, grid: Grid, ceiling: str | None = None) -> Attempt:
        """How far the allowed techniques get. At "extreme" they include only fair case splits."""
        ceiling = ceiling or self.ceiling
        outcome = fair_attempt(puzzle, grid) if ceiling == EXTREME else attempt(puzzle, ceiling)
        work = (len(puzzle.cells) + len(puzzle.all_rules)) * (_SPLITS if ceiling == EXTREME else 1)
        self.work += work + (_CHANGES_TO_CAGES if puzzle.cages else 0)
        return outcome

    def accepts(self, outcome: Attempt) -> bool:
        """Whether the puzzle was solved, and at the wanted grade if there is one."""
        return outcome.difficulty is not None and self.wanted in (None, outcome.difficulty)


class GradeTuner:
    """Adds information where the grader is stuck, and removes some when the draft is too easy.

    Its steps lengthen while they lead one way, and shorten when one goes past the grade.
    """

    def __init__(self, draft: Draft, grader: Grader) -> None:
        self._draft, self._grader = draft, grader
        self._stride = _FIRST_STRIDE
        """Changes for each cell in question."""
        self._last: Failure | None = None
        self._too_easy: tuple[int, object] | None = None
        """The grade and the clues of the latest of the hardest drafts that were too easy."""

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
