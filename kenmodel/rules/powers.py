"""Whether digits, in some order, make a target as a tower of powers a^(b^(c^…)).

The test computes no tower. It runs from the base upwards: each base turns what is
wanted of the tower into what is wanted of its exponent, which is an exact number no larger
than the target's logarithm, or only a sign and a parity.

Every power in a tower must be a whole number, 0^0 is 1, and 1 to any power is 1.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import permutations
from math import log

from kenmodel._support.limits import TARGET_BOUND
from kenmodel.errors import GaveUp

# Numbers that agree in sign and parity behave alike under a base of 0 or −1, and so do the
# towers on them. One number stands for each such class.
_NEGATIVE_ODD, _NEGATIVE_EVEN, _POSITIVE_EVEN, _POSITIVE_ODD = -3, -2, 2, 3
_EVEN = frozenset({_NEGATIVE_EVEN, 0, _POSITIVE_EVEN})
_ODD = frozenset({_NEGATIVE_ODD, -1, 1, _POSITIVE_ODD})
_POSITIVE = frozenset({1, _POSITIVE_EVEN, _POSITIVE_ODD})
_MOST_STATES = 30_000
_MOST_BITS = 2 * TARGET_BOUND.bit_length()


def makes_power(digits: Sequence[int], target: int) -> bool:
    """Whether some order of the digits, evaluated from the right, equals the target."""
    return _makes(tuple(sorted(digits)), target)


def low_towers(digits: Sequence[int]) -> set[int]:
    """Targets that the digits make. Above a 0 or a 1, a fifth storey makes little difference."""
    guesses = {-1, 0, 1}
    for height in range(1, 5):
        for *bases, value in permutations(digits[:8], height):
            for base in reversed(bases):
                value = base**value if 0 <= value < _MOST_BITS // (base.bit_length() or 1) else 1
            guesses.add(value)
    return {guess for guess in guesses if abs(guess) < TARGET_BOUND and makes_power(digits, guess)}


@lru_cache(maxsize=1 << 16)
def _makes(digits: tuple[int, ...], target: int) -> bool:
    if len(digits) == 1:
        return digits[0] == target
    return any(_base_makes(base, rest, target) for base, rest in _choices(digits))


def _base_makes(base: int, rest: tuple[int, ...], target: int) -> bool:
    if base == 1:
        return target == 1
    if target == 1 and base != -1:
        return _makes(rest, 0)
    if base in (0, -1):
        wanted = {(0, 0): _POSITIVE, (-1, 1): _EVEN, (-1, -1): _ODD}.get((base, target))
        return wanted is not None and _reaches(tuple(sorted(map(_class_of, rest))), wanted)
    if abs(target) < 2:
        return False
    exponent = round(log(abs(target), abs(base)))
    return base**exponent == target and _makes(rest, exponent)


@lru_cache(maxsize=1 << 10)
def _reaches(classes: tuple[int, ...], wanted: frozenset[int]) -> bool:
    """Whether some tower of digits of these classes falls in one of the wanted ones."""
    tally = Counter(reversed(classes))  # The negatives, which fit in the fewest places, pop first.
    has_one = bool(tally.pop(1, 0))  # Whatever stands above a 1 does not matter.
    start = (tuple(tally.values()), wanted)
    stack, seen = [start], {start}
    while stack:
        counts, wanted = stack.pop()
        if has_one and 1 in wanted:
            return True
        for index, (base, count) in enumerate(zip(tally, counts, strict=True)):
            if count == sum(counts) == 1 and not has_one and base in wanted:
                return True
            rest = (*counts[:index], count - 1, *counts[index + 1 :])
            state = (rest, _exponents(base, wanted))
            if count and state[1] and state not in seen:
                seen.add(state)
                stack.append(state)
        if len(seen) > _MOST_STATES:
            raise GaveUp("a power cage has too many orders to try")
    return False


@cache
def _exponents(base: int, wanted: frozenset[int]) -> frozenset[int]:
    return frozenset(each for each in _EVEN | _ODD if _class_of_power(base, each) in wanted)


def _choices(digits: tuple[int, ...]) -> Iterator[tuple[int, tuple[int, ...]]]:
    """Each distinct digit, with the others."""
    for digit in dict.fromkeys(digits):
        index = digits.index(digit)
        yield digit, digits[:index] + digits[index + 1 :]


def _class_of(number: int) -> int:
    if abs(number) < 2:
        return number
    return (2 + number % 2) * (1 if number > 0 else -1)


def _class_of_power(base: int, exponent: int) -> int | None:
    if exponent < 0 and abs(base) != 1:
        return None
    return _class_of(base ** abs(exponent))
