"""Redundant constraints from counting, which clause learning cannot do.

A permutation has a known total, and so has a band of disjoint ones. Taking away the sums that
lie in a band leaves a short equation on the rest: players call those cells innies and outies.
A difference is no sum, but it has the parity of one.
"""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from kenmodel.model import AllDifferent, AnyOf, Constraint, Linear, Model, Table, Var

_LONGEST_EQUATION = 8
_LONGEST_PARITY = 2
_ORIGIN = "the totals of some lines"


class _Total(NamedTuple):
    variables: frozenset[Var]
    value: int


def line_totals(model: Model) -> Iterator[Linear | Table]:
    """Constraints that every solution of the model keeps."""
    sums = [total for each in model.constraints if (total := _plain_sum(each))]
    differences = [total for each in model.constraints if (total := _parity_of_difference(each))]
    found: set[Linear | Table] = set()
    for band in _bands(model):
        rest = _remainder(band, sums)
        candidates: list[Linear | Table] = (
            [rest] if len(rest.variables) <= _LONGEST_EQUATION else []
        )
        if differences:
            rest = _remainder(band, sums + differences)
            if len(rest.variables) <= _LONGEST_PARITY:
                candidates.append(_parity_table(rest, model))
        yield from (each for each in candidates if each not in found)
        found.update(candidates)


def _plain_sum(constraint: Constraint, signs: frozenset[int] = frozenset({1})) -> _Total | None:
    match constraint:
        case Linear(variables, coefficients, "=", constant) if signs.issuperset(coefficients):
            if len(set(variables)) == len(variables):
                return _Total(frozenset(variables), constant)
    return None


def _parity_of_difference(constraint: Constraint) -> _Total | None:
    """Whichever variable leads, the sum of them all has the parity of the target."""
    if not isinstance(constraint, AnyOf):
        return None
    totals = (_plain_sum(part, frozenset({1, -1})) for part in constraint.parts)
    first = next(totals, None)
    return first if all(total == first for total in totals) else None


def _bands(model: Model) -> Iterator[_Total]:
    """Each run of disjoint permutations, in the model's order."""
    permutations = []
    for line in (each for each in model.constraints if isinstance(each, AllDifferent)):
        values = set().union(*[model.domains[v] for v in line.variables])
        if len(values) == len(set(line.variables)) == len(line.variables):
            permutations.append(_Total(frozenset(line.variables), sum(values)))
    for first in range(len(permutations)):
        band = _Total(frozenset(), 0)
        for line in permutations[first:]:
            if not band.variables.isdisjoint(line.variables):
                break
            band = _Total(band.variables | line.variables, band.value + line.value)
            yield band


def _remainder(band: _Total, sums: list[_Total]) -> Linear:
    """The band's equation, less each sum whose removal shortens it."""
    inside, total = set(band.variables), band.value
    outside: set[Var] = set()
    for variables, value in sums:
        shared = inside & variables
        if 2 * len(shared) > len(variables) and outside.isdisjoint(variables):
            outside |= variables - shared
            inside -= shared
            total -= value
    signs = (1,) * len(inside) + (-1,) * len(outside)
    return Linear((*sorted(inside), *sorted(outside)), signs, "=", total, _ORIGIN)


def _parity_table(equation: Linear, model: Model) -> Table:
    rows = product(*[model.domains[v] for v in equation.variables])
    even = tuple(row for row in rows if (sum(row) - equation.constant) % 2 == 0)
    return Table(equation.variables, even, _ORIGIN)
