"""The table of cage operations, which users can add to."""

from collections.abc import Callable, Collection, Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial, reduce
from inspect import signature
from math import prod
from operator import or_
from typing import Any, Literal, NamedTuple

from kenmodel.errors import InputError
from kenmodel.model import Constraint, Predicate
from kenmodel.plugins import guarded, installed_plugins
from kenmodel.rules import cage_constraints, shortcuts
from kenmodel.rules.cage_constraints import Context, Variables
from kenmodel.rules.powers import low_towers, makes_power

Lead = Literal["any", "largest"]
Hidden = Literal["any", "pairs"]


class Convention(NamedTuple):
    """Where publishers differ: which digit leads − and ÷, and which cages may hide those two."""

    lead: Lead = "any"
    hidden: Hidden = "any"


USUAL = Convention()


class Operation(NamedTuple):
    """What a cage does to its digits.

    `name` is the spelling in Python and JSON, and `sign` the one in a drawn clue.
    """

    name: str
    sign: str
    results: Callable[[Sequence[int], Convention], Collection[Any]]
    cell_count: int | None = None
    test: Callable[[Sequence[int], int], bool] | None = None
    """Only for an operation whose results can be too large to work out."""
    ordered: bool = False
    """Whether the order of the digits matters."""
    automaton: Callable[[int], shortcuts.Automaton] | None = None
    """For a target, an automaton that accepts the digits that make it."""
    out_of_bounds: Callable[[Sequence[Sequence[int]], int], Iterable[tuple[int, int]]] | None = None
    """Given each cell's rising digits and a target, the (place, digit) pairs that miss it."""
    count_rows: Callable[[int, int, tuple[int, ...]], int] | None = None
    """About how many sequences of so many digits make a target, found without listing them."""

    constraint: Callable[[Variables, int, Context, Hashable], Constraint] | None = None
    """States a cage for the solvers. Without it, `fits` is tabulated."""
    spoken: str = ""
    """The sign in words, for a screen reader."""
    meaning: str = ""
    """A sentence that explains an unfamiliar sign."""
    meaning_if_signed: str = ""
    """A further one, where digits may be negative."""
    meaning_beyond_pairs: str = ""
    """One for cages of three or more cells."""
    meaning_if_bare: str = ""
    """One for a Killer, which leaves the sign out. Without it, the sign is always shown."""

    def lowered(
        self, cells: Variables, target: int, context: Context, origin: Hashable
    ) -> Constraint:
        """The constraint that the variables make the target."""
        if self.constraint:
            return self.constraint(cells, target, context, origin)
        return Predicate(cells, _Makes(self, target, context.revision), origin)

    def takes(self, count: int) -> bool:
        """Whether a cage may have so many cells."""
        try:
            if self.name in definitions:
                signature(definitions[self.name]).bind(*range(count))
        except TypeError:
            return False
        except ValueError:  # Some built-in functions do not say.
            pass
        return self.cell_count in (None, count)

    def fits(self, digits: Sequence[int], target: int, convention: Convention = USUAL) -> bool:
        """Whether the digits, in the order of a cage's cells, make the target."""
        if self.test:
            return self.test(digits, target)
        return target in self.results(digits, convention)

    def targets(self, digits: Sequence[int], convention: Convention = USUAL) -> set[int]:
        """The targets that the digits make."""
        results = self.results(digits, convention)
        return {int(each) for each in results if hasattr(each, "__int__") and each % 1 == 0}


@dataclass(frozen=True, slots=True)
class _Makes:
    """Unlike a closure, this is equal for equal clues, so that their tables are shared."""

    operation: Operation
    target: int
    revision: str | None

    def __call__(self, *digits: int) -> bool:
        return self.operation.fits(digits, self.target)


def _sums(digits: Sequence[int], _: Convention) -> tuple[int]:
    return (sum(digits),)


def _products(digits: Sequence[int], _: Convention) -> tuple[int]:
    return (prod(digits),)


def _differences(digits: Sequence[int], convention: Convention) -> list[int]:
    if len(digits) == 2 and convention is USUAL:  # Nearly always, and much quicker.
        a, b = digits
        return [a - b, b - a]
    total = sum(digits)
    return [lead - (total - lead) for lead in _leads(digits, convention)]


def _quotients(digits: Sequence[int], convention: Convention) -> list[int]:
    if len(digits) == 2 and convention is USUAL:
        a, b = digits
        return ([a // b] if b and not a % b else []) + ([b // a] if a and not b % a else [])
    quotients = []
    for lead in _leads(digits, convention):
        divisors = list(digits)
        divisors.remove(lead)
        if (divisor := prod(divisors)) and lead % divisor == 0:
            quotients.append(lead // divisor)
    return quotients


def _leads(digits: Sequence[int], convention: Convention) -> Sequence[int]:
    return digits if convention.lead == "any" else [max(digits)]


def _any_of_four(digits: Sequence[int], convention: Convention) -> list[int]:
    results = [sum(digits), prod(digits)]
    if convention.hidden == "any" or len(digits) <= 2:
        results += _differences(digits, convention) + _quotients(digits, convention)
    return results


def _remainders(digits: Sequence[int], _: Convention) -> list[int]:
    a, b = digits
    return [x % abs(y) for x, y in ((a, b), (b, a)) if y]


BUILT_IN = (
    Operation("given", "", _sums, cell_count=1, constraint=cage_constraints.total),
    Operation(
        "add",
        "+",
        _sums,
        automaton=shortcuts.sum_automaton,
        out_of_bounds=shortcuts.out_of_sum_bounds,
        count_rows=shortcuts.count_sums,
        constraint=cage_constraints.total,
        spoken="plus",
        meaning_if_bare="The digits in a dashed cage add up to the number in its corner.",
    ),
    Operation(
        "sub",
        "−",
        _differences,
        count_rows=shortcuts.count_differences,
        constraint=cage_constraints.difference,
        spoken="minus",
        meaning_beyond_pairs="For −, take all the other digits from one of them.",
    ),
    Operation(
        "mul",
        "×",
        _products,
        automaton=shortcuts.product_automaton,
        out_of_bounds=shortcuts.out_of_product_bounds,
        count_rows=shortcuts.count_products,
        constraint=cage_constraints.product,
        spoken="times",
    ),
    Operation(
        "div",
        "÷",
        _quotients,
        count_rows=shortcuts.count_quotients,
        constraint=cage_constraints.quotient,
        spoken="divide",
        meaning_beyond_pairs="For ÷, divide one digit by all the others.",
    ),
    Operation(
        "hidden",
        "?",
        _any_of_four,
        count_rows=shortcuts.count_all_four,
        constraint=cage_constraints.any_of_four,
        spoken="hidden operation",
        meaning="Each ? is one of the signs + − × ÷.",
    ),
    Operation(
        "mod",
        "mod",
        _remainders,
        cell_count=2,
        spoken="modulo",
        meaning="“mod” is the remainder when one digit is divided by the other.",
        meaning_if_signed="A remainder is never negative.",
    ),
    Operation(
        "pow",
        "^",
        lambda digits, _: low_towers(digits),
        test=makes_power,
        spoken="power",
        meaning="The sign ^ is a power of the digits in some order: a^b, or a^(b^c) and so on.",
    ),
    Operation(
        "or",
        "|",
        lambda digits, _: [reduce(or_, digits)],
        count_rows=partial(shortcuts.count_folds, or_),
        constraint=cage_constraints.bitwise_or,
        spoken="bitwise or",
        meaning="The sign | is the bitwise or of the digits.",
        meaning_if_signed="Negative digits are in two's complement.",
    ),
)
_BY_SPELLING = {spelling: each for each in BUILT_IN for spelling in (each.name, each.sign)}
CLASSIC = tuple(_BY_SPELLING[sign] for sign in "+−×÷")
"""The four of a classic puzzle, which are also those that `?` may hide."""
CONSTRAINTS = {each.name: each.constraint for each in BUILT_IN if each.constraint}
"""The short way to a built-in operation's constraint, since every cage is lowered."""
RESULTS = {each.name: each.results for each in BUILT_IN if not each.test}
"""The short way to a built-in operation's results, since every answer passes through them."""
_OTHER_SIGNS = {"=": "", "-": "−", "–": "−", "x": "×", "*": "×", "/": "÷", ":": "÷", "%": "mod"}
_OTHER_SIGNS |= {"mult": "×"}
_BY_SPELLING |= {other: _BY_SPELLING[sign] for other, sign in _OTHER_SIGNS.items()}

definitions: dict[str, Callable[..., int | None]] = {}
"""The functions that `define_operation` was given, which a worker needs too."""


def find_operation(spelling: str) -> Operation | None:
    """The operation with this name or sign, in any letter case."""
    if found := _BY_SPELLING.get(spelling):
        return found
    if spelling.isalpha() and spelling.lower() not in _BY_SPELLING:
        installed_plugins()
    return _BY_SPELLING.get(spelling.lower())


def own_operations() -> list[str]:
    """The names of those that users have defined."""
    return sorted(definitions)


def known_signs() -> str:
    """The signs of all operations, for messages."""
    return " ".join(dict.fromkeys(each.sign for each in _BY_SPELLING.values() if each.sign))


def define_operation(name: str, function: Callable[..., int | None]) -> None:
    """Add a cage operation: a cage is right when `function(*digits)` equals its target.

    The digits come in reading order. From then on `name` is a sign in clues (`2gcd`).
    Defining a name again replaces its function.
    """
    if not (name.isascii() and name.isalpha() and name.islower()):
        raise InputError(f"an operation's name must be lower-case letters, not {name!r}.")
    if _BY_SPELLING.get(name) in BUILT_IN:
        raise InputError(f"{name!r} is a built-in operation. Choose another name.")

    def results(digits: Sequence[int], _: Convention) -> Collection[object]:
        try:
            return (function(*digits),)
        except ZeroDivisionError:  # Solvers try every combination, even those a line forbids.
            return ()

    definitions[name] = function
    _BY_SPELLING[name] = Operation(
        name,
        name,
        guarded(results, f"the operation {name!r}"),
        ordered=True,
        spoken=name,
        meaning=f"“{name}” of the cage's digits, in reading order, is its target.",
    )
