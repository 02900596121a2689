"""Solving on an executor: many problems, or the parts of one."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor
from contextlib import closing
from functools import partial
from itertools import product
from time import perf_counter
from typing import Any

from kenmodel._support.deadline import Deadline
from kenmodel.backends.base import Backend
from kenmodel.backends.registry import find_backend
from kenmodel.compiler.pipeline import compile_for
from kenmodel.compiler.target import Target
from kenmodel.errors import STOPS, OutOfTime, why_stopped
from kenmodel.model import Constraint, Linear, Model
from kenmodel.model.constraints import KINDS, Intension
from kenmodel.puzzle import Puzzle
from kenmodel.puzzle.lowering import lower
from kenmodel.solving.result import Result
from kenmodel.solving.solve import check_request, search, solve, solver_for
from kenmodel.solving.workers.ordering import in_order

_CUTS = 6
_NARROWED = Target(KINDS | {Intension}, tighten=True, table_rows=500, intervals=True)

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
    name = solver_for(problem, backend).name
    objective = problem.objective if isinstance(problem, Model) else None
    kept: list[Result[Any]] = []
    stats: Counter[str] = Counter(build_seconds=0)
    count, reason, timed_out = 0, None, False
    work = partial(_search_part, problem, backend, limit, keep)
    try:
        jobs = ((part, deadline.remaining()) for part in _parts(problem, deadline))
        with closing(in_order(work, jobs, executor, deadline=deadline, largest_chunk=1)) as results:
            for result in results:
                name = result.backend
                kept.append(result)
                stats.update({k: v for k, v in result.stats.items() if not k.endswith("seconds")})
                stats["parts"] += 1
                reason, timed_out = reason or result.reason, timed_out or result.timed_out
                if objective is None:  # Or else a later part may have better solutions.
                    count += _pass_on(result, limit and limit - count, on_solution)
                    if count == limit:
                        reason, timed_out = None, False
                        break
    except STOPS as stop:
        reason, timed_out = why_stopped(stop), isinstance(stop, OutOfTime)
    best = None
    if objective is not None:
        values = [result.objective for result in kept if result.objective is not None]
        best = min(values, key=objective.sign.__mul__, default=None)
        kept = [result for result in kept if result.objective == best]
        for result in kept:
            count += _pass_on(result, limit and limit - count, on_solution)
    seconds = perf_counter() - started
    return Result(
        name,
        tuple([solution for result in kept for solution in result.solutions][:count]),
        count,
        reason is None and count != limit,
        {"seconds": seconds, "solve_seconds": seconds, **stats},
        reason,
        problem if isinstance(problem, Puzzle) else None,
        timed_out=timed_out,
        objective=best,
        optimal=best is not None and reason is None,
        assignments=tuple([each for result in kept for each in result.assignments][:count]),
        values=next((result.values for result in kept if result.values is not None), None),
    )


def _pass_on(
    result: Result[Any], wanted: int | None, on_solution: Callable[[Any], None] | None
) -> int:
    """Report as many of a part's solutions as are still wanted, and return their number."""
    if on_solution:
        for solution in result.solutions[:wanted]:
            on_solution(solution)
    return result.count if wanted is None else min(result.count, wanted)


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
        open_values = compile_for(model.without_objective(), _NARROWED, deadline).model.domains
    widest = sorted(dict.fromkeys(model.outputs), key=lambda v: -len(open_values[v]))
    cuts = []
    for v in (v for v in widest[:_CUTS] if len(open_values[v]) > 1):
        middle = open_values[v][len(open_values[v]) // 2]
        below = Linear((v,), (1,), "<=", middle - 1, "the split")
        cuts.append([below, Linear((v,), (-1,), "<=", -middle, "the split")])
    return product(*cuts)
