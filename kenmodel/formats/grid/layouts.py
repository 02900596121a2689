"""The cages of a grid file: each label of its pictures, joined to its clue."""

import re
from collections.abc import Sequence

from kenmodel.errors import InputError
from kenmodel.formats.grid.lines import digit_label, given_digit, split_label
from kenmodel.formats.reading.building import Builder
from kenmodel.formats.reading.fields import MINUS_SIGNS, is_number, read_clue, shown
from kenmodel.formats.reading.pictures import EMPTY, Picture, cells_by_label
from kenmodel.formats.reading.text import Line
from kenmodel.puzzle import Cage, Cell, cell_name


class Layouts:
    """One puzzle's clues, which its pictures use up."""

    def __init__(self, builder: Builder, clues: list[Line], digits: Sequence[int]) -> None:
        self.uncaged: list[Cell] = []
        self._builder = builder
        self._digits = digits
        self._used: set[str] = set()
        self._spare: list[str] = []
        self._clues: dict[str, Line] = {}
        for line, text in clues:
            label, clue = split_label(text)
            if not label or not (clue or re.fullmatch(r"[^\W\d]++[0-9]++[a-z]*+", label)):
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

    def cages(self, picture: Picture, twin_picture: Picture) -> tuple[list[Cage], list[Cage]]:
        """The cages of both layouts, which must use every clue."""
        labels = {label for _, row in picture + twin_picture for label in row}
        labels |= {"0"} if digit_label("0") in labels else set()
        self._spare = [label for label in self._clues if label not in labels]
        layouts = self._layout(picture), self._layout(twin_picture)
        for label in self._spare:
            cause = f"{shown(label)} has a clue but no cells in the picture."
            if is_number(label):
                cause += " In a picture without spaces, a digit is a cell that holds it."
            raise InputError(cause, line=self._clues[label][0])
        return layouts

    def _layout(self, picture: Picture) -> list[Cage]:
        cages = []
        for label, cells in cells_by_label(picture).items():
            line = picture[cells[0][0] - 1][0]
            if given_digit(label) == "0" and "0" in self._clues:
                cages.append(self._cage("0", cells, line))
            elif label == EMPTY or (given_digit(label) == "0" and 0 not in self._digits):
                self.uncaged += cells
            elif digit := given_digit(label):
                cages += [self._given(digit, cell, line) for cell in cells]
            else:
                cages.append(self._cage(label, cells, line))
        return cages

    def _given(self, digit: str, cell: Cell, line: int) -> Cage:
        return self._builder.cage(("given", int(digit)), [cell], line)

    def _cage(self, label: str, cells: list[Cell], row_line: int) -> Cage:
        if label not in self._clues:
            self._refuse_misspelt(label)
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
        if min(self._digits) < 0 and len(cells) == 1 and text.startswith(MINUS_SIGNS):
            text += "=" if text[-1].isdigit() else ""  # One cell's `-2` is the digit, not `2−`.
        return self._builder.cage(read_clue(text, line), cells, line)

    def _refuse_misspelt(self, label: str) -> None:
        """If the label ran into its target, as in `g15+`, that line is the one to fix."""
        for spare in self._spare:
            if not label[-1].isdigit() and re.match(f"{re.escape(label)}[0-9]", spare):
                line, clue = self._clues[spare]
                mended = shown(f"{label} {spare[len(label) :]}{clue}")
                raise InputError(f"put a space after the label, like {mended}.", line=line)

    def _flaw(self, label: str) -> str:
        if label in self._used:
            return "is in both pictures. Give the twin cages labels of their own."
        if not label.replace("_", "a").isalnum():
            return "is no label. Use letters or digits, or . for a cell in no cage."
        if label.swapcase() in self._clues:
            return f"has no clue. Letter case matters: {shown(label.swapcase())} is another label."
        return f"has no clue. Add a line like '{label[:40]} 12+'."
