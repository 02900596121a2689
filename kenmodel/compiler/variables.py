"""The auxiliary variables of one flattening, and the tables that define them.

Each is a function of the other variables, and its definition can always be met.
"""

from collections.abc import Callable, Iterable, Sequence
from itertools import product
from math import gcd

from kenmodel._support.deadline import Deadline
from kenmodel.compiler.digits import WIDE_BASE, as_domain, in_base, small_domain, weights_for
from kenmodel.compiler.forms import Form, Lookup, combined, form_of, joint_scope
from kenmodel.compiler.target import Target
from kenmodel.model import Constraint, Domain, Table, Var
from kenmodel.model.constraints import has_range
from kenmodel.model.operators import Interval

_FEW_ROWS = 700
_MANY_ROWS = 10**6

Rows = list[tuple[int, ...]]


class Variables:
    """The domains so far, and the constraints that define the variables that were added."""

    def __init__(self, domains: Iterable[Domain], target: Target, deadline: Deadline) -> None:
        self.domains = list(domains)
        self.definitions: list[Constraint] = []
        self.target, self.deadline = target, deadline
        self._stand_ins: dict[tuple[Lookup, bool], Form] = {}

    def new(self, values: Domain) -> Form:
        self.domains.append(as_domain(values, self.target))
        return form_of(len(self.domains) - 1)

    def unknown(self, low: int, high: int) -> Form:
        """New variables that make each number in the range, and maybe a few higher, in one way."""
        if not self.target.intervals:
            return self.digits(low, high)
        if self.can_hold(low, high):
            return self.new(range(low, high + 1))
        return self.digits(low, high, WIDE_BASE)

    def digits(self, low: int, high: int, base: int | None = None) -> Form:
        """Like `unknown`, in digits of this base, or else in ones that every target can list."""
        if not base and high - low < small_domain(self.target) and self.can_hold(low, high):
            return self.new(range(low, high + 1))
        places = weights_for(high - low + 1, self.target, base)
        return combined([(weight, self.new(range(size))) for weight, size in places]) + low

    def can_hold(self, low: int, high: int) -> bool:
        """Whether one variable may have values this large."""
        return max(-low, high) <= self.target.max_value

    def bounds(self, form: Form) -> Interval:
        low = high = form.constant
        for term, factor in form.terms.items():
            if isinstance(term, Lookup):
                ends = factor * min(term.table.values()), factor * max(term.table.values())
            else:
                ends = factor * self.domains[term][0], factor * self.domains[term][-1]
            low, high = low + min(ends), high + max(ends)
        return low, high

    def span(self, form: Form) -> int:
        low, high = self.bounds(form)
        return high - low

    def is_listed(self, scope: Iterable[Var]) -> bool:
        return not has_range(scope, self.domains)

    def row_count(self, scope: Iterable[Var]) -> int:
        """How many ways there are to give these variables values, or some number past any limit."""
        count = 1
        for v in scope:
            if (count := count * len(self.domains[v])) > _MANY_ROWS:
                break
        return count

    def is_small(self, scope: Sequence[Var]) -> bool:
        """Whether anything about these variables is best stated as a table."""
        return self.is_listed(scope) and (len(scope) < 2 or self.row_count(scope) <= _FEW_ROWS)

    def are_small(self, forms: Iterable[Form]) -> bool:
        return self.is_small(joint_scope(form.scope for form in forms))

    def value_count(self, form: Form) -> int:
        """At most how many values the form has."""
        match [*form.terms]:
            case []:
                return 1
            case [Lookup() as lookup]:
                return len(set(lookup.table.values()))
        steps = self.span(form) // gcd(*form.terms.values()) + 1
        rows = self.row_count(form.scope)
        return min(rows, steps) if rows <= _MANY_ROWS else steps

    def rows(self, scope: Sequence[Var]) -> Rows:
        self.deadline.check()
        return list(product(*[self.domains[v] for v in scope]))

    def column(self, form: Form, scope: tuple[Var, ...], rows: Rows) -> list[int]:
        """The form's value in each row."""
        totals = [form.constant] * len(rows)
        columns = dict(zip(scope, zip(*rows, strict=True), strict=True))
        for term, factor in form.terms.items():
            values: Iterable[int]
            if isinstance(term, Lookup):
                keys = zip(*[columns[v] for v in term.scope], strict=True)
                values = map(term.table.__getitem__, keys)
            else:
                values = columns[term]
            totals = [total + factor * x for total, x in zip(totals, values, strict=True)]
        return totals

    def tabulated(self, function: Callable[..., int], forms: Sequence[Form]) -> Form:
        """The function of the forms, as a lookup over all of their variables."""
        scope = joint_scope(form.scope for form in forms)
        rows = self.rows(scope)
        return lookup_of(
            scope, rows, [*map(function, *[self.column(x, scope, rows) for x in forms])]
        )

    def as_lookup(self, term: Var | Lookup) -> Lookup:
        if isinstance(term, Lookup):
            return term
        return Lookup((term,), {(value,): value for value in self.domains[term]})

    def by_value(self, lookup: Lookup) -> Form:
        """Variables whose weighted sum is the lookup. This suits a sum."""
        if (lookup, True) not in self._stand_ins:
            values = sorted(set(lookup.table.values()))
            if self._fit_one_variable(values) and not self.target.intervals:
                return self.by_rank(lookup)
            form = self.digits(values[0], values[-1])
            self._define(lookup, form, {x: self._digits_of(x, form) for x in values})
            self._stand_ins[lookup, True] = form
        return self._stand_ins[lookup, True]

    def by_rank(self, lookup: Lookup) -> Form:
        """Variables that have hardly more rows than the lookup has values. This suits a table."""
        if (lookup, False) not in self._stand_ins:
            values = sorted(set(lookup.table.values()))
            if self._fit_one_variable(values):
                form = self.new(values)
                self._define(lookup, form, {x: (x,) for x in values})
            else:
                ranks = self.digits(0, len(values) - 1)
                codes = {x: self._digits_of(rank, ranks) for rank, x in enumerate(values)}
                self._define(lookup, ranks, codes)
                table = dict.fromkeys(self.rows(ranks.scope), values[0])
                form = form_of(Lookup(ranks.scope, table | {code: x for x, code in codes.items()}))
            self._stand_ins[lookup, False] = form
        return self._stand_ins[lookup, False]

    def _fit_one_variable(self, values: Sequence[int]) -> bool:
        is_few = len(values) <= small_domain(self.target)
        return is_few and self.can_hold(values[0], values[-1])

    def _digits_of(self, number: int, form: Form) -> tuple[int, ...]:
        return in_base(number - form.constant, [*form.terms.values()])

    def _define(self, lookup: Lookup, form: Form, codes: dict[int, tuple[int, ...]]) -> None:
        rows = tuple([row + codes[value] for row, value in lookup.table.items()])
        self.definitions.append(Table(lookup.scope + form.scope, rows))


def lookup_of(scope: tuple[Var, ...], rows: Rows, values: list[int]) -> Form:
    """The number that has these values in these rows."""
    if len(set(values)) == 1:
        return Form(values[0])
    return form_of(Lookup(scope, dict(zip(rows, values, strict=True))))
