"""The game IDs of Keen: `size:walls,clues`."""

import re
import warnings

from kenmodel._support.limits import MAX_PUZZLE_BYTES, MAX_TARGET_DIGITS
from kenmodel._support.wording import counted
from kenmodel.errors import InputError
from kenmodel.formats.capacity import FormatWarning, cannot_hold, require_classic
from kenmodel.formats.reading.fields import read_number, read_size, shown
from kenmodel.formats.tatham.walls import read_walls, write_walls
from kenmodel.puzzle import Cage, Puzzle

_OPERATIONS = {"a": "add", "s": "sub", "m": "mul", "d": "div"}
_LETTERS = {"given": "a"} | {name: letter for letter, name in _OPERATIONS.items()}
_KEENS_SIZES = range(3, 10)
_KEENS_TARGET_BOUND = 2**29  # It keeps the operation in the bits above.
_LETTERS_TO_SPACES = str.maketrans("asmd", "    ")
_WITHOUT_DIGITS = str.maketrans("", "", "0123456789")

_BARE_ID = re.compile(r"([0-9]++)(?!j)[a-z]*+:([_a-z0-9]*+),((?:[asmd][0-9]++)*+)\s*+")


def read_bare_id(text: str, line: int = 1, title: str = "") -> Puzzle | None:
    """The puzzle, if the text is one ID as Keen prints it and so needs no tidying."""
    match = _BARE_ID.fullmatch(text) if len(text) <= MAX_PUZZLE_BYTES else None
    return _puzzle(match[1], match[2], match[3], line, title) if match else None


def read_id(text: str, line: int, title: str) -> Puzzle:
    if puzzle := read_bare_id(text, line, title):
        return puzzle
    raise InputError(_flaw(text), line=line)


def write(puzzle: Puzzle) -> str:
    require_classic(puzzle, "keen")
    walls = write_walls(puzzle)
    for cage, cells in zip(puzzle.cages, read_walls(walls, puzzle.rows, 1), strict=False):
        if cage.cells != cells:
            raise cannot_hold("keen", f"a disconnected cage, such as {cage}")
    _check_against_keen(puzzle)
    clues = "".join(f"{_LETTERS[cage.operation]}{cage.target}" for cage in puzzle.cages)
    return f"{puzzle.rows}:{walls},{clues}\n"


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
    operations = map(_OPERATIONS.__getitem__, clues.translate(_WITHOUT_DIGITS))
    cages = map(Cage.of, operations, map(int, targets), groups)
    return Puzzle(size, size, cages, title=title)


def _check_against_keen(puzzle: Puzzle) -> None:
    """Warn of an ID that Keen will refuse, and refuse a sound puzzle that it would misread."""
    causes = []
    if puzzle.rows not in _KEENS_SIZES:
        causes.append(f"sizes from {_KEENS_SIZES[0]} to {_KEENS_SIZES[-1]}")
    if any(cage.operation in ("sub", "div") and len(cage.cells) > 2 for cage in puzzle.cages):
        causes.append("− and ÷ on two cells")
    if causes:
        message = f"Keen itself will refuse this ID: it takes only {', and only '.join(causes)}."
        warnings.warn(message, FormatWarning, stacklevel=5)
    large = [cage for cage in puzzle.cages if cage.target >= _KEENS_TARGET_BOUND]
    if not causes and large and all(x.target <= puzzle.rows ** len(x.cells) for x in large):
        raise cannot_hold("keen", f"{large[0]}: Keen would misread a target of 2²⁹ or more")
    if large:
        message = f"Keen itself will misread {large[0]}: its targets must be under 2²⁹."
        warnings.warn(message, FormatWarning, stacklevel=5)
