"""A grid file typed into a spreadsheet, and saved with commas or semicolons."""

import csv
from functools import partial

from kenmodel.formats.grid.lines import is_row
from kenmodel.formats.reading.comments import uncommented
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


def plain_text(text: Text) -> Text:
    """The text, with spaces between the fields if it is a sheet."""
    separator = separator_of(text.head())
    return text.rewritten(partial(plain_line, separator)) if separator else text


def plain_line(separator: str, line: str) -> str:
    try:
        fields = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
    except csv.Error:  # A field too long to be part of a puzzle, which the reader will refuse.
        return line
    return "" if line.startswith("sep=") else " ".join(filter(str.strip, fields))
