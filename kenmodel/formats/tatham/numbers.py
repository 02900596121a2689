"""The numbers of a grid as Solo and Towers write them, with a letter for each run of blanks."""

import re

from kenmodel.errors import InputError
from kenmodel.formats.reading.fields import read_number, shown
from kenmodel.puzzle import Cell


def read_numbers(text: str, size: int, line: int) -> dict[Cell, int]:
    """The number in each cell that has one."""
    if stray := re.search(r"[^a-z0-9_]", text):
        raise InputError(f"the ID stops making sense at {shown(text[stray.start() :])}.", line=line)
    numbers, place = {}, 0
    for token in re.findall("[a-z]|[0-9]++", text):
        if token.isdigit():
            numbers[place // size + 1, place % size + 1] = read_number(token, "a number", line)
        place += 1 if token.isdigit() else ord(token) - ord("a") + 1
    if place != size * size:
        raise wrong_count(place, "cells", size * size, size, line)
    return numbers


def wrong_count(found: int, what: str, wanted: int, size: int, line: int) -> InputError:
    return InputError(
        f"the ID covers {found} {what}, but a {size}×{size} grid has {wanted}. "
        "Copy the whole ID again.",
        line=line,
    )


def split_id(text: str, line: int) -> tuple[str, str, str]:
    """The leading number, the generator's other settings, and the description."""
    match = re.fullmatch(r"([0-9]++)([a-z0-9]*+):(.*+)", text)
    if match is None:
        raise InputError(f"{shown(text)} does not start with a size and a colon.", line=line)
    return match[1], match[2], match[3]
