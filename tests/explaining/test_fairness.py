from dataclasses import replace

import pytest

import kenmodel
from kenmodel import explain, solve
from kenmodel.explaining import attempt, fair_attempt

ONE_SPLIT = "6:aa__a_6a_3b_a3_aa_3a__aa_aab_b__a,a13s1a12s1a8s1s1s2d3m45s2d4s1a7s2"


def is_fair(found):
    splits = [step for step in found.steps if step.technique == "case split"]
    return len(splits) <= 2 and all(0 < len(step.case) <= 20 for step in splits)


@pytest.mark.parametrize("source", [ONE_SPLIT, "example-6x6", "5x5-extreme-1", "7x7-extreme-1"])
def test_what_is_graded_fair_is_explained_so(source):
    puzzle = kenmodel.load(source)
    found = explain(puzzle)
    assert fair_attempt(puzzle, solve(puzzle).solution) == (found.difficulty, ())
    assert is_fair(found)


@pytest.mark.parametrize("kind", ["kenken", "futoshiki"])
def test_generated_puzzles_are_explained_fairly(kind):
    for seed in range(2):
        found = explain(kenmodel.generate(6, "extreme", kind=kind, seed=seed))
        assert found.difficulty == "extreme" and is_fair(found)


@pytest.mark.parametrize("limit", ["MOST_FAIR_SPLITS", "MOST_FAIR_STEPS"])
def test_an_unfair_puzzle_has_no_grade_and_is_still_explained(limit, monkeypatch):
    monkeypatch.setattr(f"kenmodel.explaining.case_splits.{limit}", 0)
    puzzle = kenmodel.load(ONE_SPLIT)
    assert fair_attempt(puzzle, solve(puzzle).solution) == attempt(puzzle, "extreme")
    assert attempt(puzzle, "extreme").open_cells
    assert explain(puzzle).difficulty == "extreme"


def test_a_known_solution_does_not_hide_another():
    puzzle = kenmodel.Puzzle(2, 2, [kenmodel.Cage("+", 6, [(1, 1), (1, 2), (2, 1), (2, 2)])])
    assert fair_attempt(puzzle, solve(puzzle).solution).difficulty is None


def test_the_rule_of_45_is_easy_only_in_a_killer(replay):
    killer = kenmodel.generate(6, "medium", kind="killer", seed=1)
    steps = explain(killer).steps
    replay(killer, steps)
    assert "house sum" in [step.technique for step in steps]
    sums_only = replace(killer, regions=(), distinct_cages=False)
    assert "house sum" not in [step.technique for step in explain(sums_only).steps]
