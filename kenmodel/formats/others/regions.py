"""A row a line, with commas between the cells: `r1.7+,r1,r2.3`."""

import re
from itertools import count

from kenmodel.errors import InputError
from kenmodel.formats.capacity import require_classic
from kenmodel.formats.reading.building import Builder
from kenmodel.formats.reading.comments import uncommented
from kenmodel.formats.reading.fields import checked_size, read_clue, shown, write_clue
from kenmodel.formats.reading.pictures import (
    Picture,
    cages_with_clues_inside,
    check_shape,
    label_cells,
    rows_of,
    usual_width,
)
from kenmodel.formats.reading.text import Head, Text
from kenmodel.formats.reading.titles import is_plain, quote, unquote
from kenmodel.puzzle import Puzzle, cell_name

_MARK = r'"?[rR][0-9]++"?\s*+(?:[,;]|\.\s*+[^\s.]{0,2}\s*+[0-9])'
_CELL = r"r0*([0-9]{1,9})\s*+(?:\.(.*+))?"
_ANSWER_MARK = "SOLUTION"


def recognises(head: Head) -> bool:
    rows = (line for line in head.body[:2] if line[0] in 'rR"')
    if any(re.match(_MARK, field.strip()) for row in rows for field in row.split("\t")):
        return True
    return len(head.lines) == 1 and _is_answer(head.comments, head.lines[0])


def read(text: Text) -> Puzzle:
    comments = text.comments()
    # A spreadsheet pads lines with separators, and writes an empty row as nothing else.
    title, rows = text.body(lambda line: uncommented(line).rstrip(",;"))
    if _is_answer(comments, rows[0][1]):
        raise InputError(
            "this is a puzzle's solution, not the puzzle. Use the file with its cages.",
            line=rows[0][0],
        )
    picture = [(number, _fields(row)) for number, row in rows]
    size = checked_size(usual_width(picture), picture[0][0])
    check_shape(picture, size, size)
    return _puzzle(picture, title or (_title(comments[0]) if comments else ""))


def write(puzzle: Puzzle) -> str:
    require_classic(puzzle, "regions")
    fields = label_cells((cage.cells for cage in puzzle.cages), (f"r{n}" for n in count(1)))
    for cage in puzzle.cages:
        fields[cage.cells[0]] += f".{write_clue(cage)}"
    title = puzzle.title
    if not is_plain(title) or title.endswith(_ANSWER_MARK):
        title = quote(title)
    comment = f"#{title}\n" if title else ""
    return comment + "".join(",".join(row) + "\n" for row in rows_of(puzzle, fields))


def _fields(row: str) -> list[str]:
    return re.split("[,;]" if "," in row or ";" in row else r'\t(?="?[rR])', row)


def _is_answer(comments: list[str], first_row: str) -> bool:
    return first_row[0].isdigit() and any(line.endswith(_ANSWER_MARK) for line in comments)


def _title(comment: str) -> str:
    title = comment[1:].strip()
    return unquote(title, 1) if len(title) > 1 and title[0] == title[-1] == '"' else title


def _puzzle(picture: Picture, title: str) -> Puzzle:
    labels: Picture = []
    clues = {}
    for row, (line, fields) in enumerate(picture, 1):
        labels.append((line, []))
        for column, field in enumerate(fields, 1):
            match = re.fullmatch(_CELL, field.strip().strip('"'), re.IGNORECASE)
            if match is None:
                raise InputError(
                    f"{cell_name((row, column))} is {shown(field)}. Write r and the cage's "
                    "number, and in one cell of the cage its clue too, like r3.12+.",
                    line=line,
                )
            labels[-1][1].append(f"r{match[1]}")
            if match[2] is not None:
                clues[row, column] = read_clue(match[2], line), line
    builder = Builder(picture[-1][0])
    cages = cages_with_clues_inside(builder, labels, clues)
    return builder.puzzle(len(picture), len(picture), cages, title=title)
