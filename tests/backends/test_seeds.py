import pytest

import kenmodel
from kenmodel import Model, solve
from kenmodel.backends.csp import Csp
from kenmodel.backends.registry import find_backend
from kenmodel.backends.shuffling import reseeded, seed_of
from kenmodel.testing import check_backend


def seeded(name, seed):
    return reseeded(find_backend(name), seed)


def counts(result):
    return result.solution, *[(k, n) for k, n in result.stats.items() if "seconds" not in k]


@pytest.mark.parametrize("name", ["sat", "mip", "native", "constraint"])
def test_a_shuffled_model_has_the_same_solutions(name):
    check_backend(seeded(name, 3), examples=6, max_size=3)


@pytest.mark.parametrize(
    "name", ["sat:", "sat:cadical195", "sat:glucose4", "mip:scip", "mip:highs", "mip:cbc"]
)
def test_a_seed_changes_the_search_and_can_be_repeated(name):
    board = kenmodel.random_board(5 if "mip" in name else 7, 3, min_cage=3)
    first, again, *others = (counts(solve(board, f"{name},seed={n}")) for n in (1, 1, 2, 3))
    assert first == again and {*others} != {first}
    assert counts(solve(board, f"{name},seed=0")) == counts(solve(board, name))


@pytest.mark.parametrize("name", ["sat", "mip", "native"])
def test_bounds_that_are_added_during_a_search_follow_the_shuffle(name):
    model = Model.of({"x": [range(8)] * 4})
    (x,) = model.terms()
    model = model.with_constraints(x[0] + 2 * x[1] + 3 * x[2] + 5 * x[3] <= 23, x[0] < x[3])
    model = model.with_objective(maximize=4 * x[0] + x[1] + 2 * x[2])
    results = [solve(model, seeded(name, seed)) for seed in range(4)]
    assert {(each.objective, each.optimal) for each in results} == {(12, True)}


def test_a_seed_counts_on_from_the_backends_own():
    backend = Csp(seed=7)
    assert (seed_of(reseeded(backend, 2)), backend.seed) == (9, 7)


def test_the_conflicts_of_both_automatic_solvers_count(monkeypatch):
    board = kenmodel.random_board(6, min_cage=2, unsolvable=True)
    monkeypatch.setattr("kenmodel.backends.sat._QUICK_CONFLICTS", 5)
    both, alone = (solve(board, f"sat:{x},tighten=no").stats for x in ("auto", "cadical195"))
    assert both["conflicts"] >= alone["conflicts"] + 5
