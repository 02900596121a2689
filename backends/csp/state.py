"""Where a backtracking search stands, and how to get back to where it stood."""

from collections.abc import Callable, Collection, Iterable, Sequence
from random import Random
from typing import Any

from kenmodel.backends.csp.events import Kind, Listener
from kenmodel.backends.csp.network import Constraint, Network, Value

ConflictSet = int
"""A set of variables whose assignments caused something, with one bit for each variable."""

ALL_VARIABLES: ConflictSet = -1


class State:
    """The assignment so far and the values still open. Variables are numbers from 0.

    This is all that an order or an inference sees, whether it is yours or ours.
    """

    def __init__(
        self,
        network: Network,
        *,
        infers: bool,
        backjumping: bool,
        seed: int,
        listener: Listener | None,
    ) -> None:
        self.assignment: dict[int, Value] = {}
        """The assigned variables' values, oldest first. Read it only."""
        self.domains = list(network.domains)
        """For each variable, a tuple of its open values. Change it only through `prune`."""
        self.random = Random(seed)
        self.storage: dict[Any, Any] = {}
        """Yours. It is empty when a search starts, and backtracking does not undo it."""
        self._deadline = network.counters.deadline
        self.check_time: Callable[[], None] = self._deadline.check
        """Ends the search if its time is up. Call it in a long loop."""
        self._network = network
        self._counters = network.counters
        self._infers, self._backjumping, self._listener = infers, backjumping, listener
        self._constraints_on = [*map(tuple, network.constraints_on)]
        self._failures: dict[Constraint, int] = {}
        self._conflict_sets = [0 if backjumping else ALL_VARIABLES] * len(self.domains)
        self._latest_conflict = ALL_VARIABLES
        self._trail: list[list[tuple[int, tuple[Value, ...], ConflictSet]]] = [[]]
        outputs = set(network.model.outputs)
        self._outputs = [v for v in network.variables if outputs & set(network.stands_for[v])]

    def unassigned(self) -> list[int]:
        """The variables to choose from, in the static order. Auxiliary ones wait until last."""
        assigned = self.assignment
        return [v for v in self._outputs if v not in assigned] or [
            v for v in self._network.variables if v not in assigned
        ]

    def names(self, variable: int) -> tuple[str, ...]:
        """The cells that the variable stands for, such as `("r1c1", "r1c2")`."""
        return self._network.names(variable)

    def constraints(self, variable: int | None = None) -> tuple[Constraint, ...]:
        """The constraints on this variable or, with none, all of them."""
        if variable is None:
            return tuple(self._network.constraints)
        return self._constraints_on[variable]

    def neighbors(self, variable: int) -> list[int]:
        """The other variables that share a constraint with this one."""
        constraints = self._constraints_on[variable]
        return sorted({v for constraint in constraints for v in constraint.variables} - {variable})

    def failures(self, constraint: Constraint) -> int:
        """How often in this search the constraint has refused an assignment or emptied a domain."""
        return self._failures.get(constraint, 0)

    def consistent(self, variable: int, value: Value) -> bool:
        """Whether the value breaks no constraint, given the other variables' assignments."""
        return self._violated(variable, value) is None

    def remaining(self, variable: int) -> int:
        """How many values are left: the domain's or, with no inference, its consistent ones."""
        if self._infers:
            return len(self.domains[variable])
        return [self._violated(variable, value) for value in self.domains[variable]].count(None)

    def was_forced(self) -> bool:
        """Whether the variable that was assigned last had only that one value left."""
        return bool(self.assignment) and len(self._trail[-1][0][1]) == 1

    def prune(
        self, variable: int, values: Collection[Value], because: Constraint | None = None
    ) -> bool:
        """Remove values until the latest assignment is taken back. False if none is left.

        `because` is the one constraint that rules them out, for `failures` and for backjumping.
        """
        before = self.domains[variable]
        removed = set(values)
        after = tuple([value for value in before if value not in removed])
        if len(after) < len(before):
            conflict = self._conflict_sets[variable] | self._reason_for(because, variable)
            self._narrow(variable, after, conflict)
            self._counters.prunings += len(before) - len(after)
            if self._listener:
                self._emit("prune", variable, [value for value in before if value in removed])
            if not after:
                self._fail(because, conflict)
        return bool(after)

    def _violated(self, variable: int, value: Value) -> Constraint | None:
        """The first constraint that the value breaks, if any."""
        self._deadline.check()
        for constraint in self._constraints_on[variable]:
            if not constraint.allows(variable, value, self.assignment):
                return constraint
        return None

    def _narrow(self, variable: int, domain: tuple[Value, ...], conflict: ConflictSet) -> None:
        self._trail[-1].append((variable, self.domains[variable], self._conflict_sets[variable]))
        self.domains[variable], self._conflict_sets[variable] = domain, conflict

    def _reason_for(self, constraint: Constraint | None, pruned: int) -> ConflictSet:
        """The assignments behind a pruning: those that narrowed the constraint's other domains."""
        if constraint is None or not self._backjumping:
            return ALL_VARIABLES
        conflict = 0
        for v in constraint.variables:
            if v != pruned:
                conflict |= self._conflict_sets[v]
        return conflict

    def _fail(self, constraint: Constraint | None, conflict: ConflictSet) -> None:
        self._latest_conflict = conflict
        if constraint:
            self._failures[constraint] = self._failures.get(constraint, 0) + 1

    def _emit(self, kind: Kind, variable: int, values: Sequence[Value]) -> None:
        if self._listener:
            self._listener(self._network.event(kind, len(self.assignment), variable, values))


class SearchState(State):
    """A State with the moves that only the search itself may make."""

    def try_to_assign(self, variable: int, value: Value) -> bool:
        """Assign the value if it is consistent."""
        if violated := self._violated(variable, value):
            conflict = ALL_VARIABLES
            if self._backjumping:
                conflict = _set_of(self.assignment.keys() & violated.variables)
            self._fail(violated, conflict)
            return False
        self.assignment[variable] = value
        self._trail.append([])
        self._narrow(variable, (value,), 1 << variable if self._backjumping else ALL_VARIABLES)
        self._latest_conflict = ALL_VARIABLES
        self._counters.assignments += 1
        if self._listener:
            self._emit("assign", variable, [value])
        return True

    def unassign(self) -> None:
        """Undo the latest assignment, and all the pruning since."""
        variable, value = self.assignment.popitem()
        for v, domain, conflict in reversed(self._trail.pop()):
            self.domains[v], self._conflict_sets[v] = domain, conflict
        self._counters.backtracks += 1
        if self._listener:
            self._emit("backtrack", variable, [value])

    def jump_over(self, variable: int) -> None:
        """Count and announce that the variable's other values are skipped."""
        self._counters.backjumps += 1
        self._emit("backjump", variable, [])

    def conflict_set(self, variable: int) -> ConflictSet:
        """The assignments that the variable's domain has lost values to."""
        return self._conflict_sets[variable]

    def latest_conflict(self) -> ConflictSet:
        """The assignments behind the latest failed test or emptied domain."""
        return self._latest_conflict

    def outputs(self) -> ConflictSet:
        """The variables that tell one solution from another."""
        return _set_of(self._outputs)


def _set_of(variables: Iterable[int]) -> ConflictSet:
    return sum(1 << v for v in variables)
