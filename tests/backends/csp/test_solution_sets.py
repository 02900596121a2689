"""Every combination of choices must give exactly the solutions of a brute force."""

from dataclasses import replace
from functools import cache
from itertools import product
from random import Random

import pytest
from hypothesis import given, settings
from samples import latin_squares, seeds

from kenmodel import solve
from kenmodel.backends.csp import Csp, nary
from kenmodel.benchmarking import random_board
from kenmodel.model import AllDifferent, Model, Table
from kenmodel.testing import brute_force, check_solutions, random_model, random_puzzle

ALGORITHMS = ["bt", "bt+mrv", "fc", "fc+mrv", "mac", "mac+mrv"]
ENCODINGS = ["cells", "hidden", "cages"]
INFERENCES = ["none", "fc", "ac3", "residual"]
VARIABLE_ORDERS = ["static", "mrv", "mrv+degree", "dom/wdeg"]


def sparse_model(random):
    """Few constraints on many variables, so that dead ends have distant causes."""
    model = Model.of({f"v{i}": range(3) for i in range(7)})
    constraints = []
    for _ in range(7):
        variables = random.sample(range(7), random.choice([2, 2, 3]))
        rows = [row for row in product(range(3), repeat=len(variables)) if random.random() < 0.55]
        constraints.append(Table(variables, rows))
    constraints += [AllDifferent(random.sample(range(7), 2)) for _ in range(2)]
    outputs = tuple(v for v in range(7) if random.random() < 0.9)
    return replace(model.with_constraints(*constraints), outputs=outputs)


@cache
def solved_problems():
    random = Random(4)
    problems = [sparse_model(random) for _ in range(30)]
    problems += [random_model(random) for _ in range(30)]
    problems += [random_puzzle(random, max_size=3) for _ in range(20)]
    problems += [random_board(4, seed, min_cage=3, max_cage=5) for seed in range(8)]
    return [(problem, brute_force(problem)) for problem in problems]


def assert_exact(backend, problems):
    for problem, expected in problems:
        result = solve(problem, backend, limit=None)
        assert result.exhausted and set(result.solutions) == expected, (backend.name, problem)


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("algorithm", ALGORITHMS)
@settings(max_examples=8)
@given(seeds)
def test_each_algorithm_and_encoding(algorithm, encoding, random):
    check_solutions(f"csp:{algorithm},{encoding}", random_puzzle(random))
    check_solutions(f"csp:{algorithm},{encoding}", random_model(random))


@pytest.mark.parametrize("backjumping", [False, True])
@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("inference", INFERENCES)
@pytest.mark.slow
def test_every_combination_of_choices(inference, encoding, backjumping):
    orders = list(product(VARIABLE_ORDERS, ["static", "lcv"]))
    for turn, (variable_order, value_order) in enumerate(orders):
        backend = Csp(
            encoding=encoding,
            inference=inference,
            variable_order=variable_order,
            value_order=value_order,
            backjumping=backjumping,
        )
        assert_exact(
            backend, solved_problems()[turn + backjumping * len(orders) :: 2 * len(orders)]
        )


@pytest.mark.parametrize("inference", INFERENCES)
def test_backjumping_jumps_and_loses_nothing(inference):
    def backend(backjumping):
        return Csp("bt", inference=inference, backjumping=backjumping)

    assert_exact(backend(True), solved_problems())
    # Three pigeons need a third hole, which they get only if `first` leaves it to them.
    pigeons = {name: range(3) for name in "abc"}
    model = Model.of({"first": [2, 3], "idle": range(4), "idler": range(4), **pigeons})
    model = model.with_constraints(AllDifferent(model.variables("first", *pigeons)))
    plain, jumping = (solve(model, backend(choice), limit=None) for choice in (False, True))
    assert jumping.solutions == plain.solutions
    assert jumping.stats["backjumps"] == 2
    assert jumping.stats["assignments"] < plain.stats["assignments"]


@pytest.mark.parametrize("inference", ["ac3", "residual"])
@pytest.mark.parametrize(
    "limits",
    [
        {},
        {"_MAX_TESTS_FOR_SUPPORT": 2},
        {"_MAX_UNDECIDED": 1},
        {"_CHECKS_BEFORE_INDEXING": 20, "_MAX_TESTS_FOR_INDEX": 30},
    ],
)
def test_the_ways_of_finding_supports_in_large_cages(monkeypatch, inference, limits):
    for name, value in {"_SMALL_COMBINATIONS": 0, **limits}.items():
        monkeypatch.setattr(nary, name, value)
    assert_exact(Csp(inference=inference, backjumping=True), solved_problems()[::2])


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_all_576_latin_squares(encoding):
    assert solve(latin_squares(4), f"csp:{encoding},backjumping", limit=None).count == 576


@pytest.mark.parametrize("algorithm", ["bt", "mac+mrv"])
def test_auxiliary_variables_are_not_enumerated(algorithm):
    model = Model.of({"x": range(3)}).with_variables({f"spare{i}": [0, 1] for i in range(60)})
    assert solve(model, Csp(algorithm), limit=None).solutions == ((0,), (1,), (2,))
