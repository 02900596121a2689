"""Changes a draft, one fault at a time, until it is unique and has its grade."""

from collections.abc import Callable
from dataclasses import replace
from math import log
from random import Random
from statistics import mode

from kenmodel.backends.base import Backend
from kenmodel.errors import InputError
from kenmodel.generating.cage_draft import CageDraft, TwinDraft
from kenmodel.generating.draft import Draft
from kenmodel.generating.planting import planted_grid
from kenmodel.generating.recipe import Recipe
from kenmodel.generating.setbacks import Setback
from kenmodel.generating.uniqueness import rivals, swaps
from kenmodel.puzzle import Puzzle

# Work is counted in steps, never in seconds, so that a refusal is as repeatable as a puzzle.
_FEWEST_DRAFTS, _MOST_DRAFTS = 3, 25
_CELLS_IN_ALL_DRAFTS = 600
_ROUNDS = 40
# A small grid's top grade is rare.
_CELLS_OF_SMALL_GRIDS = range(9, 26)
_DRAFTS_FOR_A_RARE_GRADE = 200
_CELLS_OF_TINY_GRIDS = 16
_VAGUE_OPERATIONS = ("add", "sub")


def finished_draft(recipe: Recipe, random: Random, backend: str | Backend) -> Draft:
    """Raises InputError once a fixed amount of work has brought nothing."""
    cells = len(recipe.blank.cells)
    allowed = min(max(_CELLS_IN_ALL_DRAFTS // cells, _FEWEST_DRAFTS), _MOST_DRAFTS)
    varied_drafts = allowed * 2 // 3  # Some options leave no way but to lean on one operation.
    setbacks: list[Setback] = []
    while len(setbacks) < allowed:
        vague = all(each in (Setback.NEARLY, Setback.TOO_EASY) for each in setbacks[-1:])
        draft = _new_draft(_vaguest(recipe) if vague else recipe, random, backend)
        setback = _steer(draft, backend, varied=len(setbacks) < varied_drafts)
        if setback is None:
            return draft
        setbacks.append(setback)
        if setback is Setback.NEARLY and cells in _CELLS_OF_SMALL_GRIDS:
            allowed = _DRAFTS_FOR_A_RARE_GRADE
    cause = Setback.NEARLY if Setback.NEARLY in setbacks else mode(setbacks)
    reason = cause.without_cages if recipe.rule else cause.value
    raise InputError(f"found no {recipe.name} puzzle with these options: {reason}")


def _vaguest(recipe: Recipe) -> Recipe:
    """In a tiny grid, one ×, ÷ or single cell nearly always gives too much away for "extreme"."""
    is_rare = recipe.difficulty == "extreme" and len(recipe.blank.cells) <= _CELLS_OF_TINY_GRIDS
    if not (is_rare and {*_VAGUE_OPERATIONS} <= {*recipe.operations} and 0 in recipe.singles):
        return recipe
    return replace(recipe, operations=_VAGUE_OPERATIONS, singles=range(1))


def _new_draft(recipe: Recipe, random: Random, backend: str | Backend) -> Draft:
    grid = planted_grid(recipe, random)
    if recipe.rule:
        from kenmodel.generating.rule_draft import RuleDraft  # It needs the grader.

        return RuleDraft(recipe, grid, random, backend)
    if recipe.kind == "twins":
        return TwinDraft(recipe, grid, random, backend)
    return CageDraft(recipe, grid, random)


def _steer(draft: Draft, backend: str | Backend, *, varied: bool) -> Setback | None:
    if not draft.lay_out():
        return Setback.NO_LAYOUT
    repairs, steer_grade = _Repairs(draft, backend), _grading(draft)
    setback = None
    # The tiniest grids have only a few drafts to visit.
    for _ in range(min(_ROUNDS, len(draft.recipe.blank.cells) ** 2 // 2)):
        if not repairs.make_unique(varied=varied):
            return setback or Setback.AMBIGUOUS
        if not (setback := steer_grade()):
            break
    return setback


def _grading(draft: Draft) -> Callable[[], Setback | None]:
    if draft.recipe.difficulty is None:
        return lambda: None
    from kenmodel.generating.tuning import Grading  # Ungraded puzzles start faster without it.

    return Grading(draft, draft.recipe.difficulty).steer


class _Repairs:
    """The cheapest test comes first, and the solver last."""

    def __init__(self, draft: Draft, backend: str | Backend) -> None:
        self._draft, self._backend = draft, backend
        self._cells = list(draft.recipe.blank.cells)
        self._known_rivals = swaps(draft.recipe.blank, draft.grid)
        self._least_information = _least_information(draft.recipe.blank)

    def make_unique(self, *, varied: bool) -> bool:
        """Returns True only straight after a solver's proof."""
        draft, steps = self._draft, len(self._cells) + 10
        failures = 0
        for _ in range(4 * steps):
            if varied and draft.vary():
                continue
            if draft.information < self._least_information:
                failures += not draft.tighten(self._cells)
            elif rival := next(filter(draft.admits, self._known_rivals), None):
                failures += not draft.rule_out(rival)
            elif found := rivals(draft.puzzle(), draft.grid, self._backend):
                self._known_rivals += found
            else:
                return True
            if failures > steps // 10:
                break
        return False


def _least_information(blank: Puzzle) -> float:
    """Below this, a solver's time leaps from milliseconds to minutes. Fitted at sizes 9 to 16."""
    shorter, longer = sorted((blank.rows, blank.columns))
    slack = 1 - shorter / longer  # A rectangle's short lines rule out less.
    return 1.35 * log(longer) - 2.14 + min(0.8 * slack, 0.25)
