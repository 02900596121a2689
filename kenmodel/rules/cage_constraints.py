"""Each built-in operation as a constraint.

They share no code with the operations' `results`, by which every solution is verified.
"""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from operator import or_

from kenmodel._support.frozen import mutable
from kenmodel.model import AllOf, AnyOf, Constraint, Fold, Linear, Product, Var

Variables = tuple[Var, ...]

_MutableLinear, _MutableProduct = mutable(Linear), mutable(Product)


@dataclass(frozen=True, slots=True, eq=False)
class Context:
    """All that a rule's constraints depend on, besides the rule. It hashes by identity."""

    digits: Sequence[int]
    lead: str
    hidden: str
    revision: str | None = None
    """Changes with the code of a user's rule or operation."""


def total(cells: Variables, target: int, context: Context, origin: Hashable) -> Constraint:
    return _equation(cells, (1,) * len(cells), target, origin)


def product(cells: Variables, target: int, context: Context, origin: Hashable) -> Constraint:
    return _product(cells, target, (), origin)


def difference(cells: Variables, target: int, context: Context, origin: Hashable) -> AnyOf:
    signs = (1,) + (-1,) * (len(cells) - 1)
    options = [_equation(led, signs, target, origin) for led in _each_leading(cells)]
    return _any_lead(options, target, context, origin)


def quotient(cells: Variables, target: int, context: Context, origin: Hashable) -> AnyOf:
    options = [_product(led[:1], target, led[1:], origin) for led in _each_leading(cells)]
    return _any_lead(options, target, context, origin)


def any_of_four(cells: Variables, target: int, context: Context, origin: Hashable) -> Constraint:
    clue = cells, target, context, origin
    options = total(*clue), product(*clue)
    if context.hidden == "pairs" and len(cells) > 2:
        return AnyOf(options, origin)
    return AnyOf(options + difference(*clue).parts + quotient(*clue).parts, origin)


def bitwise_or(cells: Variables, target: int, context: Context, origin: Hashable) -> Constraint:
    return Fold(cells, 0, or_, frozenset({target}), origin)


def _equation(cells: Variables, signs: tuple[int, ...], target: int, origin: Hashable) -> Linear:
    made = _MutableLinear()
    made.variables, made.coefficients, made.relation = cells, signs, "="
    made.constant, made.origin, made.__class__ = target, origin, Linear
    return made  # type: ignore[no-any-return]


def _product(above: Variables, target: int, below: Variables, origin: Hashable) -> Product:
    made = _MutableProduct()
    made.numerators, made.target, made.denominators = above, target, below
    made.origin, made.__class__ = origin, Product
    return made  # type: ignore[no-any-return]


def _each_leading(cells: Variables) -> list[Variables]:
    if len(cells) == 2:  # Nearly always, and much quicker.
        return [cells, cells[::-1]]
    return [(cells[i], *cells[:i], *cells[i + 1 :]) for i in range(len(cells))]


def _any_lead(
    options: Sequence[Linear | Product], target: int, context: Context, origin: Hashable
) -> AnyOf:
    """One of the options holds. The first variable of each is its leading cell."""
    only_largest_fits = context.digits[0] > 0 and target >= 0
    if context.lead == "any" or only_largest_fits:
        return AnyOf(tuple(options), origin)
    digits = frozenset(context.digits)
    leads = [AllOf((x, Fold(x.variables, None, _keep_lead, digits)), origin) for x in options]
    return AnyOf(tuple(leads), origin)


def _keep_lead(lead: int | str | None, digit: int) -> int | str:
    """Carry the first digit for as long as no later one is larger."""
    if lead is None:
        return digit
    return lead if isinstance(lead, int) and digit <= lead else "outdone"
