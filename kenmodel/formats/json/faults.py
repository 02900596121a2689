"""Saying what is wrong in the JSON of a puzzle or a model, and on which of its lines."""

import json
import re

from kenmodel._support.limits import MAX_TARGET_DIGITS
from kenmodel.errors import InputError
from kenmodel.formats.json.records import from_json, is_foreign, is_model
from kenmodel.formats.json.values import Place, RecordError
from kenmodel.formats.reading.fields import shown
from kenmodel.formats.reading.text import Fragment, KnownFormatError
from kenmodel.model import Model
from kenmodel.puzzle import Puzzle

_PUNCTUATION = re.compile(r"[\s,:]*+")


def syntax_error(error: Exception, start: int, end: int, line: int, what: str) -> InputError:
    """The parser's error, for the object that opens at `start`, on `line`, and runs to `end`."""
    if isinstance(error, InputError):
        cause = error.cause
    elif isinstance(error, RecursionError):
        cause = f"the JSON is nested too deeply to be a {what}."
    elif not isinstance(error, json.JSONDecodeError):
        cause = f"a number is past the limit of {MAX_TARGET_DIGITS} digits."
        if what == "model":
            cause = "a number this long must be written as a string."
    elif error.msg.startswith("Unterminated") or not error.doc[error.pos : end].strip():
        cause = f"the {what} that starts here has no closing }}. Is it cut off?"
    else:
        line += error.doc.count("\n", start, error.pos)
        found = shown(error.doc[error.pos : error.pos + 50].partition("\n")[0])
        reason = error.msg.removesuffix(" at")
        cause = f"this is not valid JSON: {reason[0].lower()}{reason[1:]} at {found}."
    return InputError(cause, line=line)


def read_record(record: object, text: str, line: int) -> Puzzle | Model:
    """What parsed JSON holds. `text` is needed only if it runs on beyond its first line."""
    try:
        if is_model(record):
            from kenmodel.formats.json.models import saved_model

            return saved_model(record)
        return from_json(record)
    except RecordError as error:
        if text:
            line += text.count("\n", 0, _offset(error.place, text))
        if is_model(record):
            raise KnownFormatError(error.cause, line=line) from None
        is_ours = isinstance(record, dict) and "version" in record
        kind = Fragment if is_foreign(record) else KnownFormatError if is_ours else InputError
        raise kind(error.cause, line=line) from None


def _offset(place: Place, text: str) -> int:
    """Where the value at this place starts, or its key if it has one."""
    decode = json.JSONDecoder().raw_decode

    def past(position: int) -> int:
        match = _PUNCTUATION.match(text, position)
        assert match, "the pattern matches the empty string"
        return match.end()

    found = inside = 0
    for step in place:
        position, count = past(inside + 1), 0
        while text[position] not in "]}":
            key, value = count, position
            if isinstance(step, str):
                name, end = decode(text, position)
                key, value = name.lower(), past(end)
            if key == step:
                found, inside = position, value
                if isinstance(step, int):  # Of a repeated key, the last is at fault.
                    break
            position, count = past(decode(text, value)[1]), count + 1
    return found
