"""Redundant constraints from counting, which clause learning cannot do.

A permutation has a known total, and so has a band of disjoint ones. Taking away the sums that
lie in a band leaves a short equation on the rest: players call those cells innies and outies.
A difference is no sum, but it has the parity of one.
"""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from kenmodel.model import AllDifferent, AnyOf, Constraint, Linear, Model, Table, Var
from kenmodel.model.constraints import has_range

_LONGEST_PARITY = 2
_ORIGIN = "the totals of some lines"


class _Total(NamedTuple):
    variables: frozenset[Var]
    value: int


def line_totals(model: Model, longest: int) -> Iterator[Linear | Table]:
    """Constraints on at most `longest` variables that every solution of the model keeps."""
    lines = list(_permutations(model))
    listed = model.constraints
    if range in map(type, model.domains):
        listed = tuple([each for each in listed if not has_range(each.variables, model.domains)])
    sums = [total for each in listed if (total := _plain_sum(each))]
    equations = dict.fromkeys(_short_remainders(lines, sums, longest))
    yield from equations
    differences = [total for each in listed if (total := _parity_of_difference(each))]
    if differences:
        rests = _short_remainders(lines, sums + differences, min(longest, _LONGEST_PARITY))
        yield from dict.fromkeys(_parity_table(r, model) for r in rests if r not in equations)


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


def _permutations(model: Model) -> Iterator[_Total]:
    for line in (each for each in model.constraints if isinstance(each, AllDifferent)):
        if any(len(model.domains[v]) > len(line.variables) for v in line.variables):
            continue
        values = set().union(*{model.domains[v] for v in line.variables})
        if len(values) == len(set(line.variables)) == len(line.variables):
            yield _Total(frozenset(line.variables), sum(values))


def _short_remainders(lines: list[_Total], sums: list[_Total], longest: int) -> Iterator[Linear]:
    """What is left of each band: a run of disjoint lines, in the model's order."""
    summed = set().union(*[total.variables for total in sums])
    for first in range(len(lines)):
        band = _Total(frozenset(), 0)
        for line in map(lines.__getitem__, range(first, len(lines))):
            if not band.variables.isdisjoint(line.variables):
                break
            band = _Total(band.variables | line.variables, band.value + line.value)
            if len(band.variables - summed) > longest:  # It can only grow from here.
                break
            if len((rest := _remainder(band, sums)).variables) <= longest:
                yield rest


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
