"""A model's constraint, as it is, over any number of cells."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from math import inf, prod

from kenmodel import model
from kenmodel.backends.csp.counters import Counters
from kenmodel.backends.csp.network import UNREFUTED, Constraint, Domains, Support
from kenmodel.backends.csp.partial import DomainMap, may_hold, tabulated_if_irregular
from kenmodel.backends.csp.tuples import Row, TooManyTests, passing_tuples
from kenmodel.model import Domain
from kenmodel.model.constraints import scope

_SMALL_COMBINATIONS = 20_000
_CHECKS_BEFORE_INDEXING = 5_000
_MAX_TESTS_FOR_INDEX = 60_000
_MAX_UNDECIDED = 8
_MAX_TESTS_FOR_SUPPORT = 2_000


class SupportIndex:
    """A constraint's solutions, as a bit set of rows for each variable and value."""

    def __init__(self, initial: DomainMap, rows: Sequence[Row]) -> None:
        self._rows = rows
        self._rows_with = {v: dict.fromkeys(domain, 0) for v, domain in initial.items()}
        for position, rows_with in enumerate(self._rows_with.values()):
            for number, row in enumerate(rows):
                rows_with[row[position]] |= 1 << number

    def support(self, variable: int, value: int, domains: Domains) -> Row | None:
        rows = self._rows_with[variable][value] & self._rows_within(domains, variable)
        return self._rows[rows.bit_length() - 1] if rows else None

    def unsupported(self, variable: int, domains: Domains) -> list[int]:
        rows, rows_with = self._rows_within(domains, variable), self._rows_with[variable]
        return [value for value in domains[variable] if not rows_with[value] & rows]

    def _rows_within(self, domains: Domains, ignored: int) -> int:
        rows = -1
        for v, rows_with in self._rows_with.items():
            if v != ignored:
                rows &= sum(map(rows_with.__getitem__, domains[v]))  # Disjoint, so + is union.
        return rows


class Nary(Constraint):
    """Finds a support by a little search of its own, or in an index of its solutions.

    A small constraint is indexed on first use. A larger one is indexed only once searching has
    cost enough to make that worth trying, and then only if its solutions are quick to list.
    """

    def __init__(
        self, stated: model.Constraint, domains: Sequence[Domain], counters: Counters
    ) -> None:
        super().__init__(scope(stated), counters)
        self._stated = tabulated_if_irregular(stated, domains)
        self._initial = {v: domains[v] for v in self.variables}
        self._index: SupportIndex | None = None
        self._checks_until_index: float = _CHECKS_BEFORE_INDEXING
        if prod(map(len, self._initial.values())) <= _SMALL_COMBINATIONS:
            self._checks_until_index = 0
        elif len(self.variables) > _MAX_UNDECIDED:
            self._checks_until_index = inf

    def allows(self, variable: int, value: int, assignment: Mapping[int, int]) -> bool:
        narrowed = {
            v: (assignment[v],) if v in assignment else domain
            for v, domain in self._initial.items()
        }
        narrowed[variable] = (value,)
        return self._check(narrowed)

    def support(self, variable: int, value: int, domains: Domains) -> Support | None:
        if index := self._index_if_worthwhile():
            self._counters.checks += 1
            return index.support(variable, value, domains)
        narrowed = {v: domains[v] for v in self.variables}
        narrowed[variable] = (value,)
        if sum(len(values) > 1 for values in narrowed.values()) > _MAX_UNDECIDED:
            return UNREFUTED if self._check(narrowed) else None
        try:
            return next(passing_tuples(self._check, narrowed, _MAX_TESTS_FOR_SUPPORT), None)
        except TooManyTests:
            return UNREFUTED

    def unsupported(self, variable: int, domains: Domains) -> Sequence[int]:
        if index := self._index_if_worthwhile():
            self._counters.checks += len(domains[variable])
            return index.unsupported(variable, domains)
        return super().unsupported(variable, domains)

    def _index_if_worthwhile(self) -> SupportIndex | None:
        if self._checks_until_index <= 0:
            self._checks_until_index = inf
            with suppress(TooManyTests):
                rows = list(passing_tuples(self._may_hold, self._initial, _MAX_TESTS_FOR_INDEX))
                self._index = SupportIndex(self._initial, rows)
        return self._index

    def _check(self, narrowed: DomainMap) -> bool:
        self._counters.checks += 1
        self._checks_until_index -= 1
        return self._may_hold(narrowed)

    def _may_hold(self, narrowed: DomainMap) -> bool:
        return may_hold(self._stated, narrowed, self._counters.deadline)
