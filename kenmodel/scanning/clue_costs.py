"""Ranks the clues that a cage could have by how well each explains the OCR output.

A cost is a negative log-probability, so 3 stands for odds of 20 to 1.
"""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from kenmodel.puzzle import Cage
from kenmodel.scanning.images import Array
from kenmodel.scanning.ocr import RETRIES, RecognisedText
from kenmodel.scanning.recogniser import ctc_costs
from kenmodel.scanning.walls import Area

Clue = tuple[str, int]
"""An operation and a target."""

_UNCLEAR, _ILLEGIBLE = 2.5, 5.0
_LARGEST_TARGET, _MOST_FACTORS = 10**8, 12

_SIGNS = {"add": "+", "sub": "-", "mul": "x", "div": "÷/", "hidden": "?", "given": "+x"}
_CLEAR_COST, _CLEAR_LEAD = 1.6, 3.0
_MISPRINT, _UNUSUAL = 2.2, 2.3
# Setters take − and ÷ where a pair allows them, and seldom elsewhere.
_ON_A_PAIR = {"sub": 0.2, "add": 0.5, "mul": 0.7}
_ON_OTHERS = {"sub": 2.0, "div": 2.0}
_SIGN_LOST = {"sub": 3.0, "div": 3.0, "add": 4.5, "mul": 4.0, "hidden": 5.0}


class ClueCosts(NamedTuple):
    """The possible clues of one cage, with their costs."""

    cells: Area
    costs: Mapping[Clue, float]
    """The cheapest first."""
    blur: float | None
    """The blur of the clue's print, from 0 to 1. None if no print was found."""

    @property
    def likeliest(self) -> Clue:
        return next(iter(self.costs))

    @property
    def is_illegible(self) -> bool:
        return self.costs[self.likeliest] > _ILLEGIBLE

    @property
    def is_clear(self) -> bool:
        return self.costs[self.likeliest] < _UNCLEAR

    def as_unclear(self) -> "ClueCosts":
        """The same ranking, with every cost raised so that the clue is reported as a doubt."""
        return self._replace(costs={clue: cost + _UNCLEAR for clue, cost in self.costs.items()})

    def within(self, margin: float) -> dict[Clue, float]:
        """The clues that cost less than `margin` more than the likeliest, and how much more."""
        least = self.costs[self.likeliest]
        return {clue: cost - least for clue, cost in self.costs.items() if cost - least < margin}

    def cage(self, clue: Clue) -> Cage:
        return Cage(*clue, self.cells)


def clue_costs(
    area: Area, recognised: RecognisedText | None, size: int, sign_at: str, *, only_sums: bool
) -> ClueCosts:
    """Each clue's prior cost plus its OCR cost. If no print was found, all are illegible.

    `sign_at` is where this puzzle prints its signs, as `ocr.sign_position` gives it.
    """
    summed = "add" if len(area) > 1 else "given"
    if only_sums:
        priors = {(summed, total): 0.0 for total in possible_sums(area, size)}
    else:
        priors = _priors(area, size, sign_at)
    if recognised is None:
        ranked = sorted(priors, key=priors.__getitem__)
        return ClueCosts(area, {clue: 2 * _ILLEGIBLE + priors[clue] for clue in ranked}, None)
    is_bare_sum = only_sums and sign_at == "nowhere"  # Its crop more often cuts off a digit.
    if recognised.hides_a_sign and recognised.blur > 0.5:
        priors |= {clue: 2 * _UNUSUAL for clue in priors if clue[0] == "hidden"}
    if not is_bare_sum and (printed := _as_printed(recognised.text, len(area))):
        printed = (summed, printed[1]) if only_sums else printed
        priors.setdefault(printed, _MISPRINT * (1 + recognised.blur))
    bare = "add" if only_sums else "hidden"
    spellings = {x: _spellings(x, sign_at, bare if sign_at == "nowhere" else "") for x in priors}
    costs = _costs(priors, spellings, recognised.probabilities, 1)
    least, second, *_ = sorted([*costs.values(), np.inf])
    if least > _CLEAR_COST or second - least < _CLEAR_LEAD:
        further = (
            _costs(priors, spellings, recognised.probabilities_with(x), x.copies) for x in RETRIES
        )
        all_costs = [costs, *further]
        costs = {clue: sum(each[clue] for each in all_costs) / len(all_costs) for clue in costs}
    temperature = 1 + 0.45 * recognised.blur  # The model is too sure of what it can hardly see.
    ranked = sorted(costs, key=costs.__getitem__)
    return ClueCosts(area, {clue: costs[clue] / temperature for clue in ranked}, recognised.blur)


def _priors(area: Area, size: int, sign_at: str) -> dict[Clue, float]:
    """The cost of each possible clue before the picture is looked at."""
    priors: dict[Clue, float] = {}
    for operation, target in _possible_clues(area, size):
        cost = (_ON_A_PAIR if len(area) == 2 else _ON_OTHERS).get(operation, 0)
        priors[operation, target] = cost + _UNUSUAL * (sign_at == "nowhere" and len(area) > 1)
        if len(area) > 1:
            priors["hidden", target] = _UNUSUAL * (sign_at != "nowhere")
    return priors


def _as_printed(text: str, cells: int) -> Clue | None:
    """The clue that the text spells, even an impossible one: a puzzle may be misprinted."""
    if not (parts := re.fullmatch(r"(\D?)(\d{1,9})(\D?)", text)):
        return None
    sign = parts[3] or parts[1] or "?"
    operation = next(name for name, signs in _SIGNS.items() if sign in signs)
    return operation if cells > 1 else "given", int(parts[2])


def _costs(
    priors: Mapping[Clue, float],
    spelt: Mapping[Clue, Sequence[tuple[str, float]]],
    probabilities: Array,
    copies: int,
) -> dict[Clue, float]:
    spellings = [(clue, *each) for clue in priors for each in spelt[clue]]
    seen = ctc_costs([text * copies for _, text, _ in spellings], probabilities) / copies
    costs = dict.fromkeys(priors, np.inf)
    for (clue, _, extra), cost in zip(spellings, seen.tolist(), strict=True):
        costs[clue] = min(costs[clue], priors[clue] + extra + cost)
    return costs


def _spellings(clue: Clue, sign_at: str, bare: str) -> list[tuple[str, float]]:
    """The texts that the clue may be read as, each with an extra cost.

    `bare` is the operation that this puzzle prints with no sign, if any.
    """
    operation, target = clue
    lost = 0 if operation in ("given", bare) else _SIGN_LOST[operation]
    extra = _UNUSUAL * (operation == "given")
    signed = [
        x + str(target) if sign_at == "before" else str(target) + x for x in _SIGNS[operation]
    ]
    return [(str(target), lost), *((text, extra) for text in signed)]


def possible_sums(cells: Area, size: int) -> list[int]:
    """The totals that some digits in these cells make."""
    return [x for operation, x in _possible_clues(cells, size) if operation in ("add", "given")]


def _possible_clues(cells: Area, size: int) -> Sequence[Clue]:
    """The clues that some digits in these cells satisfy, whatever the other cages hold."""
    repeats = min(len({r for r, _ in cells}), len({c for _, c in cells}))
    return _clues_of_shape(len(cells), repeats, size)


@lru_cache(maxsize=256)
def _clues_of_shape(count: int, repeats: int, size: int) -> list[Clue]:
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
