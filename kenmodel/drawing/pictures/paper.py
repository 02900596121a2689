"""The size of a page, and where on it the print may go. Lengths are in points."""

import re
from typing import NamedTuple

from kenmodel.errors import InputError

INCH = 72.0
GUTTERS = {150: 0.375, 300: 0.5, 500: 0.625, 700: 0.75, 828: 0.875}
"""The least inner margin that a binder accepts, in inches, up to so many pages."""
LEAST_MARGIN = 0.25 * INCH
"""The same for the other three."""

_PAPERS = {
    "a3": "297x420mm",
    "a4": "210x297mm",
    "a5": "148x210mm",
    "a6": "105x148mm",
    "b5": "176x250mm",
    "letter": "8.5x11in",
    "legal": "8.5x14in",
}
_UNITS = {"in": INCH, '"': INCH, "mm": INCH / 25.4, "cm": INCH / 2.54, "pt": 1.0}
_NUMBER = r"([0-9]{1,6}(?:[.,][0-9]{1,6})?|\.[0-9]{1,6})"
_UNIT = f"({'|'.join(_UNITS)})"
_LARGEST_TRIM = 14
_LONGEST_SIDE = 200 * INCH  # PDF's own limit.
_LEAST_ROOM = 1.75 * INCH


class NoRoom(InputError):
    """The paper is too small for what must be printed on it."""


class Paper(NamedTuple):
    """A page's size and margins. On mirrored pages, `left` is the margin at the spine."""

    width: float
    height: float
    top: float
    right: float
    bottom: float
    left: float
    mirrored: bool = False
    has_auto_gutter: bool = False
    """Whether the gutter is to suit the page count."""

    @property
    def room(self) -> tuple[float, float]:
        """The width and height within the margins."""
        return self.width - self.left - self.right, self.height - self.top - self.bottom

    def is_verso(self, page: int) -> bool:
        return self.mirrored and page % 2 == 0

    def with_gutter_for(self, pages: int) -> "Paper":
        """This paper, with an automatic gutter made wide enough to bind so many pages."""
        if not self.has_auto_gutter:
            return self
        inner = least_gutter(pages) + max(self.left - LEAST_MARGIN, 0)
        return _checked(self._replace(left=inner, has_auto_gutter=False))


def least_gutter(pages: int) -> float:
    enough = (inches for most, inches in GUTTERS.items() if pages <= most)
    return INCH * next(enough, max(GUTTERS.values()))


def paper_of(size: str, margins: str, gutter: str) -> Paper:
    """Parse the user's paper size, margins and gutter. The gutter is `none`, `auto` or a length."""
    paper = Paper(*paper_size(size), *margin_sizes(margins))
    inner = gutter_size(gutter)
    if inner == "auto":
        paper = paper._replace(mirrored=True, has_auto_gutter=True)
    elif isinstance(inner, float):
        paper = paper._replace(left=inner, mirrored=True)
    return _checked(paper)


def paper_size(text: str) -> tuple[float, float]:
    """Parse a paper's name, or its width and height. A trim such as `6x9` is in inches."""
    word = "".join(str(text).lower().split())
    match = re.fullmatch(f"{_NUMBER}{_UNIT}?[x×]{_NUMBER}{_UNIT}?", _PAPERS.get(word, word))
    if not match:
        raise InputError(
            f"the paper must be {', '.join(_PAPERS)}, or a size such as 6x9in or 148x210mm, "
            f"not {text!r}."
        )
    unit = match[4] or match[2]
    width = _points(match[1], match[2] or unit or "in")
    height = _points(match[3], unit or "in")
    if not unit and max(width, height) > _LARGEST_TRIM * INCH:
        raise InputError(f"the paper's size needs a unit, as in {word}mm or {word}cm.")
    if max(width, height) > _LONGEST_SIDE:
        raise InputError(f"a PDF's page is at most 200 inches long, so it cannot be {text}.")
    return width, height


def margin_sizes(text: str) -> tuple[float, float, float, float]:
    """Top, right, bottom and left, from one to four lengths, as in CSS."""
    words = re.split(r"(?<![0-9\s])[\s,]+|(?<=\b0)\s+(?=[0-9])", str(text).strip())
    if len(words) > 4:
        raise InputError(f"a page has four margins, but {text!r} gives {len(words)}.")
    lengths = [_length(word, "a margin must be") for word in words]
    for like in (0, 0, 1)[len(lengths) - 1 :]:
        lengths.append(lengths[like])
    top, right, bottom, left = lengths
    return top, right, bottom, left


def gutter_size(text: str) -> float | str:
    """Parse a length, or the word `auto` or `none`."""
    word = str(text).strip().lower()
    return word if word in ("auto", "none") else _length(text, "the gutter must be auto, none or")


def _length(text: str, opening: str) -> float:
    match = re.fullmatch(rf"{_NUMBER}\s*{_UNIT}|0", str(text).strip().lower())
    if not match:
        raise InputError(f"{opening} a length such as 0.5in, 12mm or 36pt, not {text!r}.")
    return _points(match[1], match[2]) if match[1] else 0.0


def _points(number: str, unit: str) -> float:
    return float(number.replace(",", ".")) * _UNITS[unit]


def _checked(paper: Paper) -> Paper:
    if min(paper.room) < _LEAST_ROOM:
        raise NoRoom(
            f"the paper leaves under {_LEAST_ROOM / INCH:g} inches between its margins. "
            "Choose larger paper or smaller margins."
        )
    return paper
