"""Removing values that cannot be in a solution. Each function is False if a domain empties.

An inference is called before the search with `assigned` as None, and then after each assignment.
These use only the public members of State, so any of them can be copied and changed.
"""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from operator import contains

from kenmodel.backends.csp.network import Constraint, Value
from kenmodel.backends.csp.state import State

Arc = tuple[int, Constraint]
"""A variable, and a constraint in which each of its values needs a support."""

Revise = Callable[[State, int, Constraint], Sequence[Value]]


def no_inference(state: State, assigned: int | None = None) -> bool:
    return True


def forward_checking(state: State, assigned: int | None = None) -> bool:
    """Remove from the unassigned neighbours each value that is no longer consistent.

    Before the search it tests every constraint, and so removes what a given rules out.
    """
    for constraint in state.constraints(assigned):
        for variable in constraint.variables:
            if variable not in state.assignment:
                state.check_time()
                values = state.domains[variable]
                removed = [
                    x for x in values if not constraint.allows(variable, x, state.assignment)
                ]
                if removed and not state.prune(variable, removed, constraint):
                    return False
    return True


def arc_consistency(state: State, assigned: int | None = None) -> bool:
    """Maintain arc consistency."""
    return ac3(state, _arcs_to_revise(state, assigned), revise)


def residual_arc_consistency(state: State, assigned: int | None = None) -> bool:
    """Maintain arc consistency, with residual supports (Lecoutre and Hemery, 2007)."""
    return ac3(state, _arcs_to_revise(state, assigned), revise_with_residues)


def ac3(state: State, arcs: Iterable[Arc], revise: Revise) -> bool:
    """Revise arcs until every value has a support in every constraint (Mackworth, 1977)."""
    queue = deque(arcs)
    queued = set(queue)
    while queue:
        variable, constraint = arc = queue.popleft()
        queued.remove(arc)
        if removed := revise(state, variable, constraint):
            if not state.prune(variable, removed, constraint):
                return False
            for arc in _arcs_relying_on(state, variable, constraint):
                if arc not in queued:
                    queued.add(arc)
                    queue.append(arc)
    return True


def _arcs_to_revise(state: State, assigned: int | None) -> Iterable[Arc]:
    """Before the search, every arc that can prune; then those that an assignment may break."""
    if assigned is None:
        active = [each for each in state.constraints() if _can_prune(state, each)]
        return [(v, constraint) for constraint in active for v in constraint.variables]
    if state.was_forced():
        return ()  # The domain is as it was, and every arc was consistent.
    return _arcs_relying_on(state, assigned)


def _arcs_relying_on(state: State, shrunk: int, cause: Constraint | None = None) -> Iterator[Arc]:
    """The arcs that may have lost a support. The values that `cause` removed supported none."""
    state.check_time()
    is_single = len(state.domains[shrunk]) == 1
    for constraint in state.constraints(shrunk):
        if constraint is not cause and (is_single or not constraint.is_not_equal):
            for variable in constraint.variables:
                if variable != shrunk and variable not in state.assignment:
                    yield variable, constraint


def _can_prune(state: State, constraint: Constraint) -> bool:
    """A `≠` removes nothing while each of its variables has two values left."""
    state.check_time()
    return not constraint.is_not_equal or any(
        len(state.domains[v]) == 1 for v in constraint.variables
    )


def revise(state: State, variable: int, constraint: Constraint) -> Sequence[Value]:
    """The values with no support, looking for each support afresh."""
    return constraint.unsupported(variable, state.domains)


def revise_with_residues(state: State, variable: int, constraint: Constraint) -> Sequence[Value]:
    """The values with no support, trying first the support that was found last time.

    A residue is only a guess, so it need not be undone on backtracking.
    """
    residues = state.storage.setdefault(revise_with_residues, {})
    domains = [state.domains[v] for v in constraint.variables]
    removed = []
    for value in state.domains[variable]:
        state.check_time()
        residue = residues.get((constraint, variable, value))
        if residue and all(map(contains, domains, residue)):
            continue
        support = constraint.support(variable, value, state.domains)
        if support is None:
            removed.append(value)
        else:
            residues[constraint, variable, value] = support
    return removed


INFERENCES = {
    "none": no_inference,
    "fc": forward_checking,
    "ac3": arc_consistency,
    "residual": residual_arc_consistency,
}
