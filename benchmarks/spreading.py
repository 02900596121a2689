"""What two workers gain, on this machine and through a Dask scheduler, and what a task costs."""

from collections.abc import Callable
from concurrent.futures import Executor
from functools import partial
from time import perf_counter

from distributed import Client, LocalCluster

import kenmodel
from kenmodel.solving.workers.ordering import in_order
from kenmodel.solving.workers.pool import LocalPool

TASKS = 1000


def generating(executor: Executor | None) -> object:
    return list(kenmodel.generate_all(9, "expert", count=140, seed=1, executor=executor))


def timed(work: Callable[[], object]) -> tuple[float, object]:
    started = perf_counter()
    outcome = work()
    return perf_counter() - started, outcome


def row(name: str, executor: Executor, alone: float, expected: object) -> None:
    seconds, outcome = timed(partial(generating, executor))
    assert outcome == expected
    empty, _ = timed(lambda: list(in_order(abs, range(TASKS), executor, largest_chunk=1)))
    print(f"| {name} | {seconds:.1f} s | {alone / seconds:.2f} | {1000 * empty / TASKS:.1f} ms |")


def main() -> None:
    alone, expected = timed(partial(generating, None))
    print("| Workers | Time | Gain | An empty task |\n|---|--:|--:|--:|")
    print(f"| none | {alone:.1f} s | 1 | |")
    with LocalPool(2) as pool:
        row("`--jobs 2`", pool, alone, expected)
        both, _ = timed(lambda: list(pool.map(generating, [None, None])))
        print(f"| the cores' own limit | {both / 2:.1f} s | {2 * alone / both:.2f} | |")
    options = {"threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}
    with LocalCluster(n_workers=2, **options) as cluster, Client(cluster) as client:
        row("two on Dask", client.get_executor(pure=False), alone, expected)


if __name__ == "__main__":
    main()
