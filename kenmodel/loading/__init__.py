"""Opens a source, and chooses its reader: a text format, or the scanner for a picture.

>>> loads("2:_b_,a4a2").cages[0].clue
'4+'
"""

from kenmodel.loading.api import (
    Entry,
    ProblemEntry,
    Unread,
    entries,
    load,
    load_all,
    loads,
    problems,
    puzzles_in,
    unread_entries,
)
from kenmodel.loading.grids import load_grid, players_grid

__all__ = [
    "Entry",
    "ProblemEntry",
    "Unread",
    "entries",
    "load",
    "load_all",
    "load_grid",
    "loads",
    "players_grid",
    "problems",
    "puzzles_in",
    "unread_entries",
]
