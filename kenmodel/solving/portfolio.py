"""Satisfiability queries that try several backends in turn, with growing time limits."""

from contextlib import suppress
from typing import Any

from kenmodel._support.deadline import Deadline
from kenmodel.backends.registry import why_unavailable
from kenmodel.errors import GaveUp, Unsupported
from kenmodel.model import Model
from kenmodel.puzzle import Puzzle
from kenmodel.solving.result import Result
from kenmodel.solving.solve import solve

Problem = Puzzle | Model

_QUICK_SECONDS = 0.1
_FIRST_TURN_SECONDS = 0.5
_SHORTEST_FALLBACK_SECONDS = 1.0
_GROWTH = 6
# Linear reasoning sees the miscounts that defeat clause learning.
_FALLBACK = "cpsat"


def first_two(problem: Problem, timeout: float | None) -> Result[Any]:
    """Up to two solutions, from `auto` or, where that stalls, from the fallback."""
    return solve_in_turns(problem, 2, Deadline(timeout))


def solve_in_turns(problem: Problem, limit: int, deadline: Deadline) -> Result[Any]:
    """Alternate between `auto` and the fallback, until one finishes or the deadline passes."""
    seconds = _FIRST_TURN_SECONDS
    while True:
        result = solve(problem, limit=limit, timeout=min(seconds, deadline.remaining()))
        if not result.timed_out or not deadline.remaining():
            return result
        # With less time, loading the fallback would overrun the deadline.
        if deadline.remaining() > _SHORTEST_FALLBACK_SECONDS and not why_unavailable(_FALLBACK):
            allowed = min(max(seconds / 2, _SHORTEST_FALLBACK_SECONDS), deadline.remaining())
            with suppress(Unsupported):
                result = solve(problem, _FALLBACK, limit=limit, timeout=allowed)
            if not result.reason:
                return result
        seconds *= _GROWTH


def count_up_to(problem: Problem, limit: int, deadline: Deadline) -> int:
    """The number of solutions, up to the limit. Raises GaveUp if that stays unknown."""
    result = solve_in_turns(problem, limit, deadline)
    if result.reason:
        raise GaveUp(result.reason)
    return result.count


def is_solvable_quickly(problem: Problem, deadline: Deadline) -> bool | None:
    """Whether there is a solution, or None if that is not quickly clear."""
    deadline.check()
    result = solve(problem, timeout=min(_QUICK_SECONDS, deadline.remaining()))
    return None if result.reason else bool(result.count)
