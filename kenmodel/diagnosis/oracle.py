"""Questions that must not stall on one solver's blind spot."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from typing import Any

from kenmodel.backends.registry import why_unavailable
from kenmodel.deadline import Deadline
from kenmodel.errors import GaveUp, Unsupported
from kenmodel.model import Model
from kenmodel.puzzle import Puzzle
from kenmodel.solving.result import Result
from kenmodel.solving.solve import solve

Problem = Puzzle | Model

GLANCE_SECONDS = 0.1
_FIRST_TURN_SECONDS = 0.5
_GROWTH = 6
# Linear reasoning sees the miscounts that defeat clause learning.
_FALLBACK = "cpsat"


def first_two(problem: Problem, timeout: float | None) -> Result[Any]:
    """Up to two solutions, from `auto` or, where that stalls, from the fallback."""
    return patiently(problem, 2, Deadline(timeout))


def patiently(problem: Problem, limit: int, deadline: Deadline) -> Result[Any]:
    """The solvers take ever longer turns, until one ends or the deadline passes."""
    turns = _turns()
    while True:
        backend, seconds = next(turns)
        with suppress(*[Unsupported] * (backend == _FALLBACK)):
            result = solve(
                problem, backend, limit=limit, timeout=min(seconds, deadline.remaining())
            )
            ended_early = backend == "auto" and result.stats["seconds"] < seconds
            if not result.reason or ended_early or not deadline.remaining():
                return result


def _turns() -> Iterator[tuple[str, float]]:
    for round in count():
        seconds = _FIRST_TURN_SECONDS * _GROWTH**round
        yield "auto", seconds
        if why_unavailable(_FALLBACK) is None:
            yield _FALLBACK, max(seconds / 2, 2 * _FIRST_TURN_SECONDS)


def count_up_to(problem: Problem, limit: int, deadline: Deadline) -> int:
    """The number of solutions, up to the limit. Raises GaveUp if that stays unknown."""
    result = patiently(problem, limit, deadline)
    if result.reason:
        raise GaveUp(result.reason)
    return result.count


def solvable_at_a_glance(problem: Problem, deadline: Deadline) -> bool | None:
    """Whether there is a solution, or None if that is not quickly clear."""
    deadline.check()
    result = solve(problem, timeout=min(GLANCE_SECONDS, deadline.remaining()))
    return None if result.reason else bool(result.count)
