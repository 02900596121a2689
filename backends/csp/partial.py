"""Whether a model's constraint may yet hold, before all of its variables have values.

Every test here is optimistic: False is a proof, and True is one only when each variable has a
single value left.
"""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import product
from math import lcm, prod
from operator import contains
from typing import NamedTuple, assert_never

from kenmodel._support.deadline import Deadline
from kenmodel.model import (
    AllDifferent,
    AllOf,
    AnyOf,
    Constraint,
    Domain,
    Fold,
    Linear,
    Predicate,
    Product,
    Table,
    Var,
    WeightedSum,
)
from kenmodel.model.constraints import Intension
from kenmodel.model.formula import Formula, may_be_true

DomainMap = Mapping[Var, Domain]
"""The values that each variable may still take: at least one, in rising order."""

_MAX_FOLD_STEPS = 10_000
_FEW_ROWS = 700
_IRREGULAR = frozenset({"//", "%", "minimum", "maximum", "element"})


def may_hold(constraint: Constraint, domains: DomainMap, deadline: Deadline) -> bool:
    """False if it is plain that no choice from the domains satisfies the constraint."""
    deadline.check()
    match constraint:
        case Linear():
            return _in_reach(constraint, *_linear_bounds(constraint, domains))
        case Product():
            return _product_may_hold(constraint, domains)
        case AnyOf():
            return any(may_hold(part, domains, deadline) for part in constraint.parts)
        case AllOf():
            return all(may_hold(part, domains, deadline) for part in constraint.parts)
        case AllDifferent():
            known = _known(constraint.variables, domains)
            return len(set(known)) == len(known)
        case WeightedSum():
            return _in_reach(constraint, *_weighted_bounds(constraint, domains))
        case Fold():
            return _fold_may_hold(constraint, domains, deadline)
        case Table():
            columns = [domains[v] for v in constraint.variables]
            return any(all(map(contains, columns, row)) for row in constraint.rows)
        case Predicate():
            known = _known(constraint.variables, domains)
            return len(known) < len(constraint.variables) or bool(constraint.function(*known))
        case Intension():
            return may_be_true(constraint.formula, map(domains.__getitem__, constraint.variables))
        case _:
            assert_never(constraint)


def tabulated_if_irregular(constraint: Constraint, domains: Sequence[Domain]) -> Constraint:
    """A small expression as a table, if it has an operator on which intervals say little."""
    if not isinstance(constraint, Intension):
        return constraint
    rows = _few_rows(constraint.formula, tuple([domains[v] for v in constraint.variables]))
    return constraint if rows is None else Table(constraint.variables, rows)


@lru_cache(maxsize=256)
def _few_rows(formula: Formula, columns: tuple[Domain, ...]) -> tuple[tuple[int, ...], ...] | None:
    is_irregular = not _IRREGULAR.isdisjoint([node.sign for node in formula.nodes])
    if is_irregular and prod(map(len, columns)) <= _FEW_ROWS:
        return tuple(filter(formula.evaluate, product(*columns)))
    return None


def _known(variables: Iterable[Var], domains: DomainMap) -> list[int]:
    return [domains[v][0] for v in variables if len(domains[v]) == 1]


def _linear_bounds(linear: Linear, domains: DomainMap) -> tuple[int, int]:
    least = most = 0
    for v, coefficient in zip(linear.variables, linear.coefficients, strict=True):
        values = domains[v]
        least += coefficient * values[0 if coefficient > 0 else -1]
        most += coefficient * values[-1 if coefficient > 0 else 0]
    return least, most


def _weighted_bounds(weighted: WeightedSum, domains: DomainMap) -> tuple[int, int]:
    least = most = 0
    for v, pairs in zip(weighted.variables, weighted.weights, strict=True):
        weight_of = dict(pairs)
        weights = [weight_of.get(value, 0) for value in domains[v]]
        least += min(weights)
        most += max(weights)
    return least, most


def _in_reach(total: Linear | WeightedSum, least: int, most: int) -> bool:
    if total.relation == "=":
        return least <= total.constant <= most
    if total.relation == "<=":
        return least <= total.constant
    return not least == most == total.constant


class _Factors(NamedTuple):
    """One side of a product: what is known of it, and the domains of its other factors."""

    known: int
    undecided: list[Domain]

    @classmethod
    def of(cls, variables: Iterable[Var], domains: DomainMap) -> "_Factors":
        known, undecided = 1, []
        for v in variables:
            values = domains[v]
            if len(values) == 1:
                known *= values[0]
            else:
                undecided.append(values)
        return cls(known, undecided)

    def magnitudes(self) -> tuple[int, int]:
        """Bounds on the absolute value, given that it is not zero."""
        least = most = abs(self.known)
        for values in self.undecided:
            least *= max(1, values[0])
            most *= max(-values[0], values[-1])
        return least, most

    def may_be_multiple_of(self, divisor: int) -> bool:
        remainder = self.known % divisor
        for values in self.undecided:
            remainder = remainder * _common_multiple(values) % divisor
        return remainder == 0


def _product_may_hold(product: Product, domains: DomainMap) -> bool:
    top = _Factors.of(product.numerators, domains)
    bottom = _Factors.of(product.denominators, domains)
    goal = product.target * bottom.known
    if bottom.known == 0:
        return False
    if not top.undecided and not bottom.undecided:
        return top.known == goal
    if goal == 0:
        return top.known == 0 or any(0 in values for values in top.undecided)
    if top.known == 0 or (not bottom.undecided and goal % top.known):
        return False
    least, most = top.magnitudes()
    least_goal, most_goal = _Factors(goal, bottom.undecided).magnitudes()
    return least <= most_goal and least_goal <= most and top.may_be_multiple_of(goal)


@lru_cache(maxsize=1024)
def _common_multiple(values: Domain) -> int:
    return lcm(*filter(None, values))


def _fold_may_hold(fold: Fold, domains: DomainMap, deadline: Deadline) -> bool:
    states = {fold.start}
    for v in fold.variables:
        deadline.check()
        if len(states) * len(domains[v]) > _MAX_FOLD_STEPS:
            return True
        states = {fold.step(state, value) for state in states for value in domains[v]}
    return not states.isdisjoint(fold.accepted)
