"""A model's constraint, as it is, over any number of cells."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from math import inf, prod

from kenmodel import model
from kenmodel.backends.csp.index import Index
from kenmodel.backends.csp.meter import Meter
from kenmodel.backends.csp.network import UNREFUTED, Constraint, Domains, Support
from kenmodel.backends.csp.partial import Candidates, made_exact, may_hold
from kenmodel.backends.csp.tuples import TooManyTests, passing_tuples
from kenmodel.model import Domain
from kenmodel.model.constraints import scope

_SMALL_COMBINATIONS = 20_000
_CHECKS_BEFORE_INDEXING = 5_000
_MAX_TESTS_FOR_INDEX = 60_000
_MAX_UNDECIDED = 8
_MAX_TESTS_FOR_SUPPORT = 2_000


class Nary(Constraint):
    """Finds a support by a little search of its own, or in an index of its solutions.

    A small constraint is indexed on first use. A larger one is indexed only once searching has
    cost enough to make that worth trying, and then only if its solutions are quick to list.
    """

    def __init__(self, rule: model.Constraint, domains: Sequence[Domain], meter: Meter) -> None:
        super().__init__(scope(rule), meter)
        self._rule = made_exact(rule, domains)
        self._initial = {v: domains[v] for v in self.scope}
        self._index: Index | None = None
        self._checks_until_index: float = _CHECKS_BEFORE_INDEXING
        if prod(map(len, self._initial.values())) <= _SMALL_COMBINATIONS:
            self._checks_until_index = 0
        elif len(self.scope) > _MAX_UNDECIDED:
            self._checks_until_index = inf

    def allows(self, variable: int, value: int, assignment: Mapping[int, int]) -> bool:
        candidates = {
            v: (assignment[v],) if v in assignment else domain
            for v, domain in self._initial.items()
        }
        candidates[variable] = (value,)
        return self._check(candidates)

    def support(self, variable: int, value: int, domains: Domains) -> Support | None:
        if index := self._index_if_worthwhile():
            self.meter.checks += 1
            return index.support(variable, value, domains)
        candidates = {v: domains[v] for v in self.scope}
        candidates[variable] = (value,)
        if sum(len(values) > 1 for values in candidates.values()) > _MAX_UNDECIDED:
            return UNREFUTED if self._check(candidates) else None
        try:
            return next(passing_tuples(self._check, candidates, _MAX_TESTS_FOR_SUPPORT), None)
        except TooManyTests:
            return UNREFUTED

    def unsupported(self, variable: int, domains: Domains) -> Sequence[int]:
        if index := self._index_if_worthwhile():
            self.meter.checks += len(domains[variable])
            return index.unsupported(variable, domains)
        return super().unsupported(variable, domains)

    def _index_if_worthwhile(self) -> Index | None:
        if self._checks_until_index <= 0:
            self._checks_until_index = inf
            with suppress(TooManyTests):
                rows = list(passing_tuples(self._may_hold, self._initial, _MAX_TESTS_FOR_INDEX))
                self._index = Index(self._initial, rows)
        return self._index

    def _check(self, candidates: Candidates) -> bool:
        self.meter.checks += 1
        self._checks_until_index -= 1
        return self._may_hold(candidates)

    def _may_hold(self, candidates: Candidates) -> bool:
        return may_hold(self._rule, candidates, self.meter.deadline)
