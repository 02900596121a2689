"""Drafts of puzzles with no cages: start from every true clue, and drop the redundant ones."""

from collections.abc import Callable
from dataclasses import replace
from random import Random

from kenmodel.backends.base import Backend
from kenmodel.errors import InputError
from kenmodel.explaining import DIFFICULTIES, attempt
from kenmodel.generating.draft import Draft, OtherSolution
from kenmodel.generating.recipe import Recipe
from kenmodel.generating.uniqueness import is_unique
from kenmodel.puzzle import Cell, Grid, Puzzle
from kenmodel.rules import Given, Rule
from kenmodel.rules.cells import digits_in

_UNGRADED = "hard"  # To drop more clues is slow, and makes puzzles that few would enjoy.
_EXPERT, _EXTREME = DIFFICULTIES[-2:]
_CLUES_BACK_A_PLACE = 2
_CELLS_OF_SMALL_GRIDS = 36


class RuleDraft(Draft):
    """Clues from a rule's `true_of`, and givens where those are not enough."""

    def __init__(self, recipe: Recipe, grid: Grid, random: Random, backend: str | Backend) -> None:
        super().__init__(recipe, grid, random)
        self._backend = backend
        own, givens = self._own_clues(), [*Given.true_of(grid, random)]
        self._own, self._givens = set(own), set(givens)
        self._pool = list(dict.fromkeys([*own, *givens]))
        self._clues = list(self._pool)

    def lay_out(self) -> bool:
        if not self._has_own(self._clues):
            return False
        self._drop_redundant(self._clues)
        return True

    def puzzle(self, title: str = "", credit: str = "") -> Puzzle:
        blank = self.recipe.blank
        rules = (*blank.stated_rules, *self._clues)
        return Puzzle(
            blank.rows, blank.columns, digits=blank.digits, rules=rules, title=title, credit=credit
        )

    def save(self) -> list[Rule]:
        return list(self._clues)

    def restore(self, saved: list[Rule]) -> None:
        self._clues = list(saved)

    def admits(self, other: OtherSolution) -> bool:
        return all(clue.holds(self._digits(clue.cells, other)) for clue in self._clues)

    def rule_out(self, other: OtherSolution) -> bool:
        return self._add(lambda clue: not clue.holds(self._digits(clue.cells, other)))

    def tighten(self, cells: list[Cell]) -> bool:
        near = set(cells)
        return self._add(lambda clue: not near.isdisjoint(clue.cells))

    def loosen(self, places: int) -> None:
        """Every clue is needed as things stand, so add a few, which may make others redundant."""
        earlier = self.save()
        for _ in range(_CLUES_BACK_A_PLACE * places):
            self._add(lambda _: True)
        added = self._clues[len(earlier) :]
        self._drop_redundant(earlier)
        self._drop_redundant([clue for clue in added if clue in self._givens])

    def _own_clues(self) -> list[Rule]:
        kind = self.recipe.rule
        assert kind, "a recipe for cages has another draft"
        clues = list(kind.true_of(self.grid, self._random))
        for clue in replace(self.recipe.blank, rules=tuple(clues)).all_rules:
            if not clue.holds(digits_in(self.grid, clue.cells)):
                raise InputError(f"{clue} came from true_of, but does not hold for its grid.")
        return clues

    def _add(self, suits: Callable[[Rule], bool]) -> bool:
        """Add a random unused clue that suits, preferring the rule's own to a given."""
        present = set(self._clues)
        spare = [clue for clue in self._pool if clue not in present and suits(clue)]
        if spare:
            self._clues.append(
                self._random.choice([x for x in spare if self._has_own([x])] or spare)
            )
        return bool(spare)

    def _drop_redundant(self, droppable: list[Rule]) -> None:
        """Drop the clues that the grade can do without, givens first, in shrinking batches."""
        waiting = self._random.sample(droppable, len(droppable))
        waiting.sort(key=lambda clue: clue not in self._givens)
        batch = max(1, len(waiting) // 4)
        while waiting:
            dropped, before = set(waiting[:batch]), self._clues
            self._clues = [clue for clue in before if clue not in dropped]
            if self._has_own(self._clues) and self._is_acceptable():
                del waiting[:batch]
                if self._is_extreme():
                    return
                continue
            self._clues = before
            if batch == 1:
                del waiting[0]
            batch = max(1, batch // 2)

    def _has_own(self, clues: list[Rule]) -> bool:
        return not self._own.isdisjoint(clues)

    def _is_acceptable(self) -> bool:
        """Whether the draft is unique, and no harder than is wanted."""
        wanted = self.recipe.difficulty or _UNGRADED
        if wanted == _EXTREME:
            return is_unique(self.puzzle(), self._backend)
        return bool(attempt(self.puzzle(), wanted).difficulty)

    def _is_extreme(self) -> bool:
        """Whether a large grid has become extreme. To drop more would make the solver slow."""
        if self.recipe.difficulty != _EXTREME or len(self._digit_at) <= _CELLS_OF_SMALL_GRIDS:
            return False
        return not attempt(self.puzzle(), _EXPERT).difficulty
