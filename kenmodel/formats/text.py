"""A stream of text as numbered lines, read under the limit on one puzzle's length."""

import re
from collections.abc import Iterable, Iterator
from itertools import tee
from typing import NamedTuple

from kenmodel.errors import InputError
from kenmodel.formats.titles import is_title, title_in
from kenmodel.limits import MAX_PUZZLE_BYTES

Line = tuple[int, str]
"""A line's number, from 1, and its text without the space around it."""

COMMENT_MARKS = ("#", "//")
# Markdown's fences, and rulers under a title or between puzzles, count as blank lines.
FENCE = "```"
RULER_MARKS = "-=*~"
INVISIBLE = "\ufeff\u200b\x1a"  # Byte-order mark, zero-width space, and DOS's end of file.

_HEAD_LINES = 40  # Enough to see past the tallest picture.
_HEAD_WIDTH = 400
_MOST_TITLE_LINES = 8


class Head(NamedTuple):
    """The start of a text, by which its format is recognised. Long lines are cut short."""

    lines: list[str]
    """The lines that are neither blank nor comments."""
    body: list[str]
    """The same, less any title above the puzzle."""
    comments: list[str]
    too_long: bool


class Text:
    """Decoded text that arrives in pieces, and can be read once."""

    def __init__(self, pieces: Iterable[str]) -> None:
        self.pieces = iter(pieces)
        self._spent = 0

    def fork(self) -> "Text":
        """A copy to read ahead in. What it reads stays in memory until this one catches up."""
        self.pieces, copy = tee(self.pieces)
        return Text(copy)

    def start_puzzle(self) -> None:
        """Count the length of a puzzle's text from here."""
        self._spent = 0

    def lines(self) -> Iterator[Line]:
        """The lines that are not blank, comments included."""
        for number, line in enumerate(_split(self.pieces), 1):
            self._spent += byte_length(line) + 1
            if self._spent > MAX_PUZZLE_BYTES + 1:  # The last line has no line end.
                raise too_long(number)
            if line and (line := _trimmed(line)):
                yield number, line

    def body(self) -> tuple[str, list[Line]]:
        """The title of a text that holds one puzzle, and the other lines, without comments."""
        return split_title([(n, bare) for n, line in self.lines() if (bare := uncommented(line))])

    def head(self) -> Head:
        """The first lines, which are still there to be read afterwards."""
        lines: list[str] = []
        comments: list[str] = []
        length = 0
        for line in _split(self.fork().pieces):
            length += len(line) + 1
            if line and (line := _trimmed(line)):
                kept = line if len(line) <= _HEAD_WIDTH else _shortened(line)
                (comments if line.startswith(COMMENT_MARKS) else lines).append(kept)
            if len(lines) == _HEAD_LINES or length > MAX_PUZZLE_BYTES + 1:
                break
        return Head(lines, lines[_title_lines(lines) :], comments, length > MAX_PUZZLE_BYTES + 1)


def uncommented(line: str) -> str:
    """What stands before the line's comment."""
    return "" if line.startswith("//") else line.partition("#")[0].rstrip()


def split_title(lines: list[Line]) -> tuple[str, list[Line]]:
    """The title that stands above a puzzle, if any, and the lines of the puzzle itself."""
    count = _title_lines([line for _, line in lines[: _MOST_TITLE_LINES + 1]])
    if count == len(lines):
        raise InputError("there is no puzzle here. Is the text cut off?", line=count or 1)
    return title_in(lines[0][1]) if count else "", lines[count:]


def byte_length(text: str) -> int:
    """The length in UTF-8."""
    return len(text) if text.isascii() else len(text.encode(errors="replace"))


def too_long(line: int | None) -> InputError:
    """The refusal of a puzzle past the limit. Nothing after it is read: it may never end."""
    return InputError(
        f"one puzzle's text is past the limit of {MAX_PUZZLE_BYTES >> 20} MiB.", line=line
    )


def _split(pieces: Iterator[str]) -> Iterator[str]:
    """Every line. One past the limit is handed over unfinished, as it may have no end."""
    unfinished = ""
    for piece in pieces:
        *lines, unfinished = (unfinished + piece).split("\n")
        yield from lines
        if len(unfinished) > MAX_PUZZLE_BYTES:
            break
    yield unfinished


def _trimmed(line: str) -> str:
    line = line.strip().strip(INVISIBLE).strip()
    is_ruler = len(line) > 2 and not line.strip(RULER_MARKS)
    return "" if is_ruler or line.startswith(FENCE) else line


def _shortened(line: str) -> str:
    """A long line cut down to its shape, so that huge targets and padding do not hide it."""
    return re.sub(r"([0-9]{6})[0-9]++", r"\1", " ".join(line.split()))[:_HEAD_WIDTH]


def _title_lines(lines: list[str]) -> int:
    count = 0
    while count < min(len(lines), _MOST_TITLE_LINES) and is_title(lines[count]):
        count += 1
    return count
