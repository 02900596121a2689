"""The operations and targets that a cage's digits allow, and how much information each has."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from math import log, prod
from typing import NamedTuple

from kenmodel.generating.recipe import Recipe, operation_named
from kenmodel.puzzle import Operation
from kenmodel.rules.operations import Convention

Digits = tuple[int, ...]

_LARGEST_POWER = 100_000  # Anything more needs a calculator, and more room than a cell has.
_MOST_TRIALS = 100_000
_LARGEST_LEADS = Convention(lead="largest")
_ORDER = ("add", "mul", "sub", "div", "or", "mod", "pow")  # Seeded puzzles depend on it.


class Choice(NamedTuple):
    """A cage's operation and target."""

    operation: str
    """The true operation, even if the puzzle hides it."""
    target: int
    information: float
    """Minus the logarithm of the chance that random digits fit the clue."""


def choices_for(held: Digits, recipe: Recipe) -> tuple[Choice, ...]:
    """Every clue that the recipe allows on a cage that holds these digits."""
    digits = recipe.blank.digits
    if len(held) == 1:
        return (Choice("given", held[0], log(len(digits))),)
    if len(held) not in recipe.cage_sizes:
        return ()
    if recipe.no_repeats and len(set(held)) < len(held):
        return ()
    names = recipe.operations
    if abs(prod(held)) > recipe.max_product:
        names = tuple([name for name in names if name != "mul"])
    choices = _built_in(tuple(sorted(held)), digits, names, recipe.beyond_pairs, recipe.hidden)
    if recipe.operations[-1] in _ORDER:
        return choices
    own = [operation_named(name) for name in names if name not in _ORDER]
    return choices + tuple(choice for each in own for choice in _user_defined(each, held, digits))


@lru_cache(maxsize=1 << 16)
def _built_in(
    held: Digits, digits: Digits, names: tuple[str, ...], beyond_pairs: bool, hidden: bool
) -> tuple[Choice, ...]:
    return tuple(
        _choice(name, operation_named("hidden" if hidden else name), target, len(held), digits)
        for name in _ORDER
        if name in names
        for target in _printable(name, held, beyond_pairs)
    )


def _printable(name: str, held: Digits, beyond_pairs: bool) -> list[int]:
    """The targets that publishers agree on. The digits are in rising order."""
    for_pairs = name in ("mod", "pow") or (name in ("sub", "div") and not beyond_pairs)
    if for_pairs and len(held) > 2:
        return []
    if (name == "or" and held[0] < 0) or (name in ("mod", "pow") and held[0] <= 0):
        return []
    targets = sorted(operation_named(name).targets(held, _LARGEST_LEADS))
    match name:
        case "sub":
            return [target for target in targets if target >= 0]
        case "mod":  # That of the larger digit.
            return targets[:1]
        case "pow":
            return [target for target in targets if 1 < target <= _LARGEST_POWER]
    return targets


def _user_defined(operation: Operation, held: Digits, digits: Digits) -> Iterator[Choice]:
    if operation.takes(len(held)) and len(digits) ** len(held) <= _MOST_TRIALS:
        for target in sorted(operation.targets(held)):
            yield _choice(operation.name, operation, target, len(held), digits)


@lru_cache(maxsize=1 << 16)
def _choice(name: str, shown: Operation, target: int, count: int, digits: Digits) -> Choice:
    ways = (
        shown.count_rows(target, count, digits)
        if shown.count_rows
        else _target_counts(shown, count, digits)[target]
    )
    return Choice(name, target, count * log(len(digits)) - log(ways))


@lru_cache(maxsize=64)
def _target_counts(operation: Operation, count: int, digits: Digits) -> Counter[int]:
    return Counter(x for held in product(digits, repeat=count) for x in operation.targets(held))
