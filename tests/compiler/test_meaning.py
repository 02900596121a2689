"""Whatever form a backend gets, the solutions are those that plain Python gives."""

from dataclasses import replace
from random import Random

import pytest
from random_expressions import random_case

from kenmodel import Model, solve
from kenmodel.backends import Backend
from kenmodel.backends.registry import available
from kenmodel.compiler import variables
from kenmodel.model import (
    AllDifferent,
    AnyOf,
    Fold,
    Linear,
    Predicate,
    Product,
    Table,
    WeightedSum,
    all_different,
    circuit,
    element,
    maximum,
    minimum,
)
from kenmodel.model.constraints import KINDS
from kenmodel.testing import brute_force

BACKENDS = list(available())
COMPILED = [name for name in BACKENDS if name not in ("csp", "constraint")]


@pytest.fixture(params=[0, 20, 700], ids=["variables", "mixed", "tables"])
def route(request, monkeypatch):
    """Small domains would otherwise all be tabulated."""
    monkeypatch.setattr(variables, "_FEW_ROWS", request.param)
    return request.param


def check(case, backend):
    result = solve(case.model, backend, limit=None)
    assert (sorted(result.solutions), result.objective) == case[1:], case.model
    assert result.exhausted and result.optimal == (case.objective is not None)


@pytest.mark.parametrize("backend", BACKENDS)
@pytest.mark.parametrize("objective", [False, True], ids=["all", "best"])
def test_random_expressions_mean_what_python_says(backend, objective, route):
    for seed in range(route, route + (6 if backend == "mip" else 50)):
        check(random_case(Random(seed), 1 + seed % 2, objective=objective), backend)


@pytest.mark.parametrize("backend", COMPILED)
@pytest.mark.parametrize("objective", [False, True], ids=["all", "best"])
def test_so_they_do_on_wide_domains_and_with_large_numbers(backend, objective):
    for seed in range(60 if backend == "cpsat" else 2 if backend == "mip" else 8):
        depth = 2 if backend == "cpsat" else 1
        check(random_case(Random(seed), depth, wide=True, objective=objective), backend)


SMALL = Model.of(dict.fromkeys("abcde", range(1, 21)))
a, b, c, d, e = SMALL.terms()


@pytest.mark.parametrize(
    "stated",
    [
        a * b + c * d == 780,
        a * b * c + d == 7601,
        (1000 * a + 100 * b + 10 * c + d + e) % 97 == 96,
        (a + b + c + d + e) // 3 * a == 31 * 17,
        maximum(a * b, 9 * c + d) - minimum(a, e) == 380,
        all_different(a * b, c * d, 20 * e) & (a + b + c + d + e >= 96),
        element([a * 30, b * 30, c], d - e) == 570,
        (a > b) * (100 * c + d) == 1313,
        abs(10**12 * a - 10**12 * b) * c == 38 * 10**12,
        10**30 * a - 10**30 * b + c == 19 * 10**30 + 7,
    ],
    ids=str,
)
@pytest.mark.parametrize("backend", sorted({"native", "sat", "cpsat"}.intersection(BACKENDS)))
def test_large_intermediate_numbers_are_decomposed(stated, backend):
    assert stated.evaluate(solve(SMALL.with_constraints(stated), backend).values) is True


@pytest.mark.parametrize("backend", COMPILED)
def test_a_long_alphametic(backend):
    words, total = ["ABCDABCDABCDABCDABCDABCD", "DCBADCBADCBADCBADCBADCBA"], "E" * 24
    model = Model.of(dict.fromkeys("ABCDE", range(1, 6)))
    letters = dict(zip("ABCDE", model.terms(), strict=True))
    *parts, whole = (
        sum(10**place * letters[x] for place, x in enumerate(reversed(word)))
        for word in (*words, total)
    )
    model = model.with_constraints(sum(parts) == whole, all_different(letters.values()))
    assert set(solve(model, backend, limit=None).solutions) == brute_force(model) != set()


@pytest.mark.parametrize("backend", COMPILED)
def test_a_product_of_wide_variables(backend):
    model = Model.of(dict.fromkeys("xy", range(1, 1001)))
    x, y = model.terms()
    model = model.with_constraints(x * y <= 500, x > 21, y > 21)
    assert solve(model, backend, limit=None).solutions == ((22, 22),)


@pytest.mark.parametrize("backend", COMPILED)
def test_a_large_value_with_no_alternative(backend):
    model = Model.of({"x": [10**9], "y": [-(10**9), 10**9]})
    x, y = model.terms()
    assert solve(model.with_constraints(x * y < 0), backend).solution == (10**9, -(10**9))


@pytest.mark.parametrize("backend", BACKENDS)
def test_four_nodes_have_six_tours(backend):
    model = Model.of({"after": [range(-1, 5)] * 4})
    assert solve(model.with_constraints(circuit(*model.terms())), backend, limit=None).count == 6


def is_round(x):
    return x % 5000 == 0


@pytest.mark.parametrize("backend", COMPILED)
@pytest.mark.parametrize(
    "stated",
    [
        Linear((0, 1), (1, -4000), "=", 1),
        WeightedSum((0, 1), (((7, 2), (10_500, 1)), ((1, 1),)), "=", 2),
        Product((0, 1), 9000),
        Table((0, 1), ((10_001, 2), (20_000, 1), (5, 3))),
        AnyOf((Linear((0,), (1,), "<=", 1), Linear((0,), (-1,), "<=", -10_999))),
        Predicate((0,), is_round),
        Fold((1, 0), 0, max, frozenset({2})),
    ],
    ids=lambda each: type(each).__name__,
)
def test_the_nine_kinds_take_a_wide_variable(stated, backend):
    model = Model.of({"x": range(11_000), "y": range(1, 4)})
    model = model.with_constraints(stated, AllDifferent((0, 1)))
    if isinstance(stated, WeightedSum):
        model = replace(model, outputs=(1,))
    assert set(solve(model, backend, limit=None).solutions) == brute_force(model)


class Picky(Backend):
    """A plug-in from before expressions, which looks at all that it is given."""

    max_domain = 5

    def solutions(self, model, run):
        assert all(type(domain) is tuple and len(domain) <= 5 for domain in model.domains)
        assert {*map(type, model.constraints)} <= KINDS and model.objective is None
        everything = replace(model, outputs=tuple(range(len(model.domains))))
        return model.one_per_solution(solve(everything, "sat", limit=None).solutions)


def test_a_plug_in_gets_the_nine_kinds_on_domains_that_it_takes():
    model = Model.of({"x": range(-3, 30), "y": [1, 2, 4, 8, 16, 32, 64]})
    x, y = model.terms()
    model = model.with_constraints(x * y % 7 == 3, x + y < 20).with_objective(maximize=x * y)
    result = solve(model, Picky())
    assert (result.values, result.objective, result.optimal) == ({"x": 10, "y": 8}, 80, True)
