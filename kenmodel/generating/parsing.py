"""Parses the sizes, digits and boxes that users type. `option` is the name that errors quote."""

import re

from kenmodel._support.limits import MAX_SIZE
from kenmodel.errors import InputError


def items(text: str) -> list[str]:
    """The parts of a list that is separated by commas or spaces. "4 x 6" and "a + b" are one."""
    text = "+".join(part.strip() for part in text.split("+"))
    return re.split(r"[,\s]+", re.sub(r"(?<=\d) *([xX×]) *(?=\d)", r"\1", text).strip(", "))


def shapes(text: str, option: str) -> list[tuple[int, int]]:
    """Rows and columns, from such as "6", "4,6", "4..9" or "4x6"."""
    found = []
    for item in items(text):
        if shape := _shape(item):
            found.append(shape)
        elif sides := _numbers(item):
            found += [(side, side) for side in sides]
        else:
            raise InputError(f"{option} takes sizes such as 6 or 4,6 or 4..9 or 4x6, not {text!r}.")
    return list(dict.fromkeys(found))


def digits_in(text: str, option: str) -> list[int]:
    """The numbers in such as "0..5" or "1,2,3,5,8"."""
    digits: list[int] = []
    for item in items(text):
        if not (numbers := _numbers(item)):
            raise InputError(f"{option} takes numbers such as 0..5 or 1,2,3,5,8, not {text!r}.")
        digits += numbers
    return digits


def box(text: str, option: str) -> tuple[int, int]:
    """A height and a width, from such as "2x3"."""
    if not (found := _shape("x".join(items(text)))):
        raise InputError(f"{option} takes a height and a width such as 2x3, not {text!r}.")
    return found


def _numbers(item: str) -> range | None:
    """A number or a rising range, cut short where it is plainly too long."""
    match = re.fullmatch(r"(-?[0-9]{1,9})(?:\.\.(-?[0-9]{1,9}))?", item)
    return (match and range(int(match[1]), int(match[2] or match[1]) + 1)[: MAX_SIZE + 1]) or None


def _shape(item: str) -> tuple[int, int] | None:
    match = re.fullmatch(r"([0-9]{1,9})[xX×]([0-9]{1,9})", item)
    return (int(match[1]), int(match[2])) if match else None
