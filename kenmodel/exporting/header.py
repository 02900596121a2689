"""The comments at the top of an exported file: all that is needed to decode an answer."""

import json
import re
from collections.abc import Iterator
from operator import index
from typing import Any, NamedTuple

from kenmodel._support.decoding import decode
from kenmodel._support.files import StrPath
from kenmodel.compiler.encodings.languages.variable_map import VariableMap
from kenmodel.errors import InputError, Unsupported
from kenmodel.exporting.compression import blocks_of
from kenmodel.exporting.own_code import Fingerprints
from kenmodel.exporting.stored_maps import map_from_json, map_to_json, migrated
from kenmodel.exporting.targets import TARGETS
from kenmodel.formats import from_json, to_json
from kenmodel.formats.json.models import model_from_json, model_to_json
from kenmodel.model import Assignment, Model
from kenmodel.puzzle import Puzzle

VERSION = 2
_MAX_BYTES = 1 << 25
_TOO_LONG = f"the comments that describe the problem are past the limit of {_MAX_BYTES >> 20} MiB."
_OPENING_BYTES = 1 << 16  # The data starts within these.
_WIDTH = 72
_DATA_MARK = " | "
_DATA_LINE = re.compile(r"^[^\S\n]*+[cC*\\%;][^\S\n]++\|[^\S\n]++(\S++)", re.MULTILINE)
_COMMENT_LINES = re.compile(r"(?:\s*+(?:[cC]\b|[*\\%;#/]).*+)*+\s*+")
_PREFACE = (
    "Written by kenmodel. To read an answer: kenmodel decode FILE ANSWER",
    "The JSON below, wrapped at 72 columns, holds the problem and, for each",
    "of its variables, how to get its value from an answer.",
)


class Header(NamedTuple):
    """What an exported file is about."""

    format: str
    puzzle: Puzzle | None
    model: Model
    """As it was written. That of a puzzle need only have its cells."""
    variables: VariableMap
    """A reading for each variable of the model."""
    excluded: Assignment | None
    """The solution that the file rules out. Version 1 has only the outputs' values."""
    code: Fingerprints
    version: int = VERSION


def header_lines(header: Header, comment: str) -> Iterator[str]:
    """The header as comment lines."""
    data: dict[str, Any] = {"version": VERSION, "format": header.format}
    if header.puzzle is None:
        data["model"] = model_to_json(header.model)
    else:
        data["puzzle"] = to_json(header.puzzle)
    if header.excluded is not None:
        data["excluded"] = header.excluded
    if header.code:
        data["code"] = header.code
    data |= map_to_json(header.model.names, header.variables)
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
    version = data["version"]
    names, variables = map_from_json(migrated(data) if version == 1 else data)
    if puzzle := from_json(data["puzzle"]) if "puzzle" in data else None:
        cells = [f"r{row}c{column}" for row, column in puzzle.cells]
        model = Model.of(dict.fromkeys(cells, puzzle.digits))
        if version == 1:
            names, variables = names[: len(cells)], VariableMap(variables.readings[: len(cells)])
    else:
        model = model_from_json(data["model"])
    excluded = tuple(map(index, data["excluded"])) if "excluded" in data else None
    given = model.outputs if version == 1 else names
    if tuple(names) != model.names or len(given if excluded is None else excluded) != len(given):
        raise ValueError
    code = {**data.get("code", {})}
    return Header(data["format"], puzzle, model, variables, excluded, code, version)
