"""Puzzles and models to and from text. `docs/formats.md` describes each format.

>>> print(dumps(loads("2:_b_,a4a2"), "mathdoku"), end="")
4+ 1,3,4
2 2
"""

from kenmodel.formats.capacity import FormatWarning
from kenmodel.formats.json.records import from_json, to_json
from kenmodel.formats.loading import (
    Entry,
    ProblemEntry,
    Unread,
    entries,
    load,
    load_all,
    loads,
    problems,
    unread_entries,
)
from kenmodel.formats.player import load_grid, players_grid
from kenmodel.formats.registry import FORMATS, Format, find_format
from kenmodel.formats.sources import bundled
from kenmodel.formats.writing import dumps, save

__all__ = [
    "FORMATS",
    "Entry",
    "Format",
    "FormatWarning",
    "ProblemEntry",
    "Unread",
    "bundled",
    "dumps",
    "entries",
    "find_format",
    "from_json",
    "load",
    "load_all",
    "load_grid",
    "loads",
    "players_grid",
    "problems",
    "save",
    "to_json",
    "unread_entries",
]
