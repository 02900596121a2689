"""The generator's local search: changes a draft until it is unique and has its grade."""

from dataclasses import replace
from math import log
from random import Random
from statistics import mode

from kenmodel.backends.base import Backend
from kenmodel.errors import InputError, VerificationError
from kenmodel.explaining import DIFFICULTIES
from kenmodel.generating.cage_draft import CageDraft
from kenmodel.generating.draft import Draft, Failure, OtherSolution
from kenmodel.generating.kinds import TWINS
from kenmodel.generating.mixed_draft import MixedDraft
from kenmodel.generating.planting import planted_grid
from kenmodel.generating.recipe import Recipe
from kenmodel.generating.replanting import replanted
from kenmodel.generating.rule_draft import CagelessDraft, RuleDraft
from kenmodel.generating.tuning import EASY, EXTREME, MEDIUM, Grader, GradeTuner
from kenmodel.generating.uniqueness import also_solves, other_solutions, swaps
from kenmodel.puzzle import Puzzle

# Work is counted in steps, never in seconds, so that a refusal is as repeatable as a puzzle.
_FEWEST_DRAFTS, _MOST_DRAFTS = 3, 25
_CELLS_IN_ALL_DRAFTS = 600
_PATIENCE = 15
_WORK_ON_A_SMALL_GRID = 200_000
_CELLS_OF_TINY_GRIDS = 16
_LEAST_INFORMATIVE = ("add", "sub")


def finished_draft(
    recipe: Recipe, random: Random, backend: str | Backend, *, is_sure: bool = False
) -> Draft:
    """A draft that meets the recipe. Raises InputError if a fixed amount of work finds none.

    That amount is far larger if it `is_sure` that such puzzles can be found.
    """
    patience = _PATIENCE if is_sure else 1
    cells = len(recipe.blank.cells)
    allowed = min(max(_CELLS_IN_ALL_DRAFTS // cells, _FEWEST_DRAFTS), _MOST_DRAFTS)
    varied_drafts = allowed * 2 // 3  # Some options leave no way but to lean on one operation.
    most_work = patience * _WORK_ON_A_SMALL_GRID * min(1, cells / _CELLS_OF_TINY_GRIDS) ** 2
    grader = Grader(recipe.difficulty)
    failures: list[Failure] = []
    # A small grid's top grades are rare, so its limit is on the work, and not on the drafts.
    while len(failures) < patience * allowed or (recipe.is_small and grader.reached):
        own = _least_informative(recipe) if _wants_less(recipe, failures) else recipe
        draft = _new_draft(own, random, grader, backend, is_first=not failures)
        varied = len(failures) < varied_drafts
        if (failure := _refine(draft, grader, backend, varied=varied)) is None:
            return draft
        failures.append(failure)
        grader.work += draft.work
        if failure is Failure.TOO_HARD and recipe.difficulty is None:
            grader.ceiling = EXTREME
        if recipe.is_small and grader.reached and grader.work > most_work:
            break
    raise _refusal(recipe, mode(failures), grader.reached)


def _refusal(recipe: Recipe, commonest: Failure, reached: set[str]) -> InputError:
    cause = Failure.TOO_EASY if reached else commonest
    reason = cause.value if recipe.mix.cages else cause.without_cages
    if reached:
        reason += f" The nearest grade found was {max(reached, key=DIFFICULTIES.index)}."
        reason += " Another seed may succeed."
    return InputError(f"found no {recipe.name} puzzle with these options: {reason}")


def _wants_less(recipe: Recipe, failures: list[Failure]) -> bool:
    """Whether it asks for an extreme grid so small that the usual clues make it too easy."""
    if recipe.difficulty != EXTREME or failures[-1:] == [Failure.AMBIGUOUS]:
        return False
    is_tiny = len(recipe.blank.cells) <= _CELLS_OF_TINY_GRIDS
    return is_tiny or (recipe.is_small and Failure.TOO_EASY in failures)


def _least_informative(recipe: Recipe) -> Recipe:
    """The recipe with only + and −, and no single cell, if its options allow that."""
    if not ({*_LEAST_INFORMATIVE} <= {*recipe.operations} and 0 in recipe.singles):
        return recipe
    return replace(recipe, operations=_LEAST_INFORMATIVE, singles=range(1))


def _new_draft(
    recipe: Recipe, random: Random, grader: Grader, backend: str | Backend, *, is_first: bool
) -> Draft:
    mix = recipe.mix
    grid = planted_grid(recipe, random, backend)
    grid, clues = replanted(recipe, grid, random, grader, is_first=is_first)
    parts: list[Draft]
    if mix.cages:
        parts = [CageDraft(recipe, grid, random) for _ in range(2 if mix.cages == TWINS else 1)]
        parts += [RuleDraft(recipe, grid, random, clues)] if mix.clue_rules else []
    else:
        parts = [CagelessDraft(recipe, grid, random, clues, grader, backend)]
    is_mixed = len(parts) > 1 or len(mix.names) > 1 or mix.grid_rules
    return MixedDraft(parts, backend) if is_mixed else parts[0]


def _refine(
    draft: Draft, grader: Grader, backend: str | Backend, *, varied: bool
) -> Failure | None:
    """Repair and tune the draft by turns. Returns None on success, or why it was given up."""
    if not draft.lay_out():
        return Failure.NO_LAYOUT
    repair, tuner = _Repair(draft, backend), GradeTuner(draft, grader)
    failure = None
    for steps in range(draft.rounds):
        if flaw := repair.run(varied=varied):
            return failure or flaw
        if not (failure := tuner.step()):
            if steps:
                draft.trim()
            repair.confirm()
            break
    return failure


class _Repair:
    """Changes a draft until it has one solution. Known other solutions go before the solver.

    Where the grader is about as quick as the solver, that has only the last word.
    """

    def __init__(self, draft: Draft, backend: str | Backend) -> None:
        blank, grid = draft.recipe.blank, draft.grid
        self._draft, self._backend = draft, backend
        self._cells = list(blank.cells)
        self._known_others = [swap for swap in swaps(grid) if also_solves(blank, grid, swap)]
        self._least_information = _least_information(blank)
        recipe = draft.recipe
        is_quick_to_grade = recipe.difficulty in (EASY, MEDIUM) and not recipe.is_small
        self._asks_solver = recipe.difficulty == EXTREME or bool(
            recipe.mix.cages and not is_quick_to_grade
        )

    def run(self, *, varied: bool) -> Failure | None:
        """Returns None once nothing is left to repair, or else what could not be."""
        draft, steps = self._draft, len(self._cells) + 10
        misses, failure = 0, Failure.AMBIGUOUS
        for _ in range(4 * steps):
            if varied and draft.vary():
                continue
            if draft.information < self._least_information:
                misses += not draft.tighten(self._cells)
            elif draft.make_kinds_needed():
                failure = Failure.NEEDLESS
            elif other := next(filter(draft.admits, self._known_others), None):
                misses += not draft.rule_out(other)
            elif self._asks_solver and (found := self._solved()):
                self._known_others += found
            else:
                return None
            if misses > steps // 10:
                break
        return failure

    def confirm(self) -> None:
        """Have the solver prove a graded draft unique, if it has not just done so."""
        if not self._asks_solver and self._solved():
            raise VerificationError("the solver found a second solution to a graded puzzle.")

    def _solved(self) -> list[OtherSolution]:
        return other_solutions(self._draft.puzzle(), self._draft.grid, self._backend)


def _least_information(blank: Puzzle) -> float:
    """Below this, a solver's time leaps from milliseconds to minutes. Fitted at sizes 9 to 16."""
    shorter, longer = sorted((blank.rows, blank.columns))
    slack = 1 - shorter / longer  # A rectangle's short lines rule out less.
    return 1.35 * log(longer) - 2.14 + min(0.8 * slack, 0.25)
