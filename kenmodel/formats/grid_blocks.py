"""Cutting the text of a grid file into puzzles, and each into settings, picture and clues.

Nothing marks where a puzzle ends, and `a 3` can be a clue or a row, so position decides.
Nothing is refused here: even a damaged puzzle must end in the right place for the next to be read.
"""

import re
from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

from kenmodel.formats.fields import is_number
from kenmodel.formats.pictures import EMPTY, Picture
from kenmodel.formats.text import Line, Text, uncommented
from kenmodel.formats.titles import is_title, names_rule
from kenmodel.limits import MAX_SIZE

_SETTING = re.compile(r"([A-Za-z][A-Za-z _-]*+):\s*+(.*+)")
_ROW = re.compile(r"[\w.\s]++")
_CLUE_LINE = re.compile(
    r"\w++(?:\s*+[^\w\s.]|\s)[^0-9\w]*+(?:[A-Za-z]++\W*+)?[0-9]++\s*+[^0-9\s]*+"
)
_CLUE_LIST = r"(?:\w++\s*+=\s*+[^\s=]++\s*+)++"
_SHAPE = r"([0-9]{1,9})(?:\s*+[x×X*]\s*+([0-9]{1,9}))?"
_LABEL = re.compile(r"\w*+")
_DIGIT_MARK = " "  # No label holds a space, so this keeps a digit apart from the label `5`.
_TEXT_KEYS = ("title", "credit")


class Setting(NamedTuple):
    """A `key: value` line, or a `key:` line with a picture under it."""

    line: int
    key: str
    value: str
    picture: Picture


class Block:
    """One puzzle's lines, sorted by their part in it."""

    def __init__(self, first_line: int) -> None:
        self.first_line = self.last_line = first_line
        self.headings: list[str] = []
        self.settings: list[Setting] = []
        self.shape: tuple[int, int] | None = None
        self.picture: Picture = []
        self.clues: list[Line] = []


def blocks(text: Text) -> Iterator[Block]:
    """The blocks of the text, each read only when it is asked for."""
    cutter = _Cutter(text)
    while cutter.peek():
        yield cutter.block()
        text.start_puzzle()


def read_shape(value: str) -> tuple[int, int] | None:
    """The rows and columns in `4x6`, or in `4` for a square."""
    match = re.fullmatch(_SHAPE, value)
    return (int(match[1]), int(match[2] or match[1])) if match else None


def is_row(text: str) -> bool:
    """Whether the text could be a row of labels."""
    return _ROW.fullmatch(text) is not None


def is_clue(text: str) -> bool:
    """Whether the text could be a label and its clue."""
    return _CLUE_LINE.fullmatch(text) is not None


def is_clue_list(text: str) -> bool:
    """Whether the text could be clues on one line, as in `a=3+ b=2`."""
    return "=" in text and re.fullmatch(_CLUE_LIST, text) is not None


def is_setting(text: str) -> bool:
    """Whether the text is a setting that we know, which no label is mistaken for."""
    if ":" not in text:
        return text[:3].upper() == ".KK" and text[3:].lstrip().startswith('"')
    return text.lower().startswith(("title:", "credit:", ".kk ")) or names_rule(text)


def split_label(text: str) -> tuple[str, str]:
    """The label that starts a clue line, and the rest."""
    match = _LABEL.match(text)
    assert match, "the pattern matches the empty string"
    return match[0], text[match.end() :]


def given_digit(label: str) -> str | None:
    """The digit, if the label stands for a digit in a picture without spaces."""
    return label[1:] if label.startswith(_DIGIT_MARK) else None


def _width(text: str) -> int:
    words = text.split()
    return len(words) if len(words) > 1 else len(text)


class _Cutter:
    """Lines with a view ahead, from which blocks are taken."""

    def __init__(self, text: Text) -> None:
        self._lines = text.lines()
        self._ahead: deque[tuple[int, str, str]] = deque()
        self._block = Block(0)

    def peek(self, distance: int = 0) -> str:
        """A coming line without its comment, or nothing at the end."""
        while len(self._ahead) <= distance:
            line = next(self._lines, None)
            if line is None:
                return ""
            if bare := uncommented(line[1]):
                self._ahead.append((line[0], bare, line[1]))
        return self._ahead[distance][1]

    def block(self) -> Block:
        block = self._block = Block(self._ahead[0][0])
        while self.peek() and self._take_opening():
            pass
        block.picture = self._take_picture(of_cages=True)
        pictures = [block.picture, *(each.picture for each in block.settings if each.key == "twin")]
        labels = {label for picture in pictures for _, row in picture for label in row}
        wanted = {label for label in labels if label != EMPTY and not given_digit(label)}
        wanted.difference_update(split_label(clue)[0] for _, clue in block.clues)
        while wanted and self._adjoins() and self._is_stray_row():
            line, text = self._take()
            block.picture.append((line, text.split()))
        while (text := self.peek()) and self._is_own_clue(text, wanted):
            block.clues.append(self._take())
        return block

    def _take(self) -> Line:
        line, text, _ = self._ahead.popleft()
        self._block.last_line = line
        return line, text

    def _adjoins(self) -> bool:
        """Whether the next line comes straight after the last, with no blank line between."""
        return bool(self.peek()) and self._ahead[0][0] == self._block.last_line + 1

    def _take_opening(self) -> bool:
        """Take a line that belongs above the picture, and say whether there was one."""
        block, text = self._block, self.peek()
        _, _, whole = self._ahead[0]
        if text[:3].upper() == ".KK" and is_setting(text):
            block.settings.append(Setting(self._take()[0], "title", whole[3:].strip(), []))
        elif match := _SETTING.fullmatch(whole):
            self._take_setting("-".join(match[1].lower().replace("_", " ").split()), match[2])
        elif is_number(text) and self._is_size(text):
            self._take_setting("size", text)
        elif names_rule(text) and not self._starts_square():
            self._take_setting(text, "")  # A rule without its colon must not pass for a title.
        elif is_clue_list(text):
            line, _ = self._take()
            block.clues += [(line, clue) for clue in re.findall(r"\w++\s*+=\s*+\S++", text)]
        elif self._is_heading(text):
            self._take()
            block.headings.append(whole)
        else:
            return False
        return True

    def _take_setting(self, key: str, value: str) -> None:
        line, _ = self._take()
        if key not in _TEXT_KEYS:
            value = uncommented(value)
        if key == "size":
            self._block.shape = read_shape(value)
        has_picture = not value and key in ("twin", "regions", "givens")
        picture = self._take_picture(of_cages=key == "twin") if has_picture else []
        self._block.settings.append(Setting(line, key, value, picture))

    def _take_picture(self, *, of_cages: bool) -> Picture:
        first = self.peek()
        rows, columns = self._block.shape or (_width(first), _width(first))
        packed = len(first) == columns and len(first.split()) == 1
        picture: Picture = []
        while len(picture) < rows and (text := self.peek()) and not is_setting(text):
            if of_cages and is_clue(text) and not (len(text.split()) == columns and is_row(text)):
                break
            labels = list("".join(text.split())) if packed else text.split()
            if of_cages and packed:
                labels = [_DIGIT_MARK + c if is_number(c) else c for c in labels]
            picture.append((self._take()[0], labels))
        return picture

    def _is_stray_row(self) -> bool:
        text = self.peek()
        return is_row(text) and not is_clue(text) and _width(text) > 2 and not self._block.clues

    def _is_size(self, text: str) -> bool:
        """Whether a number alone is the size, rather than a row of digits without spaces."""
        following = self.peek(1)
        if self._block.shape or (text == "1" and not following):
            return False
        return len(text) == 1 or len(following) != len(text) or len(following.split()) > 1

    def _is_heading(self, text: str) -> bool:
        """Whether the line is a title rather than the first row of the picture."""
        block, following = self._block, self.peek(1)
        if block.shape or block.clues or not is_title(text) or not following:
            return False
        if not is_row(text):
            return not is_clue(text) or not is_clue(following)
        if is_setting(following) or is_clue_list(following) or not is_row(following):
            return not is_clue(following) or is_setting(following) or is_clue_list(following)
        if is_number(following) and len(following) <= 2 and len(text) > 2:
            return True
        if not self._starts_square(1):
            return _is_sentence(text) and _is_sentence(following)
        lines = [self._ahead[index][0] for index in range(min(3, len(self._ahead)))]
        set_apart = lines[1] - lines[0] > lines[-1] - lines[1] > 0 and _width(following) > 2
        same_style = (len(text.split()) > 1) == (len(following.split()) > 1)
        return (
            _width(text) != _width(following) or not same_style or set_apart or _is_sentence(text)
        )

    def _starts_square(self, distance: int = 0) -> bool:
        width = _width(self.peek(distance))
        rows = (self.peek(distance + row) for row in range(width))
        return 0 < width <= MAX_SIZE and all(is_row(row) and _width(row) == width for row in rows)

    def _is_own_clue(self, text: str, wanted: set[str]) -> bool:
        """Whether the line is a clue of this puzzle, perhaps a bad one, rather than the next."""
        label = split_label(text)[0]
        if label in wanted and is_clue(text):
            wanted.remove(label)
            return True
        if is_setting(text) or (is_clue_list(text) and self._starts_square(1)):
            return False
        if is_clue(text):
            if not is_row(text):
                return bool(wanted) or not _SETTING.fullmatch(text) or len(label) < 4
            return not self._starts_square() or (bool(wanted) and self._adjoins())
        if not wanted or is_number(text) or (self._starts_square() and not self._adjoins()):
            return False
        if label in wanted and len(text.split()) <= 2:
            return True
        return self._adjoins() and not self._starts_square()


def _is_sentence(text: str) -> bool:
    """Whether the text has several words, one of them too long to be a likely label."""
    words = text.split()
    return len(words) > 1 and len(set(words)) == len(words) and max(map(len, words)) > 4
