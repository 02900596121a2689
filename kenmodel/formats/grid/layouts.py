"""The cages of a grid file: each label of its pictures, joined to its clue."""

import re

from kenmodel.errors import InputError
from kenmodel.formats.grid.lines import given_digit, split_label
from kenmodel.formats.reading.building import Builder
from kenmodel.formats.reading.fields import MINUS_SIGNS, is_number, read_clue, shown
from kenmodel.formats.reading.pictures import EMPTY, Picture, cells_by_label
from kenmodel.formats.reading.text import Line
from kenmodel.puzzle import Cage, Cell, cell_name


class Layouts:
    """One puzzle's clues, which its pictures use up."""

    def __init__(self, builder: Builder, clues: list[Line], negative_digits: bool) -> None:
        self.uncaged: list[Cell] = []
        self._builder = builder
        self._negative_digits = negative_digits
        self._used: set[str] = set()
        self._clues: dict[str, Line] = {}
        for line, text in clues:
            label, clue = split_label(text)
            if not label or not clue:
                raise InputError(
                    f"{shown(text)} is not a label and its clue, like 'a 12+'.", line=line
                )
            if label in self._clues:
                raise InputError(
                    f"{shown(label)} has two clues, here and on line {self._clues[label][0]}. "
                    "Remove one of them.",
                    line=line,
                )
            self._clues[label] = line, clue

    def cages(self, picture: Picture) -> list[Cage]:
        cages = []
        for label, cells in cells_by_label(picture).items():
            line = picture[cells[0][0] - 1][0]
            if label == EMPTY:
                self.uncaged += cells
            elif digit := given_digit(label):
                cages += [self._given(digit, cell, line) for cell in cells]
            else:
                cages.append(self._cage(label, cells, line))
        return cages

    def check_all_clues_used(self) -> None:
        for label, (line, _) in self._clues.items():
            if label not in self._used:
                cause = f"{shown(label)} has a clue but no cells in the picture."
                if is_number(label):
                    cause += " In a picture without spaces, a digit is a cell that holds it."
                raise InputError(cause, line=line)

    def _given(self, digit: str, cell: Cell, line: int) -> Cage:
        return self._builder.cage(("given", int(digit)), [cell], line)

    def _cage(self, label: str, cells: list[Cell], row_line: int) -> Cage:
        if label in self._used or label not in self._clues:
            cause = f"{shown(label)}, at {cell_name(cells[0])}, {self._flaw(label)}"
            raise InputError(cause, line=row_line)
        self._used.add(label)
        line, text = self._clues[label]
        if len(cells) > 1 and re.fullmatch(r"\s++:[0-9]++", text):  # As in `b :3`, for `b ÷3`.
            text = text.replace(":", "/")
        text = text.lstrip()
        if text[:1] == ":" and len(cells) > 1 and is_number(text[1:].strip()):
            raise InputError(
                f"{shown(label)} has {len(cells)} cells but no operation: a : after a label only "
                f"separates.\nAdd its sign after the target, like '{label[:40]}: 2/'.",
                line=line,
            )
        if text[:1] == ":" or (text[:1] == "=" and not text[-1].isdigit()):
            text = text[1:].lstrip()
        if self._negative_digits and len(cells) == 1 and text.startswith(MINUS_SIGNS):
            text += "=" if text[-1].isdigit() else ""  # One cell's `-2` is the digit, not `2−`.
        return self._builder.cage(read_clue(text, line), cells, line)

    def _flaw(self, label: str) -> str:
        if label in self._used:
            return "is in both pictures. Give the twin cages labels of their own."
        if not label.replace("_", "a").isalnum():
            return "is no label. Use letters or digits, or . for a cell in no cage."
        if label.swapcase() in self._clues:
            return f"has no clue. Letter case matters: {shown(label.swapcase())} is another label."
        return f"has no clue. Add a line like '{label[:40]} 12+'."
