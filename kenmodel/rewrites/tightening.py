"""Removes values that cannot be in any solution, so that tables and encodings shrink."""

from collections import Counter, deque
from collections.abc import Iterator
from dataclasses import replace

from kenmodel.deadline import NEVER, Deadline
from kenmodel.model import AllDifferent, Constraint, Domain, Linear, Model, Table, Var, WeightedSum
from kenmodel.rewrites.sums import Sum, bounds_of, terms_of
from kenmodel.rewrites.tables import usable_rows

Narrowing = Iterator[tuple[Var, set[int]]]
"""Variables, each with the values that it may keep."""


def tightened(model: Model, deadline: Deadline = NEVER) -> Model:
    """The model with its domains and tables narrowed until no rule below applies.

    A domain is never left empty: a model that is found unsolvable becomes one empty table.
    """
    domains, constraints = list(model.domains), list(model.constraints)
    watchers: list[list[int]] = [[] for _ in domains]
    for number, constraint in enumerate(constraints):
        for v in set(constraint.variables):
            watchers[v].append(number)
    queue = deque(reversed(range(len(constraints))))  # Lines come first, and have least to say.
    queued = set(queue)
    while queue:
        deadline.check()
        number = queue.popleft()
        queued.remove(number)
        constraint = constraints[number]
        if isinstance(constraint, Table):
            constraint = constraints[number] = usable_rows(constraint, domains)
        for v, allowed in _narrowing(constraint, domains):
            if allowed.issuperset(domains[v]):
                continue
            domains[v] = tuple([value for value in domains[v] if value in allowed])
            if not domains[v]:
                return replace(model, constraints=(Table((v,), (), constraint.origin),))
            queue.extend(other for other in watchers[v] if other not in queued)
            queued.update(watchers[v])
    return replace(model, domains=tuple(domains), constraints=tuple(constraints))


def _narrowing(constraint: Constraint, domains: list[Domain]) -> Narrowing:
    match constraint:
        case Table(variables, ()):
            yield from ((v, set()) for v in variables)
        case Table(variables, rows):
            yield from zip(variables, map(set, zip(*rows, strict=True)), strict=True)
        case AllDifferent(variables):
            yield from _singles(variables, domains)
        case _ if len(constraint.variables) == 1:
            (v,) = constraint.variables
            yield v, {value for value in domains[v] if constraint.holds({v: value})}
        case Linear() | WeightedSum() if constraint.relation != "!=":
            yield from _within_bounds(constraint, domains)


def _singles(variables: tuple[Var, ...], domains: list[Domain]) -> Narrowing:
    """A fixed value leaves the others; in a permutation, a value with one place takes it."""
    fixed = {domains[v][0]: v for v in variables if len(domains[v]) == 1}
    places = Counter([value for v in variables for value in domains[v]])
    is_permutation = len(places) == len(variables)
    lonely = {value for value, count in places.items() if count == 1 and is_permutation}
    for v in variables:
        if forced := lonely.intersection(domains[v]):
            yield v, forced
        elif fixed:
            yield v, {value for value in domains[v] if fixed.get(value, v) == v}


def _within_bounds(constraint: Sum, domains: list[Domain]) -> Narrowing:
    terms = terms_of(constraint, domains)
    least, most = bounds_of(terms)
    room = constraint.constant - least
    excess = most - constraint.constant if constraint.relation == "=" else most - least
    for v, term in terms.items():
        low = max(term.values(), default=0) - excess
        high = min(term.values(), default=0) + room
        yield v, {value for value, weight in term.items() if low <= weight <= high}
