"""PaddleOCR's text recogniser, as RapidOCR ships it, cut down to digits and signs."""

# ruff: noqa: RUF001

import os
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from kenmodel.errors import Unsupported
from kenmodel.scanning.arrays import Array

LOOKALIKES = {
    "0": "0Oo〇",
    "1": "1lI|",
    **{digit: digit for digit in "23456789"},
    "+": "+＋十",
    "-": "-−–—－一_~",
    "x": "×xX*✕·",
    "÷": "÷➗:：",
    "/": "/",
    "?": "?？",
}
SYMBOLS = ["", *LOOKALIKES]
"""The first is the blank that stands between characters."""

_HEIGHT = 48
_IGNORED = " .,'"


def recognise(ink: Array, stretch: float = 1) -> Array:
    """For each strip of the cutting from left to right, the chance of each of SYMBOLS."""
    session, folding = _model()
    width = max(round(stretch * _HEIGHT * ink.shape[1] / len(ink) / 8), 4) * 8
    method = cv2.INTER_AREA if len(ink) > _HEIGHT else cv2.INTER_CUBIC
    page = 1 - 2 * cv2.resize(ink, (width, _HEIGHT), interpolation=method).clip(0, 1)
    [[chances]] = session.run(None, {"x": np.stack([page] * 3)[None].astype(np.float32)})
    return np.stack([chances[:, columns].sum(1) for columns in folding], 1)


@cache
def _model() -> tuple[Any, list[list[int]]]:
    """The session, and the model's columns for each symbol."""
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # It is read when the library loads.
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # Cuttings are too small to share out.
    options.enable_mem_pattern = False  # Each cutting has a width of its own.
    options.log_severity_level = 3
    # Importing rapidocr would load its whole pipeline, which can download other models.
    package = find_spec("rapidocr")
    paths = sorted(Path(str(package and package.origin)).parent.glob("models/*_rec_*.onnx"))
    if not paths:
        raise Unsupported("this version of rapidocr comes with no recogniser.")
    session = onnxruntime.InferenceSession(str(paths[0]), options, ["CPUExecutionProvider"])
    characters = ["", *session.get_modelmeta().custom_metadata_map["character"].split("\n"), " "]
    column_of = {character: column for column, character in enumerate(characters)}
    groups = [["", *_IGNORED], *map(list, LOOKALIKES.values())]
    return session, [[column_of[each] for each in group if each in column_of] for group in groups]
