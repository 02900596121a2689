"""What each operator of an expression means: its value on integers, and on intervals.

The functions and global constraints add theirs to `OPERATORS` in `functions.py`.
"""

import operator
from collections.abc import Callable
from typing import Any, NamedTuple

from kenmodel.errors import TooLarge

Interval = tuple[int, int]
"""The least and the greatest value. A condition counts as 0 or 1."""

FALSE, TRUE, EITHER = (0, 0), (1, 1), (0, 1)

_MAX_BITS = 100_000


class Operator(NamedTuple):
    """Each function takes the node's own `value`, if it has one, and then the operands."""

    evaluate: Callable[..., int]
    """Raises ZeroDivisionError or IndexError where the result is undefined."""
    bounds: Callable[..., Interval | None]
    """An interval that holds every result, or None if the result may be undefined."""
    is_condition: bool = False
    decompose: Callable[..., Any] | None = None
    """The same in simpler operators, for a solver that lacks this one."""


def verdict(*, certain: bool = False, impossible: bool = False) -> Interval:
    """The bounds of a condition."""
    return TRUE if certain else FALSE if impossible else EITHER


def _sum(weights: tuple[tuple[int, ...], int], *items: int) -> int:
    total: int = sum(map(operator.mul, weights[0], items), weights[1])
    return total


def _sum_bounds(weights: tuple[tuple[int, ...], int], *items: Interval) -> Interval:
    low = high = weights[1]
    for factor, (least, most) in zip(weights[0], items, strict=True):
        low += factor * (least if factor > 0 else most)
        high += factor * (most if factor > 0 else least)
    return low, high


def product_bounds(a: Interval, b: Interval) -> Interval:
    ends = [x * y for x in a for y in b]
    check_size(max(end.bit_length() for end in ends))
    return min(ends), max(ends)


def check_size(bits: int) -> None:
    """Repeated squaring would otherwise fill the memory."""
    if bits > _MAX_BITS:
        raise TooLarge(f"a product or a power may pass the limit of {_MAX_BITS:,} bits")


def _quotient_bounds(a: Interval, b: Interval) -> Interval | None:
    if b[0] <= 0 <= b[1]:
        return None
    ends = [x // y for x in a for y in b]
    return min(ends), max(ends)


def _remainder_bounds(a: Interval, b: Interval) -> Interval | None:
    if b[0] > 0:
        return 0, min(b[1] - 1, a[1]) if a[0] >= 0 else b[1] - 1
    return (b[0] + 1, 0) if b[1] < 0 else None


def abs_bounds(a: Interval) -> Interval:
    return max(0, a[0], -a[1]), max(-a[0], a[1])


def _less(a: Interval, b: Interval) -> Interval:
    return verdict(certain=a[1] < b[0], impossible=a[0] >= b[1])


def _not(a: Interval) -> Interval:
    return 1 - a[1], 1 - a[0]


def _equal(a: Interval, b: Interval) -> Interval:
    return verdict(impossible=a[1] < b[0] or b[1] < a[0])


def least_bounds(*items: Interval) -> Interval:
    return min(low for low, _ in items), min(high for _, high in items)


def greatest_bounds(*items: Interval) -> Interval:
    return max(low for low, _ in items), max(high for _, high in items)


OPERATORS: dict[str, Operator] = {
    "+": Operator(operator.add, lambda a, b: (a[0] + b[0], a[1] + b[1])),
    "-": Operator(operator.sub, lambda a, b: (a[0] - b[1], a[1] - b[0])),
    "neg": Operator(operator.neg, lambda a: (-a[1], -a[0])),
    # Only the compiler writes this one. Its value is (coefficients, constant).
    "sum": Operator(_sum, _sum_bounds),
    "*": Operator(operator.mul, product_bounds),
    "//": Operator(operator.floordiv, _quotient_bounds),
    "%": Operator(operator.mod, _remainder_bounds),
    "abs": Operator(abs, abs_bounds),
    "==": Operator(operator.eq, _equal, True),
    "!=": Operator(operator.ne, lambda a, b: _not(_equal(a, b)), True),
    "<": Operator(operator.lt, _less, True),
    "<=": Operator(operator.le, lambda a, b: _not(_less(b, a)), True),
    ">": Operator(operator.gt, lambda a, b: _less(b, a), True),
    ">=": Operator(operator.ge, lambda a, b: _not(_less(a, b)), True),
    "&": Operator(lambda *parts: all(parts), least_bounds, True),
    "|": Operator(lambda *parts: any(parts), greatest_bounds, True),
    "^": Operator(operator.ne, lambda a, b: EITHER, True, operator.ne),
    "~": Operator(operator.not_, _not, True),
    "implies": Operator(operator.le, lambda a, b: greatest_bounds(_not(a), b), True),
}

OPPOSITES = {"==": "!=", "!=": "==", "<": ">=", ">=": "<", ">": "<=", "<=": ">"}
COMPARISONS = frozenset(OPPOSITES)
