"""Which font draws each character, and how wide it is.

Boards use only Vera, which comes with reportlab, so they are the same on every machine.
Other scripts borrow a font from the system.
"""

import os
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from fnmatch import fnmatchcase
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from kenmodel.errors import InputError

USERS_FONT = "KENMODEL_FONT"

_FOLDERS = (
    "/usr/share/fonts",
    "/usr/local/share/fonts",
    "~/.local/share/fonts",
    "~/.fonts",
    "/System/Library/Fonts",
    "/Library/Fonts",
    "~/Library/Fonts",
    "$WINDIR/Fonts",
)
# In order of preference. DejaVu Sans extends Vera, and Verdana is very like it.
_BOLD_FILES = ("dejavusans-bold", "verdanab", "verdana bold", "liberationsans-bold")
_FILES = (
    *("dejavusans", "verdana", "liberationsans-regular", "notosans-regular", "arial"),
    *("arial unicode", "arialuni", "msyh", "msjh", "msgothic", "malgun", "simsun", "seguisym"),
    *("wqy-*", "droidsansfallback*", "ipa*g", "nanumgothic", "notosans*-regular", "freesans"),
)


class Font(NamedTuple):
    """A font's name in reportlab, and the width of each character at size 1."""

    name: str
    widths: dict[str, float]


@cache
def built_in(bold: bool) -> Font:
    """Bitstream Vera, regular or bold."""
    import reportlab

    return _loaded(str(Path(reportlab.__file__).with_name("fonts") / f"Vera{'Bd' * bold}.ttf"))


def font_for(character: str, bold: bool) -> Font | None:
    """The first font that has the character, if any."""
    if character in built_in(bold).widths:
        return built_in(bold)
    return _fallback_for(character, bold, os.environ.get(USERS_FONT))


def width_of(text: str, bold: bool = False) -> float:
    """The text's width at size 1."""
    known = built_in(bold).widths
    return sum(known[c] if c in known else _foreign_width(c, bold) for c in text)


def _foreign_width(character: str, bold: bool) -> float:
    if font := font_for(character, bold):
        return font.widths[character]
    return 1.0 if unicodedata.east_asian_width(character) in "WF" else 0.8


@lru_cache(maxsize=4096)
def _fallback_for(character: str, bold: bool, users: str | None) -> Font | None:
    return next((font for font in _fallbacks(bold, users) if character in font.widths), None)


def _fallbacks(bold: bool, users: str | None) -> Iterator[Font]:
    if users:
        if not (font := _usable(users)):
            cause = f"{USERS_FONT} must name a TrueType font (.ttf or .ttc) that may be embedded."
            raise InputError(cause, users)
        yield font
    yield from filter(None, map(_usable, _installed(_BOLD_FILES * bold + _FILES)))


@cache
def _installed(patterns: tuple[str, ...]) -> list[str]:
    folders = [os.path.expanduser(os.path.expandvars(folder)) for folder in _FOLDERS]  # noqa: PTH111
    files = sorted(
        Path(at, name) for top in folders for at, _, names in os.walk(top) for name in names
    )
    files = [file for file in files if file.suffix.lower() in (".ttf", ".ttc")]
    return [str(f) for pattern in patterns for f in files if fnmatchcase(f.stem.lower(), pattern)]


@cache
def _usable(path: str) -> Font | None:
    if Path(path).is_file():  # reportlab would take anything else for a web address.
        with suppress(Exception):  # A damaged font fails in any of a dozen ways.
            return _loaded(path)
    return None


def _loaded(path: str) -> Font:
    from reportlab.pdfbase.pdfmetrics import registerFont
    from reportlab.pdfbase.ttfonts import TTFont

    font = TTFont(f"kenmodel:{path}", path)
    registerFont(font)
    glyphs, widths = font.face.charToGlyph, font.face.charWidths
    return Font(font.fontName, {chr(n): w / 1000 for n, w in widths.items() if glyphs.get(n)})
