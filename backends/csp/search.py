"""Backtracking search, as in AIMA's BACKTRACK, but going on after each solution."""

from collections.abc import Callable, Generator, Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from kenmodel.backends.csp.network import Value
from kenmodel.backends.csp.state import Blame, State, variable_set

VariableOrder = Callable[[State], int]
ValueOrder = Callable[[State, int], Iterable[Value]]
Inference = Callable[[State, int], bool]

Solution = Mapping[int, Value]
Call = Generator["Call | Solution", Blame, Blame]


class Strategy(NamedTuple):
    """The three functions that the book's figure leaves open."""

    select_unassigned_variable: VariableOrder
    order_domain_values: ValueOrder
    inference: Inference


def backtracking_search(state: State, strategy: Strategy) -> Iterator[Solution]:
    """Yield every solution. Each is valid only until the next is asked for."""
    return _without_recursion(backtrack(state, strategy))


def backtrack(state: State, strategy: Strategy) -> Call:
    """Yield the solutions that extend the assignment; return who is to blame that none is left.

    Read `yield backtrack(…)` as a recursive call. Without backjumping every failure is blamed
    on everyone, so the search backs up one variable at a time.
    """
    if len(state.assignment) == len(state.domains):
        yield state.assignment
        return variable_set(state.decisive)  # One of these must change to give a new solution.
    variable = strategy.select_unassigned_variable(state)
    conflict_set = state.blame[variable]
    for value in strategy.order_domain_values(state, variable):
        if not state.try_to_assign(variable, value):
            conflict_set |= state.blame_for_failure
            continue
        if strategy.inference(state, variable):
            blame = yield backtrack(state, strategy)
        else:
            blame = state.blame_for_failure
        state.take_back()
        if not blame & (1 << variable):  # Its other values would fail in just the same way.
            state.meter.backjumps += 1
            state.tell("backjump", variable, [])
            return blame
        conflict_set |= blame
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
