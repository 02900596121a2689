"""What sums and products know beyond their result: how to follow, bound and count them."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import lru_cache
from math import prod
from typing import Any, NamedTuple

Digits = tuple[int, ...]


class Running(NamedTuple):
    """A cage's arithmetic, a digit at a time. `step` gives None once the target is out of reach."""

    start: Hashable
    step: Callable[[Any, int], Hashable | None]
    accepts: Callable[[Any], bool]


def running_sum(target: int) -> Running:
    return Running(0, int.__add__, target.__eq__)


def running_product(target: int) -> Running:
    def multiply(product: int, value: int) -> int | None:
        if not target:
            return product and value and 1
        return product * value if value and target % (product * value) == 0 else None

    return Running(1, multiply, target.__eq__)


def beyond_sum(values: Sequence[Sequence[int]], target: int) -> Iterator[tuple[int, int]]:
    room, excess = target - sum(map(min, values)), sum(map(max, values)) - target
    for position, own in enumerate(values):
        yield from ((position, v) for v in own if not own[-1] - excess <= v <= own[0] + room)


def beyond_product(values: Sequence[Sequence[int]], target: int) -> Iterator[tuple[int, int]]:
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


def ways_to_fold(step: Callable[[int, int], int], target: int, count: int, digits: Digits) -> int:
    return _outcomes(step, count, digits)[target]


def ways_to_add(target: int, count: int, digits: Digits) -> int:
    return ways_to_fold(int.__add__, target, count, digits)


def ways_to_subtract(target: int, count: int, digits: Digits) -> int:
    return count * sum(ways_to_add(lead - target, count - 1, digits) for lead in digits)


@lru_cache(maxsize=1 << 18)
def ways_to_multiply(target: int, count: int, digits: Digits) -> int:
    if count == 1:
        return int(target in digits)
    if target == 0:
        return int(len(digits) ** count - (len(digits) - 1) ** count) if 0 in digits else 0
    if abs(target) > max(-digits[0], digits[-1]) ** count:
        return 0
    divisors = (digit for digit in digits if digit and target % digit == 0)
    return sum(ways_to_multiply(target // digit, count - 1, digits) for digit in divisors)


def ways_to_divide(target: int, count: int, digits: Digits) -> int:
    if target == 0:
        return int(count * (len(digits) - 1) ** (count - 1)) if 0 in digits else 0
    divisors = [lead // target for lead in digits if lead and lead % target == 0]
    return count * sum(ways_to_multiply(divisor, count - 1, digits) for divisor in divisors)


def ways_of_all_four(target: int, count: int, digits: Digits) -> int:
    four = ways_to_add, ways_to_subtract, ways_to_multiply, ways_to_divide
    return sum(ways(target, count, digits) for ways in four)


@lru_cache(maxsize=256)
def _outcomes(step: Callable[[int, int], int], count: int, digits: Digits) -> Counter[int]:
    if count == 1:
        return Counter(digits)
    outcomes: Counter[int] = Counter()
    for so_far, ways in _outcomes(step, count - 1, digits).items():
        for digit in digits:
            outcomes[step(so_far, digit)] += ways
    return outcomes
