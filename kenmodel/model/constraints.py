"""The constraint kinds.

Each is a frozen value with `variables`, an `origin` and `holds(values)`, where `values[v]` is
the value of variable `v`. `holds` is the definition that every rewrite and backend must match.
The origin is a label that the model does not interpret; the constraints of one cage share one.
"""

import operator
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from math import prod
from typing import Any, Literal, get_args

from kenmodel.model.formula import Formula
from kenmodel.model.spelling import literal

Var = int
"""A variable is its position in the model."""

Values = Sequence[int] | Mapping[Var, int]
Relation = Literal["=", "<=", "!="]

RELATIONS: dict[str, Callable[[int, int], bool]] = {
    "=": operator.eq,
    "<=": operator.le,
    "!=": operator.ne,
}


class _Kind:
    __slots__ = ()

    def __repr__(self: Any) -> str:
        listed = (f"{each.name}={literal(getattr(self, each.name))}" for each in fields(self))
        return f"{type(self).__name__}({', '.join(listed)})"


@dataclass(frozen=True, slots=True, repr=False)
class AllDifferent(_Kind):
    """No two of the variables are equal."""

    variables: tuple[Var, ...]
    origin: Hashable = None

    def holds(self, values: Values) -> bool:
        return len({values[v] for v in self.variables}) == len(self.variables)


@dataclass(frozen=True, slots=True, repr=False)
class Linear(_Kind):
    """The sum of coefficient × variable stands in the relation to the constant."""

    variables: tuple[Var, ...]
    coefficients: tuple[int, ...]
    relation: Relation
    constant: int
    origin: Hashable = None

    def holds(self, values: Values) -> bool:
        total = sum(map(operator.mul, self.coefficients, map(values.__getitem__, self.variables)))
        return RELATIONS[self.relation](total, self.constant)


@dataclass(frozen=True, slots=True, repr=False)
class WeightedSum(_Kind):
    """Like Linear, but each value of a variable has a weight of its own, such as an exponent.

    `weights[i]` holds (value, weight) pairs for `variables[i]`; other values weigh nothing.
    """

    variables: tuple[Var, ...]
    weights: tuple[tuple[tuple[int, int], ...], ...]
    relation: Relation
    constant: int
    origin: Hashable = None

    def holds(self, values: Values) -> bool:
        terms = zip(self.variables, self.weights, strict=True)
        total = sum(dict(weights).get(values[v], 0) for v, weights in terms)
        return RELATIONS[self.relation](total, self.constant)


@dataclass(frozen=True, slots=True, repr=False)
class Product(_Kind):
    """The numerators multiply to the target times the denominators, none of which is zero."""

    numerators: tuple[Var, ...]
    target: int
    denominators: tuple[Var, ...] = ()
    origin: Hashable = None

    @property
    def variables(self) -> tuple[Var, ...]:
        return self.numerators + self.denominators

    def holds(self, values: Values) -> bool:
        value_of = values.__getitem__
        divisor = prod(map(value_of, self.denominators))
        return divisor != 0 and prod(map(value_of, self.numerators)) == self.target * divisor


@dataclass(frozen=True, slots=True, repr=False)
class Fold(_Kind):
    """From `start`, `state = step(state, value)` over the variables ends in an accepted state.

    States must be hashable, and few: the solvers' work grows with their number.
    """

    variables: tuple[Var, ...]
    start: Hashable
    step: Callable[[Any, int], Hashable]
    accepted: frozenset[Hashable]
    origin: Hashable = None

    def holds(self, values: Values) -> bool:
        state = self.start
        for v in self.variables:
            state = self.step(state, values[v])
        return state in self.accepted


@dataclass(frozen=True, slots=True, repr=False)
class Predicate(_Kind):
    """`function(*values)` is true. It must depend on its arguments alone."""

    variables: tuple[Var, ...]
    function: Callable[..., bool]
    origin: Hashable = None

    def holds(self, values: Values) -> bool:
        return bool(self.function(*[values[v] for v in self.variables]))


@dataclass(frozen=True, slots=True, repr=False)
class Table(_Kind):
    """The variables' values are one of the rows."""

    variables: tuple[Var, ...]
    rows: tuple[tuple[int, ...], ...]
    origin: Hashable = None

    def holds(self, values: Values) -> bool:
        return tuple([values[v] for v in self.variables]) in self.rows


@dataclass(frozen=True, slots=True, repr=False)
class AnyOf(_Kind):
    """At least one of the parts holds. With no parts it is false."""

    parts: tuple["Constraint", ...]
    origin: Hashable = None

    @property
    def variables(self) -> tuple[Var, ...]:
        return _variables_of(self.parts)

    def holds(self, values: Values) -> bool:
        for part in self.parts:  # noqa: SIM110 (a generator takes twice as long)
            if part.holds(values):
                return True
        return False


@dataclass(frozen=True, slots=True, repr=False)
class AllOf(_Kind):
    """Every part holds. With no parts it is true."""

    parts: tuple["Constraint", ...]
    origin: Hashable = None

    @property
    def variables(self) -> tuple[Var, ...]:
        return _variables_of(self.parts)

    def holds(self, values: Values) -> bool:
        return all(part.holds(values) for part in self.parts)


@dataclass(frozen=True, slots=True, repr=False)
class Intension(_Kind):
    """A condition written as an expression, whose arguments are the variables.

    The compiler turns it into the other nine kinds for a backend that does not accept it.
    """

    variables: tuple[Var, ...]
    formula: Formula
    origin: Hashable = None

    def holds(self, values: Values) -> bool:
        return bool(self.formula.evaluate([values[v] for v in self.variables]))

    def __repr__(self) -> str:
        return str(self.origin or "an expression")


_NineKinds = (
    AllDifferent | Linear | WeightedSum | Product | Fold | Predicate | Table | AnyOf | AllOf
)
Constraint = _NineKinds | Intension

KINDS: frozenset[type[Constraint]] = frozenset(get_args(_NineKinds))
"""The nine kinds to which every model can be brought."""


def _variables_of(parts: tuple[Constraint, ...]) -> tuple[Var, ...]:
    return tuple(sorted(set().union(*[part.variables for part in parts])))


def scope(constraint: Constraint) -> tuple[Var, ...]:
    """The constraint's variables, each once. A variable may stand twice in one constraint."""
    return tuple(dict.fromkeys(constraint.variables))


def has_range(variables: Iterable[Var], domains: Sequence[Sequence[int]]) -> bool:
    """Whether a variable has too many values to list."""
    return range in map(type, map(domains.__getitem__, variables))


def flattened(constraints: Iterable[Constraint]) -> Iterator[Constraint]:
    """The constraints, with each all-of replaced by its parts."""
    for constraint in constraints:
        if isinstance(constraint, AllOf):
            yield from flattened(constraint.parts)
        else:
            yield constraint


def renumbered(constraint: Constraint, new: Callable[[Var], Var], origin: Hashable) -> Constraint:
    """The same constraint on other variables, and with another origin."""
    match constraint:
        case AnyOf(parts) | AllOf(parts):
            return type(constraint)(tuple([renumbered(p, new, origin) for p in parts]), origin)
        case Linear(variables, coefficients, relation, constant):  # `replace` is slow.
            return Linear(tuple(map(new, variables)), coefficients, relation, constant, origin)
        case Table(variables, rows):
            return Table(tuple(map(new, variables)), rows, origin)
        case Intension(variables, formula):
            return Intension(tuple(map(new, variables)), formula, origin)
        case Product(numerators, target, denominators):
            return Product(tuple(map(new, numerators)), target, (*map(new, denominators),), origin)
    return replace(constraint, variables=tuple(map(new, constraint.variables)), origin=origin)
