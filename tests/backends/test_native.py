"""What the conformance suite is too small to reach: learning, forgetting, large constraints."""

import shutil
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import count

import pytest
from campaign.configurations import ON_BARE_MODELS
from campaign.judging import COMPARED, judge
from campaign.problems import medium_model
from fuzzing.native_build import Build, compile_engine
from fuzzing.native_checks import check
from hypothesis import given, settings
from samples import latin_squares, seeds

import kenmodel
from kenmodel._support.deadline import Deadline
from kenmodel.backends.base import Run
from kenmodel.backends.registry import find_backend
from kenmodel.benchmarking import random_board
from kenmodel.errors import OutOfTime
from kenmodel.model import AllDifferent, Linear, Model

engine = pytest.importorskip("kenmodel.backends.native._engine", exc_type=ImportError)


@settings(max_examples=100)
@given(seeds)
def test_it_has_the_same_solutions_as_sat(random):
    verdict = judge(medium_model(random), ON_BARE_MODELS, seconds=None)
    assert verdict.outcome in COMPARED, verdict.fault


@pytest.fixture(scope="module")
def eager_build(tmp_path_factory):
    """With low thresholds, no compiler's builtins, and a malloc for every allocation."""
    if sys.platform != "linux" or not shutil.which("cc"):
        pytest.skip("needs Linux and a C compiler")
    library = tmp_path_factory.mktemp("engine") / "eager.so"
    compile_engine(library, "cc", "-DEAGER", "-DPLAIN_C", "-DCHUNK_BYTES=0")
    return Build(library)


@settings(max_examples=80)
@given(random=seeds)
def test_the_checks_of_the_fuzzer_hold_in_plain_c(eager_build, random):
    check(random, eager_build)


def test_memory_may_run_out_at_any_allocation(eager_build):
    model = kenmodel.lower(random_board(5, 3, min_cage=3, max_cage=5))
    with eager_build.as_native(work_per_slice=20):
        expected = kenmodel.solve(model, "native", limit=None)
        for allocations in count():
            with eager_build.failing_after(allocations):
                result = kenmodel.solve(model, "native", limit=None)
            if result.exhausted:
                break
            assert result.reason == "memory ran out"
            assert result.solutions == expected.solutions[: result.count]
    assert result.solutions == expected.solutions
    assert allocations > 100 and expected.stats["restarts"]


def test_an_engine_that_ran_out_of_memory_is_not_used_again(eager_build):
    broken = eager_build.Engine(((1, 2),) * 2, (0, 1))
    with eager_build.failing_after(0), pytest.raises(MemoryError):
        broken.search(100)
    for use in (lambda: broken.search(100), lambda: broken.add(())):
        with pytest.raises(RuntimeError, match="broken"):
            use()


def test_counting_survives_restarts_and_forgetting():
    puzzle = replace(latin_squares(6), givens={(1, i): i for i in range(1, 7)})
    puzzle = replace(puzzle, givens=dict(puzzle.givens) | {(i, 1): i for i in range(1, 7)})
    result = kenmodel.solve(puzzle, "native", limit=None)
    assert (result.count, result.exhausted) == (9408, True)  # The reduced squares of order 6.


@pytest.mark.slow
def test_long_searches_learn_nothing_that_hides_the_solution():
    boards = [random_board(14, seed, min_cage=2) for seed in range(1004, 1008)]
    results = [kenmodel.solve(board, "native") for board in boards]
    assert {result.status for result in results} == {"solved"}
    assert max(result.stats["conflicts"] for result in results) > 3000  # So clauses were forgotten.


def test_a_wide_domain_is_written_in_digits():
    model = Model.of({"x": range(65), "y": range(64)})
    model = model.with_constraints(Linear((0, 1), (1, 1), "=", 127))
    assert kenmodel.solve(model, "native", limit=None).solutions == ((64, 63),)


@pytest.mark.parametrize("length", [64, 70])
def test_full_words_and_longer_lines(length):
    model = Model.of({f"x{i}": range(i % 7, i % 7 + 64) for i in range(length)})
    result = kenmodel.solve(model.with_constraints(AllDifferent(model.outputs)), "native")
    assert len(set(result.solution)) == length


def test_the_deadline_is_looked_at_while_cages_are_tabulated():
    run = Run(Deadline(0), limit=1)
    with pytest.raises(OutOfTime):
        next(find_backend("native").solutions(kenmodel.lower(random_board(9)), run))
    assert run.built_at is None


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
