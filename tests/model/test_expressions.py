import pickle
import warnings
from dataclasses import replace
from functools import reduce
from itertools import product
from math import prod
from operator import and_, or_
from random import Random

import pytest

import kenmodel
from kenmodel import InputError, Model, VerificationError, solve
from kenmodel.backends import Backend
from kenmodel.backends.registry import available
from kenmodel.model import (
    AllDifferent,
    AnyOf,
    Linear,
    Product,
    Table,
    WeightedSum,
    all_different,
    count,
    element,
    maximum,
    minimum,
    workbench,
)

FUNCTIONS = {f.__name__: f for f in (all_different, count, element, maximum, minimum)}


def number(random, depth):
    """Source text for kenmodel, and for plain Python."""
    if not depth or random.random() < 0.15:
        leaf = random.choice(["x", "y", "z", "x", "y", "z", f"({random.randint(-4, 4)} + 0 * x)"])
        return leaf, leaf
    (a, p), (b, q), (c, r) = (number(random, depth - 1) for _ in range(3))
    n = random.choice([-3, -1, 0, 2, 3, 7, 100])
    sign = random.choice(["+", "-", "*", "//", "%"])
    return random.choice(
        [
            *[(f"({a} {sign} {b})", f"({p} {sign} {q})")] * 4,
            *[(f"({a} {sign} {n})", f"({p} {sign} {n})")] * 2,
            (f"({n} {sign} {a})", f"({n} {sign} {p})"),
            (f"(-{a})", f"(-{p})"),
            (f"abs({a})", f"abs({p})"),
            (f"minimum({a}, {b})", f"min({p}, {q})"),
            (f"maximum([{a}, {b}, {c}])", f"max({p}, {q}, {r})"),
            (f"count([{a}, {b}], {c})", f"[{p}, {q}].count({r})"),
            (f"element([{a}, {n}, {b}], {c})", f"[{p}, {n}, {q}][{r}]"),
            (f"element([5, {n}], {c})", f"[5, {n}][{r}]"),
            condition(random, depth - 1),
        ]
    )


def condition(random, depth):
    if depth and random.random() < 0.35:
        (a, p), (b, q) = (condition(random, depth - 1) for _ in range(2))
        return random.choice(
            [
                (f"({a} & {b})", f"({p} and {q})"),
                (f"({a} | {b})", f"({p} or {q})"),
                (f"(~{a})", f"(not {p})"),
                (f"{a}.implies({b})", f"(not {p} or {q})"),
            ]
        )
    (a, p), (b, q), (c, r) = (number(random, depth) for _ in range(3))
    if random.random() < 0.12:
        return f"all_different({a}, {b}, {c})", f"safely(lambda: len({{{p}, {q}, {r}}}) == 3)"
    if random.random() < 0.12:
        a = p = " * ".join([*random.choices(["x", "y", "z", "2", "-1"], k=2), "x"])
        b = q = " * ".join(random.choices(["x", "y", "z", "0", "6", "-2"], k=random.randint(1, 2)))
        return f"({a} == {b})", f"({p} == {q})"
    sign = random.choice(["==", "!=", "<", "<=", ">", ">="])
    return f"({a} {sign} {b})", f"safely(lambda: {p} {sign} {q})"


def safely(comparison):
    try:
        return comparison()
    except (ZeroDivisionError, IndexError):
        return False


def random_case(seed, depth=2):
    random = Random(seed)
    model = Model.of({name: random.sample(range(-4, 6), random.randint(2, 4)) for name in "xyz"})
    ours, plain = condition(random, depth)
    stated = eval(ours, FUNCTIONS | dict(zip("xyz", model.terms(), strict=True)))
    code = compile(plain, "plain", "eval")
    expected = [
        values
        for values in product(*model.domains)
        if eval(code, {"safely": safely, **model.named(values)})
    ]
    return model, stated, expected


@pytest.fixture(params=[0, 20, None], ids=["variables", "mixed", "tables"])
def any_route(request, monkeypatch):
    """Small domains would otherwise all be tabulated."""
    if request.param is not None:
        monkeypatch.setattr(workbench, "_FEW_ROWS", request.param)


@pytest.mark.parametrize("backend", available())
def test_random_expressions_mean_what_python_says(backend, any_route):
    fast = backend in ("native", "sat")
    for seed in range(120 if fast else 15):
        model, stated, expected = random_case(seed, 2 if fast else 1)
        result = solve(model.with_constraints(stated), backend, limit=None)
        assert sorted(result.solutions) == expected, (seed, stated)


def test_printed_text_builds_the_same_expression():
    for seed in range(150):
        model, stated, expected = random_case(seed, 3)
        again = eval(str(stated), FUNCTIONS | dict(zip("xyz", model.terms(), strict=True)))
        found = [each for each in product(*model.domains) if again.evaluate(model.named(each))]
        assert found == expected, stated


MODEL = Model.of(dict.fromkeys("abcde", range(1, 21)))
a, b, c, d, e = MODEL.terms()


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
        (all_different(a, b, c), AllDifferent),
    ],
)
def test_the_plain_kinds_need_no_new_variable(stated, kind):
    model = MODEL.with_constraints(stated)
    assert model.names == MODEL.names
    assert kind in map(type, getattr(model.constraints[0], "parts", ()) + model.constraints)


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
    ],
    ids=str,
)
def test_auxiliary_variables_are_small_enough_for_native(stated):
    model = MODEL.with_constraints(stated)
    assert max(map(len, model.domains)) <= 64
    assert stated.evaluate(model.named(solve(model).solution)) is True


def test_past_the_limit_the_message_names_the_expression():
    model = Model.of(dict.fromkeys("xyz", range(2000)))
    x, y, z = model.terms()
    with pytest.raises(InputError, match=r"^x \* y is past the limit of 300,000"):
        model.with_constraints(x * y + z == 7)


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
        (lambda: MODEL.row(1), "no row 1"),
    ],
)
def test_misuse_says_what_to_write(misuse, advice):
    with pytest.raises(InputError, match=advice):
        misuse()


def test_positions_work_as_ever_but_arithmetic_on_them_warns():
    with warnings.catch_warnings(action="error"):
        x, z = MODEL.variables("a", "c")
        assert (x, z) == (0, 2)
        assert MODEL.with_constraints(AllDifferent((x, z))).constraints == (AllDifferent((0, 2)),)
    with pytest.warns(UserWarning, match="Model.terms") as caught:
        assert (x + 1, 2 * z, -z) == (1, 4, -2)
    assert [each.filename for each in caught] == [__file__] * 3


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


def test_an_answer_is_checked_against_the_expression_itself():
    model = MODEL.with_constraints(a < b)
    miscompiled = replace(model.constraints[0], coefficients=(-1, 1))
    with pytest.raises(VerificationError, match="breaks a < b"):
        solve(replace(model, constraints=(miscompiled,)))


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
