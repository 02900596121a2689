"""Each target gets the highest form that it takes."""

from itertools import combinations
from math import prod

import pytest

import kenmodel
from kenmodel import Model, solve
from kenmodel.backends.csp import Csp
from kenmodel.backends.registry import find_backend, why_unavailable
from kenmodel.compiler.pipeline import compile_for
from kenmodel.compiler.target import Target
from kenmodel.model import (
    AllDifferent,
    AnyOf,
    Linear,
    Product,
    Table,
    WeightedSum,
    all_different,
    count,
)
from kenmodel.rules import Skyscrapers

MODEL = Model.of(dict.fromkeys("abcde", range(1, 21)))
a, b, c, d, e = MODEL.terms()

needs_ortools = pytest.mark.skipif(bool(why_unavailable("cpsat")), reason="no OR-Tools")


@pytest.mark.parametrize(
    ("stated", "kind"),
    [
        (2 * a - b <= c + 3, Linear),
        (count([a, b, c], 3) + a % 2 + abs(b - 4) == 5, WeightedSum),
        (prod([a, b, c, d, e]) == 3600, Product),
        (a * b == 2 * c, Product),
        (abs(a - b) == 3, AnyOf),
        ((a < b).implies(c == d), AnyOf),
        (a // b == 3, Table),
        (a.isin({1, 5}), Table),
        (all_different(a, b, c), AllDifferent),
    ],
)
def test_the_plain_kinds_need_no_new_variable(stated, kind):
    compiled = compile_for(MODEL.with_constraints(stated), Target()).model
    assert compiled.names == MODEL.names and [*map(type, compiled.constraints)] == [kind]


def test_a_model_keeps_what_was_written():
    model = MODEL.with_constraints(a * b * c + d == 7601)
    assert model.names == MODEL.names and len(model.constraints) == 1


@pytest.mark.parametrize("size", [200, 2000])
def test_an_inequality_takes_clauses_in_proportion_to_the_domain(size):
    model = Model.of(dict.fromkeys("xy", range(size)))
    x, y = model.terms()
    assert solve(model.with_constraints(x + 3 <= y), "sat").stats["clauses"] < 20 * size


@needs_ortools
def test_a_linear_model_is_one_column_a_variable():
    model = Model.of({"bread": range(10_001), "milk": range(10_001)})
    bread, milk = model.terms()
    model = model.with_constraints(3 * bread + 2 * milk >= 7).with_objective(minimize=bread + milk)
    result = solve(model, "mip")
    assert (result.objective, result.stats["variables"], result.stats["rows"]) == (3, 2, 1)


@needs_ortools
def test_cpsat_keeps_arithmetic():
    model = Model.of(dict.fromkeys("abc", range(1, 401)))
    x, y, z = model.terms()
    model = model.with_constraints(x * x + y**2 == z * z, x < y)
    assert compile_for(model, find_backend("cpsat").target()).model.names == model.names
    squares = {n * n for n in range(1, 401)}
    triples = [pair for pair in combinations(squares, 2) if sum(pair) in squares]
    result = solve(model, limit=None)
    assert (result.backend, result.count) == ("cpsat", len(triples))


def queens():
    model = Model.of({"q": [range(8)] * 8})
    (q,) = model.terms()
    return model, [[x + slope * i for i, x in enumerate(q)] for slope in (-1, 0, 1)]


@pytest.mark.parametrize(("algorithm", "assignments"), [("bt", 113), ("fc+mrv", 75)])
def test_textbook_counts_are_those_of_the_pairs(algorithm, assignments):
    model, lines = queens()
    pairs = [x != y for line in lines for x, y in combinations(line, 2)]
    for stated in pairs, map(all_different, lines):
        result = solve(model.with_constraints(stated), f"csp:{algorithm}")
        assert result.stats["assignments"] == assignments


def test_min_conflicts_places_the_queens():
    model, lines = queens()
    assert solve(model.with_constraints(map(all_different, lines)), "csp:min-conflicts").count


def test_a_trace_names_only_the_user_s_variables():
    events = []
    puzzle = kenmodel.Puzzle(5, 5, rules=[Skyscrapers([(1, c) for c in range(1, 6)], 3)])
    assert solve(puzzle, Csp(on_event=events.append)).count
    assert {name for event in events for name in event.names} == set(kenmodel.lower(puzzle).names)


@pytest.mark.parametrize("backend", ["csp", "constraint"])
def test_a_backend_that_tries_each_value_gives_up_on_too_many(backend):
    result = solve(Model.of({"x": range(10**9)}), backend)
    assert result.status == "unknown" and "x has 1,000,000,000 values" in result.reason


def test_numbers_past_any_limit_are_refused_by_name():
    result = solve(MODEL.with_constraints((a**1000) ** 1000 > b), "sat")
    assert result.status == "unknown" and result.reason.startswith("in (a ** 1000) ** 1000 > b, ")


@pytest.mark.parametrize("backend", ["auto", "sat", "csp"])
def test_the_time_out_covers_lowering_and_compiling(backend, ticking):
    side = range(1, 33)
    rules = [Skyscrapers([(r, c) for c in side], 2 + r % 9) for r in side]
    result = solve(kenmodel.Puzzle(32, 32, rules=rules), backend, timeout=0.05)
    assert result.timed_out and result.stats["solve_seconds"] == 0
