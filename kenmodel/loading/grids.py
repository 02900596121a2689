"""Reads a player's grid from a file of text or from a picture."""

import os

from kenmodel._support.files import StrPath
from kenmodel.errors import InputError
from kenmodel.formats.pictures import PictureFound
from kenmodel.formats.player import MarkedRow, Row, read_grid
from kenmodel.formats.reading.text import Text
from kenmodel.formats.sources import pieces_of
from kenmodel.loading.pictures import entries_with, puzzles_shown
from kenmodel.puzzle import Puzzle


def load_grid(source: StrPath, puzzle: Puzzle) -> tuple[MarkedRow, ...]:
    """The grid in a file or a picture, or on standard input for `-`, with None for each empty cell.

    It must have the puzzle's shape. Whether its digits are right is for `verify` to say.
    """
    name = os.fspath(source)
    try:
        return read_grid(Text(pieces_of(name)), puzzle)
    except PictureFound as picture:
        return _pictured(picture, name, puzzle)
    except InputError as error:
        raise InputError(error.cause, name, error.line) from None


def players_grid(source: StrPath | None, puzzle: Puzzle) -> tuple[MarkedRow, ...] | None:
    """The grid in a file, or else the digits on the picture that the puzzle came from, if any."""
    return entries_with(puzzle) if source is None else load_grid(source, puzzle)


def _pictured(picture: PictureFound, name: str, puzzle: Puzzle) -> tuple[Row, ...]:
    walls = [cage.cells for cage in puzzle.cages]
    cause = "the picture shows another puzzle: its cages are not the same."
    for shown in puzzles_shown(picture, name, only_unique=False):
        if isinstance(shown, InputError):
            cause = shown.cause
        elif [cage.cells for cage in shown.cages] == walls:
            return entries_with(shown) or ((None,) * puzzle.columns,) * puzzle.rows
    raise InputError(cause, name)
