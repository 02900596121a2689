"""Where the clues and entries are among a grid's ink, and cuttings of them."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import cv2
import numpy as np

from kenmodel.puzzle import Cell
from kenmodel.scanning.arrays import Array
from kenmodel.scanning.ink import CORNER, FAINTEST_PRINT
from kenmodel.scanning.lattice import CELL

_GAPS = 0.9, 1.9
"""The widest gaps within a narrow cutting and a wide one, in digits' heights."""
_LOWEST_CLUE = 0.56 * CELL
_SMALLEST_ENTRY = 0.27 * CELL


class Blot(NamedTuple):
    """The box round some ink."""

    left: int
    top: int
    right: int
    bottom: int

    @property
    def height(self) -> int:
        return self.bottom - self.top

    def joined(self, other: "Blot") -> "Blot":
        return Blot(*map(min, self[:2], other[:2]), *map(max, self[2:], other[2:]))


class Lettering:
    """Clues stand alike in their cells, which tells them from pencil marks and handwriting."""

    def __init__(self, ink: Array, corners: Sequence[Cell]) -> None:
        self._ink = ink
        firsts = [blot for cell in corners if (blot := self._first_blot(cell))]
        tops, bottoms = [x.top for x in firsts] or [8], [x.bottom for x in firsts] or [28]
        self._top, self._bottom = round(np.median(tops)), round(np.median(bottoms))
        self.height = max(self._bottom - self._top, 6)
        alike = [x for x in firsts if abs(x.bottom - self._bottom) < 0.6 * self.height]
        self.share_clued = len(alike) / len(corners) * (self._bottom < _LOWEST_CLUE)
        """Low for a keypad, a Sudoku or a page of answers."""

    def clue(self, cell: Cell, span: int) -> Iterator[Array]:
        """A cutting, and then a wider one if a space may part the sign from the number.

        The clue may run on over `span` cells.
        """
        ink, height, top = self._part(cell, span), self.height, self._top_of(cell)
        middle = ink[top + height // 8 : top + height - height // 8]
        peak = float(cv2.blur(middle[:, : CELL // 2], (2, 2)).max())
        blots = sorted(x for x in _blots(middle, 0.27 * peak) if x.right > 4)
        if peak < FAINTEST_PRINT or not blots or blots[0].left > 0.45 * CELL:
            return
        slack = max(height // 5, 3)
        rows = slice(max(top - slack, 0), top + height + slack)
        for whole in dict.fromkeys(_run_of(blots, gap * height) for gap in _GAPS):
            yield _cutting(ink[rows, max(whole.left - 2, 0) : whole.right + 2] / peak, height)

    def entry(self, cell: Cell) -> Array | None:
        """Large print in the middle of the cell."""
        ink = self._part(cell, 1)
        peak = float(cv2.blur(ink[CELL // 3 : -CELL // 6, CELL // 4 : -CELL // 4], (2, 2)).max())
        least = max(_SMALLEST_ENTRY, 1.15 * self.height)
        blots = [
            blot
            for blot in _blots(ink, 0.5 * peak)
            if least <= blot.height < 0.9 * CELL
            and blot.top < 0.62 * CELL < blot.bottom + 0.1 * CELL
            if blot.left > 0.08 * CELL and blot.right < 0.92 * CELL
        ]
        if peak < 1.5 * FAINTEST_PRINT or not blots:
            return None
        whole = _run_of(sorted(blots), CELL)
        if abs(whole.left + whole.right - CELL) > 0.36 * CELL:
            return None
        kept = ink[max(whole.top - 2, 0) : whole.bottom + 2, whole.left - 2 : whole.right + 2]
        return _cutting(kept / peak, whole.height)

    def _top_of(self, cell: Cell) -> int:
        """Its own, if its first digit stands clear, since a frame may be thicker than a wall."""
        first, lowest = self._first_blot(cell), self._top + 0.7 * self.height
        if not first or first.top > lowest or first.height < 0.55 * self.height:
            return self._top
        if first.height > 1.3 * self.height:
            return min(self._top, first.top + 3)
        return max(first.top - max(self.height - first.height, 0) // 2, 0)

    def _part(self, cell: Cell, span: int) -> Array:
        top, left = (CELL * (each - 1) for each in cell)
        return self._ink[top : top + CELL, left : left + span * CELL]

    def _first_blot(self, cell: Cell) -> Blot | None:
        ink = self._part(cell, 1)
        peak = float(cv2.blur(ink, (2, 2))[CORNER, CORNER].max())
        blots = (
            blot
            for blot in _blots(ink, 0.5 * max(peak, FAINTEST_PRINT))
            if 0.07 * CELL < blot.height < 0.5 * CELL and max(blot.left, blot.top) < 0.35 * CELL
            if blot.right > 6
        )
        return min(blots, key=lambda blot: blot.left + blot.top, default=None)


def _blots(ink: Array, least: float) -> Iterator[Blot]:
    _, _, boxes, _ = cv2.connectedComponentsWithStats((ink > least).astype(np.uint8))
    for left, top, width, height, area in boxes[1:].tolist():
        if area > 4:
            yield Blot(left, top, left + width, top + height)


def _run_of(blots: Sequence[Blot], gap: float) -> Blot:
    """The first, and those that follow it without a wider gap."""
    whole = blots[0]
    for blot in blots[1:]:
        if blot.left - whole.right < gap:
            whole = whole.joined(blot)
    return whole


def _cutting(ink: Array, height: int) -> Array:
    """Ink from 0 to 1, with the margins that suit the recogniser."""
    above = max(round(1.6 * height) - len(ink), 0) // 2
    return np.pad(ink.clip(0, 1), ((above, above), (height // 3, height // 3)))
