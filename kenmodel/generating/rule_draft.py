"""Drafts whose clues come from rules' `true_of`: a few beside cages, or enough by themselves."""

from collections.abc import Callable, Iterable
from itertools import groupby
from random import Random

from kenmodel.backends.base import Backend
from kenmodel.errors import InputError
from kenmodel.explaining import DIFFICULTIES
from kenmodel.generating.draft import Draft, OtherSolution
from kenmodel.generating.givens import GivenSearch
from kenmodel.generating.recipe import Recipe
from kenmodel.generating.tuning import EASY, EXPERT, EXTREME, HARD, MEDIUM, Grader
from kenmodel.generating.uniqueness import also_solves
from kenmodel.puzzle import Cell, Grid, Puzzle
from kenmodel.rules import Given, Kropki, Rule, Skyscrapers
from kenmodel.rules.cells import digits_in

_SPARE_CLUES_IF_EASY = 0.5
_ROUNDS_IF_SETTLED = 5


def true_clues(recipe: Recipe, grid: Grid, random: Random) -> list[Rule]:
    """Every clue that the recipe's rules find in the grid."""
    return [clue for rule in recipe.mix.clue_rules for clue in rule.true_of(grid, random)]


def puzzle_with(recipe: Recipe, clues: Iterable[Rule], title: str = "", credit: str = "") -> Puzzle:
    """The recipe's grid with these clues, saying so if every dot is shown."""
    blank = recipe.blank
    rules = [*blank.stated_rules, *clues]
    if recipe.all_clues and Kropki in recipe.mix.clue_rules:
        rules.append(Kropki((), "all"))
    return Puzzle(
        blank.rows, blank.columns, digits=blank.digits, rules=rules, title=title, credit=credit
    )


class RuleDraft(Draft):
    """Some of the clues that are true of the grid, to stand beside cages."""

    def __init__(self, recipe: Recipe, grid: Grid, random: Random, own: list[Rule]) -> None:
        super().__init__(recipe, grid, random)
        self._own = dict.fromkeys(own)
        """The `true_clues` of the grid, as an ordered set."""
        self._clues = list(self._own)
        self._pool = list(self._own)
        """Those, and the givens if they may be used."""
        self._with_own = puzzle_with(recipe, own)
        for clue in self._with_own.all_rules:
            if not clue.holds(digits_in(grid, clue.cells)):
                raise InputError(f"{clue} came from true_of, but does not hold for its grid.")

    def lay_out(self) -> bool:
        if not self.recipe.all_clues:
            self._clues = []
            for _, group in groupby(self._own, type):
                own = list(group)
                self._clues += self._random.sample(own, min(len(self.grid), (len(own) + 2) // 3))
        return bool(self._clues)

    def puzzle(self, title: str = "", credit: str = "") -> Puzzle:
        return puzzle_with(self.recipe, self._clues, title, credit)

    def save(self) -> list[Rule]:
        return list(self._clues)

    def restore(self, saved: list[Rule]) -> None:
        self._clues = list(saved)

    def admits(self, other: OtherSolution) -> bool:
        misses = other.keys().isdisjoint
        for clue in self._clues:
            if not (misses(clue.cells) or clue.holds(self._digits(clue.cells, other))):
                return False
        # Where every dot is shown, the lack of one is a clue too.
        return not self.recipe.all_clues or also_solves(self._with_own, self.grid, other)

    def rule_out(self, other: OtherSolution) -> bool:
        return self._add(lambda clue: not clue.holds(self._digits(clue.cells, other)))

    def tighten(self, cells: list[Cell]) -> bool:
        near = set(cells)
        return self._add(lambda clue: not near.isdisjoint(clue.cells))

    def loosen(self, places: int) -> None:
        """Drop one clue, however many places are asked for, since each says much."""
        if droppable := self._droppable():
            dropped = self._random.choice(droppable)
            if self._has_each_kind(rest := [clue for clue in self._clues if clue != dropped]):
                self._clues = rest

    def _droppable(self) -> list[Rule]:
        return [x for x in self._clues if not (x in self._own and self._keeps_own())]

    def _keeps_own(self) -> bool:
        return self.recipe.all_clues

    def _add(self, suits: Callable[[Rule], bool]) -> bool:
        """Add a random unused clue that suits, preferring a rule's own to a given."""
        present = set(self._clues)
        spare = [clue for clue in self._pool if clue not in present and suits(clue)]
        if spare:
            self._clues.append(self._random.choice([x for x in spare if x in self._own] or spare))
        return bool(spare)

    def _has_each_kind(self, clues: list[Rule]) -> bool:
        return {*map(type, self._own)} <= {*map(type, clues)}


class CagelessDraft(RuleDraft):
    """Enough of the true clues for the grade, and givens where all of those are not enough."""

    def __init__(
        self,
        recipe: Recipe,
        grid: Grid,
        random: Random,
        own: list[Rule],
        grader: Grader,
        backend: str | Backend,
    ) -> None:
        super().__init__(recipe, grid, random, own)
        self._grader, self._backend = grader, backend
        self._is_settled = False
        """Whether the search for givens has tried all that tuning could."""
        # The top grades are slow to test, and lie only a few clues further on.
        self._ceiling = HARD if grader.ceiling in (EXPERT, EXTREME) else grader.ceiling

    def lay_out(self) -> bool:
        if not self._own:
            return False
        if Given in self.recipe.mix.clue_rules:
            self._clues = []
            self._give()
        elif not self._is_enough():
            self._pool += Given.true_of(self.grid, self._random)
            self._give()
        if not self._keeps_own() and Given not in self.recipe.mix.clue_rules:
            self._drop_redundant(list(self._own))
        if self.recipe.difficulty == EASY:
            for _ in range(int(_SPARE_CLUES_IF_EASY * len(self._clues))):
                self._add(self._own.__contains__)
        return True

    @property
    def rounds(self) -> int:
        return _ROUNDS_IF_SETTLED if self._is_settled else super().rounds

    def trim(self) -> None:
        if self.recipe.difficulty in (MEDIUM, HARD):
            self._drop_redundant(self._droppable())

    def _is_enough(self) -> bool:
        if self.recipe.is_large and self._grader.ceiling == EXTREME:  # Splits are slow to fail.
            return self._grader.solves(self.puzzle(), EXPERT)
        return not self._grader.grade(self.puzzle(), self.grid).open_cells

    def _give(self) -> None:
        """Add givens that are enough for the grade, and if possible not for an easier one."""
        search = GivenSearch(self.puzzle(), self.grid, self._random, self._backend)
        wanted, numbers = self.recipe.difficulty or EASY, None
        # To drop other clues is the quicker way to a top grade, and to any in a small grid.
        is_quicker = wanted == self._ceiling and not self.recipe.is_small
        if wanted != EASY and (is_quicker or not self._droppable()):
            numbers = search.needing(DIFFICULTIES.index(wanted))
            self._is_settled = not self._droppable()
        if numbers is None:
            numbers = search.enough_for(DIFFICULTIES.index(self._ceiling))
        cells = [self.recipe.blank.cells[number] for number in numbers]
        self._clues += [Given([cell], self._digit_at[cell]) for cell in cells]
        self._grader.work += search.work

    def _keeps_own(self) -> bool:
        """A Skyscrapers that needs givens has every margin clue, so that it needs few."""
        has_givens = len(self._pool) > len(self._own)
        return super()._keeps_own() or (has_givens and self.recipe.kind == Skyscrapers.name)

    def _drop_redundant(self, droppable: list[Rule]) -> None:
        """Drop the clues that the grade can do without, in shrinking batches."""
        waiting = self._random.sample(droppable, len(droppable))
        batch = max(1, len(waiting) // 4)
        while waiting:
            dropped, before = set(waiting[:batch]), self._clues
            self._clues = [clue for clue in before if clue not in dropped]
            if self._has_each_kind(self._clues) and self._is_solved():
                del waiting[:batch]
                continue
            self._clues = before
            if batch == 1:
                del waiting[0]
            batch = max(1, batch // 2)

    def _is_solved(self) -> bool:
        return self._grader.solves(self.puzzle(), self._ceiling)
