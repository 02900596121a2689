"""The cages of a grid file: each label of its pictures, joined to its clue."""

import re
from collections.abc import Sequence
from functools import lru_cache

from kenmodel.errors import InputError
from kenmodel.formats.grid.lines import ClueLine, digit_label, given_digit
from kenmodel.formats.reading.fields import (
    MINUS_SIGNS,
    SHORT_CLUE,
    SignedTarget,
    is_number,
    read_clue,
    shown,
)
from kenmodel.formats.reading.pictures import EMPTY, Picture, cells_by_label, labels_in
from kenmodel.puzzle import Cage, Cell, cell_name

_ZERO = digit_label("0")


class Layouts:
    """One puzzle's clues, which its pictures use up."""

    def __init__(self, clues: list[ClueLine], digits: Sequence[int]) -> None:
        self.uncaged: list[Cell] = []
        self._digits = digits
        self._pictures: Picture = []
        self._clues: dict[str, ClueLine] = {}
        for clue in clues:
            line, label, rest = clue
            if not label or not (rest or re.fullmatch(r"[^\W\d]++[0-9]++[a-z]*+", label)):
                raise InputError(
                    f"{shown(label + rest)} is not a label and its clue, like 'a 12+'.", line=line
                )
            if label in self._clues:
                raise InputError(
                    f"{shown(label)} has two clues, here and on line {self._clues[label][0]}. "
                    "Remove one of them.",
                    line=line,
                )
            self._clues[label] = clue
        self._unused = self._clues.copy()

    def cages(self, picture: Picture, twin_picture: Picture) -> tuple[list[Cage], list[Cage]]:
        """The cages of both layouts, which must use every clue."""
        self._pictures = picture + twin_picture
        layouts = self._layout(picture), self._layout(twin_picture)
        for line, label, _ in self._unused.values():
            cause = f"{shown(label)} has a clue but no cells in the picture."
            if is_number(label):
                cause += " In a picture without spaces, a digit is a cell that holds it."
            raise InputError(cause, line=line)
        return layouts

    def _layout(self, picture: Picture) -> list[Cage]:
        cages: list[Cage] = []
        if not picture:
            return cages
        has_negatives = min(self._digits) < 0
        for label, cells in cells_by_label(picture).items():
            if label == _ZERO and "0" in self._clues:
                label = "0"
            if not (clue := self._unused.pop(label, None)):
                cages += self._without_clue(label, cells, picture[cells[0][0] - 1][0])
                continue
            line, _, rest = clue
            try:
                read = _remembered_clue if len(rest) < SHORT_CLUE else _clue
                if not (found := read(rest, len(cells) == 1, has_negatives)):
                    raise InputError(
                        f"{shown(label)} has {len(cells)} cells but no operation: a : after a "
                        "label only separates.\n"
                        f"Add its sign after the target, like '{label[:40]}: 2/'."
                    )
                operation, target = found
                cages.append(Cage.of(operation, target, tuple(cells)))
            except InputError as error:
                raise InputError(error.cause, line=line) from None
        return cages

    def _without_clue(self, label: str, cells: list[Cell], line: int) -> list[Cage]:
        """Cells that are empty or hold a given digit. Any other label needs a clue."""
        if label == EMPTY or (label == _ZERO and 0 not in self._digits):
            self.uncaged += cells
            return []
        if digit := given_digit(label):
            return [Cage.of("given", int(digit), (cell,)) for cell in cells]
        self._refuse_misspelt(label)
        cause = f"{shown(label)}, at {cell_name(cells[0])}, {self._flaw(label)}"
        raise InputError(cause, line=line)

    def _refuse_misspelt(self, label: str) -> None:
        """If the label ran into its target, as in `g15+`, that line is the one to fix."""
        if label in self._clues or label[-1].isdigit():
            return
        drawn = labels_in(self._pictures)
        for line, spare, rest in self._unused.values():
            if spare not in drawn and re.match(f"{re.escape(label)}[0-9]", spare):
                mended = shown(f"{label} {spare[len(label) :]}{rest}")
                raise InputError(f"put a space after the label, like {mended}.", line=line)

    def _flaw(self, label: str) -> str:
        if label in self._clues:
            return "is in both pictures. Give the twin cages labels of their own."
        if not label.replace("_", "a").isalnum():
            return "is no label. Use letters or digits, or . for a cell in no cage."
        if label.swapcase() in self._clues:
            return f"has no clue. Letter case matters: {shown(label.swapcase())} is another label."
        return f"has no clue. Add a line like '{label[:40]} 12+'."


def _clue(text: str, is_single: bool, has_negatives: bool) -> SignedTarget | None:
    """The clue in what follows a label, where a leading `:`, `=` or `-` has several meanings.

    It is None if several cells have only a `:` for their sign.
    """
    if not is_single and re.fullmatch(r"\s++:[0-9]++", text):  # As in `b :3`, for `b ÷3`.
        text = text.replace(":", "/")
    text = text.lstrip()
    if text[:1] == ":" and not is_single and is_number(text[1:].strip()):
        return None
    if text[:1] == ":" or (text[:1] == "=" and not text[-1].isdigit()):
        text = text[1:].lstrip()
    if is_single and text.startswith(MINUS_SIGNS) and has_negatives:
        text += "=" if text[-1].isdigit() else ""  # One cell's `-2` is the digit, not `2−`.
    return read_clue(text, None)


_remembered_clue = lru_cache(maxsize=4096)(_clue)
