import os
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial
from multiprocessing import get_context

import pytest
from samples import latin_squares, unsolvable

import kenmodel
from kenmodel.errors import GaveUp
from kenmodel.solving.workers.ordering import in_order
from kenmodel.solving.workers.pool import LocalPool

BOARDS = [board for _, board in kenmodel.random_boards([3, 4, 5], 4)]


@pytest.fixture(scope="module", params=["threads", "processes"])
def executor(request):
    processes = partial(ProcessPoolExecutor, mp_context=get_context("spawn"))
    with (ThreadPoolExecutor if request.param == "threads" else processes)(2) as pool:
        yield pool


def test_any_executor_gives_what_none_does(executor):
    def everything(executor):
        return (
            [result.solutions for result in kenmodel.solve_all(BOARDS, executor=executor)],
            list(kenmodel.generate_all(4, count=5, seed=3, executor=executor)),
            [run["checks"] for run in kenmodel.bench(BOARDS, "csp:fc", executor=executor).runs],
            kenmodel.solve_split(latin_squares(4), limit=30, executor=executor).solutions,
        )

    assert everything(executor) == everything(None)


def test_only_a_window_of_the_input_is_held(executor):
    numbers = iter(range(10**9))
    results = in_order(abs, numbers, executor)
    assert [next(results) for _ in range(5000)] == list(range(5000))
    results.close()
    assert next(numbers) < 15_000


def test_an_error_comes_after_the_results_before_it(executor):
    results = in_order(int, ["1", "2", "x", "4"], executor)
    assert (next(results), next(results)) == (1, 2)
    with pytest.raises(ValueError, match="'x'"):
        next(results)


def test_a_lost_worker_loses_nothing(tmp_path):
    def dies_once(number):
        if number == 40 and not (tmp_path / "died").exists():
            (tmp_path / "died").touch()
            os._exit(1)
        return number

    with LocalPool(2) as pool:
        assert list(in_order(dies_once, range(200), pool)) == list(range(200))


def test_work_that_always_kills_its_worker():
    with LocalPool(1) as pool, pytest.raises(GaveUp, match="a worker process was killed"):
        list(in_order(os._exit, [1], pool))


@pytest.mark.parametrize("backend", ["auto", "sat", "csp:mac", "constraint"])
def test_the_parts_are_disjoint_and_complete(backend):
    whole = kenmodel.solve_split(latin_squares(4), backend, limit=None)
    assert whole.exhausted and whole.count == len(set(whole.solutions)) == 576
    assert whole.stats["parts"] > 1
    assert kenmodel.solve_split(unsolvable(), backend).status == "unsatisfiable"


def test_a_part_that_gives_up_makes_the_whole_unknown():
    class Tired(kenmodel.backends.Backend):
        name = "tired"
        parts = 0

        def solutions(self, model, run):
            self.parts += 1
            if self.parts == 2:
                raise GaveUp("no more.")
            yield from ()

    assert kenmodel.solve_split(latin_squares(4), Tired()).status == "unknown"
    assert not kenmodel.solve_split(latin_squares(9), limit=None, timeout=0.1).exhausted
