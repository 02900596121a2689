"""Traces the quadrilaterals of a picture that may be grids. `lattice` tells which really are."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import compress

import cv2
import numpy as np
from numpy.polynomial import Polynomial

from kenmodel.scanning.images import Array, colour_edges, grey_of, kernel, shrunk

_SEARCH_SIDE = 1300
_SMALLEST_SIDE = 66
_CONTRASTS = (0.04, 0.14)
_LEAST_EDGE = 8
_MOST_OBLONG = 2.0
_LEAST_FILLED = 0.86
_MOST_OUTLINES = 150
_TRACE = 200
_DEEPEST_CURVE = 0.1
SQUARE = np.array([[0, 0], [1, 0], [1, 1], [0, 1]], np.float32)


class Outline:
    """A quadrilateral: its corners, clockwise from the top left, and its traced contour."""

    def __init__(self, corners: Array, shape: Array) -> None:
        self.corners, self._shape = corners, shape
        self._area = cv2.contourArea(shape)
        self.side = float(np.sqrt(cv2.contourArea(corners)))

    @cached_property
    def _side_curves(self) -> list[Polynomial]:
        """How far the top, bottom, left and right sides curve inwards, as shares of a side."""
        to_square = cv2.getPerspectiveTransform(self.corners, SQUARE * (_TRACE - 1))
        traced = cv2.perspectiveTransform(self._shape, to_square)
        mask = np.zeros((_TRACE, _TRACE), np.uint8)
        cv2.fillPoly(mask, [traced.round().astype(np.int32)], 1)
        return [_curve(x.argmax(0) / _TRACE) for x in (mask, mask[::-1], mask.T, mask.T[::-1])]

    def points(self, across: Array, down: Array) -> Array:
        """Map points of the unit square to the picture, with perspective and curved sides."""
        top, bottom, left, right = self._side_curves
        u, v = across.clip(0, 1), down.clip(0, 1)
        x = across + (1 - u) * left(v) - u * right(v)
        y = down + (1 - v) * top(u) - v * bottom(u)
        flat = np.dstack([x, y]).astype(np.float32)
        return cv2.perspectiveTransform(flat, cv2.getPerspectiveTransform(SQUARE, self.corners))

    @property
    def is_upright(self) -> bool:
        """Whether its sides are level and plumb, as in a screenshot."""
        sides = np.abs(self.corners - np.roll(self.corners, 1, 0))
        return bool(sides.min(1).max() < 0.005 * self.side)

    def is_like(self, other: "Outline") -> bool:
        return (
            abs(self._area / other._area - 1) < 0.012
            and np.abs(self.corners - other.corners).max() < 0.012 * self.side
        )

    def overlaps(self, other: "Outline") -> bool:
        shared, _ = cv2.intersectConvexConvex(self.corners, other.corners)
        return shared > 0.25 * min(self.side, other.side) ** 2


def outlines_in(picture: Array) -> list[Outline]:
    """The picture's quadrilaterals, the largest first, without near-duplicates."""
    scale = min(_SEARCH_SIDE / max(picture.shape), 1)
    small = cv2.GaussianBlur(shrunk(picture, scale), (0, 0), 0.8)
    found: list[Outline] = []
    for shape in sorted(_shapes(small), key=lambda each: -round(cv2.contourArea(each) ** 0.125)):
        corners = _corners(shape)
        if corners is None:
            continue
        outline = Outline(*((x.astype(np.float32) + 0.5) / scale - 0.5 for x in (corners, shape)))
        if not any(map(outline.is_like, found)):
            found.append(outline)
        if len(found) == _MOST_OUTLINES:
            break
    return found


def _shapes(picture: Array) -> Iterator[Array]:
    """Yield contours under several thresholds, since lines may be dark, light, faint or noisy.

    The last is the picture's own border, in case it was cropped to its grid.
    """
    grey, edges = grey_of(picture), colour_edges(picture)
    height, width = grey.shape
    window = max(grey.shape) // 36 | 1
    for tone in (grey, 255 - grey):
        around = cv2.blur(tone, (window, window)).astype(np.float32)
        for contrast in _CONTRASTS:
            yield from _meshes((tone < around * (1 - contrast) - 1).astype(np.uint8))
        yield from _patches(tone)
    sharp = (edges > _LEAST_EDGE + 3 * np.median(edges[::4, ::4])).astype(np.uint8)
    yield from _meshes(cv2.morphologyEx(sharp, cv2.MORPH_CLOSE, kernel(window // 3, window // 3)))
    yield (SQUARE * (width - 1, height - 1)).astype(np.int32).reshape(-1, 1, 2)


def _patches(tone: Array) -> Sequence[Array]:
    """The contours of light areas, which find a frameless board on a dark screen."""
    light = cv2.threshold(tone, 0, 1, cv2.THRESH_OTSU)[1]
    reach = max(tone.shape) // 130 + 3
    closed = cv2.morphologyEx(light, cv2.MORPH_CLOSE, kernel(reach, reach))
    solid = cv2.morphologyEx(closed, cv2.MORPH_OPEN, kernel(2 * reach, 2 * reach))
    return cv2.findContours(solid, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]


def _meshes(ink: Array) -> Iterator[Array]:
    """Yield contours for each connected net of lines.

    They are the union of its holes, which ignores print that touches it from outside, and then its
    own contour and convex hull.
    """
    contours, family = cv2.findContours(ink, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
    holes: dict[int, list[Array]] = {}
    for index, contour in enumerate(contours):
        if (parent := family[0, index, 3]) >= 0:
            holes.setdefault(parent, []).append(contour)
    for parent, within in holes.items():
        box = cv2.boundingRect(contours[parent])
        if min(box[2:]) < _SMALLEST_SIDE:
            continue
        areas = np.array([cv2.contourArea(hole) for hole in within])
        roomy = areas > min(box[2:]) ** 2 / 1500
        yield from _joined([*compress(within, roomy)], box)
        if roomy.sum() >= 9:  # A panel beside the grid may share its lines, but is no cell.
            usual = roomy & (areas < 1.7 * np.median(areas[roomy]))
            yield from _joined([*compress(within, usual)], box)
        if roomy.sum() >= 4:  # Nor are a heading's letters, or slivers between it and the frame.
            widths = np.array([min(cv2.minAreaRect(hole)[1]) for hole in within])
            wide = widths > 0.5 * np.median(widths[areas >= np.percentile(areas[roomy], 60)])
            if (roomy & ~wide).any():
                yield from _joined([*compress(within, wide)], box)
        yield contours[parent]
        yield cv2.convexHull(contours[parent])


def _joined(holes: Sequence[Array], box: Sequence[int]) -> Iterator[Array]:
    """The contours of the holes, once the lines between them are closed up."""
    if not holes:
        return
    reach = max(min(box[2:]) // 24, 5)
    left, top = box[0] - reach, box[1] - reach
    mask = np.zeros((box[3] + 2 * reach, box[2] + 2 * reach), np.uint8)
    cv2.drawContours(mask, holes, -1, 1, cv2.FILLED, offset=(-left, -top))
    whole = cv2.morphologyEx(mask, cv2.MORPH_CLOSE, kernel(reach, reach))
    yield from cv2.findContours(
        whole, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE, offset=(left, top)
    )[0]


def _corners(shape: Array) -> Array | None:
    """The contour's four corners, or None if it is too small, too oblong or no quadrilateral."""
    hull, area = cv2.convexHull(shape), cv2.contourArea(shape)
    if area < _SMALLEST_SIDE**2 or len(hull) < 4:
        return None
    corners = cv2.approxPolyN(hull.astype(np.float32), 4).reshape(-1, 2)
    sides = np.linalg.norm(corners - np.roll(corners, 1, 0), axis=1)
    is_oblong = sides.max() > _MOST_OBLONG * sides.min()
    if len(corners) != 4 or is_oblong or area < _LEAST_FILLED * cv2.contourArea(corners):
        return None
    x, y = (corners - corners.mean(0)).T
    return corners[np.argsort(np.arctan2(y, x))]


def _curve(depths: Array) -> Polynomial:
    """Fit a polynomial to one side, ignoring the notches made by print that touches the frame."""
    along = np.linspace(0, 1, len(depths))
    depths = cv2.morphologyEx(depths[None], cv2.MORPH_OPEN, kernel(1, len(depths) // 9))[0]
    if np.mean(np.abs(depths - np.median(depths)) < 1.1 / _TRACE) > 0.85:
        return Polynomial([np.median(depths)])
    kept = (np.abs(along - 0.5) < 0.47) & (depths < _DEEPEST_CURVE)
    for _ in range(4):
        if kept.mean() < 0.5 or along[kept].min() > 0.15 or along[kept].max() < 0.85:
            return Polynomial([min(np.percentile(depths, 20), _DEEPEST_CURVE)])
        curve = Polynomial.fit(along[kept], depths[kept], 4)
        notches = depths - curve(along)
        kept &= notches < max(1.5 * notches[kept].std(), 0.007)
    return curve
