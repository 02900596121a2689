"""Features learn what a rule says from its constraints, whoever wrote it and however."""

import pickle
from dataclasses import replace
from itertools import combinations, product
from random import Random

import pytest

import kenmodel
from kenmodel import Cage, Puzzle, Rule
from kenmodel.model import AllDifferent, Linear, all_different
from kenmodel.model.functions import all_of
from kenmodel.rules import Distinct, Given, Kropki, LessThan
from kenmodel.rules.cells import digits_in
from kenmodel.rules.facts import Facts
from kenmodel.rules.operations import Convention
from kenmodel.rules.rule import model_of
from kenmodel.testing import VARIANTS, random_puzzle
from kenmodel.web.page.pack import packed

DIGITS = (1, 2, 3, 4)
BOX = A, B, C, D = (1, 1), (1, 2), (2, 1), (2, 2)


def facts(constraints):
    own = type("Own", (Rule,), {"constraints": lambda _, x: constraints(x)})
    return own(BOX).facts(DIGITS)


@pytest.mark.parametrize(
    "constraints",
    [
        all_different,
        lambda x: [AllDifferent(x)],
        lambda x: [a != b for a, b in combinations(x, 2)],
        lambda x: all_of(~(a == b) for a, b in combinations(x, 2)),
        lambda x: [x[0] != x[3], x[1] != x[2]],  # The lines do the rest.
        lambda x: [all_different(x), x[0] != x[1]],
    ],
)
def test_a_box_is_a_group_however_it_is_stated(constraints):
    assert facts(constraints) == Distinct(BOX).facts(DIGITS) == Facts((BOX,), is_complete=True)


def test_fixed_digits_and_order():
    fixed = Facts(fixed=((A, 3),), is_complete=True)
    assert facts(lambda x: [x[0] == 3]) == Given([A], 3).facts(DIGITS) == fixed
    assert facts(lambda x: [Linear(x[:1], (1,), "=", 3)]) == fixed
    assert facts(lambda x: [x[1] > x[0]]) == LessThan([A, B]).facts(DIGITS)
    assert facts(lambda x: [(x[0] == 3) & (sum(x) == 9)]) == fixed._replace(is_complete=False)


@pytest.mark.parametrize(
    "constraints",
    [
        lambda x: None,
        lambda x: [(x[0] == 3) | (x[1] != x[2])],
        lambda x: [~all_different(x)],
        lambda x: [all_different(x[0] + 1, x[3])],
        lambda x: [x[0] != 3, x[0] != x[0], x[0] == x[3], x[0] <= x[3]],
    ],
)
def test_nothing_is_claimed_that_is_not_stated(constraints):
    assert facts(constraints) == Facts()


@pytest.mark.parametrize("convention", [Convention(), Convention("largest", "pairs")])
@pytest.mark.parametrize("sign", ["+", "-", "x", "/", "?", "^", "|", "mod"])
def test_a_cage_states_its_constraints_as_any_rule_does(sign, convention):
    digits = (-2, 0, 1, 2)
    for count, target in product((1, 2) if sign == "mod" else (1, 2, 3), (-1, 0, 2)):
        cage = Cage(sign, target, BOX[:count]).under(convention)
        model = model_of(cage, digits)
        for held in product(digits, repeat=count):
            assert (model.violated(held) is None) == cage.holds(held)
        assert cage.facts(digits) == Rule.facts(cage, digits)


def test_the_true_cages_of_a_grid_are_a_layout_that_it_obeys():
    grid = kenmodel.solve(Puzzle(5, 5, digits=range(-2, 3))).solution
    for seed in range(5):
        cages = list(Cage.true_of(grid, Random(seed)))
        assert not Puzzle(5, 5, cages).uncaged
        assert all(cage.holds(digits_in(grid, cage.cells)) for cage in cages)


@pytest.mark.parametrize("seed", range(12))
def test_the_keywords_are_views_of_one_sequence(seed):
    puzzle = random_puzzle(Random(seed), Random(seed).sample(VARIANTS, 12))
    rebuilt = puzzle.with_rules(puzzle.stated_rules)
    for same in (rebuilt, replace(puzzle), pickle.loads(pickle.dumps(puzzle))):
        assert (same, hash(same)) == (puzzle, hash(puzzle))
        assert (same.stated_rules, same.all_rules) == (puzzle.stated_rules, puzzle.all_rules)
    bare = puzzle.with_clues(())
    assert (bare.regions, bare.diagonals) == (puzzle.regions, puzzle.diagonals)
    assert not (bare.cages or bare.givens or bare.less_than)


def test_a_part_that_is_no_clue_outlasts_the_clues():
    class Corners(Rule):
        name = "corners"

        def parts(self, stated, rows, columns):
            return [Distinct(self.cells), Kropki([A, B], "white")]

    puzzle = Puzzle(4, 4, rules=[Corners([A, D])])
    assert puzzle.clues == (Kropki([A, B], "white"),)
    assert puzzle.with_clues(()) == Puzzle(4, 4, regions=[[A, D]])


def test_the_game_takes_a_users_box_for_a_group():
    class Box(Rule):
        name = "own-box"

        def holds(self, digits):
            return len({*digits}) == len(digits)

        def constraints(self, terms):
            return [all_different(terms)]

    page = packed(Puzzle(4, 4, rules=[Box(BOX)]), "ambiguous", None)
    assert page["scene"]["groups"][-1] == BOX
    assert page["pack"]["rules"][-1]["kind"] == "distinct"
