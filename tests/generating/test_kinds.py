"""Each kind is made as it is published, kinds mix, and every puzzle is fair."""

import runpy
from dataclasses import replace
from pathlib import Path
from statistics import mean

import pytest

import kenmodel
from kenmodel import InputError, generate
from kenmodel.rules import Kropki

EXAMPLES = Path(__file__).parents[2] / "docs" / "examples"


@pytest.fixture
def plug_ins():
    for name in "antiknight", "thermometer":
        runpy.run_path(str(EXAMPLES / f"{name}.py"))


def count(puzzle):
    return kenmodel.solve(puzzle, limit=2).count


def without(kind, puzzle):
    if kind in ("kenken", "killer"):
        return replace(puzzle, cages=(), uncaged=puzzle.cells)
    if kind == "sudoku":
        return replace(puzzle, regions=())
    name = {"futoshiki": "less-than"}.get(kind, kind)
    return puzzle.with_rules(rule for rule in puzzle.stated_rules if rule.name != name)


@pytest.mark.parametrize(("size", "most"), [(4, 0), (6, 1), (9, 2)])
def test_a_killer_has_few_single_cells(size, most):
    for difficulty in None, "easy":
        cages = generate(size, difficulty, kind="killer", seed=1).cages
        assert sum(len(cage.cells) == 1 for cage in cages) <= most


@pytest.mark.parametrize(
    ("size", "difficulty"), [(4, "easy"), (5, "medium"), (6, "easy"), (6, None)]
)
def test_a_skyscrapers_has_no_givens(size, difficulty):
    assert not generate(size, difficulty, kind="skyscrapers", seed=1).givens


def test_a_kropki_shows_every_dot_unless_fewer_are_asked_for():
    every, fewer = (generate(5, kind="kropki", seed=1, all_clues=x) for x in (None, False))
    assert Kropki((), "all") in every.rules
    assert Kropki((), "all") not in fewer.rules
    assert count(every) == count(fewer) == 1


def test_every_sign_is_shown_on_request():
    assert len(generate(4, kind="futoshiki", seed=1, all_clues=True).less_than) == 24


@pytest.mark.parametrize(
    ("kind", "size"),
    [("kenken", 6), ("killer", 6), ("twins", 6), ("sudoku", 9), ("futoshiki", 5), ("kropki", 6)],
)
def test_an_easy_puzzle_has_more_clues_than_a_hard_one(kind, size):
    easy, hard = (
        mean(len(generate(size, grade, kind=kind, seed=seed).stated_rules) for seed in range(2))
        for grade in ("easy", "hard")
    )
    assert easy > hard


@pytest.mark.parametrize(("options", "most"), [({}, 810), ({"max_product": 60}, 60)])
def test_products_stay_small(options, most):
    cages = generate(9, seed=1, max_cage=6, **options).cages
    assert 0 < max(cage.target for cage in cages if cage.operation == "mul") <= most


@pytest.mark.parametrize("kind", ["killer", "twins"])
def test_the_largest_cage_that_is_asked_for_outweighs_the_grade(kind):
    puzzle = generate(6, "expert", kind=kind, seed=1, max_cage=4)
    assert max(len(cage.cells) for cage in puzzle.all_cages) <= 4


@pytest.mark.parametrize(
    ("difficulty", "options"),
    [
        ("extreme", {}),
        ("extreme", {"kind": "futoshiki"}),
        (None, {"operations": "+", "min_cage": 3}),
    ],
)
def test_a_puzzle_needs_at_most_two_short_case_splits(difficulty, options):
    steps = kenmodel.explain(generate(6, difficulty, seed=1, **options)).steps
    splits = [step for step in steps if step.technique == "case split"]
    assert len(splits) <= 2
    assert all(0 < len(step.case) <= 20 for step in splits)


@pytest.mark.parametrize(
    ("kind", "difficulty"),
    [
        ("kenken+kropki", "easy"),
        ("kenken+kropki", "hard"),
        ("killer+thermometer", None),
        ("kenken+sudoku", "easy"),
        ("sudoku+kropki", "medium"),
        ("futoshiki+skyscrapers", None),
        ("kenken+antiknight", "medium"),
        ("sudoku+antiknight", "easy"),
        ("antiknight", None),
    ],
)
def test_a_mix_needs_each_of_its_kinds(kind, difficulty, plug_ins):
    puzzle = generate(6, difficulty, kind=kind, seed=1)
    assert count(puzzle) == 1
    assert difficulty in (None, kenmodel.explain(puzzle).difficulty)
    assert [count(without(each, puzzle)) for each in kind.split("+")] == [2] * len(kind.split("+"))


def test_the_order_of_a_mix_makes_no_difference():
    puzzle = generate(4, kind="Kropki + KenKen", seed=1)
    assert (puzzle, puzzle.title) == (
        generate(4, kind="kenken+kropki", seed=1),
        "4×4 kenken+kropki no. 1",
    )


def test_a_whole_grid_rule_is_planted_alike_on_every_backend(plug_ins):
    assert len({generate(5, kind="antiknight", seed=1, backend=x) for x in ("auto", "sat")}) == 1


@pytest.mark.parametrize(
    ("size", "options", "cause"),
    [
        (3, {"kind": "kenken+antiknight"}, "no 3×3 grid obeys antiknight"),
        (4, {"kind": "kenken+killer"}, "do not mix"),
        (4, {"kind": "kenken+"}, "no kind ''"),
        (4, {"all_clues": True}, "no dots"),
        (4, {"max_product": 0}, "largest product"),
        (4, {"kind": "sudoku", "max_product": 9}, "has no cages"),
    ],
)
def test_refusals(size, options, cause, plug_ins):
    with pytest.raises(InputError, match=cause):
        generate(size, seed=1, **options)
