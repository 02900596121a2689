"""Finding the puzzles and models in a stream of JSON, in flat memory, and past a broken one."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from functools import partial

from kenmodel._support.limits import MAX_MODEL_BYTES, MAX_PUZZLE_BYTES
from kenmodel.errors import InputError
from kenmodel.formats.json.faults import read_record, syntax_error
from kenmodel.formats.json.records import PUZZLE_KEYS
from kenmodel.formats.reading.building import Draft
from kenmodel.formats.reading.comments import COMMENT_MARK
from kenmodel.formats.reading.fields import MINUS_SIGNS, shown
from kenmodel.formats.reading.rule_lines import refuse_rule
from kenmodel.formats.reading.text import (
    FENCE,
    INVISIBLE,
    RULER,
    KnownFormatError,
    Text,
    byte_length,
    too_long,
)
from kenmodel.formats.reading.titles import MOST_TITLE_LINES, is_title

_COMMENT = rf"(?:{COMMENT_MARK}|{FENCE}).*+"
_GAP = re.compile(rf"(?:[\s,{INVISIBLE}]++|{RULER}|{_COMMENT})*+")
_LONGEST_TOKEN = 16  # This near the end of the window, a token may be only partly read.
_LONGEST_OPENING = 1000  # From a puzzle's brace to its first key.
_TITLE = re.compile(r".{0,2000}+")
# Only a puzzle has a puzzle's keys, and at the start of a line any but a cage's will do.
_NEXT_PUZZLE = (
    rf'(?i)\{{(?:\s++|{_COMMENT})*+"(?=[\w$]{{4}})(?:{"|".join(map(re.escape, PUZZLE_KEYS))})"'
    r'|(?<=\n)\{\s*+"(?!(?:operation|target|cells?|digit)")[^"\n]*+"'
)
_MODEL_OPENING = (
    r'(?i)\{\s*+(?:"(?:version|\$schema)"[^,]{0,200}+,\s*+){0,2}+'
    r'"(?:kind"\s*+:\s*+"model|variables|constraints|arrays|outputs|objective)"'
)
_AFTER_MODEL = r'(?i)\{\s*+"(?:version|kind"\s*+:\s*+"model)"'
# A string, or what people type and JSON forbids: a comment, an odd space or minus, or `True`.
_STRING_OR_SLIP = (
    rf'"(?:[^"\\\n]++|\\.)*+"?|(?:{_COMMENT}\n\s*+)++|[^\S \t\n]\s*+|[−–]|(?i:true|false)'
)
_SLIP = r"[\s#/−–tTfF]"


def _mended(match: re.Match[str]) -> str:
    """What JSON wants in place of the text, at the same length."""
    text = match[0]
    if text[0] == '"':
        return text.replace("\t", " ")
    if text in MINUS_SIGNS:
        return "-"
    return text.lower() if text.isalpha() else ("\n" * text.count("\n")).ljust(len(text))


def _keeping_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    """The object. A repeat is kept under another spelling, so that it is refused with its place."""
    record = dict(pairs)
    if len(record) < len(pairs):
        repeated = next(key for key, count in Counter(key for key, _ in pairs).items() if count > 1)
        record[repeated.swapcase()] = None
    return record


_DECODER = json.JSONDecoder(object_pairs_hook=_keeping_repeats)


class JsonStream:
    """A window on the text, from the current position to as far as has been read."""

    def __init__(self, text: Text) -> None:
        self._text = text
        self._window = ""
        self._position = 0
        self._line = 1
        self._is_mended = False

    def drafts(self) -> Iterator[Draft]:
        """The puzzle in each object, or what is wrong with it."""
        array_line = None
        draft: Draft | None = None
        titled = self._skip_title()
        end_line = self._line
        while character := self._skip_gap():
            if character == "[" and not array_line:
                array_line = self._line
                self._move_to(self._position + 1)
                if self._skip_gap() == "]":
                    yield (draft := InputError("there is no puzzle in this list.", line=array_line))
            elif character == "]" and array_line:
                array_line = None
                self._move_to(self._position + 1)
            # Further down, prose is a fault unless the file has titles and this one is set apart.
            elif not (titled and self._line > end_line + 1 and self._skip_title()):
                yield (draft := self._puzzle())
            end_line = self._line
        if array_line and not isinstance(draft, InputError):
            cause = f"the list that opens on line {array_line} has no closing ]. Is it cut off?"
            yield InputError(cause, line=self._line)
        elif draft is None:
            yield InputError("there is no puzzle in this JSON.", line=1)

    def _puzzle(self) -> Draft:
        line = self._line
        end = None
        while True:
            try:
                value, end = self._object()
                break
            except (ValueError, RecursionError) as error:
                if self._mend(error):
                    continue
                if end is None:  # The window may have cut the puzzle short.
                    end = self._start_of_next()
                else:
                    what = "model" if self._is_at_model() else "puzzle"
                    fault = syntax_error(error, self._position, end, line, what)
                    self._take_to(end)
                    return fault
        text = self._take_to(end)
        return partial(read_record, value, text if "\n" in text else "", line)

    def _start_of_next(self) -> int:
        """Where the next puzzle seems to start, or else where the text or the limit ends."""
        searched = 0
        while True:
            pattern = re.compile(_AFTER_MODEL if self._is_at_model() else _NEXT_PUZZLE)
            if found := pattern.search(self._window, self._position + max(searched, 1)):
                return found.start()
            unread = len(self._window) - self._position
            searched = unread - _LONGEST_OPENING
            if self._is_past_limit(unread) or not self._read_on():
                return len(self._window)

    def _is_at_model(self) -> bool:
        return re.compile(_MODEL_OPENING).match(self._window, self._position) is not None

    def _is_past_limit(self, length: int) -> bool:
        return length > MAX_PUZZLE_BYTES and length > self._limit()

    def _limit(self) -> int:
        return MAX_MODEL_BYTES if self._is_at_model() else MAX_PUZZLE_BYTES

    def _check_length(self, length: int) -> None:
        if not self._is_past_limit(length):
            return
        if not self._is_at_model():
            raise too_long(self._line)
        cause = f"one model's text is past the limit of {MAX_MODEL_BYTES >> 20} MiB."
        raise KnownFormatError(cause, line=self._line)

    def _take_to(self, end: int) -> str:
        text = self._window[self._position : end]
        self._check_length(byte_length(text))
        self._move_to(end)
        return text

    def _object(self) -> tuple[object, int]:
        """The object at the position, and where it ends."""
        if self._window[self._position] != "{":
            start = self._window[self._position : self._position + 50].partition("\n")[0]
            refuse_rule(start, None)
            raise InputError(f"a puzzle starts with {{, not {shown(start)}.")
        return _DECODER.raw_decode(self._window, self._position)

    def _mend(self, error: Exception) -> bool:
        """If the parser may have stopped at a slip, mend all those in the window, and say so."""
        if self._is_mended or not isinstance(error, json.JSONDecodeError):
            return False
        if not re.match(_SLIP, self._window[error.pos : error.pos + 1]):
            return False
        unread = re.sub(_STRING_OR_SLIP, _mended, self._window[self._position :])
        self._window, self._is_mended = self._window[: self._position] + unread, True
        return True

    def _skip_title(self) -> bool:
        """Pass any prose, and say whether there was some."""
        for count in range(MOST_TITLE_LINES):
            if self._skip_gap() in ("", "{"):
                return count > 0
            end = self._end_of(_TITLE)
            if not is_title(title := self._window[self._position : end]):
                return count > 0
            self._text.leave_out([(self._line, title)])
            self._move_to(end)
        return True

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
        self._check_length(len(unread))
        # Doubling keeps the repeated searches in a long puzzle linear in its length.
        more, wanted = "", min(len(unread), self._limit() - len(unread))
        for piece in self._text.pieces:
            more += piece
            if len(more) > wanted:
                break
        if more:
            self._window, self._position, self._is_mended = unread + more, 0, False
        return bool(more)

    def _move_to(self, position: int) -> None:
        self._line += self._window.count("\n", self._position, position)
        self._position = position
