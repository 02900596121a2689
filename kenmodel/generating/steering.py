"""Changes a draft, one fault at a time, until it is unique and has its grade."""

from math import log
from random import Random

from kenmodel.backends.base import Backend
from kenmodel.errors import InputError
from kenmodel.generating.draft import Draft
from kenmodel.generating.recipe import Recipe
from kenmodel.generating.rivals import rivals, swaps

_DRAFTS = 20


def finished_draft(recipe: Recipe, random: Random, backend: str | Backend) -> Draft:
    """Raises InputError once a fixed amount of work has brought nothing."""
    for _ in range(_DRAFTS):
        draft = Draft(recipe, random)
        if draft.lay_out() and _steer(draft, backend):
            return draft
    raise InputError("found none")


def _steer(draft, backend):
    cells = list(draft.digit_at)
    floor = 1.35 * log(len(draft.recipe.blank.digits)) - 2.14
    known = swaps(draft.recipe.blank, draft.grid)
    for _ in range(4 * len(cells)):
        if draft.information < floor:
            draft.tighten(cells)
        elif rival := next(filter(draft.admits, known), None):
            draft.rule_out(rival)
        elif found := rivals(draft.puzzle(), draft.grid, backend):
            known += found
        else:
            return True
    return False
