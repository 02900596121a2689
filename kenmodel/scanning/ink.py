"""Separates the print of a straightened grid from its lines, colours and lighting."""

from collections.abc import Sequence

import cv2
import numpy as np

from kenmodel.scanning.images import Array, grey_of, kernel
from kenmodel.scanning.lattice import CELL

CORNER = slice(round(0.05 * CELL), round(0.3 * CELL))
FAINTEST_PRINT = 0.07

_INSIDE = slice(round(0.13 * CELL), round(0.87 * CELL))
_PLAIN_PAPER = 9
_BOLDEST = round(0.42 * CELL)


def cells_of(board: Array) -> Array:
    """A view of the board's pixels, indexed by a cell's row and column, then by y and x."""
    size = len(board) // CELL
    return board.reshape(size, CELL, size, CELL, *board.shape[2:]).swapaxes(1, 2)


def strips_of(boards: Sequence[Array], reach: int) -> Array:
    """The pixels within `reach` of each horizontal edge: by board, line, cell, y and x."""
    size = len(boards[0]) // CELL
    lines = range(CELL, size * CELL, CELL)
    strips = np.array([[board[y - reach : y + reach] for y in lines] for board in boards])
    return strips.reshape(len(boards), size - 1, 2 * reach, size, CELL).swapaxes(2, 3)


def paper_colours(board: Array) -> Array:
    """The colour of each cell."""
    return np.asarray(np.median(cells_of(board)[:, :, 16:-16:4, 16:-16:4], (2, 3)))


def darkness_of(board: Array) -> Array:
    """How far each pixel stands out from the paper round it, whether darker or lighter."""
    grey = grey_of(board)
    is_dark = np.kron(_has_dark_print(grey), np.ones((CELL, CELL), bool))
    ink = darker_than_paper(grey) if is_dark.any() else np.zeros(grey.shape, np.float32)
    return ink if is_dark.all() else np.where(is_dark, ink, darker_than_paper(255 - grey))


def without_lines(darkness: Array) -> Array:
    """The print alone, with the grid's lines taken away."""
    ink = cells_of(darkness)
    across, down = _profile(ink, 3, 0.15), _profile(ink, 2, 0.42)
    lines = np.maximum(_widened(across, 2), _widened(down, 3))
    ink = (ink - 1.05 * lines).clip(0) * (lines < 0.55 * ink.max((2, 3), keepdims=True) + 0.02)
    return np.ascontiguousarray(ink.swapaxes(1, 2).reshape(darkness.shape), np.float32)


def _has_dark_print(grey: Array) -> Array:
    """Whether each cell's print is darker than its paper. An app may invert the selected cell."""
    smooth = cv2.blur(grey, (3, 3))
    low, paper, high = np.percentile(_insides(smooth), (0.5, 50, 99.5), (2, 3))
    dark_strokes, light_strokes = (  # The two sides of a shadow's edge are neither.
        _insides(cv2.morphologyEx(smooth, hat, kernel(CELL // 6, CELL // 6))).max((2, 3))
        for hat in (cv2.MORPH_BLACKHAT, cv2.MORPH_TOPHAT)
    )
    darker, lighter = np.minimum(paper - low, dark_strokes), np.minimum(high - paper, light_strokes)
    has_dark, has_light = darker > 2 * lighter + 6, lighter > 2 * darker + 6
    if has_dark.sum() >= has_light.sum():
        return np.asarray((darker > _PLAIN_PAPER) | (lighter < 5 * _PLAIN_PAPER))
    return np.asarray((lighter < _PLAIN_PAPER) & (darker > 5 * _PLAIN_PAPER))


def _insides(board: Array) -> Array:
    return cells_of(board)[..., _INSIDE, _INSIDE][..., ::2, ::2]


def darker_than_paper(grey: Array) -> Array:
    """How much darker each pixel is than the paper.

    The paper is estimated by morphological closing, which wipes out print but follows the edge of a
    shadow.
    """
    paper = cv2.morphologyEx(cv2.medianBlur(grey, 5), cv2.MORPH_CLOSE, kernel(_BOLDEST, _BOLDEST))
    return cv2.subtract(paper, grey) / (paper + np.float32(16))


def _profile(ink: Array, axis: int, gaps: float) -> Array:
    """The ink that runs right through each cell along the axis.

    That is the paper's grain or, near the cell's edge, a grid line, of which the share `gaps` may
    be missing.
    """
    few, many = CELL // 16, round(gaps * CELL)
    ranked = np.partition(ink, (few, many), axis)
    at_edge = np.abs(np.arange(CELL) - CELL / 2) > 0.32 * CELL
    return np.where(
        at_edge[:, None] if axis == 3 else at_edge,
        ranked.take([many], axis),
        ranked.take([few], axis),
    )


def _widened(profile: Array, axis: int) -> Array:
    """The profile dilated by a pixel each way, since no line is quite straight."""
    length = profile.shape[axis]
    shifts = (np.take(profile, np.arange(length) + by, axis, mode="clip") for by in (-1, 0, 1))
    return np.asarray(np.max([*shifts], 0))


def inked_corners(ink: Array) -> list[Array]:
    """For each quarter turn anticlockwise, the cells whose top-left corner then holds print."""
    solid = cv2.blur(ink, (9, 9))
    peaks = [cells_of(np.rot90(solid, turn))[..., CORNER, CORNER].max((2, 3)) for turn in range(4)]
    usual = max(np.percentile(each, 88) for each in peaks)
    return [each > max(0.36 * usual, FAINTEST_PRINT / 2) for each in peaks]
