"""Backtracking search, as in AIMA's BACKTRACK, but going on after each solution.

It includes conflict-directed backjumping (Prosser, 1993).
"""

from collections.abc import Callable, Generator, Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from kenmodel.backends.csp.network import Value
from kenmodel.backends.csp.state import ConflictSet, SearchState, State

VariableOrder = Callable[[State], int]
ValueOrder = Callable[[State, int], Iterable[Value]]
Inference = Callable[[State, Any], bool]
"""It is given the variable that was just assigned, or None before the search."""

Solution = Mapping[int, Value]
Call = Generator["Call | Solution", ConflictSet, ConflictSet]


class Strategy(NamedTuple):
    """The three functions that the book's figure leaves open."""

    select_unassigned_variable: VariableOrder
    order_domain_values: ValueOrder
    inference: Inference


def backtracking_search(state: SearchState, strategy: Strategy) -> Iterator[Solution]:
    """Yield every solution. Each is valid only until the next is asked for."""
    if strategy.inference(state, None):
        yield from _without_recursion(backtrack(state, strategy))


def backtrack(state: SearchState, strategy: Strategy) -> Call:
    """Yield the solutions that extend the assignment; return the conflict set once none is left.

    Read `yield backtrack(…)` as a recursive call. Without backjumping every conflict set
    holds all variables, so the search backs up one variable at a time.
    """
    if len(state.assignment) == len(state.domains):
        yield state.assignment
        return state.outputs()  # One of these must change to give a new solution.
    variable = strategy.select_unassigned_variable(state)
    conflict_set = state.conflict_set(variable)
    for value in strategy.order_domain_values(state, variable):
        if not state.try_to_assign(variable, value):
            conflict_set |= state.latest_conflict()
            continue
        if strategy.inference(state, variable):
            conflict = yield backtrack(state, strategy)
        else:
            conflict = state.latest_conflict()
        state.unassign()
        if not conflict & (1 << variable):  # Its other values would fail in just the same way.
            state.jump_over(variable)
            return conflict
        conflict_set |= conflict
    return conflict_set & ~(1 << variable)


def _without_recursion(call: Call) -> Iterator[Solution]:
    """Run the calls on a stack of our own: a 32×32 is deeper than Python's allows."""
    stack = [call]
    returned: Any = None
    while stack:
        try:
            yielded = stack[-1].send(returned)
        except StopIteration as finished:
            stack.pop()
            returned = finished.value
            continue
        returned = None
        if isinstance(yielded, Mapping):
            yield yielded
        else:
            stack.append(yielded)
