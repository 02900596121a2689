"""The comments at the top of an exported file: all that is needed to decode an answer."""

import json
import re
from collections.abc import Iterator
from operator import index
from typing import Any, NamedTuple

from kenmodel.compiler.pipeline import translated
from kenmodel.encodings.booleans import number_values
from kenmodel.errors import InputError, Unsupported
from kenmodel.exporting.compression import blocks_of
from kenmodel.exporting.targets import TARGETS
from kenmodel.files import StrPath
from kenmodel.formats import from_json, to_json
from kenmodel.formats.decoding import decode
from kenmodel.formats.json.models import model_from_json, model_to_json
from kenmodel.lowering import lower
from kenmodel.model import Domain, Model
from kenmodel.puzzle import Puzzle

VERSION = 1
_MAX_BYTES = 1 << 25
_TOO_LONG = f"the comments that describe the problem are past the limit of {_MAX_BYTES >> 20} MiB."
_OPENING_BYTES = 1 << 16  # The data starts within these.
_WIDTH = 72
_DATA_MARK = " | "
_DATA_LINE = re.compile(r"^[^\S\n]*+[cC*\\%;][^\S\n]++\|[^\S\n]++(\S++)", re.MULTILINE)
_COMMENT_LINES = re.compile(r"(?:\s*+(?:[cC]\b|[*\\%;#/]).*+)*+\s*+")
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
    text = text.replace("--", "-\\u002d")  # XML forbids these in a comment.
    width = _WIDTH - len(comment + _DATA_MARK)
    if len(text) // width * (_WIDTH + 1) > _MAX_BYTES - _OPENING_BYTES:
        raise Unsupported(_TOO_LONG)
    yield from (f"{comment} {line}" for line in _PREFACE)
    yield from (comment + _DATA_MARK + text[i : i + width] for i in range(0, len(text), width))


def read_header(path: StrPath) -> Header:
    """The header of an exported file, whatever its comment sign."""
    text, line = _data_in(decode(blocks_of(path)))
    try:
        return _parsed(json.loads(text))
    except InputError as error:
        cause = f"the problem in the comments cannot be read: {error.cause}"
        raise InputError(cause, line=line) from None
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise InputError(
            "the comments that describe the problem are damaged or cut off. Export it again.",
            line=line,
        ) from None


def _data_in(pieces: Iterator[str]) -> tuple[str, int]:
    """The JSON in the comments, and the line on which it begins."""
    read = [next(pieces)]
    first = _DATA_LINE.search(read[0], 0, _OPENING_BYTES)
    if first is None:
        raise InputError(
            "this is not a file from `kenmodel export`, or its comments were removed. "
            "Give the exported file first and the solver's answer second.\n"
            f"The formats are {', '.join(TARGETS)}."
        )
    line = read[0].count("\n", 0, first.start()) + 1
    while _may_end_in_a_comment(read[-1]) and (piece := next(pieces, "")):
        read.append(piece)
        if sum(map(len, read)) > _MAX_BYTES:
            raise InputError(_TOO_LONG, line=line)
    text = "".join(read)
    comments = _COMMENT_LINES.match(text, first.start())
    assert comments, "the pattern matches the empty string"
    data = "".join(_DATA_LINE.findall(text, *comments.span()))
    return data.replace("−", "-").replace("–", "-"), line


def _may_end_in_a_comment(piece: str) -> bool:
    _, line_end, last_line = piece.rpartition("\n")
    return not line_end or _COMMENT_LINES.fullmatch(last_line) is not None


def _parsed(data: dict[str, Any]) -> Header:
    if index(data["version"]) > VERSION or data["format"] not in TARGETS:
        raise InputError("it is from a newer kenmodel. Upgrade to decode it.")
    puzzle = from_json(data["puzzle"]) if "puzzle" in data else None
    target = TARGETS[data["format"]].encoding().target()
    model = translated(lower(puzzle), target).model if puzzle else model_from_json(data["model"])
    variables = zip(model.names, data["variables"], strict=True)
    domains = [tuple(map(index, values)) for _, (_, _, values) in variables]
    excluded = tuple(map(index, data["excluded"])) if "excluded" in data else None
    if excluded is not None and len(excluded) != len(model.outputs):
        raise ValueError
    return Header(data["format"], puzzle, model, tuple(domains), excluded)
