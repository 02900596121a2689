"""One cutting as the recogniser sees it, allowing for blur and for its usual slips."""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

import cv2
import numpy as np

from kenmodel.scanning.arrays import Array
from kenmodel.scanning.recogniser import SYMBOLS, recognise
from kenmodel.scanning.spelling import plainest
from kenmodel.scanning.walls import Area

_UNKNOWN = 0.02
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


class Look(NamedTuple):
    """A way to show a cutting to the recogniser."""

    sharpening: float
    stretch: float
    trim: int = 0
    copies: int = 1
    """It was trained on lines of text, where a sign seldom comes last."""


FURTHER_LOOKS = Look(2, 1.15, trim=2, copies=2), Look(2.5, 1.6), Look(0.3, 1.25, trim=1)
_FIRST_LOOK = Look(1.5, 1.1)


class Sight:
    """`murk` is 0 for crisp print, and 1 for print that is hard to read."""

    def __init__(self, cutting: Array) -> None:
        smooth = cv2.GaussianBlur(cutting, (0, 0), 0.5)
        steepest = np.percentile(np.hypot(*np.gradient(smooth))[smooth > 0.05 * smooth.max()], 95)
        clarity = float(steepest / smooth.max()) * len(cutting) / 1.6
        self.murk = float(np.interp(clarity, (_MURKY, _CLEAR), (1, 0)))
        self._cutting = cutting
        seen = self._seen(_FIRST_LOOK)
        self.text, self.chances = plainest(seen), _confused(seen, self.murk)

    @property
    def hides_a_sign(self) -> bool:
        """A sign that is not read still takes room, and is lower than a digit."""
        inked = self._cutting > 0.3 * self._cutting.max()
        columns, height = np.flatnonzero(inked.any(0)), int(inked.any(1).sum())
        is_wide = np.ptp(columns) + 1 > height * (0.25 + _WIDEST_DIGIT * len(self.text))
        ends_low = inked[:, columns[-(height // 3 + 1) :]].any(1).sum() < 0.62 * height
        return self.text.isdigit() and bool(is_wide or (ends_low and self.text[-1] != "7"))

    def chances_in(self, look: Look) -> Array:
        return _confused(self._seen(look), self.murk)

    def _seen(self, look: Look) -> Array:
        ink: Array = cv2.GaussianBlur(self._cutting, (0, 0), 0.3 + 0.65 * self.murk)
        halo = cv2.GaussianBlur(ink, (0, 0), 0.09 * len(ink))
        ink = (ink + look.sharpening * self.murk * (ink - halo)).clip(0)
        ink = ink[look.trim : len(ink) - look.trim] / max(float(np.percentile(ink, 99.5)), 1e-3)
        return recognise(np.hstack([ink] * look.copies), look.stretch)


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


def _confused(chances: Array, murk: float) -> Array:
    mixed = chances.copy()
    unknown = (1 - chances.sum(1, keepdims=True)).clip(0)  # Blurred digits pass for letters.
    mixed += _UNKNOWN * murk * unknown
    for printed, seen, when_clear, when_murky in _CONFUSIONS:
        often = when_clear ** (1 - murk) * when_murky**murk
        mixed[:, SYMBOLS.index(printed)] += often * chances[:, SYMBOLS.index(seen)]
    return mixed
