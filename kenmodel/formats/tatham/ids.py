"""Finding game IDs in text: one a line, at the end of a web address, or in a save file."""

import re
from collections.abc import Iterator
from functools import partial
from importlib import import_module
from itertools import chain

from kenmodel.errors import InputError
from kenmodel.formats.reading.building import Draft
from kenmodel.formats.reading.comments import COMMENT_MARK
from kenmodel.formats.reading.rule_lines import refuse_rule
from kenmodel.formats.reading.text import Head, KnownFormatError, Line, Text
from kenmodel.formats.reading.titles import MOST_TITLE_LINES, is_title, title_in
from kenmodel.formats.tatham import keen
from kenmodel.puzzle import Puzzle, PuzzleError

# How each game's ID starts. Keen comes last, since it has the most to say about a damaged one.
_GAMES = {
    "solo": r"[0-9]++(?:x[0-9]++|j)[a-z0-9]*+:",
    "towers": r"[0-9]++[a-z]*+:[0-9]*+/[0-9]*+/",
    "unequal": r"[0-9]++[a-z]*+:[0-9]++[urdl]*+,[0-9]++[urdl]*+,",
    "keen": r"[0-9]++[a-z]*+\s*+(?::|%3a)\s*+[_a-z]",
}
_START = "|".join(_GAMES.values())
_ADDRESS = r"(?:https?://|file://|www\.|[\w./~-]*\.html)[^#\s]*+#"
_EMPTY_ROW = r"[,;]++[^\S\n]*+(?=[\n#])"  # As a spreadsheet writes it.
_SEED = r"[0-9]++(?:x[0-9]++)?+[a-z]*+(?:#|%23)\w++$"
_MARK = rf"{_ADDRESS}[0-9][0-9a-z]*+[:#%]|{_START}[_a-z0-9]*+\s*+(?:,|%2c)"
_SAVE_FILE = r"SAVEFILE\s*+:"


def is_id(text: str) -> bool:
    """Whether the text is meant as an ID or its web address, even if it is damaged."""
    return bool(re.match(f"{_ADDRESS}|{_SEED}|{_START}", text.strip().lower()))


def recognises(head: Head) -> bool:
    if any(re.match(_SAVE_FILE, line) for line in head.lines):
        return True
    # Only on the first line does the start suffice: further down, `7: x12` is a clue of letters.
    first = head.body[0] if head.body else " "
    if first[0].isdigit() and ":" in first and is_id(first):
        return True
    lines = [line.lower().replace('"', "") for line in head.body if re.search("[#,%:]", line)]
    are_seeds = len(lines) == len(head.body) > 0 and all(re.match(_SEED, x) for x in lines)
    return are_seeds or any(re.match(_MARK, line) for line in lines)


def read(text: Text) -> Iterator[Draft]:
    heading: list[Line] = []
    titled = False
    last_id = 0
    lines = text.lines(f"{COMMENT_MARK}|{_EMPTY_ROW}")
    for number, line in lines:
        if re.match(_SAVE_FILE, line):
            text.leave_out([(number, line)])  # Its moves and settings.
            yield from _read_saves(chain([(number, line)], lines), text)
            return
        # Further down, prose is a fault unless the file has titles and this one is set apart.
        if (not last_id or (titled and number > last_id + 1)) and is_title(line):
            titled = True
            if len(heading) < MOST_TITLE_LINES:
                heading.append((number, line))
                continue
        yield partial(_read_id, line, number, title_in(heading[0][1]) if heading else "")
        text.leave_out(heading[1:])
        heading, last_id = [], number
        text.start_puzzle()
    if heading or not last_id:
        number = heading[0][0] if heading else 1
        raise InputError("there is no Keen ID here. Is the text cut off?", line=number)


def _read_saves(lines: Iterator[Line], text: Text) -> Iterator[Draft]:
    """Lines of `KEY:LENGTH:VALUE`. The puzzle is in three of them; the rest are the moves."""
    fields: dict[str, Line] = {}
    for number, line in lines:
        key, _, rest = line.partition(":")
        if not re.match(r"\s*+[0-9]++\s*+:", rest):
            refuse_rule(line, number)
        if re.match(_SAVE_FILE, line) and fields:
            yield partial(_read_save, fields)
            fields = {}
            text.start_puzzle()
        fields.setdefault(key.strip(), (number, rest))
    yield partial(_read_save, fields)


def _read_save(fields: dict[str, Line]) -> Puzzle:
    values = []
    for key in ("GAME", "PARAMS", "DESC"):
        if key not in fields:
            cause = f"the save file has no {key} line. Is it cut off?"
            raise KnownFormatError(cause, line=max(fields.values())[0])
        line, rest = fields[key]
        length, _, value = (part.strip() for part in rest.partition(":"))
        if length != str(len(value)):
            cause = f"{key} has {len(value)} characters, not the {length[:9]} that it states."
            raise KnownFormatError(f"{cause} Is the file cut off, or edited?", line=line)
        values.append(value.lower())
        if values[0] not in _GAMES:
            cause = (
                f"this is a game of {value[:40]!r}. kenmodel reads Keen, Solo, Towers and Unequal."
            )
            raise KnownFormatError(cause, line=line)
    game, settings, description = values
    return _read_game(game, f"{settings}:{description}", line, "")


def _read_id(text: str, line: int, title: str) -> Puzzle:
    if puzzle := keen.read_bare_id(text, line, title):
        return puzzle
    text = _tidied(text, line)
    game = next((name for name, start in _GAMES.items() if re.match(start, text)), "keen")
    return _read_game(game, text, line, title)


def _read_game(game: str, text: str, line: int, title: str) -> Puzzle:
    try:
        puzzle: Puzzle = import_module(f"{__package__}.{game}").read_id(text, line, title)
    except PuzzleError as error:
        raise InputError(error.cause, line=line) from None
    return puzzle


def _tidied(text: str, line: int) -> str:
    """The ID without its web address, percent-encoding, capitals, quotes, spaces and comment."""
    from urllib.parse import unquote

    refuse_rule(text, line)
    # A spreadsheet adds quotes and empty columns, and may put its own separator for the comma.
    text = re.split(r"\s(?:#|//)", text, maxsplit=1)[0].replace('"', "").rstrip().rstrip(",;")
    text = unquote(re.sub(f"^{_ADDRESS}", "", text.lower())).lower()
    if "," not in text:
        text = re.sub("[;\t]", ",", text)
    if re.match(r"[0-9][0-9a-z]*+#", text):
        raise KnownFormatError(
            "this is a random seed, not a puzzle. Keen's game ID is needed: "
            "copy it from Game > Specific, or from the link 'by game ID'.",
            line=line,
        )
    spaced = " ".join(text.partition("#")[0].split())
    return re.sub(r"(?<![0-9]) | (?![0-9])", "", spaced)  # Never join two numbers into one.
