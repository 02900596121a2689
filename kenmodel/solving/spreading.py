"""Solving on an executor: many problems, or the parts of one."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor
from contextlib import closing
from functools import partial
from itertools import product
from time import perf_counter
from typing import Any

from kenmodel.backends.base import Backend
from kenmodel.backends.registry import find_backend
from kenmodel.deadline import Deadline
from kenmodel.errors import STOPS, OutOfTime, why_stopped
from kenmodel.lowering import lower
from kenmodel.model import Constraint, Model, Table
from kenmodel.model.constraints import KINDS
from kenmodel.puzzle import Puzzle
from kenmodel.rewrites import rewrite
from kenmodel.solving.result import Result
from kenmodel.solving.solve import check_request, search, solve
from kenmodel.workers.ordering import in_order

_CUTS = 6
_TABLE_ROWS = 500

Part = tuple[Constraint, ...]


def solve_all(
    problems: Iterable[Puzzle | Model],
    backend: str | Backend = "auto",
    *,
    limit: int | None = 1,
    timeout: float | None = None,
    keep: bool = True,
    executor: Executor | None = None,
) -> Iterator[Result[Any]]:
    """`solve` for each problem, in order. The problems are read only as workers need them."""
    find_backend(backend)
    each: Any = partial(solve, backend=backend, limit=limit, timeout=timeout, keep=keep)
    return in_order(each, problems, executor)


def solve_split(
    problem: Puzzle | Model,
    backend: str | Backend = "auto",
    *,
    limit: int | None = 1,
    timeout: float | None = None,
    keep: bool = True,
    executor: Executor | None = None,
) -> Result[Any]:
    """`solve`, in disjoint parts of the model. The time-out is for all of them together."""
    return search_in_parts(problem, backend, limit, timeout, keep, None, executor)


def search_in_parts(
    problem: Puzzle | Model,
    backend: str | Backend,
    limit: int | None,
    timeout: float | None,
    keep: bool,
    on_solution: Callable[[Any], None] | None,
    executor: Executor | None,
) -> Result[Any]:
    """The parts are taken in order, so the result does not depend on which ends first."""
    check_request(problem, limit)
    started, deadline = perf_counter(), Deadline(timeout)
    name, count = find_backend(backend).name, 0
    solutions: list[Any] = []
    stats: Counter[str] = Counter(build_seconds=0)
    reason, timed_out = None, False
    work = partial(_search_part, problem, backend, limit, keep)
    try:
        jobs = ((part, deadline.remaining()) for part in _parts(problem, deadline))
        with closing(in_order(work, jobs, executor, deadline=deadline, largest_chunk=1)) as results:
            for result in results:
                name, wanted = result.backend, result.count if limit is None else limit - count
                count += min(result.count, wanted)
                solutions += result.solutions[:wanted]
                for solution in result.solutions[:wanted] if on_solution else ():
                    on_solution(solution)  # type: ignore[misc]
                stats.update({k: v for k, v in result.stats.items() if not k.endswith("seconds")})
                stats["parts"] += 1
                if count == limit:
                    reason, timed_out = None, False
                    break
                reason, timed_out = reason or result.reason, timed_out or result.timed_out
    except STOPS as stop:
        reason, timed_out = why_stopped(stop), isinstance(stop, OutOfTime)
    seconds = perf_counter() - started
    return Result(
        name,
        tuple(solutions),
        count,
        reason is None and count != limit,
        {"seconds": seconds, "solve_seconds": seconds, **stats},
        reason,
        problem if isinstance(problem, Puzzle) else None,
        timed_out=timed_out,
    )


def _search_part(
    problem: Puzzle | Model,
    backend: str | Backend,
    limit: int | None,
    keep: bool,
    job: tuple[Part, float],
) -> Result[Any]:
    return search(problem, backend, limit, job[1], keep, part=job[0])


def _parts(problem: Puzzle | Model, deadline: Deadline) -> Iterator[Part]:
    """Each way to take one half of the values of each of a few outputs.

    Tightening only chooses where to cut. The halves cover the whole domain whatever it says.
    """
    model = lower(problem) if isinstance(problem, Puzzle) else problem
    open_values = model.domains
    if all(model.domains):
        tight = rewrite(model, KINDS, tighten=True, table_rows=_TABLE_ROWS, deadline=deadline)
        open_values = tight.domains
    widest = sorted(dict.fromkeys(model.outputs), key=lambda v: -len(open_values[v]))
    cuts = []
    for v in (v for v in widest[:_CUTS] if len(open_values[v]) > 1):
        middle = open_values[v][len(open_values[v]) // 2]
        at = model.domains[v].index(middle)
        halves = model.domains[v][:at], model.domains[v][at:]
        cuts.append([Table((v,), tuple(zip(half)), "the split") for half in halves])
    return product(*cuts)
