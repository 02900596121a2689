"""Decodes a picture or a PDF into pages of pixels. Each limit is checked before decoding."""

import warnings
from collections.abc import Iterator
from contextlib import closing
from io import BytesIO
from math import prod
from typing import Any

import numpy as np
import pillow_heif
from PIL import ExifTags, Image, ImageStat
from PIL.JpegImagePlugin import JpegImageFile

from kenmodel._support.limits import MAX_PAGES, MAX_PIXELS
from kenmodel._support.pdfium import PDFIUM_LOCK
from kenmodel.errors import InputError
from kenmodel.formats.pictures import opens_a_pdf
from kenmodel.scanning.images import Array

_LONGEST_SIDE = 4200
_PDF_SIDE = 2800
_SHORTEST_SIDE = 48
_TOO_LARGE = f"the picture is past the limit of {MAX_PIXELS // 10**6} megapixels."
_TO_UPRIGHT = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}

pillow_heif.register_heif_opener()


class _Jpeg(JpegImageFile):
    """A JPEG that hides its EXIF data from Pillow, which refuses one with an odd resolution."""

    def getexif(self) -> Image.Exif:
        return Image.Exif()


def pages_in(content: bytes) -> Iterator[Array]:
    """Yield each page in RGB, turned upright if the file gives its orientation."""
    if opens_a_pdf(content):
        yield from _pdf_pages(content)
    elif min((picture := _picture(content)).shape[:2]) >= _SHORTEST_SIDE:
        yield picture


def _picture(content: bytes) -> Array:
    try:
        with warnings.catch_warnings():
            # Pillow warns of odd metadata, and of a size a little below our limit.
            warnings.filterwarnings("ignore", module=r"PIL\.")
            image = _opaque(_upright(_decoded(content)))
    except InputError:
        raise
    except Image.DecompressionBombError:
        raise InputError(_TOO_LARGE) from None
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError):  # Each decoder has its own.
        raise InputError("the picture is damaged or cut short. Save or copy it again.") from None
    image.thumbnail((_LONGEST_SIDE, 4 * _LONGEST_SIDE))  # A scrolling screenshot is tall.
    return np.asarray(image)


def _decoded(content: bytes) -> Image.Image:
    stream, is_jpeg = BytesIO(content), content.startswith(b"\xff\xd8")
    image = _Jpeg(stream) if is_jpeg else Image.open(stream, formats=("PNG", "WEBP", "HEIF"))
    if image.width * image.height > MAX_PIXELS:
        raise InputError(_TOO_LARGE)
    image.draft("RGB", (_LONGEST_SIDE // 2,) * 2)
    image.load()
    return image


def _upright(image: Image.Image) -> Image.Image:
    """Apply the EXIF orientation.

    `ImageOps.exif_transpose` would also rewrite every other tag, and fail on an odd one.
    """
    try:
        turn = _TO_UPRIGHT[Image.Image.getexif(image)[ExifTags.Base.Orientation]]
    except Exception:  # No orientation, or any fault in the tags. A grid is read any way up.
        return image
    return image.transpose(turn)


def _opaque(image: Image.Image) -> Image.Image:
    """Flatten transparency onto black or white, whichever shows the drawing."""
    if image.mode.startswith("I"):  # Pillow would clip 16 bits rather than scale them.
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    if not image.has_transparency_data:
        return image.convert("RGB")
    image = image.convert("RGBA")
    drawn = ImageStat.Stat(image.convert("L"), image.getchannel("A"))
    is_light = (
        drawn.count[0] < image.width * image.height / 2 and drawn.sum[0] > 160 * drawn.count[0]
    )
    backdrop = Image.new("RGBA", image.size, "black" if is_light else "white")
    return Image.alpha_composite(backdrop, image).convert("RGB")


def _pdf_pages(content: bytes) -> Iterator[Array]:
    import pypdfium2

    try:
        with PDFIUM_LOCK:
            document = pypdfium2.PdfDocument(content)
            count = len(document)
        try:
            if count > MAX_PAGES:
                raise InputError(f"the PDF has {count:,} pages, past the limit of {MAX_PAGES}.")
            for index in range(count):
                with PDFIUM_LOCK, closing(document[index]) as page:
                    pixels = _rendered(page)
                yield pixels
        finally:
            with PDFIUM_LOCK:
                document.close()
    except pypdfium2.PdfiumError as error:
        if "password" in str(error).lower():
            raise InputError("the PDF needs a password. Save a copy without one.") from None
        raise InputError("the PDF is damaged or cut short. Save or copy it again.") from None


def _rendered(page: Any) -> Array:
    from pypdfium2.raw import FPDF_PAGEOBJ_IMAGE

    for image in page.get_objects([FPDF_PAGEOBJ_IMAGE]):
        if prod(image.get_px_size()) > MAX_PIXELS:
            raise InputError(_TOO_LARGE)
    with closing(page.render(scale=_PDF_SIDE / max(*page.get_size(), 1))) as bitmap:
        return np.array(bitmap.to_pil().convert("RGB"))
