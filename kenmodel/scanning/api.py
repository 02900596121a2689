"""The entry points of scanning. OpenCV and the OCR model load only when a picture is read."""

import os
import warnings
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from importlib.util import find_spec

from kenmodel._support.files import StrPath
from kenmodel._support.importing import import_optional
from kenmodel.errors import InputError, Unsupported
from kenmodel.formats.pictures import ScanWarning, picture_in
from kenmodel.formats.sources import blocks_of
from kenmodel.scanning.result import Scan

USUAL_SECONDS = 20.0

_LIBRARIES = ("cv2", "onnxruntime", "pillow_heif", "rapidocr")
_NO_EXTRA = "reading a picture needs an extra: pip install 'kenmodel[scan]'"
_NO_PUZZLE = (
    "no puzzle was found. Show the whole of a square grid, from 3×3 to 12×12, with cages whose "
    "clues use + − × ÷ or no signs. Cropping the picture to the grid may help. If it is blurred, "
    "take it again in good light. Kinds with no cages, such as Sudoku or Futoshiki, are not read."
)


def scan(picture: StrPath | bytes, *, timeout: float | None = USUAL_SECONDS) -> list[Scan]:
    """Each puzzle of a PNG, JPEG, WebP, HEIC or PDF, in reading order. It needs `kenmodel[scan]`.

    Look at each one's `verdict` and `doubts`. If none can be read, InputError is raised, and if
    only some can, the others give warnings. `timeout` is the solver's time for each puzzle.
    """
    name = None if isinstance(picture, bytes) else os.fspath(picture)
    try:
        content = picture_in([picture] if isinstance(picture, bytes) else blocks_of(str(name)))
        outcomes = [*scans_in(content, timeout)]
        faults = [each for each in outcomes if isinstance(each, InputError)]
        if len(faults) == len(outcomes):
            raise faults[0]
    except InputError as error:
        raise InputError(error.cause, name) from None
    for fault in faults:
        warnings.warn(f"a puzzle is left out: {fault.cause}", ScanWarning, stacklevel=2)
    return [each for each in outcomes if isinstance(each, Scan)]


def scans_in(content: bytes, timeout: float | None = USUAL_SECONDS) -> Iterator[Scan | InputError]:
    """Each puzzle as it is read, or why it cannot be. There is always at least one."""
    if not all(map(_is_installed, _LIBRARIES)):
        raise Unsupported(_NO_EXTRA)
    load = partial(import_optional, consequence="pictures cannot be read")
    pages_in = load("kenmodel.scanning.pages", "pages_in")
    puzzles_in = load("kenmodel.scanning.detection", "puzzles_in")
    is_empty = True
    try:
        for page, pixels in enumerate(pages_in(content), 1):
            for found in puzzles_in(pixels, timeout):
                is_empty = False
                if isinstance(found, Scan):
                    yield replace(found, page=page)
                else:
                    yield InputError(f"page {page}: {found.cause}") if page > 1 else found
        if is_empty:
            raise InputError(_NO_PUZZLE)
    except InputError as error:
        yield error


def _is_installed(library: str) -> bool:
    try:
        return find_spec(library) is not None
    except ValueError:  # It has been blocked, in `sys.modules`.
        return False
