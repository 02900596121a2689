"""The clues that each cage may have, and how unlikely the picture makes each.

A cost is minus the logarithm of a chance, so 3 stands for odds of 20 to 1.
"""

import re
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from kenmodel.puzzle import Cage
from kenmodel.scanning.arrays import Array
from kenmodel.scanning.sight import FURTHER_LOOKS, Sight
from kenmodel.scanning.spelling import Clue, costs_of, possible_clues
from kenmodel.scanning.walls import Area

_UNCLEAR, _ILLEGIBLE = 2.5, 5.0

_SIGNS = {"add": "+", "sub": "-", "mul": "x", "div": "÷/", "hidden": "?", "given": "+x"}
_CLEAR_COST, _CLEAR_LEAD = 1.6, 3.0
_MISPRINT, _UNUSUAL = 2.2, 2.3
# Setters take − and ÷ where a pair allows them, and seldom elsewhere.
_ON_A_PAIR = {"sub": 0.2, "add": 0.5, "mul": 0.7}
_ON_OTHERS = {"sub": 2.0, "div": 2.0}
_SIGN_LOST = {"sub": 3.0, "div": 3.0, "add": 4.5, "mul": 4.0, "hidden": 5.0}


class Clues(NamedTuple):
    """For one cage."""

    cells: Area
    costs: Mapping[Clue, float]
    """The cheapest first."""
    murk: float | None
    """None if no print was found."""

    @property
    def likeliest(self) -> Clue:
        return next(iter(self.costs))

    @property
    def is_illegible(self) -> bool:
        return self.costs[self.likeliest] > _ILLEGIBLE

    @property
    def is_plain(self) -> bool:
        return self.costs[self.likeliest] < _UNCLEAR

    def doubted(self) -> "Clues":
        return self._replace(costs={clue: cost + _UNCLEAR for clue, cost in self.costs.items()})

    def within(self, margin: float) -> dict[Clue, float]:
        """Those that cost little more than the likeliest, and how much more."""
        least = self.costs[self.likeliest]
        return {clue: cost - least for clue, cost in self.costs.items() if cost - least < margin}

    def cage(self, clue: Clue) -> Cage:
        return Cage(*clue, self.cells)


def clues_for(area: Area, sight: Sight | None, size: int, style: str) -> Clues:
    """With no sight, all are as bad as each other."""
    priors = _priors(area, size, style)
    if sight is None:
        ranked = sorted(priors, key=priors.__getitem__)
        return Clues(area, {clue: 2 * _ILLEGIBLE + priors[clue] for clue in ranked}, None)
    if sight.hides_a_sign and sight.murk > 0.5:
        priors |= {clue: 2 * _UNUSUAL for clue in priors if clue[0] == "hidden"}
    if printed := _as_printed(sight.text, len(area)):
        priors.setdefault(printed, _MISPRINT * (1 + sight.murk))
    costs = _costs(priors, sight.chances, style, 1)
    least, second, *_ = sorted(costs.values())
    if least > _CLEAR_COST or second - least < _CLEAR_LEAD:
        further = (_costs(priors, sight.chances_in(x), style, x.copies) for x in FURTHER_LOOKS)
        looks = [costs, *further]
        costs = {clue: sum(each[clue] for each in looks) / len(looks) for clue in costs}
    temper = 1 + 0.45 * sight.murk  # The recogniser is too sure of what it can hardly see.
    ranked = sorted(costs, key=costs.__getitem__)
    return Clues(area, {clue: costs[clue] / temper for clue in ranked}, sight.murk)


def _priors(area: Area, size: int, style: str) -> dict[Clue, float]:
    priors: dict[Clue, float] = {}
    for operation, target in possible_clues(area, size):
        cost = (_ON_A_PAIR if len(area) == 2 else _ON_OTHERS).get(operation, 0)
        priors[operation, target] = cost + _UNUSUAL * (style == "nowhere" and len(area) > 1)
        if len(area) > 1:
            priors["hidden", target] = _UNUSUAL * (style != "nowhere")
    return priors


def _as_printed(text: str, cells: int) -> Clue | None:
    """Even if no digits make it, since a puzzle may be misprinted."""
    if not (parts := re.fullmatch(r"(\D?)(\d{1,9})(\D?)", text)):
        return None
    sign = parts[3] or parts[1] or "?"
    operation = next(name for name, signs in _SIGNS.items() if sign in signs)
    return operation if cells > 1 else "given", int(parts[2])


def _costs(
    priors: Mapping[Clue, float], chances: Array, style: str, copies: int
) -> dict[Clue, float]:
    spellings = [(clue, *each) for clue in priors for each in _spellings(clue, style)]
    seen = costs_of([text * copies for _, text, _ in spellings], chances) / copies
    costs = dict.fromkeys(priors, np.inf)
    for (clue, _, extra), cost in zip(spellings, seen.tolist(), strict=True):
        costs[clue] = min(costs[clue], priors[clue] + extra + cost)
    return costs


def _spellings(clue: Clue, style: str) -> list[tuple[str, float]]:
    operation, target = clue
    is_bare = operation == "given" or (operation == "hidden" and style == "nowhere")
    lost = 0 if is_bare else _SIGN_LOST[operation]
    extra = _UNUSUAL * (operation == "given")
    signed = [x + str(target) if style == "before" else str(target) + x for x in _SIGNS[operation]]
    return [(str(target), lost), *((text, extra) for text in signed)]
