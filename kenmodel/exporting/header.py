"""The comments at the top of an exported file: all that is needed to decode an answer."""

import json
from collections.abc import Iterable, Iterator
from operator import index
from typing import Any, NamedTuple

from kenmodel.encodings.booleans import number_values
from kenmodel.errors import InputError
from kenmodel.exporting.stored_models import model_from_json, model_to_json
from kenmodel.formats import from_json, to_json
from kenmodel.lowering import lower
from kenmodel.model import Domain, Model
from kenmodel.puzzle import Puzzle

VERSION = 1
_WIDTH = 72
_DATA_MARK = " | "
_PREFACE = (
    "Written by kenmodel. To read an answer: kenmodel decode FILE ANSWER",
    "The JSON below, wrapped at 72 columns, holds the problem and the map",
    "of its variables: a name, the number of its first Boolean (in formats",
    "that have them), and the values for which that Boolean and the",
    "following ones stand.",
)


class Header(NamedTuple):
    """What an exported file is about. `model` is the one from before any rewrite."""

    format: str
    puzzle: Puzzle | None
    model: Model
    domains: tuple[Domain, ...]
    """The domains as encoded, which tightening may have narrowed."""
    excluded: tuple[int, ...] | None
    """The outputs' values in the solution that the file rules out."""


def header_lines(header: Header, comment: str) -> Iterator[str]:
    """The header as comment lines."""
    data: dict[str, Any] = {"version": VERSION, "format": header.format}
    if header.puzzle is None:
        data["model"] = model_to_json(header.model)
    else:
        data["puzzle"] = to_json(header.puzzle)
    if header.excluded is not None:
        data["excluded"] = header.excluded
    data["variables"] = [
        [name, min(numbered.values(), default=0), list(numbered)]
        for name, numbered in zip(header.model.names, number_values(header.domains), strict=True)
    ]
    # Pure ASCII with no spaces: a title cannot end a comment, and trimming a line loses nothing.
    text = json.dumps(data, separators=(",", ":")).replace(" ", "\\u0020")
    width = _WIDTH - len(comment + _DATA_MARK)
    yield from (f"{comment} {line}" for line in _PREFACE)
    yield from (comment + _DATA_MARK + text[i : i + width] for i in range(0, len(text), width))


def read_header(lines: Iterable[str], source: str) -> Header:
    """The header of an exported file, whatever its comment sign. Reads no further."""
    chunks: list[str] = []
    first_line = 1
    for number, line in enumerate(lines, 1):
        sign, mark, chunk = line.lstrip().partition(_DATA_MARK)
        if mark and len(sign) == 1:
            first_line = first_line if chunks else number
            chunks.append(chunk.strip())
        elif line.strip() and (chunks or number > 100):
            break
    if not chunks:
        raise InputError(
            "this is not a file from `kenmodel export`, or its comments were removed. "
            "Give the exported file first and the solver's answer second.",
            source,
        )
    try:
        return _parsed(json.loads("".join(chunks)), source)
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        if isinstance(error, InputError) and error.source == source:
            raise
        raise InputError(
            "the comments that describe the problem are damaged or cut off. Export it again.",
            source,
            first_line,
        ) from None


def _parsed(data: dict[str, Any], source: str) -> Header:
    if data["version"] != VERSION:
        raise InputError("this file is from a newer kenmodel. Upgrade to decode it.", source)
    puzzle = from_json(data["puzzle"]) if "puzzle" in data else None
    model = lower(puzzle) if puzzle else model_from_json(data["model"])
    variables = zip(model.names, data["variables"], strict=True)
    domains = [tuple(map(index, values)) for _, (_, _, values) in variables]
    excluded = tuple(map(index, data["excluded"])) if "excluded" in data else None
    return Header(str(data["format"]), puzzle, model, tuple(domains), excluded)
