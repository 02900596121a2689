"""Automata, bounds reasoning and counts for cage operations, which save listing their digits."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import lru_cache
from math import prod
from typing import Any, NamedTuple

Digits = tuple[int, ...]


class Automaton(NamedTuple):
    """Reads a cage's digits one at a time. `step` gives None once the target is out of reach."""

    start: Hashable
    step: Callable[[Any, int], Hashable | None]
    accepts: Callable[[Any], bool]


def sum_automaton(target: int) -> Automaton:
    return Automaton(0, int.__add__, target.__eq__)


def product_automaton(target: int) -> Automaton:
    def multiply(product: int, value: int) -> int | None:
        if not target:
            return product and value and 1
        return product * value if value and target % (product * value) == 0 else None

    return Automaton(1, multiply, target.__eq__)


def out_of_sum_bounds(values: Sequence[Sequence[int]], target: int) -> Iterator[tuple[int, int]]:
    room, excess = target - sum(map(min, values)), sum(map(max, values)) - target
    for position, own in enumerate(values):
        yield from ((position, v) for v in own if not own[-1] - excess <= v <= own[0] + room)


def out_of_product_bounds(
    values: Sequence[Sequence[int]], target: int
) -> Iterator[tuple[int, int]]:
    if not target:
        return
    sizes = [[abs(value) for value in own if value] or [1] for own in values]
    least, most = prod(map(min, sizes)), prod(map(max, sizes))
    left, remainder = divmod(abs(target), prod(own[0] for own in sizes if len(own) == 1))
    for position, own in enumerate(sizes):
        low, high = least // min(own), most // max(own)
        for value in values[position]:
            divides = value and not remainder and (len(own) == 1 or left % value == 0)
            if not (divides and low * abs(value) <= abs(target) <= high * abs(value)):
                yield position, value


def count_folds(step: Callable[[int, int], int], target: int, count: int, digits: Digits) -> int:
    return _outcomes(step, count, digits)[target]


def count_sums(target: int, count: int, digits: Digits) -> int:
    return count_folds(int.__add__, target, count, digits)


def count_differences(target: int, count: int, digits: Digits) -> int:
    return count * sum(count_sums(lead - target, count - 1, digits) for lead in digits)


@lru_cache(maxsize=1 << 18)
def count_products(target: int, count: int, digits: Digits) -> int:
    if count == 1:
        return int(target in digits)
    if target == 0:
        return int(len(digits) ** count - (len(digits) - 1) ** count) if 0 in digits else 0
    if abs(target) > max(-digits[0], digits[-1]) ** count:
        return 0
    divisors = (digit for digit in digits if digit and target % digit == 0)
    return sum(count_products(target // digit, count - 1, digits) for digit in divisors)


def count_quotients(target: int, count: int, digits: Digits) -> int:
    if target == 0:
        return int(count * (len(digits) - 1) ** (count - 1)) if 0 in digits else 0
    divisors = [lead // target for lead in digits if lead and lead % target == 0]
    return count * sum(count_products(divisor, count - 1, digits) for divisor in divisors)


def count_all_four(target: int, count: int, digits: Digits) -> int:
    four = count_sums, count_differences, count_products, count_quotients
    return sum(counter(target, count, digits) for counter in four)


@lru_cache(maxsize=256)
def _outcomes(step: Callable[[int, int], int], count: int, digits: Digits) -> Counter[int]:
    if count == 1:
        return Counter(digits)
    outcomes: Counter[int] = Counter()
    for so_far, rows in _outcomes(step, count - 1, digits).items():
        for digit in digits:
            outcomes[step(so_far, digit)] += rows
    return outcomes
