"""Cutting the text of a grid file into puzzles, and each into settings, picture and clues.

Nothing marks where a puzzle ends, and `a 3` can be a clue or a row, so position decides.
Faults are left for later: a damaged puzzle must end in the right place for the next to be read.
"""

import re
from collections import deque
from collections.abc import Iterator
from itertools import chain, islice
from typing import NamedTuple

from kenmodel._support.limits import MAX_SIZE
from kenmodel.errors import InputError
from kenmodel.formats.grid.digits import Drawing, TidyLine, tidied
from kenmodel.formats.grid.lines import (
    ClueLine,
    clues_among,
    digit_label,
    is_clue,
    is_clue_list,
    is_row,
    is_setting,
    label_of_attempt,
    label_of_clue,
    read_shape,
    split_label,
    width,
    without_given_digits,
)
from kenmodel.formats.reading.comments import uncommented
from kenmodel.formats.reading.fields import is_number
from kenmodel.formats.reading.pictures import EMPTY, Picture, labels_in
from kenmodel.formats.reading.rule_lines import could_be_rule, names_rule
from kenmodel.formats.reading.text import Line, Text
from kenmodel.formats.reading.titles import MOST_TITLE_LINES, is_prose, is_title

_SETTING = re.compile(r"([A-Za-z][A-Za-z0-9 _-]*+):(?!//)\s*+(.*+)")
MOST_LINES = 8 * MAX_SIZE**2
_TEXT_KEYS = ("title", "credit")
LOOSE_RULE = ""
"""The key of a line that could state a rule, but is not `key: value`."""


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
        self.headings: list[Line] = []
        self.settings: list[Setting] = []
        self.shape: tuple[int, int] | None = None
        self.picture: Picture = []
        self.drawing: Drawing | None = None
        self.clues: list[ClueLine] = []

    @property
    def rules(self) -> list[Setting]:
        """The settings that say more than its size and what it is called."""
        return [each for each in self.settings if each.key not in (*_TEXT_KEYS, "size")]

    @property
    def opening_rule(self) -> Setting | None:
        """The rule on its first line, if there is one."""
        return next((each for each in self.rules if each.line == self.first_line), None)

    @property
    def title_lines(self) -> list[int]:
        """Where it has a title or other prose. The first gives the title."""
        return [x.line for x in self.settings if x.key == "title"] + [x for x, _ in self.headings]


def blocks(text: Text) -> Iterator[Block]:
    """The blocks of the text, each read only when it is asked for."""
    cutter = _Cutter(text)
    while cutter.peek():
        yield cutter.block()
        text.start_puzzle()


class _Cutter:
    """Lines with a view ahead, from which blocks are taken."""

    def __init__(self, text: Text) -> None:
        self._text = text
        self._lines = tidied(text.lines())
        self._ahead: deque[TidyLine] = deque()
        self._block = Block(0)
        self._taken = 0

    def peek(self, distance: int = 0) -> str:
        """A coming line without its comment, or nothing at the end."""
        ahead = self._ahead
        if len(ahead) <= distance:
            ahead.extend(islice(self._lines, distance + 1 - len(ahead)))
            if len(ahead) <= distance:
                return ""
        return ahead[distance][1]

    def block(self) -> Block:
        block = self._block = Block(self._ahead[0][0])
        self._taken = 0
        while self.peek() and not self._leading_clues() and self._take_opening():
            pass
        clues_came_first = self._take_leading_clues()
        block.picture = self._take_picture()
        if not block.clues and _is_of_digits(block.picture, label_of_clue(self.peek())):
            block.picture = [(line, [*map(digit_label, row)]) for line, row in block.picture]
        wanted = _labels_without_clues(block)
        if clues_came_first and self._leading_clues():
            return block
        while wanted and self._adjoins() and self._is_surplus_row(wanted):
            line, text = self._take()
            block.picture.append((line, text.split()))
        self._take_all_clues(wanted)
        while (text := self.peek()) and (_crosses_off(text, wanted) or self._is_bad_clue(wanted)):
            self._take_clue()
        if not self._taken:  # A line that fits nowhere must still be passed.
            self._take_clue()
        return block

    def _take(self) -> Line:
        line, text, _, _ = self._ahead.popleft()
        self._block.last_line = line
        self._taken += 1
        if self._taken == MOST_LINES:
            self._text.check_rest(line)
            raise InputError(
                f"one puzzle is past the limit of {MOST_LINES - 1:,} lines.", line=line
            )
        return line, text

    def _take_clue(self) -> None:
        line, text = self._take()
        self._block.clues.append((line, *split_label(text)))

    def _take_all_clues(self, wanted: set[str]) -> None:
        """If the coming lines are one clue for each wanted label, take them all at once."""
        count = len(wanted)
        if not (0 < count < MOST_LINES - self._taken and self.peek(count - 1)):
            return
        numbers, texts, _, _ = zip(*islice(self._ahead, count), strict=True)
        if (clues := clues_among(texts)).keys() == wanted:
            self._block.clues += zip(numbers, clues, clues.values(), strict=True)
            self._block.last_line = numbers[-1]
            self._taken += count
            self._ahead = deque(islice(self._ahead, count, None))
            wanted.clear()

    def _adjoins(self) -> bool:
        """Whether the next line comes straight after the last, with no blank line between."""
        return bool(self.peek()) and self._ahead[0][0] == self._block.last_line + 1

    def _take_opening(self) -> bool:
        """Take a line that belongs above the picture, and say whether there was one."""
        block, text = self._block, self.peek()
        whole = self._ahead[0][2]
        if text[:3].upper() == ".KK" and is_setting(text):
            block.settings.append(Setting(self._take()[0], "title", whole[3:].strip(), []))
        elif (match := _SETTING.fullmatch(whole)) and (
            is_setting(text) or _is_wordy(match[1]) or could_be_rule(text)
        ):
            self._take_setting("-".join(match[1].lower().replace("_", " ").split()), match[2])
        elif is_number(text) and self._is_size(text):
            self._take_setting("size", text)
        elif not block.shape and self._heads_square(text):
            self._take_setting("size", text.split()[0])
        elif text.isalpha() and names_rule(text) and not self._starts_square():
            self._take_setting(text.lower(), "")  # Such as `givens`, over its picture.
        elif self._is_loose_rule() or self._continues_rule():
            block.settings.append(Setting(self._take()[0], LOOSE_RULE, text, []))
        elif is_clue_list(text):
            line, _ = self._take()
            clues = re.findall(r"(\w++)(\s*+=\s*+\S++)", text)
            block.clues += [(line, label, rest) for label, rest in clues]
        elif self._is_heading(text):
            line, _ = self._take()
            block.headings.append((line, whole))
            if len(block.headings) > MOST_TITLE_LINES:
                self._text.check_rest(line)
                raise InputError("this is prose, with no puzzle in it.", line=block.first_line)
        else:
            return False
        return True

    def _is_loose_rule(self, distance: int = 0) -> bool:
        """Whether a coming line could state a rule, and is no row of a picture."""
        text = self.peek(distance)
        if not text or not (is_prose(text) or re.match("[rR][0-9]", text)):
            return False
        if self._starts_square(distance) and not self._starts_square(distance + 1):
            rows = [self.peek(distance + row) for row in range(width(text))]
            label = label_of_clue(self.peek(distance + len(rows)))
            if len(rows) > 2 or (label and label in " ".join(rows)):
                return False
        return names_rule(text) or could_be_rule(text)

    def _continues_rule(self) -> bool:
        """Whether words stand straight under a rule, which may have been wrapped."""
        rules = self._block.rules
        is_under = bool(rules) and rules[-1].line == self._block.last_line and self._adjoins()
        return is_under and self._is_heading(self.peek())

    def _take_leading_clues(self) -> bool:
        count = self._leading_clues()
        for _ in range(count):
            self._take_clue()
        return bool(count)

    def _leading_clues(self, distance: int = 0) -> int:
        """How many lines from here are the clues of a picture that stands under them."""
        labels: set[str] = set()
        end = distance
        while (label := label_of_clue(text := self.peek(end))) and label not in labels:
            if is_setting(text) or len(labels) > 2 * MAX_SIZE**2:
                return 0
            labels.add(label)
            end += 1
        rows, _ = self._block.shape or (width(text), 0)
        if not labels or not (is_row(text) if self._block.shape else self._starts_square(end)):
            return 0
        picture = [self.peek(end + row) for row in range(min(rows, MAX_SIZE))]
        drawn = {label for row in picture for label in (row.split() if " " in row else row)}
        drawn -= {label for row in picture if " " not in row for label in "0123456789"} | {EMPTY}
        if label_of_clue(self.peek(distance)) not in drawn or 2 * len(labels) < len(drawn):
            return 0
        # Clues on both sides are either the next puzzle's, or a sign that these lost their picture.
        has_own = label_of_clue(self.peek(end + len(picture))) in drawn
        return len(labels) if not has_own or labels >= drawn else 0

    def _take_setting(self, key: str, value: str) -> None:
        line, _ = self._take()
        if key not in _TEXT_KEYS:
            value = uncommented(value)
        if key == "size":
            self._block.shape = read_shape(value)
        has_picture = not value and key in ("twin", "regions", "givens")
        picture = self._take_picture(key) if has_picture else []
        self._block.settings.append(Setting(line, key, value, picture))

    def _take_picture(self, key: str = "") -> Picture:
        """The picture under the setting with this key, or with none the main one."""
        of_cages = key in ("", "twin")
        first = self.peek()
        rows, columns = self._block.shape or (self._side(),) * 2
        packed = len(first.split()) == 1 and (
            len(first) == columns or len(self.peek(1)) == columns > 2
        )
        picture: Picture = []
        while len(picture) < rows and (text := self.peek()):
            line, _, _, drawing = self._ahead[0]
            labels = text.split()
            fits = len(labels) == columns and is_row(text)
            if not fits and (is_setting(text) or (of_cages and is_clue(text))):
                break
            goes_on = fits and columns > 1 and line == self._block.last_line + 1
            goes_on |= drawing is not None and line in drawing.lines[1:]
            if picture and not (key or goes_on) and self._starts_another_picture(columns):
                break
            if drawing and key in ("", "givens"):
                self._block.drawing = self._block.drawing or drawing
            if packed:
                labels = [digit_label(x) if of_cages else x for x in "".join(labels)]
            picture.append((self._take()[0], labels))
        return picture

    def _side(self) -> int:
        """The side of the square that starts here: its first row's, unless the rest outvote it."""
        first, side = width(self.peek()), width(self.peek(1))
        if first == side or not 2 < side <= MAX_SIZE or first < 2 or self._starts_square(1):
            return first
        rest = [self.peek(row) for row in range(1, side)]
        return side if all(is_row(row) and width(row) == side for row in rest) else first

    def _starts_another_picture(self, columns: int) -> bool:
        """Whether a whole picture starts here, so that the one above is cut off."""
        side = width(self.peek())
        if side <= 2 or not self.peek(1):  # Two clues can look like a picture of two rows.
            return False
        here, following = self._ahead[0][0], self._ahead[1][0]
        set_apart = here - self._block.last_line > following - here
        return (side != columns or set_apart) and self._starts_square()

    def _is_surplus_row(self, wanted: set[str]) -> bool:
        text, picture = self.peek(), self._block.picture
        if label_of_attempt(text) in wanted and not wanted.issuperset(text.split()):
            return False
        if self._block.clues or not picture or self._starts_another_picture(len(picture[0][1])):
            return False
        return is_row(text) and not is_clue(text) and width(text) > 2

    def _is_size(self, text: str) -> bool:
        """Whether a number alone is the size, rather than a row of digits without spaces."""
        following = self.peek(1)
        if self._block.shape or (text == "1" and not following):
            return False
        return len(text) == 1 or len(following) != len(text) or len(following.split()) > 1

    def _heads_square(self, text: str) -> bool:
        """Whether the line is the side of the picture under it, and its number of cages."""
        header = re.fullmatch(r"([3-9]|[1-3][0-9])\s++([0-9]{1,4})", text)
        if not header or width(self.peek(1)) != (side := int(header[1])):
            return False
        labels = {label for row in range(side) for label in self.peek(1 + row).split()}
        return self._starts_square(1) and int(header[2]) in (side, len(labels))

    def _is_heading(self, text: str) -> bool:
        """Whether the line is a title rather than the first row of the picture."""
        block, following = self._block, self.peek(1)
        if block.shape or block.clues or not following or not is_title(text):
            return False
        if is_setting(following) or is_clue_list(following) or self._leading_clues(1):
            return True
        if self._is_loose_rule(1) or self._heads_digits():
            return True
        if not (is_row(text) and is_row(following)):
            return not is_clue(following)
        if is_number(following) and len(following) <= 2 < len(text):  # A size follows.
            return True
        if not self._starts_square(1):
            is_unlike = is_title(following) and _style(text)[1] != _style(following)[1]
            return is_unlike or (_is_sentence(text) and _is_sentence(following))
        # A whole picture follows, so the line is a title unless it could be one row too many.
        return _style(text) != _style(following) or _is_sentence(text) or self._is_set_apart()

    def _heads_digits(self) -> bool:
        """Whether the line is a title over a Sudoku, and cannot be one of its rows."""
        text, row = self.peek(), self.peek(1)
        is_of_digits = width(row) > 3 and re.fullmatch(r"[0-9.\s]++", row) is not None
        if not (is_of_digits and is_title(text)):
            return False
        line, _, _, drawing = self._ahead[1]
        return _style(text) != _style(row) or (drawing is not None and line in drawing.lines[:1])

    def _is_set_apart(self) -> bool:
        """Whether more space follows the next line than the one after it."""
        if width(self.peek(1)) <= 2:
            return False
        first, second, third = (self._ahead[distance][0] for distance in range(3))
        return second - first > third - second

    def _starts_square(self, distance: int = 0) -> bool:
        """Whether a square picture starts this far ahead."""
        side = width(self.peek(distance))
        rows = (self.peek(distance + row) for row in range(side))
        return 0 < side <= MAX_SIZE and all(is_row(row) and width(row) == side for row in rows)

    def _is_bad_clue(self, wanted: set[str]) -> bool:
        """Whether the next line is a faulty or surplus clue, rather than another puzzle's start."""
        text = self.peek()
        if not (wanted or is_clue(text)):
            return False
        label = split_label(text)[0]
        if is_setting(text) or (is_clue_list(text) and self._starts_square(1)):
            return False
        if not wanted and self._is_loose_rule():
            return False
        if not (wanted or self._block.clues) and self._heads_digits():
            return False
        if self._is_next_title(label, wanted) or (not wanted and self._heads_square(text)):
            return False
        if is_clue(text) and is_row(text):  # As `a 3` is.
            return not self._starts_square() or (bool(wanted) and self._adjoins())
        if is_clue(text):
            could_be_misspelt_setting = (
                len(label) > 3 and _is_wordy(label) and _SETTING.fullmatch(text)
            )
            return bool(wanted) or not could_be_misspelt_setting
        if label_of_clue(self.peek(1)) in wanted and self._adjoins():
            return True
        if not wanted or is_number(text):
            return False
        names_wanted_label = label in wanted and len(text.split()) <= 2
        names_wanted_label |= label_of_attempt(text) in wanted
        if self._starts_square():
            return names_wanted_label and self._adjoins()
        return names_wanted_label or self._adjoins()

    def _is_next_title(self, label: str, wanted: set[str]) -> bool:
        """Whether a line such as `Puzzle 2`, which has the form of a clue, heads another puzzle."""
        if label in wanted or (wanted and self._adjoins()) or not is_title(self.peek()):
            return False
        rows = self._block.picture[:MAX_SIZE]
        longest = max((len(each) for _, row in rows for each in row[:MAX_SIZE]), default=0)
        return 0 < longest < len(label) and bool(self.peek(1))


def _labels_without_clues(block: Block) -> set[str]:
    pictures = [block.picture, *(each.picture for each in block.settings if each.key == "twin")]
    labels = labels_in(chain.from_iterable(pictures))
    labels.difference_update([EMPTY], [label for _, label, _ in block.clues])
    return without_given_digits(labels)


def _is_of_digits(picture: Picture, next_label: str) -> bool:
    """Whether numbers between spaces are givens, as in a Sudoku, and not labels that lack clues."""
    rows = [row for _, row in picture]
    if rows and next_label in rows[0]:
        return False
    labels = labels_in(picture)
    numbers = {str(number) for number in range(max(len(rows), len(rows[0]) if rows else 0) + 1)}
    if next_label in labels or not labels <= numbers | {EMPTY}:
        return False
    gaps = sum(row.count("0") + row.count(EMPTY) for row in rows)
    if len(rows) > 3 and 2 * gaps > len(rows) ** 2:
        return True  # A repeat among so few digits is a slip, and no cage.
    filled = [
        [each for each in line if each not in ("0", EMPTY)]
        for line in [*rows, *zip(*rows, strict=False)]
    ]
    return len(rows) > 2 and all(len(set(line)) == len(line) for line in filled)


def _is_wordy(key: str) -> bool:
    """Whether the key is words alone: `Puzzle 1: Easy` is a title, and not a misspelt setting."""
    return not any(map(str.isdigit, key))


def _crosses_off(text: str, wanted: set[str]) -> bool:
    """If the text is the clue of a wanted label, take that label out and say so."""
    label = label_of_clue(text)
    if label not in wanted:
        return False
    wanted.remove(label)
    return True


def _style(row: str) -> tuple[int, bool]:
    return width(row), len(row.split()) > 1


def _is_sentence(text: str) -> bool:
    """Whether the text has several words, one of them too long to be a likely label."""
    words = text.split()
    return len(words) > 1 and len(set(words)) == len(words) and max(map(len, words)) > 4
