"""The generator's local search: changes a draft until it is unique and has its grade."""

from collections.abc import Callable
from dataclasses import replace
from math import log
from random import Random
from statistics import mode

from kenmodel.backends.base import Backend
from kenmodel.errors import InputError
from kenmodel.generating.cage_draft import CageDraft, TwinDraft
from kenmodel.generating.draft import Draft, Failure
from kenmodel.generating.latin import boxed_square, latin_square
from kenmodel.generating.recipe import Recipe
from kenmodel.generating.uniqueness import other_solutions, swaps
from kenmodel.puzzle import Grid, Puzzle

# Work is counted in steps, never in seconds, so that a refusal is as repeatable as a puzzle.
_FEWEST_DRAFTS, _MOST_DRAFTS = 3, 25
_CELLS_IN_ALL_DRAFTS = 600
_ROUNDS = 40
# A small grid's top grade is rare.
_CELLS_OF_SMALL_GRIDS = range(9, 26)
_DRAFTS_FOR_A_RARE_GRADE = 200
_CELLS_OF_TINY_GRIDS = 16
_LEAST_INFORMATIVE = ("add", "sub")


def finished_draft(recipe: Recipe, random: Random, backend: str | Backend) -> Draft:
    """A draft that meets the recipe. Raises InputError if a fixed number of drafts all fail."""
    cells = len(recipe.blank.cells)
    allowed = min(max(_CELLS_IN_ALL_DRAFTS // cells, _FEWEST_DRAFTS), _MOST_DRAFTS)
    varied_drafts = allowed * 2 // 3  # Some options leave no way but to lean on one operation.
    failures: list[Failure] = []
    while len(failures) < allowed:
        wants_less = all(each in (Failure.NEARLY, Failure.TOO_EASY) for each in failures[-1:])
        draft = _new_draft(_least_informative(recipe) if wants_less else recipe, random, backend)
        failure = _refine(draft, backend, varied=len(failures) < varied_drafts)
        if failure is None:
            return draft
        failures.append(failure)
        if failure is Failure.NEARLY and cells in _CELLS_OF_SMALL_GRIDS:
            allowed = _DRAFTS_FOR_A_RARE_GRADE
    cause = Failure.NEARLY if Failure.NEARLY in failures else mode(failures)
    reason = cause.without_cages if recipe.rule else cause.value
    raise InputError(f"found no {recipe.name} puzzle with these options: {reason}")


def _least_informative(recipe: Recipe) -> Recipe:
    """The recipe with only + and −, if it asks for a tiny extreme grid: others are too easy."""
    is_rare = recipe.difficulty == "extreme" and len(recipe.blank.cells) <= _CELLS_OF_TINY_GRIDS
    if not (is_rare and {*_LEAST_INFORMATIVE} <= {*recipe.operations} and 0 in recipe.singles):
        return recipe
    return replace(recipe, operations=_LEAST_INFORMATIVE, singles=range(1))


def _new_draft(recipe: Recipe, random: Random, backend: str | Backend) -> Draft:
    grid = _planted_grid(recipe, random)
    if recipe.rule:
        from kenmodel.generating.rule_draft import RuleDraft  # It needs the grader.

        return RuleDraft(recipe, grid, random, backend)
    if recipe.kind == "twins":
        return TwinDraft(recipe, grid, random, backend)
    return CageDraft(recipe, grid, random)


def _planted_grid(recipe: Recipe, random: Random) -> Grid:
    """A random grid of the recipe's digits. A rectangle is one side of a square."""
    blank = recipe.blank
    size = len(blank.digits)
    square = boxed_square(*recipe.box, random) if recipe.box else latin_square(size, random)
    return tuple(
        tuple(blank.digits[symbol] for symbol in row[: blank.columns])
        for row in square[: blank.rows]
    )


def _refine(draft: Draft, backend: str | Backend, *, varied: bool) -> Failure | None:
    """Repair and tune the draft by turns. Returns None on success, or why it was given up."""
    if not draft.lay_out():
        return Failure.NO_LAYOUT
    repair, tune_grade = _UniquenessRepair(draft, backend), _grade_tuner(draft)
    failure = None
    # The tiniest grids have only a few drafts to visit.
    for _ in range(min(_ROUNDS, len(draft.recipe.blank.cells) ** 2 // 2)):
        if not repair.make_unique(varied=varied):
            return failure or Failure.AMBIGUOUS
        if not (failure := tune_grade()):
            break
    return failure


def _grade_tuner(draft: Draft) -> Callable[[], Failure | None]:
    if draft.recipe.difficulty is None:
        return lambda: None
    from kenmodel.generating.tuning import GradeTuner  # Ungraded puzzles start faster without it.

    return GradeTuner(draft, draft.recipe.difficulty).step


class _UniquenessRepair:
    """Changes a draft until it has one solution. Known other solutions go before the solver."""

    def __init__(self, draft: Draft, backend: str | Backend) -> None:
        self._draft, self._backend = draft, backend
        self._cells = list(draft.recipe.blank.cells)
        self._known_others = swaps(draft.recipe.blank, draft.grid)
        self._least_information = _least_information(draft.recipe.blank)

    def make_unique(self, *, varied: bool) -> bool:
        """Returns True only straight after a solver's proof."""
        draft, steps = self._draft, len(self._cells) + 10
        misses = 0
        for _ in range(4 * steps):
            if varied and draft.vary():
                continue
            if draft.information < self._least_information:
                misses += not draft.tighten(self._cells)
            elif other := next(filter(draft.admits, self._known_others), None):
                misses += not draft.rule_out(other)
            elif found := other_solutions(draft.puzzle(), draft.grid, self._backend):
                self._known_others += found
            else:
                return True
            if misses > steps // 10:
                break
        return False


def _least_information(blank: Puzzle) -> float:
    """Below this, a solver's time leaps from milliseconds to minutes. Fitted at sizes 9 to 16."""
    shorter, longer = sorted((blank.rows, blank.columns))
    slack = 1 - shorter / longer  # A rectangle's short lines rule out less.
    return 1.35 * log(longer) - 2.14 + min(0.8 * slack, 0.25)
