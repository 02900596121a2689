"""Constraints between two variables."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence

from kenmodel.backends.csp.counters import Counters
from kenmodel.backends.csp.network import Constraint, Domains, Support, Value


class Binary(Constraint):
    """A constraint that is given by a test of two values."""

    __slots__ = ()

    @abstractmethod
    def holds(self, first: Value, second: Value) -> bool:
        """Whether these values, in the order of the variables, go together."""

    def allows(self, variable: int, value: Value, assignment: Mapping[int, Value]) -> bool:
        first, second = self.variables
        other = second if variable == first else first
        if other not in assignment:
            return True
        self._counters.checks += 1
        if variable == first:
            return self.holds(value, assignment[other])
        return self.holds(assignment[other], value)

    def support(self, variable: int, value: Value, domains: Domains) -> Support | None:
        self._counters.deadline.check()
        first, second = self.variables
        for partner in domains[second if variable == first else first]:
            self._counters.checks += 1
            pair = (value, partner) if variable == first else (partner, value)
            if self.holds(*pair):
                return pair
        return None


class Different(Binary):
    """Two cells differ. An all-different becomes one of these for each pair of its cells."""

    __slots__ = ()

    is_not_equal = True

    def holds(self, first: int, second: int) -> bool:
        return first != second

    def unsupported(self, variable: int, domains: Domains) -> Sequence[int]:
        """The same answer and count as the general method, without its loops."""
        first, second = self.variables
        mine, theirs = domains[variable], domains[second if variable == first else first]
        if len(theirs) > 1:
            return super().unsupported(variable, domains)
        self._counters.checks += len(mine)
        return theirs if theirs[0] in mine else ()


class Component(Binary):
    """A cell holds the digit that its cage's tuple has for it."""

    __slots__ = ("_position",)

    def __init__(self, cage: int, position: int, cell: int, counters: Counters) -> None:
        super().__init__((cage, cell), counters)
        self._position = position

    def holds(self, first: tuple[int, ...], second: int) -> bool:
        return first[self._position] == second


class Compatible(Binary):
    """Two cages' tuples agree on the cells that they share, and differ along each line."""

    __slots__ = ("different", "equal")

    def __init__(self, variables: tuple[int, int], counters: Counters) -> None:
        super().__init__(variables, counters)
        self.equal: list[tuple[int, int]] = []
        self.different: list[tuple[int, int]] = []

    def holds(self, first: tuple[int, ...], second: tuple[int, ...]) -> bool:
        for i, j in self.different:
            if first[i] == second[j]:
                return False
        return not self.equal or all(first[i] == second[j] for i, j in self.equal)
