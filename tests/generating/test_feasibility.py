"""The tables of grades that small grids lack are what the search itself finds."""

from itertools import product
from random import Random

import pytest

from kenmodel import InputError, generate
from kenmodel.explaining import DIFFICULTIES
from kenmodel.generating import batch
from kenmodel.generating.feasibility import OUT_OF_REACH, RARE, is_within_reach
from kenmodel.generating.kinds import BUILT_IN
from kenmodel.generating.recipe import recipe_for
from kenmodel.generating.search import finished_draft


def found(recipe, seeds, *, is_sure=False):
    """For each seed, whether the search succeeds."""
    for seed in range(seeds):
        try:
            yield bool(finished_draft(recipe, Random(seed), "auto", is_sure=is_sure))
        except InputError:
            yield False


@pytest.mark.parametrize(
    ("kind", "size"),
    [
        pytest.param(kind, size, marks=[pytest.mark.slow] * (size > 2))
        for kind, size in product(BUILT_IN, range(2, 7))
        if kind != "sudoku" or size in (4, 6)
    ],
)
def test_the_tables_are_what_the_search_finds(kind, size):
    for grade in DIFFICULTIES:
        recipe = recipe_for(size, grade, kind=kind)
        if grade in OUT_OF_REACH.get((kind, size), ()):
            assert not any(found(recipe, 1 if size == 2 else 3)), grade
        elif grade in RARE.get((kind, size), ()):
            assert not all(found(recipe, 5)), grade
            assert all(found(recipe, 2, is_sure=True)), grade
        else:
            assert all(found(recipe, 1, is_sure=True)), grade


@pytest.mark.parametrize(
    ("size", "grade", "kind", "nearest"),
    [
        (4, "medium", "sudoku", "easy"),
        (4, "extreme", "killer", "medium"),
        (3, "expert", "kenken", "hard"),
    ],
)
def test_a_grade_out_of_reach_is_refused_with_no_search(size, grade, kind, nearest, monkeypatch):
    monkeypatch.delattr(batch, "finished_draft")
    with pytest.raises(InputError, match=f"out of reach.*nearest grade is {nearest}"):
        generate(size, grade, kind=kind)


def test_the_tables_hold_only_for_the_usual_options():
    assert generate(4, "extreme", kind="kropki", all_clues=False, seed=1)
    assert is_within_reach(recipe_for(5, "extreme"))
    assert not is_within_reach(recipe_for(5, "extreme", singles=0.5))
