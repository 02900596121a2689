"""Adjusts a uniquely solvable draft towards the grade that is asked for."""

from kenmodel.explaining import DIFFICULTIES, attempt
from kenmodel.generating.draft import Draft, Failure
from kenmodel.puzzle import Cell

_CELLS_A_CHANGE = 16
_EXTREME = len(DIFFICULTIES) - 1
# The top grade lies far from a large first draft, and cannot be overshot.
_STRIDE_TO_EXTREME = 5
_CELLS_FOR_STRIDES = 36


class GradeTuner:
    """Adds information where the grader is stuck, and removes some when the draft is too easy."""

    def __init__(self, draft: Draft, difficulty: str) -> None:
        self._draft = draft
        self._wanted = DIFFICULTIES.index(difficulty)
        self._cells_a_change = _CELLS_A_CHANGE
        is_large = len(draft.recipe.blank.cells) > _CELLS_FOR_STRIDES and not draft.recipe.rule
        self._stride = _STRIDE_TO_EXTREME if is_large and self._wanted == _EXTREME else 1
        self._last_too_easy: tuple[int, object] | None = None

    def step(self) -> Failure | None:
        """Return None if the draft has its grade. Otherwise change it, and return the reason."""
        # Whatever is unique and beyond "expert" is "extreme", so its techniques never run.
        outcome = attempt(self._draft.puzzle(), DIFFICULTIES[min(self._wanted, _EXTREME - 1)])
        grade = _EXTREME if outcome.difficulty is None else DIFFICULTIES.index(outcome.difficulty)
        if grade > self._wanted:
            self._make_easier(sorted(outcome.open_cells))
            return Failure.TOO_HARD
        if grade < self._wanted:
            best = self._make_harder(grade)
            return Failure.NEARLY if best == self._wanted - 1 else Failure.TOO_EASY
        return None

    def _make_easier(self, open_cells: list[Cell]) -> None:
        if self._last_too_easy:  # The last step went past the grade, so take shorter ones.
            self._cells_a_change *= 2
            self._last_too_easy = None
        for _ in range(1 + len(open_cells) // self._cells_a_change):
            self._draft.tighten(open_cells)

    def _make_harder(self, grade: int) -> int:
        """Loosen the hardest of the drafts that were too easy, and return that one's grade."""
        if self._last_too_easy and grade < self._last_too_easy[0]:
            self._draft.restore(self._last_too_easy[1])
        else:
            self._last_too_easy = grade, self._draft.save()
        places = self._stride * len(self._draft.recipe.blank.cells) // self._cells_a_change
        self._draft.loosen(max(1, places))
        return self._last_too_easy[0]
