"""Notices the marks of rules that are not read, such as dots, signs and clues in the margin."""

from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

from kenmodel.puzzle import Cell, cell_name
from kenmodel.scanning.images import Array, kernel
from kenmodel.scanning.ink import cells_of, strips_of
from kenmodel.scanning.lattice import CELL
from kenmodel.scanning.ocr import RecognisedText
from kenmodel.scanning.segmentation import components, padded

MARGIN_DEPTH = 0.9
"""How far outside the grid a clue may reach, in cells."""

_REACH = round(0.1 * CELL)
_MIDDLE = slice(round(0.41 * CELL), round(0.59 * CELL))
_FLANKS = np.r_[round(0.2 * CELL) : round(0.35 * CELL), round(0.65 * CELL) : round(0.8 * CELL)]
_FAINTEST = 0.16
_FRAME = round(0.12 * CELL)


class Sighting(NamedTuple):
    """A mark: the cells that it is on or beside, and its description."""

    cells: tuple[Cell, ...]
    text: str


def marks_on_edges(darkness: Array) -> Iterator[Sighting]:
    """Print on both sides of an edge at its middle, where the rest of the edge has none."""
    strips = strips_of((darkness, darkness.T), _REACH)
    middle, flanks = strips[..., _MIDDLE].max(-1), strips[..., _FLANKS].max(-1)
    is_extra = middle > 1.5 * flanks + _FAINTEST
    sides = is_extra.reshape(*is_extra.shape[:-1], 2, _REACH).sum(-1)
    for is_vertical, line, along in np.argwhere(sides.min(-1) >= 2).tolist():
        order = -1 if is_vertical else 1
        one, other = ((line + step, along + 1)[::order] for step in (1, 2))
        cells = (one[0], one[1]), (other[0], other[1])
        yield Sighting(cells, f"a mark between {' and '.join(map(cell_name, cells))}")


def marks_on_diagonals(darkness: Array) -> Iterator[Sighting]:
    """A line through the cells of a diagonal, where other cells have nothing."""
    size = len(darkness) // CELL
    along = np.r_[round(0.14 * CELL) : round(0.86 * CELL)]
    cells = cells_of(cv2.dilate(darkness, kernel(3, 3)))
    for order in (1, -1):
        is_inked = cells[:, ::order, along, along[::order]] > _FAINTEST
        shares = is_inked.mean(2)
        on, off = np.diagonal(shares), shares[~np.eye(size, dtype=bool)]
        if np.percentile(on, 25) > np.percentile(off, 85) + 0.12:
            columns = range(1, size + 1)[::order]
            yield Sighting(tuple(enumerate(columns, 1)), "a line along a diagonal")


def marks_in_margin(darkness: Array, size: int) -> Iterator[Sighting]:
    """Numbers that stand alone at the ends of rows or columns, and do not merely count them.

    `darkness` is of the grid with MARGIN_DEPTH round it.
    """
    depth = (len(darkness) - size * CELL) // 2
    before, after, along = slice(depth - _FRAME), slice(_FRAME - depth, None), slice(depth, -depth)
    for end, band in ((1, before), (size, after)):
        for is_row, ink in enumerate((darkness[band, along], darkness[along, band])):
            numbers = _numbers(ink, bool(is_row))
            counts = ({number + way * at for at, number in numbers.items()} for way in (1, -1))
            if len(numbers) < 3 or all(len(each) > 1 for each in counts):
                for place in numbers:
                    cell = (place, end) if is_row else (end, place)
                    yield Sighting((cell,), f"a number in the margin at {cell_name(cell)}")


def _numbers(ink: Array, is_upright: bool) -> dict[int, int]:
    """The number beside each row or column in one margin, unless that holds other print too."""
    words = cv2.morphologyEx(ink, cv2.MORPH_CLOSE, kernel(3, CELL // 8))
    crops = {}
    for box in components(words, max(0.5 * float(ink.max()), _FAINTEST)):
        if min(box.left, box.top) == 0 or box.right == ink.shape[1] or box.bottom == len(ink):
            continue
        start, stop = (box.top, box.bottom) if is_upright else (box.left, box.right)
        place, offset = divmod((start + stop) // 2, CELL)
        if abs(offset - CELL / 2) > 0.14 * CELL or stop - start > CELL:
            return {}
        if box.height > 0.18 * CELL:
            crops[place + 1] = padded(ink[box.slices(2)] / ink.max(), box.height)
    texts = {place: RecognisedText(crop) for place, crop in crops.items()}
    return {place: int(x.text) for place, x in texts.items() if x.text.isdigit() and x.is_sure}
