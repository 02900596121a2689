import pickle
from dataclasses import replace
from functools import reduce
from itertools import product
from operator import and_, or_
from random import Random

import pytest
from random_expressions import FUNCTIONS, random_case

import kenmodel
from kenmodel import InputError, Model, VerificationError, solve
from kenmodel.backends import Backend
from kenmodel.compiler import templates
from kenmodel.model import (
    AllDifferent,
    AnyOf,
    Linear,
    Product,
    Table,
    all_different,
    circuit,
    count,
    cumulative,
    element,
    lex_less,
    maximum,
    table,
)


def test_printed_text_builds_the_same_expression():
    for seed in range(150):
        model, expected, _ = random_case(Random(seed), 3)
        text = model.describe(model.constraints[0])
        again = eval(text, FUNCTIONS | dict(zip("xyz", model.terms(), strict=True)))
        found = [each for each in product(*model.domains) if again.evaluate(model.named(each))]
        assert found == expected, text


def test_bounds_hold_every_value():
    for seed in range(300):
        model = random_case(Random(seed), 1 + seed % 2).model
        (constraint,) = model.constraints
        domains = [model.domains[v][: 1 + (seed + v) % 3] for v in constraint.variables]
        low, high = constraint.formula.bounds([(each[0], each[-1]) for each in domains])
        assert all(low <= constraint.formula.evaluate(row) <= high for row in product(*domains))


MODEL = Model.of(dict.fromkeys("abcde", range(1, 21)))
a, b, c, d, e = MODEL.terms()


@pytest.mark.parametrize(
    ("misuse", "advice"),
    [
        (lambda: a < b and b < c, r"\(a\) & \(b\)"),
        (lambda: a < b or b < c, r"\(a\) \| \(b\)"),
        (lambda: 1 if a == b else 0, "implies"),
        (lambda: a < b < c, r"\(a < b\) & \(b < c\)"),
        (lambda: max(a, b), "maximum"),
        (lambda: a == 1 | b == 2, "brackets"),
        (lambda: a / b, "//"),
        (lambda: a + 0.5, "whole numbers"),
        (lambda: [1, 2][a], "element"),
        (lambda: MODEL.with_constraints(a + b), "a [+] b is a number"),
        (lambda: MODEL.with_constraints(AllDifferent((a + 1, b))), "all_different"),
        (lambda: all_different(MODEL.variables("a", "b")), "terms"),
        (lambda: Model.of({"a": range(1, 21)}).with_constraints(a == 1), "another model"),
        (lambda: a in {1, 2}, r"x\.isin"),
        (lambda: a in {1: 2}, r"x\.isin"),
        (lambda: a not in frozenset([3]), r"x\.isin"),
        (lambda: a in [1, 2], r"x\.isin"),
        (lambda: a in range(3), r"x\.isin"),
        (lambda: all_different({1: a, 2: b}), r"\.values\(\)"),
        (lambda: maximum({1: a, 2: b}), r"\.values\(\)"),
        (lambda: count({1: a, 2: b}, 1), r"\.values\(\)"),
        (lambda: element({1: 5, 2: 7}, a), r"\.values\(\)"),
        (lambda: a.isin({1: 5}), r"\.values\(\)"),
        (lambda: MODEL.with_constraints({True: a < b}), r"\.values\(\)"),
        (lambda: element({5, 7}, a), "a set has none"),
        (lambda: element([[1, 2], [3]], a, b), "equal length"),
        (lambda: element([1, 2], a, b), "2 positions for 1"),
        (lambda: 2**a, "constant"),
        (lambda: a**b, "constant"),
        (lambda: a**-1, "constant from 0"),
        (lambda: a ^ b, "takes conditions"),
        (lambda: table([a, b], [(1, 2), (3,)]), "a row of 1"),
        (lambda: table([a, b], [(1, c)]), "whole numbers"),
        (lambda: circuit(a), "takes a list"),
        (lambda: cumulative([a, b], [1], [1, 1], 2), "2 starts, 1 durations"),
        (lambda: MODEL.with_objective(), "one of minimize"),
        (lambda: MODEL.with_objective(minimize=a, maximize=b), "one of minimize"),
        (lambda: MODEL.row(1), "no row 1"),
    ],
)
def test_misuse_says_what_to_write(misuse, advice):
    with pytest.raises(InputError, match=advice):
        misuse()


def test_positions_serve_the_nine_kinds():
    x, z = MODEL.variables("a", "c")
    assert (x, z) == (0, 2) and sorted([z, x]) == [0, 2] and "abc"[z] == "c"
    assert MODEL.with_constraints(AllDifferent((x, z))).constraints == (AllDifferent((0, 2)),)


@pytest.mark.parametrize(
    "text", ["x + 1 == z", "2 * z == 4", "-x < 0", "sum([x, z]) == 2", "x < z", "x == 1", "a < z"]
)
def test_a_position_is_never_taken_for_a_value(text):
    x, z = MODEL.variables("a", "c")
    with pytest.raises(InputError, match=r"Model\.terms"):
        MODEL.with_constraints(eval(text, {"x": x, "z": z, "a": a}))


@pytest.mark.parametrize(("stated", "solutions"), [(sum([]) == 0, 2), (sum([]) == 1, 0)])
def test_a_plain_truth_is_a_constraint(stated, solutions):
    model = Model.of({"x": range(2)}).with_constraints(stated)
    assert solve(model, limit=None).count == solutions and str(model).endswith(str(stated))


def test_element_on_rows_gives_a_row_or_an_entry():
    rows, values = [[1, 2, 3], [4, 5, 6]], {"a": 1, "b": 2}
    assert element(rows, a, b).evaluate(values) == 6
    assert [each.evaluate(values) for each in element(rows, a)] == [4, 5, 6]
    assert element(element(rows, a), b).evaluate(values) == 6
    assert str(lex_less(element(rows, a)[:1], [b])) == "lex_less([element([1, 4], a)], [b])"


def test_huge_numbers_print():
    huge = 10**5000
    model = MODEL.with_constraints(
        a * huge > b, Linear((0,), (huge,), "<=", huge), Product((0, 1), huge), a.isin([huge])
    )
    assert str(model).count("0" * 5000) == 5 and "0" * 5000 in repr(model)
    assert "0" * 5000 in str(model.violated((1,) * 5))


def test_terms_serve_the_nine_kinds_and_every_related_model():
    later = pickle.loads(pickle.dumps(MODEL.with_variables({"f": [1]}).with_constraints(a > 19)))
    later = later.with_constraints([Table((a, b), [(20, 4)]), (x == 1 for x in (c, d, e))])
    assert later.named(solve(later).solution) == {"a": 20, "b": 4, "c": 1, "d": 1, "e": 1}


def test_cells_of_a_lowered_puzzle():
    model = kenmodel.lower(kenmodel.Puzzle(2, 3))
    assert str((model.row(2), model.column(3))) == "((r2c1, r2c2, r2c3), (r1c3, r2c3))"
    model = model.with_constraints(model.cell(1, 1) == 3, sum(model.column(2)) == 3)
    assert solve(model, limit=None).count == 2


def test_models_and_broken_constraints_print_as_mathematics():
    model = MODEL.with_constraints(a * b + c * d == 777, Linear((0, 1), (1, -2), "<=", 0))
    assert str(model) == "a, b, c, d, e in 1..20\na * b + c * d == 777\na - 2 * b <= 0"
    assert str(model.violated((1, 1, 1, 1, 1))) == "a * b + c * d == 777"


def test_an_answer_is_checked_against_the_expression_itself(monkeypatch):
    miscompiled = templates.Template((), (Linear((0, 1), (-1, 1), "<=", -1),))
    monkeypatch.setattr(templates, "template_of", lambda *_: miscompiled)
    with pytest.raises(VerificationError, match="breaks a < b"):
        solve(MODEL.with_constraints(a < b))


def test_a_model_s_own_constraints_can_be_joined():
    first, second = MODEL.with_constraints(a > 19, a < 2).constraints
    either = replace(MODEL.with_constraints(AnyOf((first, second))), outputs=(0,))
    assert sorted(solve(either, limit=None).solutions) == [(1,), (20,)]


def test_a_conflict_is_a_list_of_expressions():
    model = MODEL.with_constraints(a * b + c * d == 800, e > 3, a < 20)
    assert [*map(str, kenmodel.check(model).conflict)] == ["a * b + c * d == 800", "a < 20"]


@pytest.mark.parametrize(
    "build",
    [
        lambda xs: sum(xs) == 0,
        lambda xs: reduce(lambda total, x: x - total, xs) == 0,
        lambda xs: sum(x == 1 for x in xs) == 0,
        lambda xs: reduce(and_, [x == 0 for x in xs]),
        lambda xs: reduce(or_, [x == 0 for x in xs]),
        lambda xs: reduce(maximum, xs[:1500]) == 0,
        lambda xs: reduce(lambda test, x: ~test | (x == 0), xs[:1500], xs[0] == 0),
        lambda xs: reduce(lambda total, _: total + total, range(200), xs[0]) == 0,
    ],
)
def test_depth_costs_no_recursion(build):
    model = Model.of({f"x{i}": range(3) for i in range(10_000)})
    model = pickle.loads(pickle.dumps(model.with_constraints(build(model.terms()))))
    assert model.violated((0,) * 10_000) is None
    assert "x0" in str(model)


def test_a_plug_in_claims_only_the_kinds_that_it_could_know():
    assert len(Backend.accepts) == 9
