from random import Random

import pytest

import kenmodel
from kenmodel import generate
from kenmodel.explaining import DIFFICULTIES, attempt
from kenmodel.generating.givens import GivenSearch
from kenmodel.generating.planting import planted_grid
from kenmodel.generating.recipe import recipe_for
from kenmodel.generating.rule_draft import RuleDraft, true_clues
from kenmodel.generating.uniqueness import also_solves, swaps
from kenmodel.rules import Given


def with_givens(blank, grid, numbers):
    cells = [blank.cells[number] for number in numbers]
    givens = [Given([(r, c)], grid[r - 1][c - 1]) for r, c in cells]
    return blank.with_rules([*blank.stated_rules, *givens])


@pytest.mark.parametrize("grade", ["easy", "hard"])
def test_no_given_is_to_spare(grade):
    recipe, random = recipe_for(9, kind="sudoku"), Random(1)
    blank, grid = recipe.blank, planted_grid(recipe, random, "auto")
    cells = GivenSearch(blank, grid, random, "auto").enough_for(DIFFICULTIES.index(grade))
    assert attempt(with_givens(blank, grid, cells), grade).difficulty
    for cell in cells:
        assert not attempt(with_givens(blank, grid, {*cells} - {cell}), grade).difficulty


@pytest.mark.parametrize("grade", DIFFICULTIES)
def test_a_6x6_sudoku_reaches_every_grade(grade):
    puzzle = generate(6, grade, kind="sudoku", seed=1)
    assert kenmodel.explain(puzzle).difficulty == grade
    assert kenmodel.solve(puzzle, "sat", limit=2).count == 1


def test_the_givens_are_the_same_on_every_backend():
    made = {generate(6, "extreme", kind="sudoku", seed=2, backend=x) for x in ("auto", "sat")}
    assert len(made) == 1


def test_the_lack_of_a_dot_rules_out_a_swap():
    recipe, random = recipe_for(9, kind="kropki"), Random(1)
    grid = planted_grid(recipe, random, "auto")
    draft = RuleDraft(recipe, grid, random, true_clues(recipe, grid, random))
    dots = recipe.blank.with_rules(draft.save())
    by_lack = [
        swap
        for swap in swaps(grid)
        if also_solves(dots, grid, swap) and not also_solves(draft.puzzle(), grid, swap)
    ]
    assert by_lack
    assert not any(map(draft.admits, by_lack))
