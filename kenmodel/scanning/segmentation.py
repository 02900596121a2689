"""Locates the clues and the player's digits in a grid's ink, and crops them for OCR."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import cv2
import numpy as np

from kenmodel.puzzle import Cell
from kenmodel.scanning.images import Array
from kenmodel.scanning.ink import CORNER, FAINTEST_PRINT
from kenmodel.scanning.lattice import CELL

_GAPS = 0.9, 1.9
"""The widest gaps within a narrow crop and a wide one, in digits' heights."""
_LOWEST_CLUE = 0.56 * CELL
_SMALLEST_ENTRY = 0.27 * CELL


class Box(NamedTuple):
    """The bounding box of some ink, in pixels."""

    left: int
    top: int
    right: int
    bottom: int

    @property
    def height(self) -> int:
        return self.bottom - self.top

    def joined(self, other: "Box") -> "Box":
        return Box(*map(min, self[:2], other[:2]), *map(max, self[2:], other[2:]))


class TextLocator:
    """Crops text from the cells of one grid.

    A puzzle's clues share one height and position in their cells, which tells them from pencil
    marks and handwriting. Both are measured from `corners`, the cells that should hold clues.
    """

    def __init__(self, ink: Array, corners: Sequence[Cell]) -> None:
        self._ink = ink
        firsts = [box for cell in corners if (box := self._first_component(cell))]
        tops, bottoms = [x.top for x in firsts] or [8], [x.bottom for x in firsts] or [28]
        self._top, self._bottom = round(np.median(tops)), round(np.median(bottoms))
        self.height = max(self._bottom - self._top, 6)
        alike = [x for x in firsts if abs(x.bottom - self._bottom) < 0.6 * self.height]
        self.share_clued = len(alike) / len(corners) * (self._bottom < _LOWEST_CLUE)
        """The share of cages with print where a clue should be. Low for a keypad or a Sudoku."""

    def clue(self, cell: Cell, span: int) -> Iterator[Array]:
        """Yield a crop of the cell's clue, then a wider one if a space may precede its sign.

        The clue may run on over `span` cells.
        """
        ink, height, top = self._part(cell, span), self.height, self._top_of(cell)
        middle = ink[top + height // 8 : top + height - height // 8]
        peak = float(cv2.blur(middle[:, : CELL // 2], (2, 2)).max())
        boxes = sorted(x for x in _components(middle, 0.27 * peak) if x.right > 4)
        if peak < FAINTEST_PRINT or not boxes or boxes[0].left > 0.45 * CELL:
            return
        slack = max(height // 5, 3)
        rows = slice(max(top - slack, 0), top + height + slack)
        for whole in dict.fromkeys(_run_of(boxes, gap * height) for gap in _GAPS):
            yield _crop(ink[rows, max(whole.left - 2, 0) : whole.right + 2] / peak, height)

    def entry(self, cell: Cell) -> Array | None:
        """A crop of the large print in the middle of the cell, or None if there is none."""
        ink = self._part(cell, 1)
        peak = float(cv2.blur(ink[CELL // 3 : -CELL // 6, CELL // 4 : -CELL // 4], (2, 2)).max())
        least = max(_SMALLEST_ENTRY, 1.15 * self.height)
        boxes = [
            box
            for box in _components(ink, 0.5 * peak)
            if least <= box.height < 0.9 * CELL and box.top < 0.62 * CELL < box.bottom + 0.1 * CELL
            if box.left > 0.08 * CELL and box.right < 0.92 * CELL
        ]
        if peak < 1.5 * FAINTEST_PRINT or not boxes:
            return None
        whole = _run_of(sorted(boxes), CELL)
        if abs(whole.left + whole.right - CELL) > 0.36 * CELL:
            return None
        kept = ink[max(whole.top - 2, 0) : whole.bottom + 2, whole.left - 2 : whole.right + 2]
        return _crop(kept / peak, whole.height)

    def _top_of(self, cell: Cell) -> int:
        """The top of the cell's clue.

        It is measured afresh where the first digit stands clear, since the frame may be thicker
        than a wall.
        """
        first, lowest = self._first_component(cell), self._top + 0.7 * self.height
        if not first or first.top > lowest or first.height < 0.55 * self.height:
            return self._top
        if first.height > 1.3 * self.height:
            return min(self._top, first.top + 3)
        return max(first.top - max(self.height - first.height, 0) // 2, 0)

    def _part(self, cell: Cell, span: int) -> Array:
        top, left = (CELL * (each - 1) for each in cell)
        return self._ink[top : top + CELL, left : left + span * CELL]

    def _first_component(self, cell: Cell) -> Box | None:
        ink = self._part(cell, 1)
        peak = float(cv2.blur(ink, (2, 2))[CORNER, CORNER].max())
        boxes = (
            box
            for box in _components(ink, 0.5 * max(peak, FAINTEST_PRINT))
            if 0.07 * CELL < box.height < 0.5 * CELL and max(box.left, box.top) < 0.35 * CELL
            if box.right > 6
        )
        return min(boxes, key=lambda box: box.left + box.top, default=None)


def _components(ink: Array, least: float) -> Iterator[Box]:
    """The bounding boxes of the connected components of ink darker than `least`."""
    _, _, stats, _ = cv2.connectedComponentsWithStats((ink > least).astype(np.uint8))
    for left, top, width, height, area in stats[1:].tolist():
        if area > 4:
            yield Box(left, top, left + width, top + height)


def _run_of(boxes: Sequence[Box], gap: float) -> Box:
    """The box round the first box and those that follow it at less than `gap`."""
    whole = boxes[0]
    for box in boxes[1:]:
        if box.left - whole.right < gap:
            whole = whole.joined(box)
    return whole


def _crop(ink: Array, height: int) -> Array:
    """The ink clipped to between 0 and 1, and padded with the margins that suit the recogniser."""
    above = max(round(1.6 * height) - len(ink), 0) // 2
    return np.pad(ink.clip(0, 1), ((above, above), (height // 3, height // 3)))
