"""Reads a cropped clue with the OCR model, allowing for blur and for the model's usual errors."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

import cv2
import numpy as np

from kenmodel.scanning.images import Array
from kenmodel.scanning.recogniser import SYMBOLS, ctc_costs, greedy_text, recognise
from kenmodel.scanning.walls import Area

_UNKNOWN = 0.02
_WIDEST_DIGIT = 0.9
_BARE_VOTE = 0.2
"""The weight of a clue with no sign: the model far more often drops a sign than invents one."""
_SHARP, _BLURRED = 8.0, 3.5
"""The sharpness at blur 0 and 1: a digit's height over the width of its strokes' edges."""
# What is printed, what the recogniser takes it for, and how often when sharp and when blurred.
_CONFUSIONS = [
    ("/", "1", 0.3, 0.3),
    ("/", "7", 0.001, 0.05),
    ("÷", "+", 0.0005, 0.5),
    ("÷", "4", 0.001, 0.1),
    ("÷", "-", 0.0001, 0.02),
    ("+", "4", 0.0001, 0.05),
    ("x", "+", 0.0001, 0.03),
]


class Preprocessing(NamedTuple):
    """How a crop is prepared for the recogniser."""

    sharpening: float
    stretch: float
    trim: int = 0
    copies: int = 1
    """Times to repeat the crop. The model learned lines of text, which seldom end in a sign."""


RETRIES = (
    Preprocessing(2, 1.15, trim=2, copies=2),
    Preprocessing(2.5, 1.6),
    Preprocessing(0.3, 1.25, trim=1),
)
_FIRST_TRY = Preprocessing(1.5, 1.1)


class RecognisedText:
    """The recogniser's output for one crop.

    `text` is the likeliest reading, and `probabilities` those of each symbol in each strip. `blur`
    runs from 0 for crisp print to 1 for print that is hard to read.
    """

    def __init__(self, crop: Array) -> None:
        smooth = cv2.GaussianBlur(crop, (0, 0), 0.5)
        steepest = np.percentile(np.hypot(*np.gradient(smooth))[smooth > 0.05 * smooth.max()], 95)
        sharpness = float(steepest / smooth.max()) * len(crop) / 1.6
        self.blur = float(np.interp(sharpness, (_BLURRED, _SHARP), (1, 0)))
        self._crop = crop
        seen = self._recognised_with(_FIRST_TRY)
        self.text, self.probabilities = greedy_text(seen), _with_confusions(seen, self.blur)

    @property
    def is_sure(self) -> bool:
        """Whether the text is more likely than not."""
        return bool(self.text) and bool(ctc_costs([self.text], self.probabilities)[0] < np.log(2))

    @property
    def hides_a_sign(self) -> bool:
        """Whether a sign seems to have gone unread: the ink is too wide, or its end too low."""
        inked = self._crop > 0.3 * self._crop.max()
        columns, height = np.flatnonzero(inked.any(0)), int(inked.any(1).sum())
        is_wide = np.ptp(columns) + 1 > height * (0.25 + _WIDEST_DIGIT * len(self.text))
        ends_low = inked[:, columns[-(height // 3 + 1) :]].any(1).sum() < 0.62 * height
        return self.text.isdigit() and bool(is_wide or (ends_low and self.text[-1] != "7"))

    def probabilities_with(self, preprocessing: Preprocessing) -> Array:
        return _with_confusions(self._recognised_with(preprocessing), self.blur)

    def _recognised_with(self, preprocessing: Preprocessing) -> Array:
        ink: Array = cv2.GaussianBlur(self._crop, (0, 0), 0.3 + 0.65 * self.blur)
        halo = cv2.GaussianBlur(ink, (0, 0), 0.09 * len(ink))
        ink = (ink + preprocessing.sharpening * self.blur * (ink - halo)).clip(0)
        ink = ink[preprocessing.trim : len(ink) - preprocessing.trim] / max(
            float(np.percentile(ink, 99.5)), 1e-3
        )
        return recognise(np.hstack([ink] * preprocessing.copies), preprocessing.stretch)


def recognised_clue(texts: Iterator[RecognisedText]) -> RecognisedText | None:
    """The first crop's text, or the wider second's if it adds a sign rather than pencil marks."""
    first = next(texts, None)
    if first and first.text.isdigit() and (wider := next(texts, None)):
        return first if wider.text[-1:].isdigit() or wider.text == first.text else wider
    return first


def sign_position(texts: Mapping[Area, RecognisedText | None]) -> str:
    """Where most clues have their sign: `after`, `before` or `nowhere`."""
    votes = dict.fromkeys(("after", "before", "nowhere"), 0.0)
    for area, recognised in texts.items():
        if recognised and len(area) > 1:
            votes["after"] += bool(re.fullmatch(r"\d+[^\d?]", recognised.text))
            votes["before"] += bool(re.fullmatch(r"\D\d+", recognised.text))
            if recognised.text.endswith("?"):
                votes["nowhere"] += max(1 - recognised.blur, _BARE_VOTE)
            elif recognised.text.isdigit():
                votes["after" if recognised.hides_a_sign else "nowhere"] += _BARE_VOTE
    return max(votes, key=votes.__getitem__)


def _with_confusions(probabilities: Array, blur: float) -> Array:
    """Give each symbol some of the probability of those that it is mistaken for."""
    mixed = probabilities.copy()
    unknown = (1 - probabilities.sum(1, keepdims=True)).clip(0)  # Blurred digits pass for letters.
    mixed += _UNKNOWN * blur * unknown
    for printed, seen, when_sharp, when_blurred in _CONFUSIONS:
        often = when_sharp ** (1 - blur) * when_blurred**blur
        mixed[:, SYMBOLS.index(printed)] += often * probabilities[:, SYMBOLS.index(seen)]
    return mixed
