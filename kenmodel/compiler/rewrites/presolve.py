"""Removes values that cannot be in any solution, so that tables and encodings shrink."""

from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import lru_cache, partial
from itertools import compress

from kenmodel._support.deadline import NEVER, Deadline
from kenmodel.compiler.rewrites.sums import Sum, bounds_of, terms_of
from kenmodel.compiler.rewrites.tables import usable_rows
from kenmodel.compiler.rows import BitTable
from kenmodel.model import AllDifferent, Constraint, Linear, Model, Table, Var, WeightedSum
from kenmodel.model.constraints import has_range

Domains = list[frozenset[int]]
Narrowing = Iterator[tuple[Var, frozenset[int]]]
"""Variables, each with the part of its domain that it may keep."""
Propagator = Callable[[Domains], Narrowing]

# A longer table is slow to index and to keep, and seldom removes a value.
_MAX_ROWS = 5000


def tightened(model: Model, deadline: Deadline = NEVER) -> Model:
    """The model with its domains and tables narrowed by propagation, to a fixpoint.

    A range is left as it is. A domain is never left empty: a model that is found unsolvable
    becomes one empty table.
    """
    domains = [frozenset(() if type(each) is range else each) for each in model.domains]
    propagators: dict[int, Propagator] = {}
    watchers: list[list[int]] = [[] for _ in domains]
    for number, constraint in enumerate(model.constraints):
        deadline.check()
        if propagator := _propagator_for(constraint, model):
            propagators[number] = propagator
            for v in constraint.variables:
                watchers[v].append(number)
    queue = deque(reversed(propagators))  # Lines come first, and have least to say.
    queued = set(queue)
    while queue:
        deadline.check()
        number = queue.popleft()
        queued.remove(number)
        for v, kept in propagators[number](domains):
            if not kept:
                origin = model.constraints[number].origin
                return replace(model, constraints=(Table((v,), (), origin),))
            if len(kept) < len(domains[v]):
                domains[v] = kept
                for other in watchers[v]:
                    if other not in queued:
                        queued.add(other)
                        queue.append(other)
    constraints = list(model.constraints)
    for number, propagator in propagators.items():
        if isinstance(propagator, _TablePropagator):
            constraints[number] = propagator.table()
    narrowed = [tuple(sorted(new)) or old for new, old in zip(domains, model.domains, strict=True)]
    return replace(model, domains=tuple(narrowed), constraints=tuple(constraints))


def _propagator_for(constraint: Constraint, model: Model) -> Propagator | None:
    match constraint:
        case _ if has_range(constraint.variables, model.domains):
            return None
        case Table(variables, rows) if variables and len(rows) <= _MAX_ROWS:
            repeats = len(set(variables)) < len(variables)
            return _TablePropagator(
                usable_rows(constraint, model.domains) if repeats else constraint
            )
        case AllDifferent(variables):
            return partial(_singles, variables)
        case _ if len(constraint.variables) == 1:
            return partial(_values_that_hold, constraint)
        case Linear() | WeightedSum() if constraint.relation != "!=":
            return partial(_within_bounds, constraint)
    return None


class _TablePropagator:
    """Keeps the values that are in a row whose values are all still possible."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._bits = _bit_table(table.rows)
        self._live: int | None = None

    def __call__(self, domains: Domains) -> Narrowing:
        variables = self._table.variables
        live = self._bits.within(map(domains.__getitem__, variables))
        if not live:
            yield variables[0], frozenset()
        elif live != self._live:
            self._live = live
            for v, supports in zip(variables, self._bits.supports, strict=True):
                yield v, frozenset([x for x in domains[v] if supports.get(x, 0) & live])

    def table(self) -> Table:
        """The table with only the rows that are left."""
        table = self._table
        flags = map("1".__eq__, reversed(f"{self._live:b}"))
        return Table(table.variables, tuple(compress(table.rows, flags)), table.origin)


_bit_table = lru_cache(maxsize=1024)(BitTable.of)


def _singles(variables: tuple[Var, ...], domains: Domains) -> Narrowing:
    """Propagate an all-different by naked singles and, in a permutation, hidden singles."""
    seen: set[int] = set()
    repeated: set[int] = set()
    fixed: set[int] = set()
    for v in variables:
        domain = domains[v]
        repeated |= seen & domain
        seen |= domain
        if len(domain) == 1:
            if domain <= fixed:
                yield v, frozenset()
            fixed |= domain
    hidden = seen - repeated - fixed if len(seen) == len(variables) else set()
    if hidden or not fixed.isdisjoint(repeated):
        for v in variables:
            if len(domains[v]) > 1:
                yield v, domains[v] & hidden or domains[v] - fixed


def _values_that_hold(constraint: Constraint, domains: Domains) -> Narrowing:
    (v,) = constraint.variables
    yield v, frozenset([value for value in domains[v] if constraint.holds({v: value})])


def _within_bounds(constraint: Sum, domains: Domains) -> Narrowing:
    """Propagate a sum by the least and the most that its other terms can make."""
    terms = terms_of(constraint, domains)
    least, most = bounds_of(terms)
    room = constraint.constant - least
    excess = most - constraint.constant if constraint.relation == "=" else most - least
    for v, term in terms.items():
        low = max(term.values(), default=0) - excess
        high = min(term.values(), default=0) + room
        yield v, frozenset([value for value, weight in term.items() if low <= weight <= high])
