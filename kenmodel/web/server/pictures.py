"""The job that reads a picture."""

from base64 import b64encode
from dataclasses import replace
from io import BytesIO
from itertools import islice

from pydantic import Base64Bytes

from kenmodel.errors import InputError
from kenmodel.formats import dumps
from kenmodel.formats.pictures import picture_in
from kenmodel.puzzle import Puzzle
from kenmodel.scanning.api import scans_in
from kenmodel.scanning.result import Scan

_MOST_PUZZLES = 24
_SECONDS_EACH = 6


def scan(*, file: Base64Bytes) -> dict[str, object]:
    """The first puzzles of a picture, and why any others were left out."""
    found = [*islice(scans_in(picture_in([file]), _SECONDS_EACH), _MOST_PUZZLES + 1)]
    faults = [each for each in found if isinstance(each, InputError)]
    if len(faults) == len(found):
        raise faults[0]
    notes = [f"a puzzle is left out: {fault.cause}" for fault in faults]
    if len(found) > _MOST_PUZZLES:
        notes.append(f"only the first {_MOST_PUZZLES} puzzles are read.")
    scans = [each for each in found[:_MOST_PUZZLES] if isinstance(each, Scan)]
    return {"puzzles": [*map(_described, scans)], "notes": notes}


def _described(scan: Scan) -> dict[str, object]:
    from kenmodel.drawing.pictures.scans import marked_picture  # It needs the extra.

    marked_picture(scan).save(stream := BytesIO(), "JPEG", quality=85)
    return {
        **scan._record(),
        "cages": [{"cells": cage.cells, "clue": cage.clue} for cage in scan.puzzle.cages],
        "givens": [*scan.puzzle.fixed_digits],
        "rules": _settings(scan.puzzle),
        "picture": b64encode(stream.getvalue()).decode(),
    }


def _settings(puzzle: Puzzle) -> str:
    """The lines of the grid format that state any rules besides cages and givens."""
    bare = replace(puzzle, givens=(), title="", credit="")
    *settings, _picture, _clues = dumps(bare).split("\n\n")
    return "\n".join(settings)
