"""The table of cage operations, which users can add to."""

from collections.abc import Callable, Sequence
from functools import reduce
from operator import or_
from typing import NamedTuple

from kenmodel.errors import InputError
from kenmodel.puzzle.towers import makes_power


class Operation(NamedTuple):
    """What a cage does to its digits.

    `name` is the spelling in Python and JSON, and `sign` the one in a drawn clue. An operation
    that has `fits(digits, target)` needs nothing else to be solved and verified. Those without
    it depend on the puzzle's rules; lowering and verification each spell them out.
    """

    name: str
    sign: str
    fits: Callable[[Sequence[int], int], bool] | None = None
    cell_count: int | None = None


def _leaves_remainder(digits: Sequence[int], target: int) -> bool:
    a, b = digits
    return (b != 0 and a % abs(b) == target) or (a != 0 and b % abs(a) == target)


def _sets_bits(digits: Sequence[int], target: int) -> bool:
    return reduce(or_, digits) == target


_BUILT_IN = (
    Operation("given", "", cell_count=1),
    Operation("add", "+"),
    Operation("sub", "−"),
    Operation("mul", "×"),
    Operation("div", "÷"),
    Operation("hidden", "?"),
    Operation("mod", "mod", _leaves_remainder, cell_count=2),
    Operation("pow", "^", makes_power),
    Operation("or", "|", _sets_bits),
)
_BY_SPELLING = {spelling: each for each in _BUILT_IN for spelling in (each.name, each.sign)}
_OTHER_SIGNS = {"=": "", "-": "−", "–": "−", "x": "×", "*": "×", "/": "÷", ":": "÷", "%": "mod"}
_OTHER_SIGNS |= {"mult": "×"}
_BY_SPELLING |= {other: _BY_SPELLING[sign] for other, sign in _OTHER_SIGNS.items()}


def find_operation(spelling: str) -> Operation | None:
    """The operation with this name or sign, in any letter case."""
    return _BY_SPELLING.get(spelling) or _BY_SPELLING.get(spelling.lower())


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
    if find_operation(name) in _BUILT_IN:
        raise InputError(f"{name!r} is a built-in operation. Choose another name.")

    def fits(digits: Sequence[int], target: int) -> bool:
        try:
            return function(*digits) == target
        except ZeroDivisionError:  # Solvers try every combination, even those a line forbids.
            return False

    _BY_SPELLING[name] = Operation(name, name, fits)
