"""Finding the puzzles in a stream of JSON, in flat memory, and going on after a broken one."""

import json
import re
from collections.abc import Iterator
from functools import partial

from kenmodel.errors import InputError
from kenmodel.formats.building import Draft
from kenmodel.formats.fields import shown
from kenmodel.formats.records import from_json
from kenmodel.formats.text import FENCE, INVISIBLE, RULER_MARKS, byte_length, too_long
from kenmodel.formats.titles import is_title
from kenmodel.limits import MAX_PUZZLE_BYTES, MAX_TARGET_DIGITS
from kenmodel.puzzle import Puzzle

_GAP = re.compile(rf"(?:[\s,{INVISIBLE}]++|[{RULER_MARKS}]{{3,}}+|(?:#|//|{FENCE})[^\n]*+)*+")
_LONGEST_TOKEN = 16  # This near the end of the window, a token may be only partly read.
_LINE = re.compile(r"[^\n]*+")


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    record: dict[str, object] = {}
    for key, value in pairs:
        if key in record:
            raise InputError(f"the key {shown(key)} is given twice. Remove one.")
        record[key] = value
    return record


_DECODER = json.JSONDecoder(object_pairs_hook=_without_repeats)


def _read_record(record: object, line: int) -> Puzzle:
    try:
        return from_json(record)
    except InputError as error:
        raise InputError(error.cause, line=line) from None


class JsonStream:
    """A window on the text, from the current position to as far as has been read."""

    def __init__(self, pieces: Iterator[str]) -> None:
        self._pieces = pieces
        self._window = ""
        self._position = 0
        self._line = 1
        self._column = 0

    def drafts(self) -> Iterator[Draft]:
        """The puzzle in each object, or what is wrong with it."""
        self._skip_title()
        array_line = None
        draft = None
        while character := self._skip_gap():
            if character == ("]" if array_line else "["):
                array_line = None if array_line else self._line
                self._move_to(self._position + 1)
            else:
                draft = self._puzzle()
                yield draft
        if array_line and not isinstance(draft, InputError):
            cause = f"the list that opens on line {array_line} has no closing ]. Is it cut off?"
            yield InputError(cause, line=self._line)
        elif draft is None:
            yield InputError("there is no puzzle in this JSON.", line=1)

    def _puzzle(self) -> Draft:
        line = self._line
        while True:
            try:
                value, end = self._object()
            except (ValueError, RecursionError) as error:
                following = self._next_object()
                if (following is None or self._ran_out(error)) and self._read_on():
                    continue
                end = len(self._window) if following is None else following
                fault = self._explained(error, end)
                self._move_to(end)
                return fault
            if byte_length(self._window[self._position : end]) > MAX_PUZZLE_BYTES:
                raise too_long(line)
            self._move_to(end)
            return partial(_read_record, value, line)

    def _object(self) -> tuple[object, int]:
        """The object at the position, and where it ends."""
        if self._window[self._position] != "{":
            raise InputError(f"a puzzle starts with {{, not {self._text_at(self._position)}.")
        return _DECODER.raw_decode(self._window, self._position)

    def _ran_out(self, error: Exception) -> bool:
        """Whether the fault may only be that the rest of the object has yet to be read."""
        return isinstance(error, json.JSONDecodeError) and (
            error.msg.startswith("Unterminated") or error.pos >= len(self._window) - _LONGEST_TOKEN
        )

    def _text_at(self, position: int) -> str:
        return shown(self._window[position : position + 50].partition("\n")[0])

    def _next_object(self) -> int | None:
        """Where the next puzzle seems to start, whatever the state of this one."""
        pattern = r'\{\s*+"version"'
        if self._column:  # In an array, the next puzzle is indented as this one is.
            pattern += rf"|(?<=\n[ \t]{{{min(self._column, 16)}}})\{{(?=\s*+\n)"
        pattern += r'|(?<=\n)\{(?!\s*+"(?:operation|target|cells?|digit)")'
        match = re.compile(pattern).search(self._window, self._position + 1)
        return match.start() if match else None

    def _explained(self, error: Exception, end: int) -> InputError:
        line = self._line
        if isinstance(error, InputError):
            cause = error.cause
        elif isinstance(error, RecursionError):
            cause = "the JSON is nested too deeply to be a puzzle."
        elif not isinstance(error, json.JSONDecodeError):
            cause = f"a number is past the limit of {MAX_TARGET_DIGITS} digits."
        elif error.msg.startswith("Unterminated") or not self._window[error.pos : end].strip():
            cause = "the puzzle that starts here has no closing }. Is it cut off?"
        else:
            line += self._window.count("\n", self._position, error.pos)
            found = self._text_at(error.pos)
            reason = error.msg.removesuffix(" at")
            cause = f"this is not valid JSON: {reason[0].lower()}{reason[1:]} at {found}."
        return InputError(cause, line=line)

    def _skip_title(self) -> None:
        while self._skip_gap() not in ("", "{", "["):
            end = self._end_of(_LINE)
            if not is_title(self._window[self._position : end]) or self._line > 100:
                return
            self._move_to(end)

    def _skip_gap(self) -> str:
        """Pass space, commas and comments, and return the next character, if there is one."""
        self._move_to(self._end_of(_GAP))
        return self._window[self._position : self._position + 1]

    def _end_of(self, pattern: re.Pattern[str]) -> int:
        while True:
            match = pattern.match(self._window, self._position)
            assert match, "these patterns match the empty string"
            if match.end() < len(self._window) - _LONGEST_TOKEN or not self._read_on():
                return match.end()

    def _read_on(self) -> bool:
        """Widen the window, and say whether there was more text."""
        unread = self._window[self._position :]
        if len(unread) > MAX_PUZZLE_BYTES:
            raise too_long(self._line)
        # Growing by half keeps the repeated attempts on a long puzzle linear in its length.
        more = ""
        for piece in self._pieces:
            more += piece
            if 2 * len(more) > len(unread):
                break
        if more:
            self._window, self._position = unread + more, 0
        return bool(more)

    def _move_to(self, position: int) -> None:
        passed = self._window[self._position : position]
        self._line += passed.count("\n")
        _, line_end, last_line = passed.rpartition("\n")
        self._column = len(last_line) + (0 if line_end else self._column)
        self._position = position
