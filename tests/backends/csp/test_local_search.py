import pytest
from hypothesis import given, settings
from samples import seeds, unsolvable

from kenmodel import solve
from kenmodel.backends.csp import Csp
from kenmodel.benchmarking import random_board
from kenmodel.model import AllDifferent, Model
from kenmodel.testing import brute_force, random_model, random_puzzle

LOCAL = ["min-conflicts", "min-conflicts,hidden", "min-conflicts,cages", "min-conflicts+swaps"]


@pytest.mark.parametrize("options", LOCAL)
@settings(max_examples=25)
@given(seeds)
def test_only_valid_solutions_and_never_a_proof(options, random):
    for problem in (random_puzzle(random, max_size=3), random_model(random)):
        result = solve(problem, f"csp:{options},steps=100", limit=None)
        assert set(result.solutions) <= brute_force(problem)
        assert not result.exhausted


@pytest.mark.parametrize("options", LOCAL)
def test_failure_is_unknown(options):
    result = solve(unsolvable(), f"csp:{options},steps=50")
    assert (result.status, result.stats["steps"]) == ("unknown", 50)
    assert result.reason == "local search found no solution in 50 steps"


def test_the_textbook_version_colours_a_ring():
    ring = [AllDifferent((i, (i + 1) % 31)) for i in range(31)]
    model = Model.of({f"v{i}": range(3) for i in range(31)}).with_constraints(*ring)
    assert solve(model, "csp:min-conflicts").status == "solved"


def test_swaps_solve_6x6_boards():
    results = [solve(random_board(6, seed), "csp:min-conflicts+swaps") for seed in range(4)]
    assert [result.status for result in results] == ["solved"] * 4


def test_the_seed_changes_the_path():
    backends = [Csp("min-conflicts+swaps", seed=seed) for seed in range(3)]
    assert len({solve(random_board(4), each).stats["checks"] for each in backends}) == 3


def test_with_an_objective_it_is_only_a_better_solution_that_is_not_found():
    model = Model.of({"x": range(9), "y": range(9)})
    x, y = model.terms()
    model = model.with_constraints(x + y <= 8).with_objective(maximize=x + y)
    result = solve(model, "csp:min-conflicts,steps=20")
    assert result.solution and result.reason == "local search found no better one in 20 steps"
