"""Reads the notes that kenmodel prints under a board, since some rules show nowhere else."""

import re
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from itertools import accumulate
from pathlib import Path
from typing import Any, NamedTuple

import cv2
import numpy as np
import reportlab
from numpy.typing import ArrayLike
from PIL import Image, ImageDraw, ImageFont

from kenmodel.scanning.images import Array
from kenmodel.scanning.recogniser import line_of_text
from kenmodel.scanning.segmentation import padded

LEFT, ABOVE = 1.0, 0.15
"""Where the picture of the notes starts, in cells from the grid's bottom-left corner."""

_MOST_LINES = 6
_INK = 0.3
_ALIKE = 0.93
_SETTINGS: dict[str, dict[str, Any]] = {
    "No digit repeats in a cage.": {"distinct_cages": True},
    "The largest digit leads − and ÷.": {"lead": "largest"},
    "A hidden operation is − or ÷ only on two cells.": {"hidden": "pairs"},
}
_OF_REGIONS = (
    "No digit repeats within heavy walls.",
    "No digit repeats within a shaded or a white area.",
)
_OF_THE_ANSWER = ("This is one of several solutions.", "There may be other solutions.")
_OF_SUMS = "The digits in a dashed cage add up to the number in its corner."
_OF_CAGES = (
    _OF_SUMS,
    "The digits in a dashed cage make its target with the sign shown.",
    "A digit may repeat in a cage, where the other rules allow.",
    "Each ? is one of the signs + − × ÷.",
    "For −, take all the other digits from one of them.",
    "For ÷, divide one digit by all the others.",
)
_KNOWN = (*_SETTINGS, *_OF_REGIONS, *_OF_THE_ANSWER, *_OF_CAGES)
_STATES_A_RULE = re.compile(
    r"(?i)\b(digit|cell|cage|row|column|clue|number|sum|line|dot|area|twin|sign|note|rule|mark"
    r"|neighbour|diagonal|arrow|knight|differ|repeat|must|never|odd|even)s?\b"
    r"|r\d+c\d|^[A-Z]:|#\d+ ?is"
)
_IS_A_CREDIT = re.compile(
    r"(?i)^(by|from)\b|\b(copyright|licen[cs]e|seed|page|www|\d{4})\b|[©@]|\bno\.$"
)
_STATES_A_VARIANT = re.compile(
    r"(?i)\b(diagonal|arrow|knight|thermometer|consecutive|(black|white) dot|twin)s?\b"
)
_BASIC_RULE = re.compile(r"(?i)\b(fill|place|enter|complete)\b.*\b(row|column)s?\b")
"""A publisher's instructions start with it, and our notes never state it."""
_OUR_OPENINGS = re.compile(
    "Digits: |Twins: |An area with no clue|A sign between two cells|No digit repeats (on|among)"
)
"""These are known in any typeface, and however blurred."""
_SHORTEST_LINE = 8
_SAME_TYPE = 0.65


class Notes(NamedTuple):
    """The sentences under a board. Those that are known are spelt as kenmodel prints them."""

    sentences: tuple[str, ...] = ()
    look_ours: bool = False
    """Whether they have our typeface or turn of phrase, though none of them may be known."""

    @property
    def are_ours(self) -> bool:
        """Whether kenmodel drew the board, so that a setting which they leave out is off."""
        return any(each in _KNOWN for each in self.sentences)

    @property
    def settings(self) -> dict[str, Any]:
        """Keywords for `Puzzle`."""
        return {k: v for each in self.sentences for k, v in _SETTINGS.get(each, {}).items()}

    @property
    def mean_sums(self) -> bool:
        """Whether a clue with no sign is a sum."""
        return _OF_SUMS in self.sentences

    @property
    def variant(self) -> str | None:
        """The first sentence that may state a further rule, whoever printed it."""
        are_instructions = _BASIC_RULE.search(" ".join(self.sentences))
        pattern = _STATES_A_VARIANT if are_instructions else _STATES_A_RULE
        return next((x for x in self.sentences if x not in _KNOWN and pattern.search(x)), None)

    def unread(self, *, has_regions: bool) -> str | None:
        """The first sentence of ours that states a rule which the reading lacks."""
        for each in self.sentences if self.are_ours or self.look_ours else ():
            if each in _OF_REGIONS and not has_regions:
                return each
            is_sentence = each.endswith(".") and " " in each and not _IS_A_CREDIT.search(each)
            if each not in _KNOWN and (is_sentence or _STATES_A_RULE.search(each)):
                return each
        return None


def notes_in(darkness: Array, cell: float) -> Notes:
    """The notes in a picture of what lies under a board, whose cells are `cell` pixels wide."""
    lines = [(line_of_text(crop), crop) for crop in _lines(darkness, cell)]
    text = " ".join(text for text, _ in lines)
    found = re.findall(r"#\d.*|\S.*?\.(?=\s|[A-Z]|$)|\S.{60,}|No digit.*", text)
    sentences = tuple((get_close_matches(x, _KNOWN, 1, _ALIKE) or [x])[0] for x in found)
    if not sentences or _BASIC_RULE.search(text):
        return Notes(sentences)
    is_ours = any(map(_OUR_OPENINGS.match, sentences)) or any(_is_our_type(*x) for x in lines[:2])
    return Notes(sentences, is_ours)


def _is_our_type(text: str, crop: Array) -> bool:
    """Whether the line's ink falls where it would in kenmodel's typeface."""
    if len(text) < _SHORTEST_LINE:
        return False
    font = ImageFont.truetype(Path(reportlab.__file__).with_name("fonts") / "Vera.ttf", 100)
    starts = [0, *accumulate(map(font.getlength, text))]  # We print with no kerning.
    pen = ImageDraw.Draw(ours := Image.new("L", (round(starts[-1]) + 20, 130)))
    for start, character in zip(starts, text, strict=False):
        pen.text((start, 0), character, 255, font)
    return _likeness(crop, np.asarray(ours, np.float32), len(text)) > _SAME_TYPE


def _likeness(one: Array, other: Array, characters: int) -> float:
    """The correlation of two lines of text, each cropped to its ink."""
    lines = []
    for ink in (one, other):
        x, y, width, height = cv2.boundingRect((ink > _INK * ink.max()).astype(np.uint8))
        part = ink[y : y + height, x : x + width]
        small = cv2.resize(part, (4 * characters, 5), interpolation=cv2.INTER_AREA)
        lines.append((small - small.mean(1, keepdims=True)).ravel())
    return float(np.corrcoef(*lines)[0, 1])


def _lines(darkness: Array, cell: float) -> Iterator[Array]:
    """Crops of the lines that are set as ours are: close under the board, and flush with its left.

    A board with a margin has as much of it under the grid as beside it.
    """
    is_ink = darkness > _INK
    is_near = is_ink[:, : round((LEFT + 2.5) * cell)]
    frame, *rows = _runs(is_near.any(1), 1) or [slice(0)]
    if frame.start != 0:
        return
    edge = round((LEFT - 0.15) * cell)
    left, bottom, count = edge + is_near[frame, edge:].any(0).argmax(), frame.stop, 0
    for row in _with_dots(rows):
        height = row.stop - row.start
        words = _runs(is_ink[row].any(0), 1.6 * height)
        line = min(words, key=lambda each: abs(each.start - left))
        indent = left - line.start
        margin = indent if indent > 0 and not count else 0
        is_flush = abs(indent - margin) < 0.4 * height and margin < 0.8 * cell
        if is_flush and 0 < row.start - bottom - margin < 1.2 * height and 5 < height < 0.6 * cell:
            yield padded(darkness[row, line] / darkness[row, line].max(), height)
            left, bottom, count = line.start, row.stop, count + 1
        elif count:
            return
        if count == _MOST_LINES:
            return


def _with_dots(rows: Sequence[slice]) -> list[slice]:
    """The rows of print, where the dots over a line with no tall letters are one with it."""
    joined: list[slice] = []
    for row in rows:
        is_dotted = joined and row.start - joined[-1].start < 0.45 * (row.stop - row.start)
        joined.append(slice(joined.pop().start, row.stop) if is_dotted else row)
    return joined


def _runs(flags: ArrayLike, gap: float) -> list[slice]:
    """The runs of true flags, joined across gaps of up to `gap`."""
    places = np.flatnonzero(flags)
    runs = np.split(places, np.flatnonzero(np.diff(places) > gap) + 1)
    return [slice(int(run[0]), int(run[-1]) + 1) for run in runs if len(run)]
