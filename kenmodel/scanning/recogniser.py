"""Runs PaddleOCR's text recogniser, as RapidOCR ships it, and decodes digits and signs from it."""

# ruff: noqa: RUF001

import os
from collections.abc import Sequence
from functools import cache
from importlib.util import find_spec
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

import cv2
import numpy as np

from kenmodel.errors import Unsupported
from kenmodel.scanning.images import Array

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
_LEAST_PROBABILITY = 1e-9
_TRAILING_NOISE = 0.002


def recognise(ink: Array, stretch: float = 1) -> Array:
    """For each vertical strip of the crop, left to right, the probability of each of SYMBOLS."""
    probabilities = _output(ink, stretch)
    return np.stack([probabilities[:, columns].sum(1) for columns in _model().folding], 1)


def line_of_text(ink: Array) -> str:
    """The likeliest text of the crop, in any characters."""
    columns = _output(ink, 1).argmax(1)
    return "".join(_model().characters[column] for column, _ in groupby(columns)).strip()


def _output(ink: Array, stretch: float) -> Array:
    width = max(round(stretch * _HEIGHT * ink.shape[1] / len(ink) / 8), 4) * 8
    method = cv2.INTER_AREA if len(ink) > _HEIGHT else cv2.INTER_CUBIC
    page = 1 - 2 * cv2.resize(ink, (width, _HEIGHT), interpolation=method).clip(0, 1)
    [[output]] = _model().session.run(None, {"x": np.stack([page] * 3)[None].astype(np.float32)})
    return np.asarray(output)


class _Model(NamedTuple):
    """The ONNX session, the character of each output column, and the columns of each symbol."""

    session: Any
    characters: list[str]
    folding: list[list[int]]


@cache
def _model() -> _Model:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # It is read when the library loads.
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # Crops are too small to share out.
    options.enable_mem_pattern = False  # Each crop has a width of its own.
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
    folding = [[column_of[each] for each in group if each in column_of] for group in groups]
    return _Model(session, characters, folding)


def greedy_text(probabilities: Array) -> str:
    """Best-path decoding: the likeliest symbol of each strip, less repeats and blanks."""
    return "".join(SYMBOLS[symbol] for symbol, _ in groupby(probabilities.argmax(1)))


def ctc_costs(texts: Sequence[str], probabilities: Array) -> Array:
    """Each text's negative log-probability, summed over its alignments with the strips.

    This is the forward algorithm of connectionist temporal classification (Graves et al., 2006),
    except that a text which ends in a sign may be followed by noise.
    """
    ends = np.array([2 * len(text) for text in texts])
    states = np.zeros((len(texts), ends.max() + 1), int)
    for row, text in zip(states, texts, strict=True):
        row[1 : 2 * len(text) : 2] = [*map(SYMBOLS.index, text)]
    may_skip = states[:, 2:] != states[:, :-2]
    rows, reached, opening = np.arange(len(texts)), np.zeros(states.shape), np.zeros(len(texts))
    reached[:, 0] = 1
    for strip in probabilities + _LEAST_PROBABILITY:
        moved = reached.copy()
        moved[:, 1:] += reached[:, :-1]
        moved[:, 2:] += reached[:, :-2] * may_skip
        reached = moved * strip[states]
        opening = np.maximum(opening, reached[rows, ends - 1])
    strays = _TRAILING_NOISE * opening * [not text[-1].isdigit() for text in texts]
    return np.asarray(-np.log(reached[rows, ends] + reached[rows, ends - 1] + strays + 1e-300))
