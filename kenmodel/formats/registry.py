"""The table of formats.

A format is one entry here and a module, imported on first use, which has:

- `recognises(head: Head) -> bool`: whether the text bears the format's mark, even if damaged;
- `read(text: Text) -> Puzzle`, or, where a file may hold many, an iterator of drafts;
- `write(puzzle: Puzzle) -> str`, which raises Unsupported for what the format cannot hold.
  A format that is only read goes without.
"""

from collections.abc import Iterator, Mapping
from functools import cache
from importlib import import_module
from types import ModuleType
from typing import NamedTuple

from kenmodel.errors import InputError
from kenmodel.formats.reading.building import Draft
from kenmodel.formats.reading.text import Head, Text
from kenmodel.puzzle import Puzzle


class Format(NamedTuple):
    """A way to write a puzzle down. `many` says whether one file can hold several."""

    name: str
    module: str
    summary: str
    many: bool = False
    suffix: str = ".txt"
    separator: str = ""
    written: bool = True

    def recognises(self, head: Head) -> bool:
        """Whether the text bears this format's mark. It may still fail to read."""
        return bool(_module(self.module).recognises(head))

    def read(self, text: Text) -> Iterator[Draft]:
        """Each puzzle of the text, or what is wrong with it."""
        try:
            if self.many:
                yield from _module(self.module).read(text)
            else:
                yield _module(self.module).read(text)
        except InputError as error:
            yield error

    def write(self, puzzle: Puzzle) -> str:
        """One puzzle's text, with its final newline."""
        return str(_module(self.module).write(puzzle))


# In the order of recognition: the looser a format's grammar, the later it comes.
_ALL = (
    Format("keen", "tatham", "game IDs of Simon Tatham's Keen, one a line", many=True),
    Format("json", "json", "for programs; holds every rule", many=True, suffix=".json"),
    Format("sudoku", "others.sudoku", "a Sudoku on each line", many=True, written=False),
    Format("regions", "others.regions", "a row a line, with cells like r1.12+ between commas"),
    Format("tuples", "others.tuples", "the size, then cages like [(0,0),(1,0)] add 7"),
    Format("pipes", "others.pipes", "the size, then cages like 7|+|0,0|1,0"),
    Format("coords", "others.coords", "the size, then cages like 7 + 0 0 1 0"),
    Format("neknek", "others.neknek", "the size, then cages like + 7 A1 B1"),
    Format("mathdoku", "others.mathdoku", "cages like 7+ 1,5, with the cells numbered from 1"),
    Format("puzzlekit", "others.puzzlekit", "a picture of clues over a picture of cage numbers"),
    Format("grid", "grid", "for typing by hand; holds every rule", many=True, separator="\n"),
    Format(
        "letters",
        "others.letters",
        "a picture of labels, then a clue for each",
        many=True,
        separator="\n",
    ),
)

READABLE: Mapping[str, Format] = {each.name: each for each in _ALL}
FORMATS: Mapping[str, Format] = {each.name: each for each in _ALL if each.written}


def find_format(name: str) -> Format:
    """The format with this name, in any letter case, for writing."""
    found = find_readable(name)
    if not found.written:
        raise InputError(f"{found.name} is only read. The formats are {format_names()}.")
    return found


def find_readable(name: str) -> Format:
    """The format with this name, in any letter case, for reading."""
    try:
        return READABLE[name.lower()]
    except KeyError:
        raise InputError(f"unknown format {name!r}. The formats are {format_names()}.") from None


def format_names() -> str:
    """The names of all formats, for messages."""
    return ", ".join(sorted(FORMATS))


@cache
def _module(name: str) -> ModuleType:
    return import_module(f"{__package__}.{name}")
