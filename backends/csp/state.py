"""Where a backtracking search stands, and how to get back to where it stood."""

from collections.abc import Collection, Iterable, Sequence
from random import Random

from kenmodel.backends.csp.events import Kind, Listener
from kenmodel.backends.csp.network import Constraint, Network, Support, Value

ConflictSet = int
"""A set of variables whose assignments caused something, with one bit for each variable."""

ALL_VARIABLES: ConflictSet = -1


class State:
    """The assignment so far and the values still open. Variables are numbers from 0.

    Your own order or inference may use `assignment`, `domains`, `random`, `unassigned`, `names`,
    `neighbors`, `consistent` and `prune`. The rest belongs to the search and may change.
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
        self.network = network
        self.counters = network.counters
        self.infers = infers
        self.residues: dict[tuple[Constraint, int, Value], Support] = {}
        self.conflict_sets = [0 if backjumping else ALL_VARIABLES] * len(self.domains)
        """For each variable, the assignments that its domain has lost values to."""
        self.latest_conflict = ALL_VARIABLES
        """The assignments behind the latest failed test or emptied domain."""
        self._backjumping = backjumping
        self._listener = listener
        self._trail: list[list[tuple[int, tuple[Value, ...], ConflictSet]]] = [[]]
        wanted = set(network.model.outputs)
        self.outputs = [v for v in network.variables if wanted & set(network.stands_for[v])]
        """The variables that tell one solution from another."""

    def unassigned(self) -> list[int]:
        """The variables to choose from, in the static order. Auxiliary ones wait until last."""
        assigned = self.assignment
        return [v for v in self.outputs if v not in assigned] or [
            v for v in self.network.variables if v not in assigned
        ]

    def names(self, variable: int) -> tuple[str, ...]:
        """The cells that the variable stands for, such as `("r1c1", "r1c2")`."""
        return self.network.names(variable)

    def neighbors(self, variable: int) -> list[int]:
        """The other variables that share a constraint with this one."""
        constraints = self.network.constraints_on[variable]
        return sorted({v for constraint in constraints for v in constraint.scope} - {variable})

    def consistent(self, variable: int, value: Value) -> bool:
        """Whether the value breaks no constraint, given the other variables' assignments."""
        return self.violated(variable, value) is None

    def prune(
        self, variable: int, values: Collection[Value], because: Constraint | None = None
    ) -> bool:
        """Remove values until the latest assignment is taken back. False if none is left."""
        before = self.domains[variable]
        removed = set(values)
        after = tuple([value for value in before if value not in removed])
        if len(after) < len(before):
            self._narrow(
                variable, after, self.conflict_sets[variable] | self._reason_for(because, variable)
            )
            self.counters.prunings += len(before) - len(after)
            if self._listener:
                self.emit("prune", variable, [value for value in before if value in removed])
            if not after:
                self._fail(because, self.conflict_sets[variable])
        return bool(after)

    def violated(self, variable: int, value: Value) -> Constraint | None:
        """The first constraint that the value breaks, if any."""
        self.counters.deadline.check()
        for constraint in self.network.constraints_on[variable]:
            if not constraint.allows(variable, value, self.assignment):
                return constraint
        return None

    def try_to_assign(self, variable: int, value: Value) -> bool:
        """Assign the value if it is consistent."""
        if violated := self.violated(variable, value):
            assigned = (v for v in violated.scope if v in self.assignment)
            self._fail(violated, variable_set(assigned) if self._backjumping else ALL_VARIABLES)
            return False
        self.assignment[variable] = value
        self._trail.append([])
        self._narrow(variable, (value,), 1 << variable if self._backjumping else ALL_VARIABLES)
        self.latest_conflict = ALL_VARIABLES
        self.counters.assignments += 1
        self.emit("assign", variable, [value])
        return True

    def unassign(self) -> None:
        """Undo the latest assignment, and all the pruning since."""
        variable, value = self.assignment.popitem()
        for v, domain, conflict in reversed(self._trail.pop()):
            self.domains[v], self.conflict_sets[v] = domain, conflict
        self.counters.backtracks += 1
        self.emit("backtrack", variable, [value])

    def domain_before_assignment(self) -> tuple[Value, ...]:
        """The values from which the latest assignment was chosen."""
        return self._trail[-1][0][1]

    def emit(self, kind: Kind, variable: int, values: Sequence[Value]) -> None:
        if self._listener:
            self._listener(self.network.event(kind, len(self.assignment), variable, values))

    def _narrow(self, variable: int, domain: tuple[Value, ...], conflict: ConflictSet) -> None:
        self._trail[-1].append((variable, self.domains[variable], self.conflict_sets[variable]))
        self.domains[variable], self.conflict_sets[variable] = domain, conflict

    def _reason_for(self, constraint: Constraint | None, pruned: int) -> ConflictSet:
        """A constraint prunes one variable because of what has happened to its others."""
        if constraint is None or not self._backjumping:
            return ALL_VARIABLES
        conflict = 0
        for v in constraint.scope:
            if v != pruned:
                conflict |= self.conflict_sets[v]
        return conflict

    def _fail(self, constraint: Constraint | None, conflict: ConflictSet) -> None:
        self.latest_conflict = conflict
        if constraint:
            constraint.weight += 1


def variable_set(variables: Iterable[int]) -> ConflictSet:
    """The set of these distinct variables."""
    return sum(1 << v for v in variables)
