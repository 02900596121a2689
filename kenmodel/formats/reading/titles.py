"""Titles and credits: telling them from a puzzle, and quoting them so that they stay text."""

import re

from kenmodel.errors import InputError
from kenmodel.formats.reading.comments import uncommented
from kenmodel.formats.reading.rule_lines import could_be_rule, names_rule

MOST_TITLE_LINES = 30

_WORD = r"[^\W\d_]{2}|^[a-qs-z][0-9]{1,4}$"  # Or a tag such as Q1; r1 is a cell of regions.
_DATE_OR_SIZE = (
    r"[0-9]{1,4}([-/−–][0-9]{1,4}){2}|([0-9]{1,2}\.){2}20[0-9]{2}|[0-9]{1,2}\s*+[xX×]\s*+[0-9]{1,2}"
)
_PUZZLE_TEXT = (
    r'^\W*\{|"\s*:'  # JSON
    r"|^\[\s*\(|\d,\d{1,3}\W*$"  # Lists of cells
    r'|^"?\d[\da-z]*(:\S|#|%3a)|#\d+[a-z]*(:\S|#|%)|,["\s]*([asmd]\d+\s*){2}'  # Keen's IDs
    r'|^"?[\d.]{16}'  # A Sudoku on one line
)


def is_title(line: str) -> bool:
    """Whether the line is prose, and neither part of a puzzle nor a rule that would be lost."""
    if line[:7].lower().startswith(("title:", "credit:")):
        return True
    return is_prose(line) and not names_rule(line) and not could_be_rule(line)


def is_prose(line: str) -> bool:
    """Whether the line has words, and is not plainly part of a puzzle."""
    if line[0].isdigit():
        if re.fullmatch(_DATE_OR_SIZE, uncommented(line)):
            return True
        if len(uncommented(line).split(maxsplit=1)) == 1:
            return False
    start = line[:200].lower()
    return bool(re.search(_WORD, uncommented(start))) and not re.search(_PUZZLE_TEXT, start)


def title_in(line: str) -> str:
    """The title that a line of prose gives."""
    return line[6:].strip() if line.lower().startswith("title:") else line


def is_plain(text: str) -> bool:
    """Whether the text reads back unchanged without quotes."""
    return text.isprintable() and text == text.strip() and "#" not in text and text[:1] != '"'


def quote(text: str) -> str:
    """The text as a JSON string, on one line, with everything unprintable escaped."""
    import json

    escaped = (c if c.isprintable() and c not in '"\\' else json.dumps(c)[1:-1] for c in text)
    return f'"{"".join(escaped)}"'


def unquote(value: str, line: int) -> str:
    """The text of a value that may be in quotes, and may have a comment after it."""
    if value.startswith('"'):
        import json

        try:
            text, end = json.JSONDecoder(strict=False).raw_decode(value)
        except ValueError:
            if value.count('"') < 2:
                raise InputError('the closing " is missing.', line=line) from None
        else:
            if not uncommented(value[end:]):
                return printable_as_utf8(text)
    return value.partition("#")[0].rstrip()


def printable_as_utf8(text: str) -> str:
    """The text without lone surrogates, which JSON can spell and no output can take."""
    return text.encode(errors="replace").decode()
