"""Multi-valued decision diagrams: a constraint's solutions as the paths of a layered graph."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from kenmodel._support.deadline import NEVER, Deadline
from kenmodel.compiler.rewrites.automata import Automaton, State, automaton_for, state_size
from kenmodel.compiler.rewrites.refusal import too_large
from kenmodel.compiler.rewrites.sums import Terms, bounds_of
from kenmodel.model import Constraint, Domain, Var
from kenmodel.model.constraints import scope

_MAX_REQUIRED_STEPS = 1_500_000
_MAX_NUMBERS_IN_STATES = 18_000_000

Node = tuple[tuple[int, int], ...]
"""A node's edges: each a value, and the number of the node that it leads to in the next layer."""


@dataclass(frozen=True, slots=True)
class Diagram:
    """One layer of nodes a variable, and a last layer that holds the end.

    Every edge lies on a path from the root, `layers[0][0]`, to the end. No two nodes of a
    layer are alike. If the constraint has no solution, every layer is empty.
    """

    variables: tuple[Var, ...]
    layers: tuple[tuple[Node, ...], ...]

    def path_count(self) -> int:
        """How many solutions the constraint has."""
        below = [1] * len(self.layers[-1])
        for layer in reversed(self.layers[:-1]):
            below = [sum([below[child] for _, child in node]) for node in layer]
        return sum(below)

    def edges(self, depth: int) -> Iterator[tuple[int, int, int]]:
        """The node, value and child of each edge that leaves a layer."""
        for number, node in enumerate(self.layers[depth]):
            for value, child in node:
                yield number, value, child


def diagram_of(
    constraint: Constraint, domains: Sequence[Domain], max_steps: int, deadline: Deadline = NEVER
) -> Diagram | None:
    """The constraint's diagram, or None if building it would take more than `max_steps`."""
    variables = scope(constraint)
    automaton = automaton_for(constraint, variables, domains, deadline)
    unfolded = _unfold(automaton, [domains[v] for v in variables], max_steps, deadline)
    return None if unfolded is None else Diagram(variables, _reduce(*unfolded, deadline))


def required_diagram(
    constraint: Constraint, domains: Sequence[Domain], deadline: Deadline
) -> Diagram:
    """The diagram of a constraint that has no other encoding. A huge one is refused by name."""
    steps = min(_MAX_REQUIRED_STEPS, _MAX_NUMBERS_IN_STATES // (state_size(constraint) or 1))
    fits_one_path = sum(len(domains[v]) for v in scope(constraint)) <= steps
    if fits_one_path and (diagram := diagram_of(constraint, domains, steps, deadline)):
        return diagram
    raise too_large(constraint, f"unfold within the limit of {steps:,} steps")


def _unfold(
    automaton: Automaton, domains: list[Domain], steps_left: int, deadline: Deadline
) -> tuple[list[list[Node]], list[bool]] | None:
    """One node for each state that is reached, and whether each final state is accepted."""
    layers: list[list[Node]] = []
    states: list[State] = [automaton.start]
    for depth, domain in enumerate(domains):
        steps_left -= len(states) * len(domain)
        if steps_left < 0:
            return None
        numbers: dict[State, int] = {}
        layers.append([])
        for state in states:
            deadline.check()
            edges = [
                (value, numbers.setdefault(following, len(numbers)))
                for value in domain
                if (following := automaton.step(depth, state, value)) is not None
            ]
            layers[-1].append(tuple(edges))
        states = list(numbers)
    accepted = []
    for state in states:
        deadline.check()
        accepted.append(automaton.accepts(state))
    return layers, accepted


def _reduce(
    layers: list[list[Node]], accepted: list[bool], deadline: Deadline
) -> tuple[tuple[Node, ...], ...]:
    """From the end backwards, drop the nodes that lead nowhere and merge those that are alike."""
    renumbered = {number: 0 for number, good in enumerate(accepted) if good}
    reduced: list[tuple[Node, ...]] = [((),) if renumbered else ()]
    for layer in reversed(layers):
        deadline.check()
        distinct: dict[Node, int] = {}
        kept = {}
        for number, node in enumerate(layer):
            if live := [(value, renumbered[child]) for value, child in node if child in renumbered]:
                kept[number] = distinct.setdefault(tuple(live), len(distinct))
        renumbered = kept
        reduced.append(tuple(distinct))
    return tuple(reversed(reduced))


def steps_for_sum(terms: Terms, relation: str, constant: int) -> int:
    """An upper bound on the steps that a sum's diagram takes, found without building it."""
    least_after, most_after = bounds_of(terms)
    low = high = steps = 0
    width = 1
    for term in terms.values():
        steps += width * len(term)
        least, most = min(term.values(), default=0), max(term.values(), default=0)
        least_after, most_after = least_after - least, most_after - most
        low, high = low + least, high + most
        if relation != "!=":
            high = min(high, constant - least_after)
        if relation == "=":
            low = max(low, constant - most_after)
        width = max(0, min(high - low + 1, width * len(set(term.values()))))
    return steps
