"""What the conformance suite is too small to reach: learning, forgetting, large constraints."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from differential import disagreement, medium_model
from hypothesis import given, settings
from samples import latin_squares, seeds

import kenmodel
from kenmodel.benchmarking import random_board
from kenmodel.model import AllDifferent, Linear, Model

engine = pytest.importorskip("kenmodel.backends.native._engine", exc_type=ImportError)


@settings(max_examples=300)
@given(seeds)
def test_it_has_the_same_solutions_as_sat(random):
    assert disagreement(medium_model(random)) is None


def test_counting_survives_restarts_and_forgetting():
    puzzle = replace(latin_squares(6), givens={(1, i): i for i in range(1, 7)})
    puzzle = replace(puzzle, givens=dict(puzzle.givens) | {(i, 1): i for i in range(1, 7)})
    result = kenmodel.solve(puzzle, "native", limit=None)
    assert (result.count, result.exhausted) == (9408, True)  # The reduced squares of order 6.


def test_long_searches_learn_nothing_that_hides_the_solution():
    boards = [random_board(14, seed, min_cage=2) for seed in range(1004, 1008)]
    results = [kenmodel.solve(board, "native") for board in boards]
    assert {result.status for result in results} == {"solved"}
    assert max(result.stats["conflicts"] for result in results) > 3000  # So clauses were forgotten.


def test_a_wide_domain_is_refused_by_name_and_auto_goes_elsewhere():
    model = Model.of({"x": range(65), "y": range(64)})
    model = model.with_constraints(Linear((0, 1), (1, 1), "=", 127))
    assert kenmodel.solve(model, limit=None).solutions == ((64, 63),)
    with pytest.raises(kenmodel.Unsupported, match="at most 64 values"):
        kenmodel.solve(model, "native")


@pytest.mark.parametrize("count", [64, 70])
def test_full_words_and_longer_lines(count):
    model = Model.of({f"x{i}": range(i % 7, i % 7 + 64) for i in range(count)})
    result = kenmodel.solve(model.with_constraints(AllDifferent(model.outputs)), "native")
    assert len(set(result.solution)) == count


def test_threads_search_at_once():
    puzzles = [random_board(11, seed, min_cage=2) for seed in range(8)]
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(lambda puzzle: kenmodel.solve(puzzle, "native").solution, puzzles))
    assert together == [kenmodel.solve(puzzle, "native").solution for puzzle in puzzles]


@pytest.mark.parametrize(
    ("domains", "outputs"),
    [(((),), ()), (((2, 1),), ()), ((("a",),), ()), ((5,), ()), (((1,),), (1,)), (((1,),), (-1,))],
)
def test_the_engine_refuses_malformed_variables(domains, outputs):
    with pytest.raises(ValueError, match="a domain must have"):
        engine.Engine(domains, outputs)


def test_the_engine_hands_back_malformed_constraints():
    malformed = [AllDifferent((0, 9)), AllDifferent([0]), Linear((0,), (), "=", 1), object()]
    assert set(map(id, engine.Engine(((1, 2),), (0,)).add(tuple(malformed)))) == set(
        map(id, malformed)
    )
