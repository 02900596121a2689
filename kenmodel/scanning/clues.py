"""The clues that each cage may have, and how unlikely the picture makes each.

A cost is minus the logarithm of a chance, so 3 stands for odds of 20 to 1.
"""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

import cv2
import numpy as np

from kenmodel.puzzle import Cage
from kenmodel.scanning.arrays import Array
from kenmodel.scanning.recogniser import SYMBOLS, recognise
from kenmodel.scanning.spelling import Clue, costs_of, plainest, possible_clues
from kenmodel.scanning.walls import Area

_UNCLEAR, _ILLEGIBLE = 2.5, 5.0

_SIGNS = {"add": "+", "sub": "-", "mul": "x", "div": "÷/", "hidden": "?", "given": "+x"}
_UNKNOWN = 0.02
_CLEAR_COST, _CLEAR_LEAD = 1.6, 3.0
_MISPRINT, _UNUSUAL = 4.5, 2.3
# Setters take − and ÷ where a pair allows them, and seldom elsewhere.
_ON_A_PAIR = {"sub": 0.2, "add": 0.5, "mul": 0.7}
_ON_OTHERS = {"sub": 2.0, "div": 2.0}
_SIGN_LOST = {"sub": 3.0, "div": 3.0, "add": 4.5, "mul": 4.0, "hidden": 5.0}
_WIDEST_DIGIT = 0.9
_BARE_VOTE = 0.2
"""A sign is far more often lost than made up."""
_CLEAR, _MURKY = 8.0, 3.5
"""A digit's height, over the width of its strokes' edges."""
# What is printed, what the recogniser takes it for, and how often when it is clear and when murky.
_CONFUSIONS = [
    ("/", "1", 0.3, 0.3),
    ("/", "7", 0.001, 0.05),
    ("÷", "+", 0.0005, 0.5),
    ("÷", "4", 0.001, 0.1),
    ("÷", "-", 0.0001, 0.02),
    ("+", "4", 0.0001, 0.05),
    ("x", "+", 0.0001, 0.03),
]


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

    def within(self, margin: float) -> dict[Clue, float]:
        """Those that cost little more than the likeliest, and how much more."""
        least = self.costs[self.likeliest]
        return {clue: cost - least for clue, cost in self.costs.items() if cost - least < margin}

    def cage(self, clue: Clue) -> Cage:
        return Cage(*clue, self.cells)


class Sight:
    """One cutting, as the recogniser sees it. A second look is taken only if it is asked for."""

    def __init__(self, cutting: Array) -> None:
        smooth = cv2.GaussianBlur(cutting, (0, 0), 0.5)
        steepest = np.percentile(np.hypot(*np.gradient(smooth))[smooth > 0.05 * smooth.max()], 95)
        clarity = float(steepest / smooth.max()) * len(cutting) / 1.6
        self.murk = float(np.interp(clarity, (_MURKY, _CLEAR), (1, 0)))
        self._cutting = cutting
        self.chances = recognise(self._sharpened(1.5), 1.1)
        self.text = plainest(self.chances)

    @property
    def hides_a_sign(self) -> bool:
        """A sign that is not read still takes room, and is lower than a digit."""
        inked = self._cutting > 0.3 * self._cutting.max()
        columns, height = np.flatnonzero(inked.any(0)), int(inked.any(1).sum())
        is_wide = np.ptp(columns) + 1 > height * (0.25 + _WIDEST_DIGIT * len(self.text))
        ends_low = inked[:, columns[-(height // 3 + 1) :]].any(1).sum() < 0.62 * height
        return self.text.isdigit() and bool(is_wide or (ends_low and self.text[-1] != "7"))

    def twice_over(self) -> Array:
        """It was trained on lines of text, where a sign seldom comes last."""
        ink = np.pad(self._sharpened(2.5), ((1, 1), (0, 0)))
        return recognise(np.hstack([ink, ink]), 1.3)

    def _sharpened(self, amount: float) -> Array:
        ink = cv2.GaussianBlur(self._cutting, (0, 0), 0.3 + 0.65 * self.murk)
        halo = cv2.GaussianBlur(ink, (0, 0), 0.09 * len(ink))
        sharp = (ink + amount * self.murk * (ink - halo)).clip(0)
        return np.asarray(sharp / max(np.percentile(sharp, 99.5), 1e-3), np.float32)


def sight_of(cuttings: Iterable[Array]) -> Sight | None:
    """A wider cutting is taken only if it adds a sign, since it may add pencil marks instead."""
    sights = map(Sight, cuttings)
    first = next(sights, None)
    if first and first.text.isdigit() and (wider := next(sights, None)):
        return first if wider.text[-1:].isdigit() or wider.text == first.text else wider
    return first


def style_of(sights: Mapping[Area, Sight | None]) -> str:
    """Where most clues have their sign: `after`, `before` or `nowhere`."""
    votes = dict.fromkeys(("after", "before", "nowhere"), 0.0)
    for area, sight in sights.items():
        if sight and len(area) > 1:
            votes["after"] += bool(re.fullmatch(r"\d+[^\d?]", sight.text))
            votes["before"] += bool(re.fullmatch(r"\D\d+", sight.text))
            if sight.text.endswith("?"):
                votes["nowhere"] += max(1 - sight.murk, _BARE_VOTE)
            elif sight.text.isdigit():
                votes["after" if sight.hides_a_sign else "nowhere"] += _BARE_VOTE
    return max(votes, key=votes.__getitem__)


def clues_for(area: Area, sight: Sight | None, size: int, style: str) -> Clues:
    """With no sight, all are as bad as each other."""
    priors = _priors(area, size, style)
    if sight is None:
        ranked = sorted(priors, key=priors.__getitem__)
        return Clues(area, {clue: 2 * _ILLEGIBLE + priors[clue] for clue in ranked}, None)
    if sight.hides_a_sign and sight.murk > 0.5:
        priors |= {clue: 2 * _UNUSUAL for clue in priors if clue[0] == "hidden"}
    if printed := _as_printed(sight.text, len(area)):
        priors.setdefault(printed, _MISPRINT)
    costs = _costs(priors, _confused(sight.chances, sight.murk), style, 1)
    least, second = [*sorted(costs.values()), np.inf][:2]
    if least > _CLEAR_COST or second - least < _CLEAR_LEAD:
        again = _costs(priors, _confused(sight.twice_over(), sight.murk), style, 2)
        costs = {clue: (cost + again[clue]) / 2 for clue, cost in costs.items()}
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


def _confused(chances: Array, murk: float) -> Array:
    mixed = chances.copy()
    unknown = (1 - chances.sum(1, keepdims=True)).clip(0)  # Blurred digits pass for letters.
    mixed += _UNKNOWN * murk * unknown
    for printed, seen, when_clear, when_murky in _CONFUSIONS:
        often = when_clear ** (1 - murk) * when_murky**murk
        mixed[:, SYMBOLS.index(printed)] += often * chances[:, SYMBOLS.index(seen)]
    return mixed
