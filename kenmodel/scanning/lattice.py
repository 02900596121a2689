"""Counts the cells within an outline, and straightens the grid line by line."""

from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

from kenmodel.scanning.images import Array, colour_edges, grey_of, kernel, shrunk
from kenmodel.scanning.outlines import Outline

SIZES = range(3, 13)
CELL = 96
"""The side of a straightened cell, in pixels."""
MARGIN = 12

_SIZES_TRIED = range(2, 17)  # Lest a 16×16 be taken for an 8×8.
_SIDE, _RIM = 600, 36
_THICKEST_LINE, _SHORTEST_LINE = 25, 31
_FAINTEST_LINE = 3.8
_LEAST_LINE = 0.22
"""A line counts for a size if it is drawn over this share of its length, and else against it."""
_LEAST_DRAWN, _LEAST_EXPLAINED = 0.33, 0.6
_CONVINCING = 0.7
_MAY_BE_BOXES = 3
"""A Killer's boxes may have light lines, and its cells dark ones."""
_MOST_DRIFT = 0.22
_WORTH_BENDING, _MOST_LINES = 0.04, 0.7
_DEEPEST_OUTLINE, _MOST_UNEVEN = 0.16, 0.035
_UNEVEN = 0.05
_FAINTEST_OUTLINE, _FEWEST_OUTLINED = 0.35, 0.3
_STEPS_A_CELL = 8


class Lattice(NamedTuple):
    """A grid of `size` by `size` cells that was found within an outline."""

    outline: Outline
    size: int
    score: float
    """How much line there is where this size would have it."""
    ridges: tuple[Array, Array]
    """The strength of horizontal lines at each pixel, and of vertical ones, transposed."""

    @property
    def is_convincing(self) -> bool:
        return self.score > _CONVINCING * (self.size - 1)

    def straightened(self, picture: Array) -> Array:
        """The grid resampled to CELL pixels a cell, with a MARGIN round it."""
        size, side = self.size, self.size * CELL + 2 * MARGIN
        steps = side * _STEPS_A_CELL // CELL
        places = ((np.arange(steps) + 0.5) * side / steps - MARGIN) / CELL
        offsets = (_line_offsets(each, size, self.outline.is_upright) for each in self.ridges)
        down, across = (_interpolated(each, places) for each in offsets)
        u, v = np.meshgrid(places / size, places / size)
        points = self.outline.points(u + across.T, v + down)
        return _sampled(picture, points, side, size * CELL / self.outline.side, cv2.INTER_CUBIC)


def lattice_in(picture: Array, outline: Outline) -> Lattice | None:
    """The grid that best fits the lines within the outline, or None if there is none."""
    side = _SIDE + 2 * _RIM
    places = ((np.arange(side // 8) + 0.5) * 8 - _RIM) / _SIDE
    points = outline.points(*np.meshgrid(places, places))
    found = []
    for tone in _grey_versions(
        _sampled(picture, points, side, _SIDE / outline.side, cv2.INTER_LINEAR)
    ):
        if lattice := _lattice(outline, tone):
            found.append(lattice)
            if lattice.is_convincing and lattice.size > _MAY_BE_BOXES:
                break
    return max(found, key=lambda each: each.score, default=None)


def _grey_versions(square: Array) -> Iterator[Array]:
    """Greyscale versions of the picture in which the lines may be dark, the likeliest first."""
    grey = grey_of(square)
    some = grey[::5, ::5]
    yield from (grey, 255 - grey)[:: 1 if some.mean() < np.median(some) + 1 else -1]
    yield 255 - colour_edges(square)


def _sampled(picture: Array, points: Array, side: int, scale: float, method: int) -> Array:
    """Resample the picture to a square of `side` pixels, interpolating a coarse mesh of points."""
    start = (
        np.clip(points.min((0, 1)) - 8, 0, np.array(picture.shape[1::-1]) - 8).clip(0).astype(int)
    )
    end = np.maximum(points.max((0, 1)).astype(int) + 9, start + 8)
    scale = 1 / max(round(0.9 / scale), 1)  # A whole number of pixels is much the quickest.
    part = shrunk(picture[start[1] : end[1], start[0] : end[0]], scale)
    fine = cv2.resize(((points - start + 0.5) * scale - 0.5).astype(np.float32), (side, side))
    return cv2.remap(part, fine[..., 0], fine[..., 1], method, None, cv2.BORDER_REPLICATE)


def _lattice(outline: Outline, grey: Array) -> Lattice | None:
    """Choose the size whose evenly spaced lines best match the dark lines of the picture."""
    ridges = _ridges(grey), _ridges(np.ascontiguousarray(grey.T))
    inner = np.stack([each[_RIM:-_RIM, _RIM:-_RIM] for each in ridges])
    inner[:, :14] = inner[:, -14:] = 0  # The frame says nothing of the size.
    grain, bold = np.percentile(inner[:, ::2, ::16], (50, 99.3))
    faintest = max(_FAINTEST_LINE, 2.2 * grain, 0.05 * bold)
    drawn = cv2.LUT(
        inner.reshape(-1, _SIDE),
        (np.arange(256, dtype=np.float32) / float(faintest) - 1).clip(0, 1),
    )
    drawn = drawn.reshape(inner.shape)
    shares = {size: _shares(drawn, size) for size in _SIZES_TRIED}
    size = max(shares, key=lambda size: (shares[size] - _LEAST_LINE).sum())
    if (
        size % 2 == 0
        and size >= 10
        and shares[size][:, ::2].mean() < 0.6 * shares[size][:, 1::2].mean()
    ):
        size //= 2  # Every other line is a row or column of filled-in digits.
    lines = _along_cells(drawn, size)
    near = np.abs((np.arange(_SIDE) * size / _SIDE + 0.5) % 1 - 0.5) < 0.16
    explained = lines[:, near].sum() / (lines.sum() + 1)
    if shares[size].mean(1).min() < _LEAST_DRAWN or explained < _LEAST_EXPLAINED:
        return None
    straightness = min(_bands(drawn.mean(2), size).mean() / shares[size].mean(), 1)
    score = (shares[size] - _LEAST_LINE).sum() * explained * (1 + straightness) / 2
    return Lattice(outline, size, float(score), ridges)


def _ridges(grey: Array) -> Array:
    """How much darker than its surroundings each pixel of a level line is, out of 255."""
    smooth = cv2.blur(grey, (7, 1))
    paper = cv2.morphologyEx(smooth, cv2.MORPH_CLOSE, kernel(_THICKEST_LINE, 1))
    dark = cv2.divide(cv2.subtract(paper, smooth), cv2.add(paper, np.array([16.0])), scale=255)
    return cv2.morphologyEx(
        cv2.dilate(dark, kernel(3, 1)), cv2.MORPH_OPEN, kernel(1, _SHORTEST_LINE)
    )


def _shares(drawn: Array, size: int) -> Array:
    """For each direction and inner line, how much of it is drawn."""
    return np.asarray(_along_cells(_bands(drawn, size), size).mean(2))


def _bands(drawn: Array, size: int) -> Array:
    """The most that is drawn near the place of each inner line."""
    reach = round(4 + 0.05 * _SIDE / size)
    middles = (round(line * _SIDE / size) for line in range(1, size))
    return np.stack([drawn[:, y - reach : y + reach + 1].max(1) for y in middles], 1)


def _along_cells(drawn: Array, size: int) -> Array:
    """Whether a line runs beside most of each cell. The strokes of large digits do not."""
    covered = np.add.reduceat(drawn, np.arange(size) * _SIDE // size, axis=2) * size / _SIDE
    return np.asarray(((covered - 0.35) / 0.4).clip(0, 1))


def _line_offsets(ridges: Array, size: int, is_upright: bool) -> Array:
    """For each line, how far it lies from its place beside each cell."""
    cell = _SIDE / size
    reach = min(round(_MOST_DRIFT * cell), _RIM - 1)
    offsets = np.arange(-reach, reach + 1)
    starts = (_RIM + cell / 3 * np.arange(3 * size)).astype(int)
    thirds = np.add.reduceat(ridges[:, : _RIM + _SIDE], starts, 1, np.float32)
    by_cell = np.median(thirds.reshape(-1, size, 3), 2)  # A digit's stroke fills only one.
    by_cell = np.sqrt(cv2.GaussianBlur(by_cell, (1, 0), sigmaX=0, sigmaY=2.5).clip(0))
    by_cell /= np.percentile(by_cell, 98) + 1e-6
    pull = 0.25 * np.abs(offsets) / reach
    lines = np.array([by_cell[round(_RIM + x * cell) + offsets].T for x in range(size + 1)])
    crests, flanks = _flanked(lines[1:-1], cell)
    if has_outlines := np.mean(flanks.max(2) > _FAINTEST_OUTLINE) > _FEWEST_OUTLINED:
        # The line is midway between two cages' outlines, though it be much the faintest of them.
        lines[1:-1] = 0.5 * (lines[1:-1] + crests) + 1.3 * flanks
    found = np.array([offsets[_viterbi(gains - pull, 30 / cell**2)] for gains in lines])
    is_flat = np.mean(np.ptp(found, axis=1) == 0) >= _MOST_LINES / (1 + is_upright)
    if has_outlines and is_flat:
        even = _evenly_spaced((lines - pull / 2).mean(1), round(_MOST_UNEVEN * cell))
        found = np.tile(even[:, None] - reach, size)
    return np.asarray(found / _SIDE)


def _flanked(lines: Array, cell: float) -> tuple[Array, Array]:
    """The crests of each profile, and at each place the best pair that lie evenly either side."""
    gains = lines.reshape(-1, lines.shape[2])
    deepest, width = round(_DEEPEST_OUTLINE * cell), gains.shape[1]
    crests = cv2.dilate(gains * (gains >= cv2.dilate(gains, kernel(1, 3))), kernel(1, 3))
    padded = np.pad(crests, ((0, 0), (deepest, deepest)))
    pairs = [
        np.minimum(padded[:, deepest - by :][:, :width], padded[:, deepest + by :][:, :width])
        for by in range(deepest // 3, deepest + 1)
    ]
    return crests.reshape(lines.shape), np.max(pairs, 0).reshape(lines.shape)


def _evenly_spaced(gains: Array, slack: int) -> Array:
    """The place of each line, within `slack` of the even spacing that has the most gain.

    A line may be unseen, against a highlight or a dark screen, and an outline be taken for it.
    The frame has no say, since it has an outline on one side only.
    """
    count, width = gains.shape
    ends = np.indices((width, width)).reshape(2, -1)
    spacings = np.linspace(ends[0], ends[1], count).round().astype(int)
    even = spacings[:, np.take_along_axis(gains, spacings, 1)[1:-1].sum(0).argmax()]
    is_near = np.abs(np.arange(width) - even[:, None]) <= slack
    nearby = np.where(is_near, gains - _UNEVEN * np.abs(np.arange(width) - even[:, None]), -np.inf)
    return np.array([even[0], *nearby.argmax(1)[1:-1], even[-1]])


def _viterbi(gains: Array, stiffness: float) -> list[int]:
    """An offset for each cell, with the most gain and the least bending (Viterbi, 1967)."""
    offsets = np.arange(gains.shape[1])
    bending = stiffness * (offsets[:, None] - offsets) ** 2
    best, origins = gains[0], []
    for gain in gains[1:]:
        origins.append((best - bending).argmax(1))
        best = (best - bending).max(1) + gain
    if (straight := gains.sum(0)).max() > best.max() - _WORTH_BENDING * len(gains):
        return [int(straight.argmax())] * len(gains)
    path = [int(best.argmax())]
    for origin in reversed(origins):
        path.append(int(origin[path[-1]]))
    return path[::-1]


def _interpolated(drifts: Array, places: Array) -> Array:
    """The lines' offsets, interpolated at each pair of `places`, which are counted in cells."""
    along = np.array([np.interp(places, np.arange(len(line)) + 0.5, line) for line in drifts])
    return np.array([np.interp(places, np.arange(len(drifts)), each) for each in along.T]).T
