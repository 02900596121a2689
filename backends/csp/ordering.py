"""Which variable to assign next, and in which order to try its values. Ties go to the first.

These use only the public members of State, so any of them can be copied and changed.
"""

from collections.abc import Iterable
from math import inf

from kenmodel.backends.csp.network import Constraint, Value
from kenmodel.backends.csp.state import State


def first_unassigned(state: State) -> int:
    return state.unassigned()[0]


def minimum_remaining_values(state: State) -> int:
    """The variable that is nearest to failing."""
    return min(state.unassigned(), key=state.remaining)


def minimum_remaining_values_then_degree(state: State) -> int:
    """Among those nearest to failing, the one in most constraints with unassigned variables."""
    remaining = {v: state.remaining(v) for v in state.unassigned()}
    fewest = min(remaining.values())
    tied = [v for v, count in remaining.items() if count == fewest]
    return max(tied, key=lambda v: len(_open_constraints(state, v)))


def domain_over_weighted_degree(state: State) -> int:
    """The variable with few values left and constraints that have often failed.

    This is dom/wdeg, of Boussemart, Hemery, Lecoutre and Sais (2004).
    """

    def ratio(variable: int) -> float:
        constraints = _open_constraints(state, variable)
        weight = len(constraints) + sum(map(state.failures, constraints))
        return state.remaining(variable) / weight if weight else inf

    return min(state.unassigned(), key=ratio)


def _open_constraints(state: State, variable: int) -> list[Constraint]:
    """The variable's constraints that have another unassigned variable."""
    state.check_time()
    found = []
    for constraint in state.constraints(variable):
        for v in constraint.variables:
            if v != variable and v not in state.assignment:
                found.append(constraint)
                break
    return found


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
    for constraint in state.constraints(variable):
        state.check_time()
        for v in constraint.variables:
            if v not in supposed:
                lost.update(
                    (v, x) for x in state.domains[v] if not constraint.allows(v, x, supposed)
                )
    return len(lost)


VARIABLE_ORDERS = {
    "static": first_unassigned,
    "mrv": minimum_remaining_values,
    "mrv+degree": minimum_remaining_values_then_degree,
    "dom/wdeg": domain_over_weighted_degree,
}

VALUE_ORDERS = {"static": rising_values, "lcv": least_constraining_values}
