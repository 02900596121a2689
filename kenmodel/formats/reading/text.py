"""A stream of text as numbered lines, read under the limit on one puzzle's length."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice, tee
from typing import NamedTuple

from kenmodel._support.limits import MAX_PUZZLE_BYTES, MAX_SIZE
from kenmodel.errors import InputError
from kenmodel.formats.reading.comments import COMMENT_MARK, uncommented
from kenmodel.formats.reading.rule_lines import could_be_rule, refuse_rule
from kenmodel.formats.reading.titles import MOST_TITLE_LINES, is_prose, is_title, title_in

Line = tuple[int, str]
"""A line's number, from 1, and its text without the space around it."""

# Markdown's fences, and rulers under a title or between puzzles, count as blank lines.
FENCE = "```"
RULER = "[-=*~]{3,}+"
INVISIBLE = "\ufeff\u200b\x1a"  # Byte-order mark, zero-width space, and DOS's end of file.

_SHORT_LINES = r"(?:\w.{0,99}+\n){0,63}+"
_HEAD_LINES = 40  # Enough to see past the tallest picture.
_HEAD_WIDTH = 400
_MOST_BODY_LINES = 2 * MAX_SIZE**2  # With room for repeated lines, which have a better message.
_MOST_NUMBERS = 8 * MAX_SIZE**2
_ROOM = MAX_PUZZLE_BYTES + 1  # The last line is given a line end that it does not have.


class KnownFormatError(InputError):
    """A fault that casts no doubt on which format the text is in."""


class Fragment(InputError):
    """Lines that are not even a damaged puzzle, which suggests that the format is another."""


class Head(NamedTuple):
    """The start of a text, by which its format is recognised. Long lines are cut short."""

    lines: list[str]
    """The lines that are neither blank nor comments."""
    body: list[str]
    """The same, less any title above the puzzle."""
    comments: list[str]
    too_long: bool

    def mostly(self, pattern: str, skipped: int = 0) -> bool:
        """Whether at least half of the body's lines, after those skipped, start like this."""
        lines = self.body[skipped:]
        fitting = sum(1 for line in lines if re.match(pattern, uncommented(line)))
        return 0 < len(lines) <= 2 * fitting


class Text:
    """Decoded text that arrives in pieces, and can be read once."""

    def __init__(self, pieces: Iterable[str]) -> None:
        self.pieces = iter(pieces)
        self._spent = 0  # Bytes of this puzzle's lines so far.
        self._waiting = 0  # Bytes taken from the pieces, but not yet given as lines.
        self._saw_hash = False
        self.unkept: list[int] = []
        """The first line of prose or moves that the reader found no place for, if there is one."""

    def fork(self) -> "Text":
        """A copy to read ahead in. What it reads stays in memory until this one catches up."""
        self.pieces, copy = tee(self.pieces)
        return Text(copy)

    def rewritten(self, rewrite: Callable[[str], str]) -> "Text":
        """The same text with each line changed, and keeping its number."""
        blocks = (block.split("\n")[:-1] for block in _whole_lines(self.pieces))
        text = Text("".join([f"{rewrite(line)}\n" for line in block]) for block in blocks)
        text.unkept = self.unkept
        return text

    def leave_out(self, lines: Iterable[Line]) -> None:
        """Note that no puzzle keeps what these lines say."""
        self.unkept[:] = self.unkept or [number for number, _ in islice(lines, 1)]

    def start_puzzle(self) -> None:
        """Count the length of a puzzle's text from here."""
        self._spent = 0

    def lines(self, comment_mark: str = COMMENT_MARK) -> Iterator[Line]:
        """The lines that are not blank, and do not start with the pattern `comment_mark`."""
        return chain.from_iterable(self._runs_within_limit(comment_mark))

    def _runs_within_limit(self, comment_mark: str) -> Iterator[Iterable[Line]]:
        for number, run in self._scan(comment_mark):
            if self._spent > _ROOM:
                raise too_long(number)
            yield enumerate(run, number)

    def check_rest(self, line: int) -> None:
        """Refuse the puzzle if it would be too long with the rest of the text as part of it."""
        length = self._spent + self._waiting
        for piece in self.fork().pieces:
            if (length := length + byte_length(piece)) > MAX_PUZZLE_BYTES:
                break
        if length > MAX_PUZZLE_BYTES:
            raise too_long(line)

    def body(
        self, tidy: Callable[[str], str] = uncommented, comment_mark: str = COMMENT_MARK
    ) -> tuple[str, list[Line]]:
        """The title of a text that holds one puzzle, and what `tidy` leaves of the other lines."""
        self.check_rest(1)
        lines = list(islice(self.lines(comment_mark), _MOST_BODY_LINES + 1))
        tidied = [(number, bare) for number, line in lines if (bare := tidy(line))]
        if len(lines) > _MOST_BODY_LINES or (self._spent > _MOST_NUMBERS and _is_crowded(tidied)):
            cause = f"there are more cells than fit the limit of {MAX_SIZE}×{MAX_SIZE}."
            raise InputError(cause, line=lines[-1][0])
        title, body = _split_title(tidied)
        self.leave_out(tidied[1 : len(tidied) - len(body)])
        return title, body

    def head(self) -> Head:
        """The first lines, which are still there to be read afterwards."""
        ahead = self.fork()
        lines = list(map(_shortened, ahead._opening(COMMENT_MARK)))
        body = lines[_title_lines(lines) :]
        if body and ":" not in body[0] and is_prose(body[0]) and could_be_rule(body[0]):
            body = body[1:]  # The reader will refuse it.
        comments = self.comments() if ahead._saw_hash else []
        return Head(lines, body, comments, ahead._spent > _ROOM)

    def comments(self) -> list[str]:
        """The comments that start with `#` among the first lines."""
        return [line for line in self.fork()._opening("//") if line[0] == "#"]

    def _opening(self, comment_mark: str) -> list[str]:
        lines: list[str] = []
        for _, run in self._scan(comment_mark):
            lines += run
            if len(lines) >= _HEAD_LINES or self._spent > _ROOM:
                break
        return lines[:_HEAD_LINES]

    def _scan(self, comment_mark: str) -> Iterator[tuple[int, list[str]]]:
        """Runs of adjoining lines, each with its first number, and an empty run after each block.

        One match skips any number of blank lines, and takes a line with the short ones under it
        that start with a letter or digit, and so cannot be skipped.
        """
        space = rf"[^\S\n]*+(?:[{INVISIBLE}]++[^\S\n]*+)?+"
        skipped = rf"[\s{INVISIBLE}]*\n|{space}(?:(?:{comment_mark}|{FENCE}).*+|{RULER}{space})\n"
        number = 0
        for block in _whole_lines(self.pieces):
            self._waiting = byte_length(block)
            self._saw_hash |= "#" in block
            for match in re.finditer(rf"(?:{skipped})*+{space}(.*+\n?{_SHORT_LINES})", block):
                passed, run = match.group(0, 1)
                length = byte_length(passed)
                self._spent += length
                self._waiting -= length
                number += passed.count("\n")
                lines = [*map(str.rstrip, run.split("\n")[:-1])]
                if any(map(run.__contains__, INVISIBLE)):
                    lines = [line.rstrip(INVISIBLE).rstrip() for line in lines]
                yield number - max(len(lines) - 1, 0), lines


def byte_length(text: str) -> int:
    """The length in UTF-8."""
    return len(text) if text.isascii() else len(text.encode(errors="replace"))


def too_long(line: int | None) -> InputError:
    """The refusal of a puzzle past the limit. Nothing after it is read: it may never end."""
    return KnownFormatError(
        f"one puzzle's text is past the limit of {MAX_PUZZLE_BYTES >> 20} MiB.", line=line
    )


def _whole_lines(pieces: Iterator[str]) -> Iterator[str]:
    """Blocks that end in a line end. A line past the limit is cut there, as it may have no end."""
    unfinished = ""
    for piece in pieces:
        lines, line_end, unfinished = (unfinished + piece).rpartition("\n")
        if line_end:
            yield lines + line_end
        if len(unfinished) > MAX_PUZZLE_BYTES:
            break
    yield unfinished[:_ROOM] + "\n"


def _shortened(line: str) -> str:
    """A long line cut down to its shape, so that huge targets and padding do not hide it."""
    if len(line) <= _HEAD_WIDTH:
        return line
    words = " ".join(line.split(maxsplit=_HEAD_WIDTH)[:_HEAD_WIDTH])
    return re.sub(r"([0-9]{6})[0-9]++", r"\1", words, count=_HEAD_WIDTH)[:_HEAD_WIDTH]


def _is_crowded(lines: list[Line]) -> bool:
    numbers = re.finditer("[0-9]++", " ".join(line for _, line in lines))
    return any(islice(numbers, _MOST_NUMBERS, None))


def _split_title(lines: list[Line]) -> tuple[str, list[Line]]:
    count = _title_lines([line for _, line in lines[:MOST_TITLE_LINES]])
    if count == len(lines):
        raise InputError("there is no puzzle here. Is the text cut off?", line=count or 1)
    refuse_rule(lines[count][1], lines[count][0])
    return title_in(lines[0][1]) if count else "", lines[count:]


def _title_lines(lines: list[str]) -> int:
    count = 0
    while count < min(len(lines), MOST_TITLE_LINES) and is_title(lines[count]):
        count += 1
    return count
