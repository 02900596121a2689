"""The game IDs of Unequal: for each cell a given or 0, and the sides that bear a sign."""

import re

from kenmodel.errors import InputError
from kenmodel.formats.reading.fields import read_size, shown
from kenmodel.formats.tatham.numbers import split_id, wrong_count
from kenmodel.puzzle import Puzzle
from kenmodel.rules import Kropki, LessThan, Rule

_STEPS = {"u": (-1, 0), "r": (0, 1), "d": (1, 0), "l": (0, -1)}


def read_id(text: str, line: int, title: str) -> Puzzle:
    side, settings, description = split_id(text, line)
    size = read_size(side, line)
    fields = description.removesuffix(",").split(",")
    if len(fields) != size * size:
        raise wrong_count(len(fields), "cells", size * size, size, line)
    is_adjacent = settings.startswith("a")
    givens = {}
    rules: list[Rule] = [Kropki((), "all white")] if is_adjacent else []
    for place, field in enumerate(fields):
        match = re.fullmatch(r"([0-9]{1,9})([urdl]{0,4})", field)
        if match is None:
            cause = f"{shown(field)} is not a number with some of U, R, D and L after it."
            raise InputError(cause, line=line)
        row, column = cell = place // size + 1, place % size + 1
        if digit := int(match[1]):
            givens[cell] = digit
        for down, across in map(_STEPS.__getitem__, match[2]):
            pair = (row + down, column + across), cell
            rules.append(Kropki(pair, "white") if is_adjacent else LessThan(pair))
    return Puzzle(size, size, givens=givens, rules=rules, title=title)
