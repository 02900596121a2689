"""Drafts of any rule: start from every clue that is true of the grid, and dig them out."""

from collections.abc import Callable
from dataclasses import replace
from random import Random

from kenmodel.backends.base import Backend
from kenmodel.errors import InputError
from kenmodel.explaining import DIFFICULTIES, attempt
from kenmodel.generating.draft import Draft, Rival
from kenmodel.generating.recipe import Recipe
from kenmodel.generating.uniqueness import is_unique
from kenmodel.puzzle import Cell, Grid, Puzzle
from kenmodel.rules import Given, Rule
from kenmodel.rules.cells import digits_in

_UNGRADED = "hard"  # To dig deeper is slow, and makes puzzles that few would enjoy.
_EXPERT, _EXTREME = DIFFICULTIES[-2:]
_CLUES_BACK_A_PLACE = 2
_CELLS_OF_SMALL_GRIDS = 36


class RuleDraft(Draft):
    """Givens make up for what the rule's own clues cannot settle, and are the first to go."""

    def __init__(self, recipe: Recipe, grid: Grid, random: Random, backend: str | Backend) -> None:
        super().__init__(recipe, grid, random)
        self._backend = backend
        self._pool = list(dict.fromkeys([*self._own_clues(), *Given.true_of(grid, random)]))
        self._clues = list(self._pool)

    def lay_out(self) -> bool:
        if not self._has_own(self._clues):
            return False
        self._dig(self._clues)
        return True

    def puzzle(self, title: str = "", credit: str = "") -> Puzzle:
        return replace(self.recipe.blank, rules=tuple(self._clues), title=title, credit=credit)

    def save(self) -> list[Rule]:
        return list(self._clues)

    def restore(self, saved: list[Rule]) -> None:
        self._clues = list(saved)

    def admits(self, rival: Rival) -> bool:
        return all(clue.holds(self._digits(clue.cells, rival)) for clue in self._clues)

    def rule_out(self, rival: Rival) -> bool:
        return self._add(lambda clue: not clue.holds(self._digits(clue.cells, rival)))

    def tighten(self, cells: list[Cell]) -> bool:
        near = set(cells)
        return self._add(lambda clue: not near.isdisjoint(clue.cells))

    def loosen(self, places: int) -> None:
        """No clue can go as it is, so put some back, which may free others."""
        earlier = self.save()
        for _ in range(_CLUES_BACK_A_PLACE * places):
            self._add(lambda _: True)
        added = self._clues[len(earlier) :]
        self._dig(earlier)
        self._dig([clue for clue in added if type(clue) is Given])

    def _own_clues(self) -> list[Rule]:
        kind = self.recipe.rule
        assert kind, "a recipe for cages has another draft"
        clues = list(kind.true_of(self.grid, self._random))
        for clue in replace(self.recipe.blank, rules=tuple(clues)).all_rules:
            if not clue.holds(digits_in(self.grid, clue.cells)):
                raise InputError(f"{clue} came from true_of, but does not hold for its grid.")
        return clues

    def _add(self, suits: Callable[[Rule], bool]) -> bool:
        present = set(self._clues)
        spare = [clue for clue in self._pool if clue not in present and suits(clue)]
        if spare:
            self._clues.append(
                self._random.choice([x for x in spare if self._has_own([x])] or spare)
            )
        return bool(spare)

    def _dig(self, doubtful: list[Rule]) -> None:
        """Drop those that the grade can do without, trying more at once while that succeeds."""
        waiting = self._random.sample(doubtful, len(doubtful))
        waiting.sort(key=lambda clue: type(clue) is not Given)
        batch = max(1, len(waiting) // 4)
        while waiting:
            dropped, before = set(waiting[:batch]), self._clues
            self._clues = [clue for clue in before if clue not in dropped]
            if self._has_own(self._clues) and self._is_fair():
                del waiting[:batch]
                if self._is_extreme():
                    return
                continue
            self._clues = before
            if batch == 1:
                del waiting[0]
            batch = max(1, batch // 2)

    def _has_own(self, clues: list[Rule]) -> bool:
        return any(type(clue) is self.recipe.rule for clue in clues)

    def _is_fair(self) -> bool:
        """Whether the draft is unique, and no harder than is wanted."""
        wanted = self.recipe.difficulty or _UNGRADED
        if wanted == _EXTREME:
            return is_unique(self.puzzle(), self._backend)
        return bool(attempt(self.puzzle(), wanted).difficulty)

    def _is_extreme(self) -> bool:
        """On a large grid digging then stops, since a solver's time soon leaps."""
        if self.recipe.difficulty != _EXTREME or len(self._digit_at) <= _CELLS_OF_SMALL_GRIDS:
            return False
        return not attempt(self.puzzle(), _EXPERT).difficulty
