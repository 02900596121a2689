from itertools import count

import pytest

from kenmodel import InputError, solve
from kenmodel.model import AllDifferent, AnyOf, Linear, Model, Table

MODEL = Model.of({"x": [3, 1, 3], "y": range(2)})


def test_domains_are_sorted_sets():
    assert MODEL.domains == ((1, 3), (0, 1))


def test_a_wide_domain_is_never_listed():
    model = Model.of({"x": range(10**9, -(10**9) - 1, -1), "y": range(0, 10**6, 5)})
    assert model.domains == (range(-(10**9), 10**9 + 1), range(0, 10**6, 5))
    assert str(model) == "x in -1000000000..1000000000\ny in range(0, 1000000, 5)"


def test_lists_and_grids_are_declared_and_read_back_in_their_shape():
    model = Model.of({"grid": [[range(9)] * 2] * 2, "total": range(99)})
    model = model.with_variables({"sums": [range(20), range(30)]})
    grid, total = model.terms()
    (sums,) = model.terms("sums")
    model = model.with_constraints(
        [x == 2 * r + c for r, row in enumerate(grid) for c, x in enumerate(row)],
        [sum(row) == each for row, each in zip(grid, sums, strict=True)],
        total == sum(sums),
    )
    result = solve(model)
    assert model.named(result.solution) == {"grid": ((0, 1), (2, 3)), "total": 6}
    assert result.values == {"grid": ((0, 1), (2, 3)), "total": 6, "sums": (1, 5)}
    assert [model.values(each) for each in result.assignments] == [result.values]
    assert (grid[1][0] * sums[1]).evaluate(result.values) == 10
    assert str(grid[1][0]) == "grid[1][0]" and model.variables("sums") == ((5, 6),)


def test_lists_become_tuples():
    listed = MODEL.with_constraints(AnyOf([Table([0, 1], [[1, 0]])]))
    assert listed == MODEL.with_constraints(AnyOf((Table((0, 1), ((1, 0),)),)))
    assert listed.violated((1, 0)) is None


@pytest.mark.parametrize(
    ("build", "message"),
    [
        (lambda: MODEL.variables("z"), "no variable named 'z'"),
        (lambda: MODEL.with_variables({"x": [1]}), "already has"),
        (lambda: Model.of({"x": range(10**12)}), "limit of ±1,000,000,000"),
        (lambda: Model.of({"x": count()}), "limit of 10,000 listed values"),
        (lambda: Model.of({(1, 2): [1]}), r"name must be a string, not \(1, 2\)"),
        (lambda: Model.of({"x": 5}), "range or a list"),
        (lambda: Model.of(["x"]), "dict of names"),
        (lambda: Model.of({"x": [[1]], "x[0]": [1]}), "already has"),
        (lambda: Model.of({"x": [0.5]}), "whole numbers"),
        (lambda: MODEL.with_constraints("x < y"), "not a constraint"),
        (lambda: MODEL.with_constraints(AllDifferent(("x", "y"))), "see Model.variables"),
        (lambda: MODEL.with_constraints(AnyOf((AllDifferent((0, 2)),))), "does not have"),
        (lambda: MODEL.with_constraints(Linear((0, 1), (1,), "=", 1)), "but 1 coefficients"),
        (lambda: MODEL.with_constraints(Linear((0,), (1,), ">=", 1)), "must be one of"),
        (lambda: MODEL.with_constraints(Table((0, 1), ((1,),))), "but 1 values in a row"),
    ],
)
def test_mistakes_are_named(build, message):
    with pytest.raises(InputError, match=message):
        build()
