"""Turning forms into the nine kinds, with as few and as small auxiliary variables as will do.

Each auxiliary variable is a function of the others, and its definition can always be met.
"""

from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import compress, product
from math import gcd
from operator import mul

from kenmodel.errors import InputError
from kenmodel.model.constraints import (
    RELATIONS,
    AllDifferent,
    AllOf,
    AnyOf,
    Constraint,
    Linear,
    Table,
    Var,
    WeightedSum,
)
from kenmodel.model.expressions import Expression
from kenmodel.model.forms import (
    Different,
    Form,
    Junction,
    Multiplies,
    Piece,
    SumTest,
    Test,
    combined,
    denied,
    differences,
    every,
    joint_scope,
    scope_of,
    some,
)
from kenmodel.model.validation import MAX_DOMAIN_SIZE, MAX_VALUE

SMALL_DOMAIN = 64
"""The most values that an auxiliary variable has, since `native` takes no more."""
_BASE = 32  # A number with more values than that is written in digits.
_FEW_ROWS = 700
_MOST_ROWS = 300_000
_MOST_PAIRED = 300

Rows = list[tuple[int, ...]]


class Workbench:
    """The variables so far, and the definitions of those that one statement has added."""

    def __init__(self, domains: list[tuple[int, ...]], origin: Hashable) -> None:
        self.domains = domains
        self.labels: list[object] = []
        self.definitions: list[Constraint] = []
        self._origin = origin
        self._stand_ins: dict[tuple[object, bool], Form] = {}

    def rows_in(self, scope: Iterable[Var]) -> int:
        """How many ways there are to give these variables values, or some number past any limit."""
        count = 1
        for v in scope:
            if (count := count * len(self.domains[v])) > _MOST_ROWS:
                break
        return count

    def is_small(self, scope: Sequence[Var]) -> bool:
        return len(scope) < 2 or self.rows_in(scope) <= _FEW_ROWS

    def bounds(self, form: Form) -> tuple[int, int]:
        low = high = form.constant
        for term, factor in form.terms.items():
            values = term.table.values() if isinstance(term, Piece) else self.domains[term]
            ends = factor * min(values), factor * max(values)
            low, high = low + min(ends), high + max(ends)
        return low, high

    def applied(self, function: Callable[..., int], forms: Sequence[Form], label: object) -> Form:
        """The function of the forms, as a piece."""
        if not self.is_small(joint_scope(form.scope for form in forms)):
            forms = [self._compact(form, label) for form in forms]
        scope = joint_scope(form.scope for form in forms)
        rows = self._rows(scope, label)
        columns = [self._column(form, scope, rows) for form in forms]
        return _piece(scope, rows, [*map(function, *columns)], label)

    def as_number(self, test: Test, label: object) -> Form:
        """1 if the test holds, and otherwise 0."""
        if self.is_small(scope := scope_of(test)):
            rows = self._rows(scope, label)
            return _piece(scope, rows, [*map(int, self._truths(test, scope, rows))], label)
        flag = self._variable((0, 1), label)
        self.define(some([SumTest(flag, "="), test]))
        self.define(some([SumTest(flag, "!="), denied(test)]))
        return flag

    def unknown(self, low: int, high: int, label: object) -> Form:
        """New variables that make each number in the range, and maybe a few higher, in one way."""
        if high - low < SMALL_DOMAIN:
            return self._variable(range(low, high + 1), label)
        digits, weight = [(low, Form(1))], 1
        while weight <= high - low:
            digit = self._variable(range(min(_BASE, (high - low) // weight + 1)), label)
            digits.append((weight, digit))
            weight *= _BASE
        return combined(digits)

    def define(self, test: Test) -> None:
        self.definitions.append(self.constraint(test))

    def constraint(self, test: Test) -> Constraint:
        match test:
            case SumTest():
                return self._comparison(test)
            case Different():
                return self._all_different(test)
            case Multiplies(stated, True):
                return stated
            case Multiplies(stated):
                above, below = map(self._product, (stated.numerators, stated.denominators))
                unequal = SumTest(above - below * stated.target, "!=")
                return self.constraint(some([unequal, SumTest(below, "=")]))
        assert isinstance(test, Junction)
        kind = AllOf if test.every else AnyOf
        return kind(tuple(map(self.constraint, test.parts)), self._origin)

    def _product(self, variables: Iterable[Var]) -> Form:
        total = Form(1)
        for v in variables:
            total = self.applied(mul, [total, Form(0, {v: 1})], self._origin)
        return total

    def _comparison(self, test: SumTest) -> Constraint:
        form, scope = test.form, test.form.scope
        if not scope:
            return (AllOf if RELATIONS[test.relation](form.constant, 0) else AnyOf)(
                (), self._origin
            )
        if any(isinstance(term, Piece) and term.scope[1:] for term in form.terms):
            if self.is_small(scope):
                rows = self._rows(scope, self._origin)
                kept = compress(rows, self._truths(test, scope, rows))
                return Table(scope, tuple(kept), self._origin)
            form = self._separated(form)
        scope, constant = form.scope, -form.constant
        if not any(isinstance(term, Piece) for term in form.terms):
            return Linear(scope, (*form.terms.values(),), test.relation, constant, self._origin)
        weights = {v: dict.fromkeys(self.domains[v], 0) for v in scope}
        for term, factor in form.terms.items():
            own = weights[term.scope[0] if isinstance(term, Piece) else term]
            for value in own:
                own[value] += factor * (term.table[value,] if isinstance(term, Piece) else value)
        pairs = tuple(tuple(each for each in own.items() if each[1]) for own in weights.values())
        return WeightedSum(scope, pairs, test.relation, constant, self._origin)

    def _all_different(self, test: Different) -> Constraint:
        room = max(SMALL_DOMAIN, 2 * max(map(len, self.domains), default=0))
        room = min(room, MAX_DOMAIN_SIZE) if room > 2 * SMALL_DOMAIN else SMALL_DOMAIN
        room = MAX_DOMAIN_SIZE if len(test.forms) > _MOST_PAIRED else room
        domains = [self._values(form, room) for form in test.forms]
        if not all(domains):
            if len(test.forms) > _MOST_PAIRED:
                raise _past_limit(test.labels[domains.index(())], f"{room:,} values")
            return self.constraint(every(SumTest(x, "!=") for x in differences(test.forms)))
        variables = []
        for form, domain, label in zip(test.forms, domains, test.labels, strict=True):
            if (v := form.variable) is None:
                v = self._new(domain, label)
                self.define(SumTest(form - Form(0, {v: 1}), "="))
            variables.append(v)
        return AllDifferent(tuple(variables), self._origin)

    def _values(self, form: Form, most: int) -> Sequence[int]:
        """The values that one variable would need to stand for the form, unless too many."""
        if form.variable is not None:
            return self.domains[form.variable]
        if self.is_small(form.scope):
            rows = self._rows(form.scope, self._origin)
            values: Sequence[int] = sorted(set(self._column(form, form.scope, rows)))
        else:
            low, high = self.bounds(form)
            values = range(low, high + 1, gcd(*form.terms.values()))
        return () if values[most:] or max(-values[0], values[-1]) > MAX_VALUE else values

    def _separated(self, form: Form) -> Form:
        """The same number, with no piece that has several variables."""
        parts = [(form.constant, Form(1))]
        for term, factor in form.terms.items():
            if isinstance(term, Piece) and term.scope[1:]:
                parts.append((factor, self._stand_in(term, in_a_sum=True)))
            else:
                parts.append((factor, Form(0, {term: 1})))
        return combined(parts)

    def _compact(self, form: Form, label: object) -> Form:
        """The same number, over variables that have few more rows than it has values."""
        if len(form.scope) < 2:
            return form
        if (form, False) not in self._stand_ins:
            (first, factor), *others = form.terms.items()
            if isinstance(first, Piece) and not others:
                return self._stand_in(first, in_a_sum=False) * factor + form.constant
            (low, high), step = self.bounds(form), gcd(*form.terms.values())
            if self.rows_in(form.scope) <= min(_MOST_ROWS, (high - low) // step):
                return form
            total = self.unknown(0, (high - low) // step, label) * step + low
            self.define(SumTest(form - total, "="))
            self._stand_ins[form, False] = total
        return self._stand_ins[form, False]

    def _stand_in(self, piece: Piece, *, in_a_sum: bool) -> Form:
        """Variables for a piece. Digits of its value suit a sum, and digits of its rank a table."""
        values = sorted(set(piece.table.values()))
        key = piece, in_a_sum and len(values) > SMALL_DOMAIN
        if key in self._stand_ins:
            return self._stand_ins[key]
        if len(values) <= SMALL_DOMAIN:
            form = self._variable(values, piece.label)
            digits: Rows = [(x,) for x in self.domains[-1]]
        else:
            numbers = [x - values[0] for x in values] if in_a_sum else range(len(values))
            form = self.unknown(0, numbers[-1], piece.label)
            weights = form.terms.values()
            digits = [tuple([n // weight % _BASE for weight in weights]) for n in numbers]
            if in_a_sum:
                form += values[0]
            else:
                table = dict.fromkeys(self._rows(form.scope, piece.label), values[0])
                table.update(zip(digits, values, strict=True))
                form = Form(0, {Piece(form.scope, table, piece.label): 1})
        codes = dict(zip(values, digits, strict=True))
        rows = tuple([row + codes[value] for row, value in piece.table.items()])
        self.definitions.append(Table(piece.scope + form.scope, rows, self._origin))
        self._stand_ins[key] = form
        return form

    def _variable(self, values: Sequence[int], label: object) -> Form:
        """A new variable with these values, or with their ranks if they are too large to hold."""
        if max(-values[0], values[-1]) <= MAX_VALUE:
            return Form(0, {self._new(values, label): 1})
        v = self._new(range(len(values)), label)
        return Form(0, {Piece((v,), {(rank,): x for rank, x in enumerate(values)}, label): 1})

    def _new(self, values: Iterable[int], label: object) -> Var:
        self.domains.append(tuple(values))
        self.labels.append(label)
        return len(self.domains) - 1

    def _rows(self, scope: Sequence[Var], label: object) -> Rows:
        if self.rows_in(scope) > _MOST_ROWS:
            raise _past_limit(label, f"{_MOST_ROWS:,} combinations of its operands' values")
        return list(product(*[self.domains[v] for v in scope]))

    def _column(self, form: Form, scope: tuple[Var, ...], rows: Rows) -> list[int]:
        """The form's value in each row."""
        totals = [form.constant] * len(rows)
        columns = dict(zip(scope, zip(*rows, strict=True), strict=True))
        for term, factor in form.terms.items():
            values: Iterable[int]
            if isinstance(term, Piece):
                keys = zip(*[columns[v] for v in term.scope], strict=True)
                values = map(term.table.__getitem__, keys)
            else:
                values = columns[term]
            totals = [total + factor * x for total, x in zip(totals, values, strict=True)]
        return totals

    def _truths(self, test: Test, scope: tuple[Var, ...], rows: Rows) -> list[bool]:
        match test:
            case SumTest(form, relation):
                return [RELATIONS[relation](x, 0) for x in self._column(form, scope, rows)]
            case Multiplies(stated, wanted):
                return [stated.holds(dict(zip(scope, row, strict=True))) == wanted for row in rows]
            case Different(forms):
                columns = [self._column(form, scope, rows) for form in forms]
                return [len({*row}) == len(forms) + 1 for row in zip(rows, *columns, strict=True)]
        assert isinstance(test, Junction)
        truths = [self._truths(part, scope, rows) for part in test.parts]
        enough = all if test.every else any
        return [enough(row[1:]) for row in zip(rows, *truths, strict=True)]


def _piece(scope: tuple[Var, ...], rows: Rows, values: list[int], label: object) -> Form:
    if len(set(values)) == 1:
        return Form(values[0])
    return Form(0, {Piece(scope, dict(zip(rows, values, strict=True)), label): 1})


def _past_limit(label: object, limit: str) -> InputError:
    text = label.brief() if isinstance(label, Expression) else label
    return InputError(f"{text} is past the limit of {limit}. Narrow the domains, or split it up.")
