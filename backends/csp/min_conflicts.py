"""Local search, as in AIMA's MIN-CONFLICTS: start with every variable assigned, and repair.

The method is that of Minton, Johnston, Philips and Laird (1992).
"""

from collections.abc import Callable, Iterable
from random import Random
from typing import TypeVar

from kenmodel.backends.csp.events import Listener
from kenmodel.backends.csp.network import Constraint, Network, Value

T = TypeVar("T")


class LocalState:
    """An assignment that may break constraints, and the constraints that it breaks."""

    def __init__(self, network: Network, seed: int, listener: Listener | None) -> None:
        self.network = network
        self.random = Random(seed)
        self.assignment: dict[int, Value] = {}
        self.broken: dict[Constraint, None] = {}  # Unlike a set, it keeps a repeatable order.
        self.weights = dict.fromkeys(network.constraints, 1)
        """What it costs to break each constraint, for a search that weights them."""
        self._listener = listener

    def conflicts(self, variable: int, value: Value) -> list[Constraint]:
        """The constraints that the variable would break with this value."""
        self.network.counters.deadline.check()
        constraints = self.network.constraints_on[variable]
        return [each for each in constraints if not each.allows(variable, value, self.assignment)]

    def assign(self, variable: int, value: Value) -> None:
        self.assignment[variable] = value
        for constraint in self.network.constraints_on[variable]:
            self.broken.pop(constraint, None)
        self.broken.update(dict.fromkeys(self.conflicts(variable, value)))
        self.network.counters.assignments += 1
        if self._listener:
            self._listener(self.network.event("assign", len(self.assignment), variable, [value]))

    def least(self, options: Iterable[T], cost: Callable[[T], int]) -> tuple[int, T]:
        """The least cost, and a random one of the options that have it."""
        costed = [(cost(option), option) for option in options]
        lowest = min(each for each, _ in costed)
        return lowest, self.random.choice([option for each, option in costed if each == lowest])


def min_conflicts(state: LocalState, max_steps: int) -> bool:
    """Search for at most so many steps, and return whether the state is a solution."""
    for variable in state.network.variables:
        state.assign(variable, _least_conflicted_value(state, variable))
    for _ in range(max_steps):
        if not state.broken:
            break
        state.network.counters.steps += 1
        conflicted = {v for constraint in state.broken for v in constraint.variables}
        variable = state.random.choice(sorted(conflicted))
        state.assign(variable, _least_conflicted_value(state, variable))
    return not state.broken


def _least_conflicted_value(state: LocalState, variable: int) -> Value:
    values = state.network.domains[variable]
    return state.least(values, lambda value: len(state.conflicts(variable, value)))[1]
