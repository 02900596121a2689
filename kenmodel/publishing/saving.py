"""Generated puzzles, kept in a file so that any later version prints the same ones."""

import os
from dataclasses import replace

from kenmodel.errors import InputError
from kenmodel.files import write_text
from kenmodel.formats import dumps, load_all
from kenmodel.formats.sources import pieces_of
from kenmodel.generating.batch import CREDIT
from kenmodel.puzzle import Puzzle

Label = tuple[str, str]
"""A puzzle's title and credit, which together say what was asked for."""


class Saved:
    """The file only ever grows, so a section that is cut and restored gets its puzzles back."""

    def __init__(self, path: str | None) -> None:
        self._path, self._text = path, ""
        self._added: list[Puzzle] = []
        self._puzzles: dict[Label, Puzzle] = {}
        if path and os.path.lexists(path):
            self._text = "".join(pieces_of(path)).rstrip()
        for puzzle in load_all(path, "grid") if path and self._text else ():
            if not puzzle.credit.startswith(CREDIT):
                raise InputError("this file holds other puzzles. To print them, use `from`.", path)
            self._puzzles[puzzle.title, puzzle.credit] = puzzle

    def get(self, label: Label) -> Puzzle | None:
        return self._puzzles.get(label)

    def add(self, label: Label, puzzle: Puzzle) -> None:
        self._added.append(replace(puzzle, title=label[0], credit=label[1]))

    def write(self) -> None:
        if self._path and self._added:
            write_text(self._path, "\n\n".join(filter(None, [self._text, dumps(self._added)])))
