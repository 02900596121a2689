"""Turns tests of forms into the nine kinds, with as few auxiliary variables as will do."""

from collections.abc import Callable, Sequence
from itertools import compress
from math import gcd

from kenmodel.compiler.digits import WIDE_BASE, is_interval, small_domain
from kenmodel.compiler.forms import (
    Different,
    Form,
    Junction,
    Lookup,
    Member,
    Multiplies,
    SumTest,
    Test,
    combined,
    denied,
    differences,
    every,
    form_of,
    scope_of,
    some,
)
from kenmodel.compiler.variables import Rows, Variables, lookup_of
from kenmodel.errors import TooLarge
from kenmodel.model import AllDifferent, AllOf, AnyOf, Constraint, Linear, Table, Var, WeightedSum
from kenmodel.model.constraints import RELATIONS

_MOST_PAIRED = 1000
_CARRY_BASE = 100


class Builder(Variables):
    """Adds variables whose definitions are themselves tests."""

    def define(self, test: Test) -> None:
        self.definitions.append(self.constraint(test))

    def applied(self, function: Callable[..., int], forms: Sequence[Form]) -> Form:
        """The function of the forms, as a lookup with about a row for each of their values."""
        return self.tabulated(
            function, forms if self.are_small(forms) else [*map(self._compact, forms)]
        )

    def as_number(self, test: Test) -> Form:
        """1 if the test holds, and otherwise 0."""
        if self.is_small(scope := scope_of(test)):
            rows = self.rows(scope)
            return lookup_of(scope, rows, [*map(int, self._truths(test, scope, rows))])
        flag = self.new((0, 1))
        self.define(some([SumTest(flag, "="), test]))
        self.define(some([SumTest(flag, "!="), denied(test)]))
        return flag

    def in_digits(self, form: Form, base: int | None = None) -> Form:
        """The same number, as a sum of new digits."""
        if not base and len(form.terms) == 1 and self.is_listed(form.scope):
            ((term, factor),) = form.terms.items()
            return self.by_value(self.as_lookup(term)) * factor + form.constant
        (low, high), step = self.bounds(form), gcd(*form.terms.values())
        digits = self.digits(0, (high - low) // step, base) * step + low
        self.define(SumTest(form - digits, "="))
        return digits

    def divided(self, form: Form, by: int) -> tuple[Form, Form]:
        """The quotient and remainder for a positive divisor. Whole multiples need no variable."""
        times = {term: n // by if n > 0 else -(-n // by) for term, n in form.terms.items()}
        whole = combined((n, form_of(term)) for term, n in times.items()) + form.constant // by
        if not (rest := form - whole * by).terms:
            return whole, rest
        low, high = self.bounds(rest)
        quotient = (
            self.unknown(low // by, high // by) if low // by < high // by else Form(low // by)
        )
        remainder = self.unknown(0, by - 1)
        if self.bounds(remainder)[1] >= by:
            self.define(SumTest(remainder - (by - 1), "<="))
        self.define(SumTest(rest - quotient * by - remainder, "="))
        return whole + quotient, remainder

    def linear(self, form: Form) -> Form:
        """The same number, with no lookup."""
        return self._without(form, lambda term: isinstance(term, Lookup))

    def constraint(self, test: Test, is_optional: bool = False) -> Constraint:
        """An optional test is one that is under an any-of."""
        self.deadline.check()
        match test:
            case SumTest():
                return self._comparison(test, is_optional)
            case Different():
                return self._all_different(test, is_optional)
            case Member():
                return self._member(test, is_optional)
            case Multiplies(product, denial, wanted):
                return product if wanted else self.constraint(denial(), is_optional)
        parts = [self.constraint(part, is_optional or not test.every) for part in test.parts]
        return (AllOf if test.every else AnyOf)(tuple(parts))

    def _comparison(self, test: SumTest, is_optional: bool) -> Constraint:
        form, scope, relation = test.form, test.form.scope, test.relation
        if not scope:
            return (AllOf if RELATIONS[relation](form.constant, 0) else AnyOf)(())
        if any(isinstance(term, Lookup) and term.scope[1:] for term in form.terms):
            if self.is_small(scope):
                return self._table(test, scope)
            form = self._without(
                form, lambda term: isinstance(term, Lookup) and bool(term.scope[1:])
            )
        if not self.is_listed(form.scope):
            form = self.linear(form)
        if not self._fits(form, is_optional or relation == "!="):
            return self._by_columns(SumTest(form, relation), is_optional)
        scope, constant = form.scope, -form.constant
        if not any(isinstance(term, Lookup) for term in form.terms):
            return Linear(scope, (*form.terms.values(),), relation, constant)
        weights = {v: dict.fromkeys(self.domains[v], 0) for v in scope}
        for term, factor in form.terms.items():
            own = weights[term.scope[0] if isinstance(term, Lookup) else term]
            for value in own:
                own[value] += factor * (term.table[value,] if isinstance(term, Lookup) else value)
        pairs = tuple(tuple(each for each in own.items() if each[1]) for own in weights.values())
        return WeightedSum(scope, pairs, relation, constant)

    def _fits(self, form: Form, needs_big_m: bool) -> bool:
        """Whether the target can compare the form with zero, and neither overflow nor round."""
        if (limits := self.target.limits) is None:
            return True
        is_weighted = any(isinstance(term, Lookup) for term in form.terms)
        total = 0
        for term, n in form.terms.items():
            low, high = self.bounds(form_of(term))
            total += abs(n) * max(-low, high)
            # Where each value has a Boolean of its own, its whole weight is a coefficient.
            if (
                abs(n) * (high - low if is_weighted or self._has_gaps(term) else 1)
                > limits.coefficient
            ):
                return False
        if needs_big_m and self.span(form) > limits.big_m:
            return False
        return abs(form.constant) <= limits.number and total <= (
            limits.number if is_weighted else limits.total
        )

    def _by_columns(self, test: SumTest, is_optional: bool) -> Constraint:
        """Long addition: each column of digits passes a carry to the next, until the rest fits."""
        form, relation = self._without(test.form, self._has_gaps), test.relation
        if not self._fits(form, is_optional or relation == "!="):
            form = self._in_thousands(form)
        columns: list[Form] = []
        while form.terms and not self._fits(form, is_optional or relation == "!="):
            self.deadline.check()
            low, high = self.bounds(form)
            if not low <= 0 <= high:
                form = Form(low if low > 0 else high)
                break
            by = gcd(*form.terms.values())
            by = by if by > 1 else _CARRY_BASE
            carry = sum(
                abs(n) % by * max(map(abs, self.bounds(form_of(v)))) for v, n in form.terms.items()
            )
            if not self.can_hold(0, carry // by + 2):
                raise TooLarge(f"a sum of {len(form.terms):,} terms has too large a carry")
            form, digit = self.divided(form + (by - 1) * (relation == "<="), by)
            columns += [digit] * (relation != "<=")
        tests = [SumTest(each, relation) for each in [*columns, form]]
        return self.constraint(some(tests) if relation == "!=" else every(tests), is_optional)

    def _in_thousands(self, form: Form) -> Form:
        """The same number over variables with small values, so that no carry is too large."""
        parts = [(form.constant, Form(1))]
        for term, factor in form.terms.items():
            if max(map(abs, self.bounds(whole := form_of(term)))) > WIDE_BASE:
                upper, lower = self.divided(whole, WIDE_BASE)
                whole = self._in_thousands(upper) * WIDE_BASE + lower
            parts.append((factor, whole))
        return combined(parts)

    def _has_gaps(self, term: Var | Lookup) -> bool:
        return isinstance(term, Lookup) or not is_interval(self.domains[term])

    def _without(self, form: Form, is_unwanted: Callable[[Var | Lookup], bool]) -> Form:
        """The same number, with variables that stand for the unwanted terms."""
        terms = [
            (factor, self.by_value(self.as_lookup(term)) if is_unwanted(term) else form_of(term))
            for term, factor in form.terms.items()
        ]
        return combined(terms) + form.constant

    def _compact(self, form: Form) -> Form:
        """The same number, over variables that have few more rows than it has values."""
        if self.row_count(form.scope) <= self.value_count(form):
            return form
        match [*form.terms.items()]:
            case [(Lookup() as lookup, factor)]:
                return self.by_rank(lookup) * factor + form.constant
        return self.in_digits(form)

    def _all_different(self, test: Different, is_optional: bool) -> Constraint:
        if (variables := self._as_variables(test.forms)) is not None:
            return AllDifferent(variables)
        if len(test.forms) > _MOST_PAIRED:
            raise TooLarge(f"an all_different of over {_MOST_PAIRED:,} wide numbers is too large")
        return self.constraint(
            every(SumTest(x, "!=") for x in differences(test.forms)), is_optional
        )

    def _member(self, test: Member, is_optional: bool) -> Constraint:
        is_plain = all(form.variable is not None for form in test.forms)
        if self.is_small(scope := scope_of(test)) and not (is_plain and test.wanted):
            return self._table(test, scope)
        if test.wanted and (variables := self._as_variables(test.forms)) is not None:
            return Table(variables, tuple(test.rows))
        rows = (zip(test.forms, row, strict=True) for row in test.rows)
        found = some(every(SumTest(form - x, "=") for form, x in row) for row in rows)
        return self.constraint(found if test.wanted else denied(found), is_optional)

    def _as_variables(self, forms: Sequence[Form]) -> tuple[Var, ...] | None:
        """One listed variable for each form, unless one would have too many values."""
        widest = max(map(len, self.domains), default=0)
        room = small_domain(self.target)
        room = max(room, min(self.target.max_domain, 2 * max(widest, len(forms))))
        domains = [self._values(form, room) for form in forms]
        if not all(domains):
            return None
        variables = []
        for form, domain in zip(forms, domains, strict=True):
            if (v := form.variable) is None:
                stand_in = self.new(domain)
                v = stand_in.scope[0]
                self.define(SumTest(form - stand_in, "="))
            variables.append(v)
        return tuple(variables)

    def _values(self, form: Form, most: int) -> Sequence[int]:
        """The values that one variable would need to stand for the form, unless too many."""
        if form.variable is not None and self.is_listed(form.scope):
            return self.domains[form.variable]
        if self.is_small(form.scope):
            rows = self.rows(form.scope)
            values: Sequence[int] = sorted(set(self.column(form, form.scope, rows)))
        else:
            low, high = self.bounds(form)
            values = range(low, high + 1, gcd(*form.terms.values()))
        return values if not values[most:] and self.can_hold(values[0], values[-1]) else ()

    def _table(self, test: Test, scope: tuple[Var, ...]) -> Table:
        rows = self.rows(scope)
        return Table(scope, tuple(compress(rows, self._truths(test, scope, rows))))

    def _truths(self, test: Test, scope: tuple[Var, ...], rows: Rows) -> list[bool]:
        match test:
            case SumTest(form, relation):
                return [RELATIONS[relation](x, 0) for x in self.column(form, scope, rows)]
            case Multiplies(stated, _, wanted):
                return [stated.holds(dict(zip(scope, row, strict=True))) == wanted for row in rows]
            case Different(forms):
                columns = [self.column(form, scope, rows) for form in forms]
                return [len(set(row)) == len(forms) for row in zip(*columns, strict=True)]
            case Member(forms, allowed, wanted):
                columns, members = [self.column(x, scope, rows) for x in forms], set(allowed)
                return [(row in members) == wanted for row in zip(*columns, strict=True)]
        assert isinstance(test, Junction)
        truths = [self._truths(part, scope, rows) for part in test.parts]
        enough = all if test.every else any
        return [enough(row[1:]) for row in zip(rows, *truths, strict=True)]
