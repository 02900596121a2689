"""A model's constraint, as it is, over any number of cells."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from math import prod

from kenmodel import model
from kenmodel.backends.csp.meter import Meter
from kenmodel.backends.csp.network import UNREFUTED, Constraint, Domains, Support
from kenmodel.backends.csp.partial import Candidates, may_hold
from kenmodel.backends.csp.tuples import Row, TooManyTests, passing_tuples
from kenmodel.model import Domain
from kenmodel.model.constraints import scope

_MAX_INDEXED_TUPLES = 20_000
_MAX_UNDECIDED = 8
_MAX_TESTS_FOR_SUPPORT = 2_000


def nary(rule: model.Constraint, domains: Sequence[Domain], meter: Meter) -> "Nary":
    """The constraint, with the quickest way of finding supports that its size allows."""
    combinations = prod(len(domains[v]) for v in scope(rule))
    kind = Indexed if combinations <= _MAX_INDEXED_TUPLES else Nary
    return kind(rule, domains, meter)


class Nary(Constraint):
    """Finds a support by a little search of its own."""

    def __init__(self, rule: model.Constraint, domains: Sequence[Domain], meter: Meter) -> None:
        super().__init__(scope(rule), meter)
        self._rule = rule
        self._initial = {v: domains[v] for v in self.scope}

    def allows(self, variable: int, value: int, assignment: Mapping[int, int]) -> bool:
        candidates = {
            v: (assignment[v],) if v in assignment else domain
            for v, domain in self._initial.items()
        }
        candidates[variable] = (value,)
        return self._check(candidates)

    def support(self, variable: int, value: int, domains: Domains) -> Support | None:
        candidates = {v: domains[v] for v in self.scope}
        candidates[variable] = (value,)
        if sum(len(values) > 1 for values in candidates.values()) > _MAX_UNDECIDED:
            return UNREFUTED if self._check(candidates) else None
        try:
            return next(passing_tuples(self._check, candidates, _MAX_TESTS_FOR_SUPPORT), None)
        except TooManyTests:
            return UNREFUTED

    def _check(self, candidates: Candidates) -> bool:
        self.meter.checks += 1
        return self._may_hold(candidates)

    def _may_hold(self, candidates: Candidates) -> bool:
        return may_hold(self._rule, candidates, self.meter.deadline)


class Indexed(Nary):
    """Lists its solutions once, and then finds a support by one look-up.

    A set of solutions is an integer, with one bit for each.
    """

    def support(self, variable: int, value: int, domains: Domains) -> Support | None:
        self.meter.checks += 1
        rows = self._columns[variable].rows_with[value] & self._rows_within(domains, variable)
        return self._rows[rows.bit_length() - 1] if rows else None

    def unsupported(self, variable: int, domains: Domains) -> Sequence[int]:
        self.meter.checks += len(domains[variable])
        rows, rows_with = self._rows_within(domains, variable), self._columns[variable].rows_with
        return [value for value in domains[variable] if not rows_with[value] & rows]

    def _rows_within(self, domains: Domains, ignored: int) -> int:
        rows = -1
        for v, column in self._columns.items():
            if v != ignored:
                rows &= column.rows_within(domains[v])
        return rows

    @cached_property
    def _rows(self) -> list[Row]:
        return list(passing_tuples(self._may_hold, self._initial, 2 * _MAX_INDEXED_TUPLES))

    @cached_property
    def _columns(self) -> dict[int, "_Column"]:
        return {
            v: _Column(self._initial[v], [row[position] for row in self._rows])
            for position, v in enumerate(self.scope)
        }


class _Column:
    """Which of a constraint's solutions give one variable which value."""

    def __init__(self, domain: Domain, values: Sequence[int]) -> None:
        self.rows_with = dict.fromkeys(domain, 0)
        for row, value in enumerate(values):
            self.rows_with[value] |= 1 << row

    def rows_within(self, domain: Domain) -> int:
        return sum(map(self.rows_with.__getitem__, domain))  # They are disjoint, so + is union.
