"""The problem as the search sees it: variables, domains and constraints."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from kenmodel.backends.csp.counters import Counters
from kenmodel.backends.csp.events import Event, Kind
from kenmodel.model import Assignment, Model, Var

Value = Any
"""A number, or for a cage's variable a tuple of numbers."""

Domains = Sequence[tuple[Value, ...]]

Support = tuple[Value, ...]
"""A value for each variable of a constraint, which together satisfy it."""

UNREFUTED: Support = ()
"""Stands in for a support that would take too long to find or rule out."""


class Constraint(ABC):
    """A constraint of one search, over its `variables`. Each test of it counts as a check."""

    __slots__ = ("_counters", "variables")

    is_not_equal = False
    """Whether it says that two variables differ, and so prunes only once one has a single value."""

    def __init__(self, variables: tuple[int, ...], counters: Counters) -> None:
        self.variables = variables
        self._counters = counters

    @abstractmethod
    def allows(self, variable: int, value: Value, assignment: Mapping[int, Value]) -> bool:
        """Whether the value is consistent with those that the other variables were assigned."""

    @abstractmethod
    def support(self, variable: int, value: Value, domains: Domains) -> Support | None:
        """Values from the domains that satisfy the constraint along with this one, or else None.

        They are an empty tuple if it would take too long to tell.
        """

    def unsupported(self, variable: int, domains: Domains) -> Sequence[Value]:
        """The variable's values that have no support."""
        return [x for x in domains[variable] if self.support(variable, x, domains) is None]


class Network:
    """A model in one encoding. Its variables are numbered in the static order."""

    def __init__(self, model: Model, counters: Counters) -> None:
        self.model = model
        self.counters = counters
        self.domains: list[tuple[Value, ...]] = []
        self.stands_for: list[tuple[Var, ...]] = []
        """For each variable, the model's variables whose values it holds."""
        self.constraints: list[Constraint] = []
        self.constraints_on: list[list[Constraint]] = []

    @property
    def variables(self) -> range:
        return range(len(self.domains))

    def add_variable(self, stands_for: tuple[Var, ...], domain: Iterable[Value]) -> int:
        self.domains.append(tuple(domain))
        self.stands_for.append(stands_for)
        self.constraints_on.append([])
        return len(self.domains) - 1

    def add_constraint(self, constraint: Constraint) -> None:
        self.counters.deadline.check()
        self.constraints.append(constraint)
        for variable in constraint.variables:
            self.constraints_on[variable].append(constraint)

    def names(self, variable: int) -> tuple[str, ...]:
        """The names of the model's variables that this one stands for."""
        return tuple([self.model.names[v] for v in self.stands_for[variable]])

    def event(self, kind: Kind, depth: int, variable: int, values: Iterable[Value]) -> Event:
        return Event(kind, depth, variable, self.names(variable), tuple(map(_as_tuple, values)))

    def decode(self, assignment: Mapping[int, Value]) -> Assignment:
        """A complete assignment, as values of the model's variables."""
        values: dict[Var, int] = {}
        for variable, value in assignment.items():
            values.update(zip(self.stands_for[variable], _as_tuple(value), strict=True))
        return tuple([values[v] for v in range(len(values))])


def _as_tuple(value: Value) -> tuple[int, ...]:
    """A cell's value or a cage's, as a tuple either way."""
    return value if isinstance(value, tuple) else (value,)
