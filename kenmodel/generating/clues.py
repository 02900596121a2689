"""The clues that some digits can have, and how much each gives away."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import lru_cache, reduce
from itertools import product
from math import log, prod
from operator import add, or_
from typing import NamedTuple

from kenmodel.generating.recipe import Recipe
from kenmodel.puzzle import find_operation

Digits = tuple[int, ...]

_LARGEST_POWER = 100_000  # Anything more needs a calculator, and more room than a cell has.


class Clue(NamedTuple):
    """A cage's operation and target."""

    operation: str
    """The true operation, even if the puzzle hides it."""
    target: int
    information: float
    """Minus the logarithm of the chance that random digits fit the clue."""


def clues_for(held: Digits, recipe: Recipe) -> tuple[Clue, ...]:
    """Every clue that the recipe allows on a cage that holds these digits."""
    digits = recipe.blank.digits
    if len(held) == 1:
        return (Clue("given", held[0], log(len(digits))),)
    if len(held) not in recipe.cage_sizes:
        return ()
    ordered = tuple(sorted(held))
    return _clues(ordered, digits, recipe.operations, recipe.beyond_pairs, recipe.hidden)


@lru_cache(maxsize=1 << 16)
def _clues(
    held: Digits, digits: Digits, operations: tuple[str, ...], beyond_pairs: bool, hidden: bool
) -> tuple[Clue, ...]:
    clues = []
    for operation, target in _results(held, beyond_pairs):
        if operation in operations:
            ways = _ways("hidden" if hidden else operation, target, len(held), digits)
            clues.append(Clue(operation, target, len(held) * log(len(digits)) - log(ways)))
    return tuple(clues)


def _results(held: Digits, beyond_pairs: bool) -> Iterator[tuple[str, int]]:
    """The largest digit leads `−` and `÷`, which every publisher's rules accept."""
    *others, largest = held
    yield "add", sum(held)
    yield "mul", prod(held)
    if len(held) == 2 or beyond_pairs:
        if largest >= sum(others):
            yield "sub", largest - sum(others)
        if prod(others) and largest % prod(others) == 0:
            yield "div", largest // prod(others)
    if held[0] < 0:  # Publishers do not agree on the other operations for negative digits.
        return
    yield "or", reduce(or_, held)
    if len(held) == 2 and (smallest := held[0]):
        yield "mod", largest % smallest
        powers = sorted({largest**smallest, smallest**largest})
        yield from (("pow", power) for power in powers if 1 < power <= _LARGEST_POWER)


@lru_cache(maxsize=1 << 18)
def _ways(operation: str, target: int, count: int, digits: Digits) -> int:
    """About how many sequences of digits make the target. One that fits twice counts twice."""
    match operation:
        case "add" | "or":
            return _outcomes(add if operation == "add" else or_, count, digits)[target]
        case "mul":
            return _products(target, count, digits)
        case "sub":
            return count * sum(_ways("add", lead - target, count - 1, digits) for lead in digits)
        case "div" if target == 0:
            return count * (len(digits) - 1) ** (count - 1) if 0 in digits else 0
        case "div":
            divisors = [lead // target for lead in digits if lead and lead % target == 0]
            return count * sum(_products(divisor, count - 1, digits) for divisor in divisors)
        case "hidden":
            return sum(_ways(each, target, count, digits) for each in ("add", "sub", "mul", "div"))
    rule = find_operation(operation)
    assert rule, "the recipe has checked its operations"
    return sum(rule.fits(held, target) for held in product(digits, repeat=count))


@lru_cache(maxsize=256)
def _outcomes(step: Callable[[int, int], int], count: int, digits: Digits) -> Counter[int]:
    if count == 1:
        return Counter(digits)
    outcomes: Counter[int] = Counter()
    for so_far, ways in _outcomes(step, count - 1, digits).items():
        for digit in digits:
            outcomes[step(so_far, digit)] += ways
    return outcomes


@lru_cache(maxsize=1 << 18)
def _products(target: int, count: int, digits: Digits) -> int:
    if count == 1:
        return int(target in digits)
    if target == 0:
        return int(len(digits) ** count - (len(digits) - 1) ** count) if 0 in digits else 0
    if abs(target) > max(-digits[0], digits[-1]) ** count:
        return 0
    return sum(_products(target // d, count - 1, digits) for d in digits if d and target % d == 0)
