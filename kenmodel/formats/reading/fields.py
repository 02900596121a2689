"""The small things that all formats spell alike: numbers, sizes and clues."""

import re
from functools import lru_cache

from kenmodel._support.limits import MAX_SIZE, MAX_TARGET_DIGITS
from kenmodel.errors import InputError
from kenmodel.formats.reading.text import Line
from kenmodel.puzzle import Cage, find_operation
from kenmodel.rules.operations import known_signs

SignedTarget = tuple[str, int]
"""An operation's name and a target."""

MINUS_SIGNS = ("-", "−", "–")
ASCII_SIGNS = {"given": "", "add": "+", "sub": "-", "mul": "*", "div": "/"}
SHORT_CLUE = 20
"""Shorter texts are remembered once they have been read as clues."""

_CLUE = r"([^0-9]*+)([0-9]++)([^0-9]*+)"
# Signs whose UTF-8 was taken for Windows-1252 and encoded once more.
_GARBLED = {"Ã—": "×", "Ã·": "÷", "â\u02c6\u2019": "−", "â€“": "–"}


def shown(text: str) -> str:
    """A piece of the input as a message quotes it: short, and safe to print."""
    return repr(text if len(text) <= 40 else text[:37] + "…")


def is_number(text: str) -> bool:
    """Whether the text is ASCII digits; `isdigit` alone takes ² too, which `int` does not."""
    return text.isascii() and text.isdigit()


def read_number(text: str, what: str, line: int | None) -> int:
    """A whole number, with a minus if negative. `what` names it in a message."""
    if len(text) <= MAX_TARGET_DIGITS and text.isascii() and text.isdigit():
        return int(text)
    text = text.strip()
    digits = text[1:] if text.startswith(MINUS_SIGNS) else text
    if not is_number(digits):
        raise InputError(f"{what} must be a whole number, not {shown(text)}.", line=line)
    if len(digits) > MAX_TARGET_DIGITS:
        raise InputError(f"{what} is past the limit of {MAX_TARGET_DIGITS} digits.", line=line)
    return int(digits) if digits == text else -int(digits)


def read_size(text: str, line: int) -> int:
    """The length of a side."""
    return checked_size(read_number(text, "the size", line), line)


def checked_size(size: int, line: int) -> int:
    """The size, if it is within the limit."""
    if not 1 <= size <= MAX_SIZE:
        raise InputError(
            f"the size must be from 1 to the limit of {MAX_SIZE}, not {size}.", line=line
        )
    return size


def read_size_line(line: Line) -> int:
    """The size that opens a list of cages."""
    number, text = line
    if not is_number(text):
        raise InputError(
            f"the size must come first, alone on its line, not {shown(text)}.", line=number
        )
    return read_size(text, number)


def read_clue(text: str, line: int | None) -> SignedTarget:
    """A target with its sign before it, after it, or nowhere.

    A minus in front makes the target negative only if there is another sign: `-3` is `3−`.
    """
    try:
        return _remembered_clue(text) if len(text) < SHORT_CLUE else _clue(text)
    except InputError as error:
        raise InputError(error.cause, line=line) from None


def write_clue(cage: Cage, signs: dict[str, str] = ASCII_SIGNS) -> str:
    """The target, followed by the sign that the format uses."""
    return f"{cage.target}{signs.get(cage.operation, cage.operation_spec.sign)}"


def _clue(text: str) -> SignedTarget:
    if match := re.fullmatch(_CLUE, text):
        before, after = match[1].strip(), match[3].strip()
        target = read_number(match[2], "a target", None)
        if before.endswith(MINUS_SIGNS) and (after or len(before) > 1):
            before, target = before[:-1].rstrip(), -target
        if not (before and after):
            return _operation(before or after), target
    raise InputError(
        f"{shown(text.strip())} is not a clue. Write a whole number and one sign, like 12+."
    )


_remembered_clue = lru_cache(maxsize=4096)(_clue)  # A few hundred clues make up most puzzles.


def _operation(sign: str) -> str:
    found = find_operation(_GARBLED.get(sign, sign))
    if found is None:
        raise InputError(f"unknown operation {shown(sign)}. The signs are {known_signs()}")
    return found.name
