"""Products, quotients, extremes and look-ups of forms: a table if it is small, or else sums."""

import operator
from collections.abc import Callable, Sequence
from math import prod

from kenmodel.compiler.builder import Builder
from kenmodel.compiler.digits import small_domain, weights_for
from kenmodel.compiler.forms import Form, SumTest, combined, every, form_of, some

_MOST_ROWS = 20_000


def compared(left: Form, sign: str, right: Form) -> SumTest:
    if sign in ("==", "!="):
        return SumTest(left - right, "=" if sign == "==" else "!=")
    excess = left - right if "<" in sign else right - left
    return SumTest(excess if "=" in sign else excess + 1, "<=")


def product(builder: Builder, first: Form, second: Form) -> Form:
    """A large product is long multiplication, by bits if the target takes intervals."""
    if not (first.terms and second.terms):
        return first * second.constant if first.terms else second * first.constant
    for flag, other in (first, second), (second, first):
        if builder.bounds(flag) == (0, 1) and not builder.are_small([flag, other]):
            return element(builder, [Form(0), other], flag)
    if _suit_a_table(builder, [first, second]):
        return builder.applied(operator.mul, [first, second])
    narrow, wide = sorted([first, second], key=builder.value_count)
    if builder.target.intervals:
        digits, other = builder.in_digits(narrow, 2), wide
    elif 1 < len(wide.terms) <= len(weights_for(builder.span(wide) + 1, builder.target)):
        digits, other = wide, narrow
    else:
        digits, other = builder.in_digits(wide), narrow
    parts = [(n, product(builder, form_of(digit), other)) for digit, n in digits.terms.items()]
    return combined([*parts, (digits.constant, other)])


def division(builder: Builder, dividend: Form, divisor: Form) -> tuple[Form, Form]:
    """The quotient and the remainder. In every solution dividend ≥ 0 and divisor ≥ 1."""
    if not divisor.terms:
        return builder.divided(dividend, divisor.constant)
    low, high = builder.bounds(divisor)
    quotient = builder.unknown(0, max(1, builder.bounds(dividend)[1] // max(1, low)))
    remainder = builder.unknown(0, max(1, high - 1))
    builder.define(compared(remainder, "<", divisor))
    builder.define(compared(product(builder, quotient, divisor) + remainder, "==", dividend))
    return quotient, remainder


def quotient_or_remainder(builder: Builder, sign: str, dividend: Form, divisor: Form) -> Form:
    forms = [dividend, divisor]
    if builder.are_small(forms) or (divisor.terms and _suit_a_table(builder, forms)):
        divide = operator.mod if sign == "%" else operator.floordiv
        return builder.applied(lambda a, b: b and divide(a, b), forms)
    return division(builder, dividend, divisor)[sign == "%"]


def extreme(builder: Builder, pick: Callable[..., int], forms: Sequence[Form]) -> Form:
    """The `min` or the `max` of two forms or more."""
    is_narrow = all(builder.span(form) < small_domain(builder.target) for form in forms)
    if builder.are_small(forms) or (len(forms) == 2 and is_narrow):
        return builder.applied(pick, forms)
    return _by_comparisons(builder, pick, forms)


def absolute(builder: Builder, form: Form) -> Form:
    if builder.are_small([form]):
        return builder.applied(abs, [form])
    return _by_comparisons(builder, max, [form, form * -1, Form()])


def _by_comparisons(builder: Builder, pick: Callable[..., int], forms: Sequence[Form]) -> Form:
    lows, highs = zip(*map(builder.bounds, forms), strict=True)
    best = builder.unknown(pick(lows), pick(highs))
    sign = "<=" if pick is max else ">="
    builder.define(every(compared(form, sign, best) for form in forms))
    builder.define(some(compared(best, sign, form) for form in forms))
    return best


def element(builder: Builder, items: Sequence[Form], position: Form) -> Form:
    """In every solution the position is that of an item."""
    if not position.terms:
        return items[position.constant % len(items)]
    if not any(item.terms for item in items):
        return builder.applied(lambda at: items[at % len(items)].constant, [position])
    if builder.are_small([*items, position]):
        return builder.applied(lambda at, *values: values[at % len(items)], [position, *items])
    lows, highs = zip(*map(builder.bounds, items), strict=True)
    chosen = builder.unknown(min(lows), max(highs))
    for at, item in enumerate(items):
        builder.define(some([SumTest(position - at, "!="), SumTest(chosen - item, "=")]))
    return chosen


def _suit_a_table(builder: Builder, forms: Sequence[Form]) -> bool:
    if builder.are_small(forms):
        return True
    return not builder.target.intervals and prod(map(builder.value_count, forms)) <= _MOST_ROWS
