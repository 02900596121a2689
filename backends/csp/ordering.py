"""Which variable to assign next, and in which order to try its values. Ties go to the first."""

from collections.abc import Iterable, Iterator
from math import inf

from kenmodel.backends.csp.network import Constraint, Value
from kenmodel.backends.csp.search import ValueOrder, VariableOrder
from kenmodel.backends.csp.state import State


def first_unassigned(state: State) -> int:
    return state.unassigned()[0]


def minimum_remaining_values(state: State) -> int:
    """The variable that is nearest to failing."""
    return min(state.unassigned(), key=lambda v: _remaining_values(state, v))


def minimum_remaining_values_then_degree(state: State) -> int:
    """Among those nearest to failing, the one in most constraints with unassigned variables."""
    remaining = {v: _remaining_values(state, v) for v in state.unassigned()}
    fewest = min(remaining.values())
    tied = [v for v, count in remaining.items() if count == fewest]
    return max(tied, key=lambda v: len(list(_open_constraints(state, v))))


def domain_over_weighted_degree(state: State) -> int:
    """The variable with few values left and constraints that have often failed."""

    def ratio(variable: int) -> float:
        weight = sum(constraint.weight for constraint in _open_constraints(state, variable))
        return _remaining_values(state, variable) / weight if weight else inf

    return min(state.unassigned(), key=ratio)


def _remaining_values(state: State, variable: int) -> int:
    if state.infers:
        return len(state.domains[variable])
    # Nothing shrinks the domains, so the legal values must be counted afresh.
    return sum(state.consistent(variable, value) for value in state.domains[variable])


def _open_constraints(state: State, variable: int) -> Iterator[Constraint]:
    state.counters.deadline.check()
    for constraint in state.network.constraints_on[variable]:
        if any(v != variable and v not in state.assignment for v in constraint.scope):
            yield constraint


def rising_values(state: State, variable: int) -> Iterable[Value]:
    return state.domains[variable]


def least_constraining_values(state: State, variable: int) -> Iterable[Value]:
    """First the value that rules out the fewest values of unassigned neighbours."""
    if len(state.domains[variable]) == 1:
        return state.domains[variable]
    return sorted(state.domains[variable], key=lambda x: _ruled_out(state, variable, x))


def _ruled_out(state: State, variable: int, value: Value) -> int:
    supposed = state.assignment | {variable: value}
    lost: set[tuple[int, Value]] = set()
    for constraint in state.network.constraints_on[variable]:
        state.counters.deadline.check()
        for v in constraint.scope:
            if v not in supposed:
                lost.update(
                    (v, x) for x in state.domains[v] if not constraint.allows(v, x, supposed)
                )
    return len(lost)


VARIABLE_ORDERS: dict[str, VariableOrder] = {
    "static": first_unassigned,
    "mrv": minimum_remaining_values,
    "mrv+degree": minimum_remaining_values_then_degree,
    "dom/wdeg": domain_over_weighted_degree,
}

VALUE_ORDERS: dict[str, ValueOrder] = {
    "static": rising_values,
    "lcv": least_constraining_values,
}
