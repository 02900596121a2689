"""The game IDs of Simon Tatham's Keen: `size:walls,clues`, one a line."""

import re
import warnings
from collections.abc import Iterator
from functools import partial

from kenmodel.errors import InputError
from kenmodel.formats.capacity import FormatWarning, cannot_hold, require_classic
from kenmodel.formats.reading.building import Draft
from kenmodel.formats.reading.comments import COMMENT_MARK
from kenmodel.formats.reading.fields import read_number, read_size, shown
from kenmodel.formats.reading.text import Head, Line, Text
from kenmodel.formats.reading.titles import MOST_TITLE_LINES, is_title, refuse_rule, title_in
from kenmodel.formats.tatham.walls import read_walls, write_walls
from kenmodel.limits import MAX_PUZZLE_BYTES, MAX_TARGET_DIGITS
from kenmodel.puzzle import Cage, Puzzle
from kenmodel.wording import counted

_OPERATIONS = {"a": "add", "s": "sub", "m": "mul", "d": "div"}
_LETTERS = {"given": "a"} | {name: letter for letter, name in _OPERATIONS.items()}
_KEENS_SIZES = range(3, 10)
_LETTERS_TO_SPACES = str.maketrans("asmd", "    ")
_WITHOUT_DIGITS = str.maketrans("", "", "0123456789")

_BARE_ID = re.compile(r"([0-9]++)[a-z]*+:([_a-z0-9]*+),((?:[asmd][0-9]++)*+)\s*+")
_ADDRESS = r"(?:https?://|file://|www\.|[\w./~-]*\.html)[^#\s]*+#"
_EMPTY_ROW = r"[,;]++[^\S\n]*+(?=[\n#])"  # As a spreadsheet writes it.
_SEED = r"[0-9]++[a-z]*+(?:#|%23)[0-9]{4,}+$"
_START = r"[0-9]++[a-z]*+\s*+(?::|%3a)\s*+[_a-z]"
_MARK = rf"{_ADDRESS}[0-9]++[a-z]*+[:#%]|{_SEED}|{_START}[_a-z0-9]*+\s*+(?:,|%2c)"


def is_id(text: str) -> bool:
    """Whether the text is meant as an ID or its web address, even if it is damaged."""
    return bool(re.match(f"{_ADDRESS}|{_SEED}|{_START}", text.strip().lower()))


def recognises(head: Head) -> bool:
    # Only on the first line does the start suffice: further down, `7: x12` is a clue of letters.
    first = head.body[0] if head.body else " "
    if first[0].isdigit() and (":" in first or "#" in first) and is_id(first):
        return True
    suspects = (line for line in head.body if "#" in line or "," in line or "%" in line)
    return any(re.match(_MARK, line.lower().replace('"', "")) for line in suspects)


def read(text: Text) -> Iterator[Draft]:
    heading: list[Line] = []
    titled = False
    last_id = 0
    for number, line in text.lines(f"{COMMENT_MARK}|{_EMPTY_ROW}"):
        # Further down, prose is a fault unless the file has titles and this one is set apart.
        if (not last_id or (titled and number > last_id + 1)) and is_title(line):
            titled = True
            if len(heading) < MOST_TITLE_LINES:
                heading.append((number, line))
                continue
        yield partial(_read_id, line, number, title_in(heading[0][1]) if heading else "")
        heading, last_id = [], number
        text.start_puzzle()
    if heading or not last_id:
        number = heading[0][0] if heading else 1
        raise InputError("there is no Keen ID here. Is the text cut off?", line=number)


def read_bare_id(text: str) -> Puzzle | None:
    """The puzzle, if the text is one ID as Keen prints it and so needs no tidying."""
    match = _BARE_ID.fullmatch(text) if len(text) <= MAX_PUZZLE_BYTES else None
    return _puzzle(match[1], match[2], match[3], 1, "") if match else None


def write(puzzle: Puzzle) -> str:
    require_classic(puzzle, "keen")
    walls = write_walls(puzzle)
    for cage, cells in zip(puzzle.cages, read_walls(walls, puzzle.rows, 1), strict=False):
        if cage.cells != tuple(cells):
            raise cannot_hold("keen", f"a disconnected cage, such as {cage}")
    _warn_if_keen_refuses(puzzle)
    clues = "".join(f"{_LETTERS[cage.operation]}{cage.target}" for cage in puzzle.cages)
    return f"{puzzle.rows}:{walls},{clues}\n"


def _read_id(text: str, line: int, title: str) -> Puzzle:
    match = _BARE_ID.fullmatch(text) or _BARE_ID.fullmatch(text := _tidied(text, line))
    if match is None:
        raise InputError(_flaw(text), line=line)
    return _puzzle(match[1], match[2], match[3], line, title)


def _tidied(text: str, line: int) -> str:
    """The ID without its web address, percent-encoding, capitals, quotes, spaces and comment."""
    from urllib.parse import unquote

    refuse_rule(text, line)
    # A spreadsheet adds quotes and empty columns, and may put its own separator for the comma.
    text = re.split(r"\s(?:#|//)", text, maxsplit=1)[0].replace('"', "").rstrip().rstrip(",;")
    text = unquote(re.sub(f"^{_ADDRESS}", "", text.lower())).lower()
    if "," not in text:
        text = re.sub("[;\t]", ",", text, count=1)
    if re.match(r"[0-9]++[a-z]*+#", text):
        raise InputError(
            "this is a random seed, not a puzzle. Keen's game ID is needed: "
            "copy it from Game > Specific, or from the link 'by game ID'.",
            line=line,
        )
    spaced = " ".join(text.partition("#")[0].split())
    return re.sub(r"(?<![0-9]) | (?![0-9])", "", spaced)  # Never join two numbers into one.


def _flaw(text: str) -> str:
    match = re.match(r"[0-9]++[a-z]*+:[_a-z0-9]*+(,(?:[asmd][0-9]++)*+)?", text)
    if match is None:
        return (
            f"{shown(text)} is not a Keen ID, which is a size, a colon, walls, a comma and clues."
        )
    rest = text[match.end() :]
    if match[1] is not None:
        return f"the clues stop making sense at {shown(rest)}. Each is a, s, m or d and a target."
    if rest:
        return f"the walls stop making sense at {shown(rest)}. They are _, letters and numbers."
    return "the ID has no comma and no clues. Is it cut off?"


def _puzzle(side: str, walls: str, clues: str, line: int, title: str) -> Puzzle:
    size = read_size(side, line)
    groups = read_walls(walls, size, line)
    targets = clues.translate(_LETTERS_TO_SPACES).split()
    if len(targets) != len(groups):
        raise InputError(
            f"the walls make {counted(len(groups), 'cage')}, but the ID has "
            f"{counted(len(targets), 'clue')}."
            + (" Is it cut off?" if len(targets) < len(groups) else ""),
            line=line,
        )
    if len(clues) > MAX_TARGET_DIGITS:
        read_number(max(targets, key=len), "a target", line)
    letters = clues.translate(_WITHOUT_DIGITS)
    cages = [
        Cage.unchecked(_OPERATIONS[letter] if len(cells) > 1 else "given", int(target), (*cells,))
        for letter, target, cells in zip(letters, targets, groups, strict=True)
    ]
    return Puzzle(size, size, cages, title=title)


def _warn_if_keen_refuses(puzzle: Puzzle) -> None:
    causes = []
    if puzzle.rows not in _KEENS_SIZES:
        causes.append(f"sizes from {_KEENS_SIZES[0]} to {_KEENS_SIZES[-1]}")
    if any(cage.operation in ("sub", "div") and len(cage.cells) > 2 for cage in puzzle.cages):
        causes.append("− and ÷ on two cells")
    if causes:
        message = f"Keen itself will refuse this ID: it takes only {', and only '.join(causes)}."
        warnings.warn(message, FormatWarning, stacklevel=5)
