"""A grid file typed into a spreadsheet, and saved with commas or semicolons."""

import csv
import re
from functools import partial

from kenmodel.formats.grid.lines import is_row
from kenmodel.formats.reading.comments import uncommented
from kenmodel.formats.reading.rule_lines import could_be_rule
from kenmodel.formats.reading.text import Head, Text


def separator_of(head: Head) -> str:
    """What stands between the fields, if the text is a sheet. No plain picture has either."""
    lines = [uncommented(line) for line in head.lines]
    for separator in ",;":
        cut = [line for line in lines if separator in line]
        rows = (line.replace(separator, " ").replace('"', "") for line in cut)
        if 2 * len(cut) >= len(lines) and any(is_row(row) and row.strip() for row in rows):
            return separator
    return ""


def has_empty_tabs(head: Head) -> bool:
    """Whether digits and empty cells were pasted from a spreadsheet, with tabs between them."""
    return any("\t\t" in line and _is_of_digits(line) for line in head.lines)


def plain_text(text: Text) -> Text:
    """The text, with spaces between the fields if it is a sheet.

    Rows of digits alone keep their separators, since their empty fields may be a Sudoku's gaps.
    """
    head = text.head()
    if separator := separator_of(head):
        return text.rewritten(partial(_plain_unless_of_digits, separator))
    return text.rewritten(_with_commas_if_of_digits) if has_empty_tabs(head) else text


def plain_line(separator: str, line: str) -> str:
    try:
        fields = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
    except csv.Error:  # A field too long to be part of a puzzle, which the reader will refuse.
        return line
    fields = [*filter(str.strip, fields)]
    if fields and (key := re.match(r"(title|credit):\s*+", fields[0], re.IGNORECASE)):
        beside = fields[1 if key.end() < len(fields[0]) else 2 :]
        if could_be_rule(" ".join(beside)):  # It must not become part of the title.
            fields[0] = fields[0].replace(":", " ", 1)
    return "" if line.startswith("sep=") else " ".join(fields)


def plain_digits(line: str) -> str:
    """The line, with spaces for any separators that `plain_text` would have left in it."""
    if ("," in line or ";" in line or '"' in line) and _is_of_digits(line):
        return " ".join(re.findall("[0-9]++", uncommented(line)))
    return line


def _is_of_digits(line: str) -> bool:
    return re.fullmatch(r'[0-9\s",;]++', uncommented(line)) is not None


def _plain_unless_of_digits(separator: str, line: str) -> str:
    return line if _is_of_digits(line) else plain_line(separator, line)


def _with_commas_if_of_digits(line: str) -> str:
    return line.replace("\t", ",") if _is_of_digits(line.replace("\t", ",")) else line
