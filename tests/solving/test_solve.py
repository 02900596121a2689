from concurrent.futures import ThreadPoolExecutor

import pytest
from samples import latin_squares, unsolvable

import kenmodel
from kenmodel import Cage, Puzzle
from kenmodel.backends.registry import available
from kenmodel.formats import bundled
from kenmodel.model import AnyOf, Linear, Model


@pytest.mark.parametrize(
    ("limit", "count", "exhausted"),
    [(1, 1, False), (12, 12, False), (13, 12, True), (None, 12, True)],
)
def test_limits(limit, count, exhausted):
    result = kenmodel.solve(latin_squares(3), limit=limit)
    assert (len(result.solutions), result.count, result.exhausted) == (count, count, exhausted)


def test_counting_keeps_no_grids():
    result = kenmodel.solve(latin_squares(3), limit=None, keep=False)
    assert (result.status, result.count, result.solutions) == ("solved", 12, ())


def test_no_solution():
    result = kenmodel.solve(unsolvable())
    assert (result.status, result.solution, result.exhausted) == ("unsatisfiable", None, True)


@pytest.mark.parametrize("arguments", [{"limit": 0}, {"timeout": -1}, {"timeout": float("nan")}])
def test_bad_limits(arguments):
    with pytest.raises(kenmodel.InputError):
        kenmodel.solve(latin_squares(3), **arguments)


def test_models_with_no_variables_or_no_values():
    nothing = Model.of({})
    assert kenmodel.solve(nothing, limit=None).solutions == ((),)
    assert kenmodel.solve(nothing.with_constraints(AnyOf(()))).status == "unsatisfiable"
    assert kenmodel.solve(Model.of({"x": []})).status == "unsatisfiable"


@pytest.mark.parametrize("backend", list(available()))
def test_auxiliary_variables_never_multiply_solutions(backend):
    model = Model.of({"x": range(4)}).with_variables({"slack": range(9)})
    model = model.with_constraints(Linear(model.variables("x", "slack"), (1, 1), "<=", 2))
    assert sorted(kenmodel.solve(model, backend, limit=None).solutions) == [(0,), (1,), (2,)]


def test_a_predicate_past_the_budget_is_unknown_and_named():
    tower = Cage("^", 1, [(1, c) for c in range(1, 10)])
    result = kenmodel.solve(Puzzle(1, 9, [tower]), "sat")
    assert result.status == "unknown" and "the 1^ cage at row 1, column 1, over 9" in result.reason
    assert kenmodel.solve(Puzzle(1, 9, [tower]), "constraint").status == "solved"


@pytest.mark.parametrize("name", bundled())
def test_bundled_puzzles_are_unique(name):
    assert kenmodel.check(kenmodel.load(name)).verdict == "unique"


def test_solving_from_threads():
    puzzle = kenmodel.load("example-4x4")
    with ThreadPoolExecutor(4) as pool:
        results = pool.map(lambda name: kenmodel.solve(puzzle, name, limit=2), [*available()] * 4)
        assert len({result.solutions for result in results}) == 1


@pytest.mark.parametrize("backend", list(available()))
def test_a_new_operation_gets_its_digits_in_order_and_may_divide_by_zero(backend):
    kenmodel.define_operation("slope", lambda a, b: 6 // (a - b))
    puzzle = Puzzle(1, 3, [Cage("slope", 3, [(1, 1), (1, 2)])], uncaged=[(1, 3)])
    assert kenmodel.solve(puzzle, backend, limit=None).solutions == (((3, 1, 2),),)
