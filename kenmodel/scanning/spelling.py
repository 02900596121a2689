"""How well each clue that a cage could have explains what the recogniser saw."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby

import numpy as np

from kenmodel.scanning.arrays import Array
from kenmodel.scanning.recogniser import SYMBOLS

Clue = tuple[str, int]
"""An operation and a target."""

_LARGEST_TARGET, _MOST_FACTORS = 10**8, 12
_LEAST_CHANCE = 1e-9
_STRAY_MARKS = 0.002


def plainest(chances: Array) -> str:
    """The likeliest symbol of each strip."""
    return "".join(SYMBOLS[symbol] for symbol, _ in groupby(chances.argmax(1)))


def costs_of(texts: Sequence[str], chances: Array) -> Array:
    """Minus the logarithm of each text's chance, over all its alignments with the strips (CTC).

    Past a sign, the rest may be stray marks.
    """
    ends = np.array([2 * len(text) for text in texts])
    states = np.zeros((len(texts), ends.max() + 1), int)
    for row, text in zip(states, texts, strict=True):
        row[1 : 2 * len(text) : 2] = [*map(SYMBOLS.index, text)]
    may_skip = states[:, 2:] != states[:, :-2]
    rows, reached, opening = np.arange(len(texts)), np.zeros(states.shape), np.zeros(len(texts))
    reached[:, 0] = 1
    for strip in chances + _LEAST_CHANCE:
        moved = reached.copy()
        moved[:, 1:] += reached[:, :-1]
        moved[:, 2:] += reached[:, :-2] * may_skip
        reached = moved * strip[states]
        opening = np.maximum(opening, reached[rows, ends - 1])
    strays = _STRAY_MARKS * opening * [not text[-1].isdigit() for text in texts]
    return np.asarray(-np.log(reached[rows, ends] + reached[rows, ends - 1] + strays + 1e-300))


def possible_clues(cells: Sequence[tuple[int, int]], size: int) -> Sequence[Clue]:
    """Those that some digits make, whatever the other cages hold."""
    repeats = min(len({r for r, _ in cells}), len({c for _, c in cells}))
    return _possible(len(cells), repeats, size)


@lru_cache(maxsize=256)
def _possible(count: int, repeats: int, size: int) -> list[Clue]:
    digits = range(1, size + 1)
    if count == 1:
        return [("given", digit) for digit in digits]
    pool = [digit for digit in digits for _ in range(repeats)]
    products: list[set[int]] = [{1}, *(set() for _ in range(count))]
    for digit in pool if count <= _MOST_FACTORS else ():
        for taken in range(count, 0, -1):
            products[taken] |= {
                x * digit for x in products[taken - 1] if x * digit < _LARGEST_TARGET
            }
    return [
        *(("add", total) for total in range(sum(pool[:count]), sum(pool[-count:]) + 1)),
        *(("mul", product) for product in sorted(products[count])),
        *(("sub", each) for each in range(count == 2, size - sum(pool[: count - 1]) + 1)),
        *(("div", each) for each in digits[count == 2 :]),
    ]
