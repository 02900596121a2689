"""What a line of a grid file could be, judged by itself. One line may fit several parts."""

import re
from collections.abc import Iterable

from kenmodel.formats.reading.fields import is_number
from kenmodel.formats.reading.rule_lines import names_rule

_ROW = re.compile(r"[\w.\s]++")
# No part of it matches a line end, so that it can be found in many lines at once.
_CLUE_LINE = re.compile(
    r"^(\w++)((?:[^\S\n]*+[^\w\s.]|[^\S\n])[^\w\n]*+(?:[A-Za-z]++[^\w\n]*+)?"
    r"[0-9]++[^\S\n]*+[^0-9\s]*+)$",
    re.MULTILINE,
)
_CLUE_LIST = r"(?:\w++\s*+=\s*+[^\s=]++\s*+)++"
_SHAPE = r"([0-9]{1,9})(?:\s*+[x×X*]\s*+([0-9]{1,9}))?"
_LABEL = re.compile(r"\w*+")
_DIGIT_MARK = " "  # No label holds a space, so this keeps a digit apart from the label `5`.

ClueLine = tuple[int, str, str]
"""A line's number, the label that starts it, and the rest of it."""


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


def label_of_clue(text: str) -> str:
    """The label, if the text could be a label and its clue, and otherwise nothing."""
    match = _CLUE_LINE.fullmatch(text)
    return match[1] if match else ""


def clues_among(texts: Iterable[str]) -> dict[str, str]:
    """What follows each label, in those of the texts that could be a label and its clue."""
    return dict(_CLUE_LINE.findall("\n".join(texts)))


def label_of_attempt(text: str) -> str:
    """The label of what may be a mistyped clue, such as `g15+` or `a 2 4x`."""
    match = re.match(r"[^\W\d]++(?=\W*+[0-9])|[0-9]++(?=\s[0-9\s]++[^0-9\s]++$)", text)
    return match[0] if match else ""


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


def digit_label(label: str) -> str:
    """The label as it counts in a picture, such as one without spaces, whose numbers are givens."""
    return _DIGIT_MARK + label if is_number(label) else label


def given_digit(label: str) -> str | None:
    """The digit, if the label stands for a digit in a picture without spaces."""
    return label[1:] if label.startswith(_DIGIT_MARK) else None


def without_given_digits(labels: set[str]) -> set[str]:
    """The labels that stand for cages."""
    return {label for label in labels if label[0] != _DIGIT_MARK}


def width(text: str) -> int:
    """The number of cells in a row."""
    words = text.split()
    return len(words) if len(words) > 1 else len(text)
