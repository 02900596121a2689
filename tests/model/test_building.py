import pytest

from kenmodel import InputError
from kenmodel.model import AllDifferent, AnyOf, Linear, Model, Table

MODEL = Model.of({"x": [3, 1, 3], "y": range(2)})


def test_domains_are_sorted_sets():
    assert MODEL.domains == ((1, 3), (0, 1))


def test_lists_become_tuples():
    listed = MODEL.with_constraints(AnyOf([Table([0, 1], [[1, 0]])]))
    assert listed == MODEL.with_constraints(AnyOf((Table((0, 1), ((1, 0),)),)))
    assert listed.violated((1, 0)) is None


@pytest.mark.parametrize(
    ("build", "message"),
    [
        (lambda: MODEL.variables("z"), "no variable named 'z'"),
        (lambda: MODEL.with_variables({"x": [1]}), "already has"),
        (lambda: Model.of({"x": range(10**12)}), "limit of 10,000 values"),
        (lambda: Model.of({"x": [0.5]}), "whole numbers"),
        (lambda: MODEL.with_constraints(True), "not a constraint"),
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
