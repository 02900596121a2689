"""Locates the clues and the player's digits in a grid's ink, and crops them for OCR."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import cv2
import numpy as np

from kenmodel.puzzle import Cell
from kenmodel.scanning.images import Array, kernel
from kenmodel.scanning.ink import CORNER, FAINTEST_PRINT
from kenmodel.scanning.lattice import CELL

_GAPS = 0.9, 1.9
"""The widest gaps within a narrow crop and a wide one, in digits' heights."""
_LOWEST_CLUE = 0.56 * CELL
_WITHIN_A_NUMBER, _WIDEST_NUMBER = (0.55, 1.0), 2.0
_NUMBER_WIDTHS = 1.6, 0.85
"""Of two digits and of one, in digits' heights."""
_SOLID, _MOST_ARE_BADGES = 0.9, 0.8
_SMALLEST_ENTRY, _LARGEST_PENCIL_MARK = 0.2 * CELL, 0.27 * CELL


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

    def slices(self, slack: int) -> tuple[slice, slice]:
        """The box's rows and columns, with some more on each side."""
        rows = slice(max(self.top - slack, 0), self.bottom + slack)
        return rows, slice(max(self.left - slack, 0), self.right + slack)


class LargePrint(NamedTuple):
    """A crop of what may be a cell's digit."""

    crop: Array
    is_in_place: bool
    """Whether it has the size and position of a printed digit."""


class TextLocator:
    """Crops text from the cells of one grid.

    A puzzle's clues share one height and position in their cells, which tells them from pencil
    marks and handwriting. Both are measured from `corners`, the cells that should hold clues.
    """

    def __init__(self, ink: Array, corners: Sequence[Cell]) -> None:
        self._ink = ink
        self._invert_badges(corners)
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
        return self._crops(self._part(cell, span), self._top_of(cell), _GAPS, np.inf)

    def number(self, cell: Cell) -> Iterator[Array]:
        """Yield crops of a clue with no sign, the likeliest first.

        Dashes, pencil marks or a large digit may crowd it, or even touch it.
        """
        whole, top = self._part(cell, 1), self._top_of(cell)
        ink = whole.copy()
        level = 0.27 * float(ink[CORNER, CORNER].max())
        _, labels, stats, _ = cv2.connectedComponentsWithStats((ink > level).astype(np.uint8))
        tops = (stats[:, cv2.CC_STAT_TOP] - top) / self.height
        bottoms = tops + stats[:, cv2.CC_STAT_HEIGHT] / self.height
        is_below = ((tops > 0.4) & (bottoms > 1.3)) | ((tops > 0.15) & (bottoms > 2))
        ink[
            cv2.dilate(np.take(is_below, labels.astype(int)).astype(np.uint8), kernel(3, 3)) > 0
        ] = 0
        yield from self._crops(ink, top, _WITHIN_A_NUMBER, _WIDEST_NUMBER * self.height)
        inked = np.flatnonzero(whole[top : top + self.height].max(0)[3:] > level) + 3
        for width in _NUMBER_WIDTHS if len(inked) else ():
            yield from self._crops(
                whole[:, : inked[0] + round(width * self.height)], top, [9], CELL
            )

    def _crops(self, ink: Array, top: int, gaps: Sequence[float], widest: float) -> Iterator[Array]:
        height = self.height
        middle = ink[top + height // 8 : top + height - height // 8]
        peak = float(cv2.blur(middle[:, : CELL // 2], (2, 2)).max())
        boxes = sorted(x for x in components(middle, 0.27 * peak) if x.right > 4)
        if peak < FAINTEST_PRINT or not boxes or boxes[0].left > 0.45 * CELL:
            return
        boxes = [boxes[0], *(x for x in boxes[1:] if x.right - boxes[0].left < widest)]
        slack = max(height // 5, 3)
        rows = slice(max(top - slack, 0), top + height + slack)
        for whole in dict.fromkeys(run_of(boxes, gap * height) for gap in gaps):
            yield padded(ink[rows, max(whole.left - 2, 0) : whole.right + 2] / peak, height)

    def entry(self, cell: Cell) -> LargePrint | None:
        """The print in the middle of the cell, or None if there is nothing but pencil marks."""
        ink = self._part(cell, 1)
        peak = float(cv2.blur(ink[CELL // 3 : -CELL // 6, CELL // 4 : -CELL // 4], (2, 2)).max())
        if peak < 1.5 * FAINTEST_PRINT:
            return None
        pieces = [
            box
            for box in components(ink, 0.5 * peak)
            if box.bottom > max(0.45 * CELL, self._bottom + 3) and box.top < 0.8 * CELL
            if box.right > 0.2 * CELL and box.left < 0.8 * CELL
        ]
        tallest = max((box.height for box in pieces), default=0)
        if tallest < _SMALLEST_ENTRY:
            return None
        whole = run_of(sorted(x for x in pieces if x.height > 0.7 * tallest), CELL)
        off_centre = abs(whole.left + whole.right - CELL) / 2
        if tallest < _LARGEST_PENCIL_MARK:
            is_central = off_centre < 0.07 * CELL and whole.top < 0.55 * CELL < whole.bottom
            if not is_central or whole.height > tallest or whole.right - whole.left > 1.8 * tallest:
                return None
        is_within = whole.left > 0.08 * CELL and whole.right < 0.92 * CELL
        is_in_place = is_within and off_centre < 0.18 * CELL and whole.height < 0.9 * CELL
        return LargePrint(padded(ink[whole.slices(2)] / peak, whole.height), is_in_place)

    def _invert_badges(self, corners: Sequence[Cell]) -> None:
        """If the clues are light on dark patches, put them in the patches' place, dark on light."""
        badges = []
        for cell in corners:
            if box := self._first_component(cell):
                patch = self._part(cell, 1)[box.slices(2)]
                is_ink = (patch > 0.5 * patch.max()).astype(np.uint8)
                shape = np.zeros_like(is_ink)
                contours = cv2.findContours(is_ink, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
                cv2.drawContours(shape, [contour := max(contours, key=cv2.contourArea)], -1, 1, -1)
                if cv2.contourArea(contour) > _SOLID * cv2.contourArea(cv2.convexHull(contour)):
                    badges.append((patch, cv2.erode(shape, kernel(4, 4))))
        if len(badges) > _MOST_ARE_BADGES * len(corners):
            for patch, inside in badges:
                patch[:] = (np.percentile(patch, 85) - patch).clip(0) * inside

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
            for box in components(ink, 0.5 * max(peak, FAINTEST_PRINT))
            if 0.07 * CELL < box.height < 0.5 * CELL and max(box.left, box.top) < 0.35 * CELL
            if box.right > 6
        )
        return min(boxes, key=lambda box: box.left + box.top, default=None)


def components(ink: Array, least: float) -> Iterator[Box]:
    """The bounding boxes of the connected components of ink darker than `least`."""
    _, _, stats, _ = cv2.connectedComponentsWithStats((ink > least).astype(np.uint8))
    for left, top, width, height, area in stats[1:].tolist():
        if area > 4:
            yield Box(left, top, left + width, top + height)


def run_of(boxes: Sequence[Box], gap: float) -> Box:
    """The box round the first box and those that follow it at less than `gap`."""
    whole = boxes[0]
    for box in boxes[1:]:
        if box.left - whole.right < gap:
            whole = whole.joined(box)
    return whole


def padded(ink: Array, height: int) -> Array:
    """The ink clipped to between 0 and 1, and padded with the margins that suit the recogniser."""
    above = max(round(1.6 * height) - len(ink), 0) // 2
    return np.pad(ink.clip(0, 1), ((above, above), (height // 3, height // 3)))
