"""What is printed round a grid: clues in its margin, and notes under it."""

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from kenmodel.scanning import notes
from kenmodel.scanning.images import Array, grey_of
from kenmodel.scanning.ink import darker_than_paper
from kenmodel.scanning.lattice import CELL
from kenmodel.scanning.marks import MARGIN_DEPTH, Sighting, marks_in_margin
from kenmodel.scanning.outlines import SQUARE, Outline

_WIDEST_NOTES, _DEEPEST_NOTES = 2.4, 0.45
"""As shares of the grid's side. Notes run on under a second board."""
_LARGEST_SIDE = 1100
_WIDEST_GAP = 1.2
_CAPTION = 0.6


class Surroundings(NamedTuple):
    """A grid of `size` cells a side on its page, and the other quadrilaterals of that page."""

    page: Array
    corners: Array
    size: int
    others: Sequence[Outline]

    def turned(self, turns: int) -> "Surroundings":
        """As seen after so many quarter turns anticlockwise."""
        return self._replace(corners=np.roll(self.corners, -turns, 0))

    def marks(self) -> list[Sighting]:
        """The numbers in the margin. One alone is likelier to be the puzzle's, or a score."""
        start, side = -MARGIN_DEPTH, self.size + 2 * MARGIN_DEPTH
        found = [*marks_in_margin(self._darkness(start, start, side, side, CELL), self.size)]
        return found if found[1:] else []

    def notes(self) -> notes.Notes:
        """The board's notes. Twins, or a board and its answer, have them under the last row."""
        side = float(np.linalg.norm(self.corners[1] - self.corners[0]))
        cell = min(side, _LARGEST_SIDE) / self.size
        width, height = _WIDEST_NOTES * self.size, _DEEPEST_NOTES * self.size + 1
        under = self._darkness(-notes.LEFT, self.size - notes.ABOVE, width, height, cell)
        if (found := notes.notes_in(under, cell)).sentences:
            return found
        partner = self._partner()
        return partner.notes() if partner else found

    def _partner(self) -> "Surroundings | None":
        """A board of the same size close below or to the left, with no caption of its own."""
        for other in self.others:
            corners = cv2.perspectiveTransform(other.corners[None], self._to_cells())[0]
            order = np.roll(np.arange(4), -int(corners.sum(1).argmin()))
            shifts = corners[order] - SQUARE * self.size
            (x, y), is_alike = shifts.mean(0), np.ptp(shifts, axis=0).max() < 0.2
            is_below = abs(x) < 0.1 and 0 < y - self.size < _WIDEST_GAP
            is_left = abs(y) < 0.1 and 0 < -x - self.size < _WIDEST_GAP
            if is_alike and (is_below or is_left):
                partner = self._replace(corners=other.corners[order])
                later, gap = (partner, y - self.size) if is_below else (self, -x - self.size)
                if not later._has_caption(gap):
                    return partner
        return None

    def _has_caption(self, gap: float) -> bool:
        """Whether text starts over the board's left end, and does not run on from further left."""
        height = min(_CAPTION, gap - 0.2)
        if height <= 0.05:
            return False
        is_ink = self._darkness(-height, -height - 0.1, height + 1, height, CELL).max(0) > 0.3
        start = round(height * CELL)
        return bool(is_ink[start:].any() and not is_ink[: max(start - CELL // 10, 0)].any())

    def _to_cells(self) -> Array:
        return cv2.getPerspectiveTransform(self.corners, SQUARE * np.float32(self.size))

    def _darkness(self, left: float, top: float, width: float, height: float, cell: float) -> Array:
        """The print in a rectangle that is measured in cells, at `cell` pixels to each."""
        view = np.array([[cell, 0, -left * cell], [0, cell, -top * cell], [0, 0, 1]])
        extent = round(width * cell), round(height * cell)
        part = cv2.warpPerspective(
            self.page, view @ self._to_cells(), extent, borderMode=cv2.BORDER_REPLICATE
        )
        grey = grey_of(part)
        some = grey[::3, ::3]
        return darker_than_paper(grey if some.mean() < np.median(some) + 1 else 255 - grey)
