"""Figures as the pages of a vector PDF, and one such page as a PNG."""

import unicodedata
import warnings
from collections.abc import Iterable
from contextlib import closing
from io import BytesIO
from itertools import groupby
from math import sqrt
from threading import Lock
from typing import Any

from kenmodel._support.pdfium import PDFIUM_LOCK
from kenmodel.drawing.pictures.fonts import USERS_FONT, built_in, font_for, width_of
from kenmodel.drawing.pictures.options import RenderWarning
from kenmodel.drawing.pictures.shapes import BLACK, Circle, Figure, Stroke, Text, Tint
from kenmodel.errors import Unsupported

_DOTS_AN_INCH = 300
_FEWEST_DOTS_AN_INCH = 100
_MOST_PIXELS = 40_000_000
_ROUND_ENDS, _SQUARE_ENDS, _ROUND_JOINS = 1, 2, 1

_SAVE_LOCK = Lock()  # reportlab subsets each document's fonts from shared ones.


def pdf(pages: Iterable[Figure], title: str, author: str = "") -> bytes:
    """The pages, with their fonts embedded and no date or random ID."""
    from reportlab.pdfgen.canvas import Canvas

    stream = BytesIO()
    canvas = Canvas(
        stream, invariant=True, pageCompression=True, initialFontName=built_in(False).name
    )
    canvas.setTitle(title)
    canvas.setCreator("kenmodel")
    canvas.setAuthor(author)
    canvas.setSubject("")
    foreign: set[str] = set()
    for page in pages:
        _draw(canvas, page)
        foreign.update(
            *(s.text for s in page.shapes if isinstance(s, Text) and not s.text.isascii())
        )
    with _SAVE_LOCK:
        canvas.save()
    _warn_of_scripts(sorted(foreign))
    return stream.getvalue()


def png(figure: Figure) -> bytes:
    """The figure in greyscale, fine enough to print."""
    import pypdfium2

    dots = min(_DOTS_AN_INCH, int(72 * sqrt(_MOST_PIXELS / (figure.width * figure.height))))
    if dots < _FEWEST_DOTS_AN_INCH:
        raise Unsupported("the puzzle's notes are too long for a PNG. Draw it as PDF or SVG.")
    page = pdf([figure], "")
    with (
        PDFIUM_LOCK,
        closing(pypdfium2.PdfDocument(page)) as document,
        closing(document[0].render(scale=dots / 72, grayscale=True)) as bitmap,
    ):
        image = bitmap.to_pil().copy()
    stream = BytesIO()
    image.save(stream, "PNG", dpi=(dots, dots))
    return stream.getvalue()


def _draw(canvas: Any, page: Figure) -> None:
    canvas.setPageSize((page.width, page.height))
    canvas.setLineCap(_SQUARE_ENDS)
    canvas.setLineJoin(_ROUND_JOINS)
    for shape in page.shapes:
        match shape:
            case Text():
                _write(canvas, shape, page.height)
            case Stroke(lines, weight, grey, rounded):
                path = canvas.beginPath()
                for line in lines:
                    for n, (x, y) in enumerate(line):
                        (path.lineTo if n else path.moveTo)(x, page.height - y)
                canvas.setLineWidth(weight)
                canvas.setStrokeGray(grey)
                if rounded:
                    canvas.setLineCap(_ROUND_ENDS)
                canvas.drawPath(path)
                if rounded:
                    canvas.setLineCap(_SQUARE_ENDS)
            case Circle(x, y, radius, grey):
                canvas.setFillGray(grey)
                canvas.circle(x, page.height - y, radius, stroke=False, fill=True)
                canvas.setFillGray(BLACK)
            case Tint(corners, side, grey):
                path = canvas.beginPath()
                for x, y in corners:
                    path.rect(x, page.height - y - side, side, side)
                canvas.setFillGray(grey)
                canvas.drawPath(path, stroke=False, fill=True)
                canvas.setFillGray(BLACK)
    canvas.showPage()


def _write(canvas: Any, text: Text, page_height: float) -> None:
    pen = canvas.beginText(text.x, page_height - text.y)
    scale = round(100 * text.width / (text.size * width_of(text.text, text.bold) or 1), 1) or 100
    if scale != 100:
        pen.setHorizScale(scale)
    for font, characters in groupby(text.text, lambda c: font_for(c, text.bold)):
        pen.setFont((font or built_in(text.bold)).name, text.size)
        pen.textOut("".join(c if font else "?" for c in characters))
    if scale != 100:
        pen.setHorizScale(100)  # It would outlast this text.
    canvas.drawText(pen)


def _warn_of_scripts(characters: list[str]) -> None:
    missing = [c for c in characters if not font_for(c, bold=False)]
    unshaped = [c for c in characters if _needs_shaping(c) and c not in missing]
    if missing:
        message = (
            f"no font was found for {_some(missing)}, so ? stands in for them. "
            f"Set {USERS_FONT} to a TrueType file that has them, or draw SVG."
        )
        warnings.warn(message, RenderWarning, stacklevel=2)
    if unshaped:
        message = (
            f"PDF and PNG set letters singly from left to right, which is wrong for "
            f"{_some(unshaped)}. SVG shows such text properly."
        )
        warnings.warn(message, RenderWarning, stacklevel=2)


def _needs_shaping(character: str) -> bool:
    """Scripts that run from right to left, and those of India, Tibet, Myanmar and Cambodia."""
    code = ord(character)
    joined = 0x900 <= code < 0xE00 or 0xF00 <= code < 0x10A0 or 0x1780 <= code < 0x1800
    return joined or unicodedata.bidirectional(character) in ("R", "AL")


def _some(characters: list[str]) -> str:
    more = f" and {len(characters) - 8} more" if len(characters) > 8 else ""
    return " ".join(characters[:8]) + more
