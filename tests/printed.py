"""A PDF, read back."""

from ctypes import c_float, c_int
from typing import NamedTuple

import pypdfium2
from PIL import ImageOps
from pypdfium2 import raw

INCH = 72


class Printed(NamedTuple):
    size: tuple[float, float]
    text: str
    margins: tuple[float, float, float, float] | None
    """Round the ink: top, right, bottom and left."""
    smallest_type: float
    fonts_embedded: bool
    thinnest_line: float


def read_back(source):
    return [*map(_printed, pypdfium2.PdfDocument(source))]


def _printed(page):
    width, height = page.get_size()
    ink = ImageOps.invert(page.render(scale=1, grayscale=True).to_pil().convert("L")).getbbox()
    margins = ink and (ink[1], width - ink[2], height - ink[3], ink[0])
    letters = page.get_textpage()
    text = letters.get_text_range()
    sizes = [raw.FPDFText_GetFontSize(letters, n) for n, c in enumerate(text) if c.strip()]
    fonts = [raw.FPDFTextObj_GetFont(each) for each in page.get_objects([raw.FPDF_PAGEOBJ_TEXT])]
    embedded = all(raw.FPDFFont_GetIsEmbedded(font) == 1 for font in fonts)
    thinnest = min(_stroke_widths(page), default=99)
    return Printed(
        (width, height), " ".join(text.split()), margins, min(sizes, default=99), embedded, thinnest
    )


def _stroke_widths(page):
    fill, stroke, width = c_int(), c_int(), c_float()
    for path in page.get_objects([raw.FPDF_PAGEOBJ_PATH]):
        raw.FPDFPath_GetDrawMode(path, fill, stroke)
        raw.FPDFPageObj_GetStrokeWidth(path, width)
        if stroke.value:
            yield width.value
