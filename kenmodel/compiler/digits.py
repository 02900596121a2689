"""A number with too many values for one variable, written as digits that are variables."""

from collections.abc import Sequence
from typing import NamedTuple

from kenmodel.compiler.target import Target
from kenmodel.model import Domain, Var
from kenmodel.model.constraints import Values

_SMALL_DOMAIN = 64
_BASE = 32
WIDE_BASE = 1000
"""The base of digits that are intervals."""


class Digits(NamedTuple):
    """A value is the offset, plus each variable times its weight."""

    offset: int
    variables: tuple[Var, ...]
    weights: tuple[int, ...]

    def value(self, values: Values) -> int:
        terms = zip(self.variables, self.weights, strict=True)
        return self.offset + sum(values[v] * weight for v, weight in terms)


def is_interval(domain: Domain) -> bool:
    return domain[-1] - domain[0] == len(domain) - 1


def as_domain(values: Domain, target: Target) -> Domain:
    """A tuple, or a range if the values are an interval that the target does not list."""
    if len(values) > target.max_domain and is_interval(values):
        return range(values[0], values[-1] + 1)
    return tuple(values)


def small_domain(target: Target) -> int:
    """The most values that an auxiliary variable lists. `native` takes no more than 64."""
    return min(_SMALL_DOMAIN, target.max_domain)


def weights_for(count: int, target: Target, base: int | None = None) -> list[tuple[int, int]]:
    """The weight and the number of values of each digit, lowest first, to count so far."""
    base = base or min(_BASE, target.max_domain)
    places, weight = [], 1
    while weight < count:
        places.append((weight, min(base, (count - 1) // weight + 1)))
        weight *= base
    return places


def in_base(number: int, weights: Sequence[int]) -> tuple[int, ...]:
    """The digits that make the number, under these rising weights."""
    digits = []
    for weight in reversed(weights):
        digit, number = divmod(number, weight)
        digits.append(digit)
    return tuple(reversed(digits))
