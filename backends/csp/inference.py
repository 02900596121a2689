"""Removing values that cannot be in a solution. Each function is False if a domain empties."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from operator import contains
from typing import NamedTuple

from kenmodel.backends.csp.network import Constraint, Value
from kenmodel.backends.csp.search import Inference
from kenmodel.backends.csp.state import State

Arc = tuple[int, Constraint]
"""A variable, and a constraint in which each of its values needs a support."""

Revise = Callable[[State, int, Constraint], Sequence[Value]]


def node_consistency(state: State) -> bool:
    """Remove the values that a constraint rules out with nothing assigned, as a given's does."""
    return all(
        _remove_inconsistent(state, variable, constraint)
        for constraint in state.network.constraints
        for variable in constraint.scope
    )


def forward_checking(state: State, assigned: int) -> bool:
    """Remove from the unassigned neighbours each value that is no longer consistent."""
    return all(
        _remove_inconsistent(state, variable, constraint)
        for constraint in state.network.constraints_on[assigned]
        for variable in constraint.scope
        if variable not in state.assignment
    )


def _remove_inconsistent(state: State, variable: int, constraint: Constraint) -> bool:
    state.counters.deadline.check()
    values = state.domains[variable]
    removed = [x for x in values if not constraint.allows(variable, x, state.assignment)]
    return not removed or state.prune(variable, removed, constraint)


def arc_consistency(state: State, revise: Revise) -> bool:
    """AC-3 over every arc."""
    active = [each for each in state.network.constraints if not _cannot_prune(state, each)]
    return ac3(state, [(v, constraint) for constraint in active for v in constraint.scope], revise)


def maintain_arc_consistency(state: State, assigned: int, revise: Revise) -> bool:
    """AC-3, starting from the arcs that the assignment may have broken."""
    if len(state.domain_before_assignment()) == 1:
        return True  # The domain is as it was, and every arc was consistent.
    return ac3(state, _arcs_relying_on(state, assigned), revise)


def ac3(state: State, arcs: Iterable[Arc], revise: Revise) -> bool:
    """Revise arcs until every value has a support in every constraint."""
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


def _arcs_relying_on(state: State, shrunk: int, cause: Constraint | None = None) -> Iterator[Arc]:
    """The arcs that may have lost a support. The values that `cause` removed supported none."""
    state.counters.deadline.check()
    is_single = len(state.domains[shrunk]) == 1
    for constraint in state.network.constraints_on[shrunk]:
        if constraint is not cause and (is_single or not constraint.prunes_only_by_single_values):
            for variable in constraint.scope:
                if variable != shrunk and variable not in state.assignment:
                    yield variable, constraint


def _cannot_prune(state: State, constraint: Constraint) -> bool:
    state.counters.deadline.check()
    return constraint.prunes_only_by_single_values and all(
        len(state.domains[v]) > 1 for v in constraint.scope
    )


def revise(state: State, variable: int, constraint: Constraint) -> Sequence[Value]:
    """The values with no support, looking for each support afresh."""
    return constraint.unsupported(variable, state.domains)


def revise_with_residues(state: State, variable: int, constraint: Constraint) -> Sequence[Value]:
    """The same values, but the support found last time is tried first.

    A residue is only a guess, so it need not be undone on backtracking.
    """
    domains = [state.domains[v] for v in constraint.scope]
    removed = []
    for value in state.domains[variable]:
        state.counters.deadline.check()
        residue = state.residues.get((constraint, variable, value))
        if residue and all(map(contains, domains, residue)):
            continue
        support = constraint.support(variable, value, state.domains)
        if support is None:
            removed.append(value)
        else:
            state.residues[constraint, variable, value] = support
    return removed


class Propagation(NamedTuple):
    """What to infer before the search, and after each assignment."""

    before_search: Callable[[State], bool]
    after_assignment: Inference


def no_inference(state: State, assigned: int | None = None) -> bool:
    return True


def _by_arcs(revise: Revise) -> Propagation:
    return Propagation(
        partial(arc_consistency, revise=revise), partial(maintain_arc_consistency, revise=revise)
    )


INFERENCES = {
    "none": Propagation(no_inference, no_inference),
    "fc": Propagation(node_consistency, forward_checking),
    "ac3": _by_arcs(revise),
    "residual": _by_arcs(revise_with_residues),
}
