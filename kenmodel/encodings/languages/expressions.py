"""Constraints as expressions over integer variables, for languages that have them."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from math import prod

from kenmodel.deadline import Deadline
from kenmodel.encodings.languages.language import Answer
from kenmodel.errors import InputError
from kenmodel.model import (
    AllDifferent,
    AllOf,
    AnyOf,
    Constraint,
    Linear,
    Model,
    Product,
    Table,
    Var,
    WeightedSum,
)
from kenmodel.rewrites.diagrams import Diagram, required_diagram
from kenmodel.rewrites.exponents import without_product
from kenmodel.rewrites.refusal import over_budget
from kenmodel.rewrites.sums import terms_of
from kenmodel.rewrites.tables import usable_rows

_MAX_CHARACTERS = 100_000_000
_MAX_NUMBER = 2**31 - 2  # Gecode's.


def identifiers(model: Model) -> Sequence[str]:
    """The variables' own names if all are like `r1c1`, which is no keyword. Else x1, x2, …"""
    names = [f"a0x{v}" if "#" in name else name for v, name in enumerate(model.names)]
    if all(re.fullmatch(r"([a-z][0-9]+)+", x) for x in names) and len({*names}) == len(names):
        return names
    return [f"x{number}" for number in range(1, len(model.names) + 1)]


def from_named_values(pairs: Iterable[tuple[str, int]], model: Model) -> Answer:
    """The answer in which each identifier has the first value that is written for it."""
    names = identifiers(model)
    missing = set(names)
    values = {}
    for name, value in pairs:
        if name in missing:
            missing.remove(name)
            values[name] = value
    if missing:
        name = next(name for name in names if name in missing)
        raise InputError(f"{name} has no value. Is the answer cut off, or to another file?")
    return Answer("solved", tuple(map(values.__getitem__, names)))


class Expressions(ABC):
    """A model as `conditions`, which may use `definitions`. A subclass supplies the syntax."""

    def __init__(self, model: Model, deadline: Deadline) -> None:
        self.model = model
        self.names = identifiers(model)
        self.definitions: list[tuple[str, str]] = []
        self.deadline = deadline
        self._characters = 0
        self.conditions = [self.requirement(each) for each in model.constraints]

    def sizes(self) -> dict[str, int]:
        """The counts of variables, defined ones included, and of constraints."""
        variables = len(self.names) + len(self.definitions)
        return {"variables": variables, "constraints": len(self.conditions)}

    @abstractmethod
    def joined(self, word: str, parts: Sequence[str]) -> str:
        """Two or more conditions joined by "and" or "or"."""

    @abstractmethod
    def equals(self, v: Var, value: int) -> str:
        """The variable has the value."""

    @abstractmethod
    def all_different(self, variables: Sequence[Var]) -> str:
        """Two or more variables differ."""

    @abstractmethod
    def table(self, table: Table) -> str:
        """The variables' values are one of the rows, of which there is at least one."""

    @abstractmethod
    def linear(self, constraint: Linear) -> str:
        """A sum of multiples."""

    @abstractmethod
    def weighted(self, terms: Sequence[tuple[int, str]], relation: str, constant: int) -> str:
        """A sum of weights, each counted if its condition holds."""

    def product(self, constraint: Product) -> str | None:
        """A product that cannot overflow, if the language has multiplication."""
        return None

    def any_of(self, parts: Sequence[str]) -> str:
        """At least one of the conditions holds."""
        return self.joined("or", parts) if len(parts) > 1 else "".join(parts) or "false"

    def all_of(self, parts: Sequence[str]) -> str:
        """Every condition holds."""
        return self.joined("and", parts) if len(parts) > 1 else "".join(parts) or "true"

    def defined(self, name: str) -> str:
        """The condition that a definition stands for."""
        return name

    def requirement(self, constraint: Constraint) -> str:
        """One of the model's own constraints, as opposed to a part of one."""
        return self.condition(constraint)

    def condition(self, constraint: Constraint) -> str:
        """Any constraint as text."""
        self.deadline.check()
        text = self._stated(constraint)
        if text is None:
            text = self._diagram(required_diagram(constraint, self.model.domains, self.deadline))
        self._characters += len(text)
        if self._characters > _MAX_CHARACTERS:
            raise over_budget(constraint, f"{_MAX_CHARACTERS:,} characters")
        return text

    def _stated(self, constraint: Constraint) -> str | None:
        domains = self.model.domains
        match constraint:
            case AnyOf(parts):
                return self.any_of([*map(self.condition, parts)])
            case AllOf(parts):
                return self.all_of([*map(self.condition, parts)])
            case _ if not constraint.variables:
                return "true" if constraint.holds(()) else "false"
            case AllDifferent(variables):
                if len(set(variables)) < len(variables):
                    return "false"
                return self.all_different(variables) if len(variables) > 1 else "true"
            case Table():
                table = usable_rows(constraint, domains)
                return self.table(table) if table.rows else "false"
            case Product(_, target):
                fits = max(1, abs(target)) * prod(map(self._reach, constraint.variables))
                stated = self.product(constraint) if fits <= _MAX_NUMBER else None
                return stated or self.condition(without_product(constraint, domains))
            case Linear(variables, coefficients, _, constant):
                pairs = zip(coefficients, variables, strict=True)
                reach = abs(constant) + sum(abs(n) * self._reach(v) for n, v in pairs)
                return self.linear(constraint) if reach <= _MAX_NUMBER else None
            case WeightedSum():
                return self._weighted_sum(constraint)
        return None

    def _reach(self, v: Var) -> int:
        return max(1, *map(abs, self.model.domains[v]))

    def _weighted_sum(self, constraint: WeightedSum) -> str | None:
        terms = [
            (weight, self.equals(v, value))
            for v, term in terms_of(constraint, self.model.domains).items()
            for value, weight in term.items()
            if weight
        ]
        reach = abs(constraint.constant) + sum(abs(weight) for weight, _ in terms)
        if not terms or reach > _MAX_NUMBER:
            return None
        return self.weighted(terms, constraint.relation, constraint.constant)

    def _diagram(self, diagram: Diagram) -> str:
        """One definition a node: "the remaining values lead from here to the end"."""
        below = ["true"] * len(diagram.layers[-1])
        for v, layer in zip(diagram.variables[::-1], diagram.layers[-2::-1], strict=True):
            self.deadline.check()
            below = [
                self._defined([self.all_of([self.equals(v, x), below[n]]) for x, n in node])
                for node in layer
            ]
        return self.any_of(below)

    def _defined(self, options: Sequence[str]) -> str:
        name, text = f"node_{len(self.definitions) + 1}", self.any_of(options)
        self._characters += len(text)
        self.definitions.append((name, text))
        return self.defined(name)
