"""Finds cages that are drawn as an outline, dashed or solid, just within their cells."""

from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

from kenmodel.puzzle import Cell
from kenmodel.scanning.images import Array, kernel
from kenmodel.scanning.ink import cells_of, strips_of, without_lines
from kenmodel.scanning.lattice import CELL
from kenmodel.scanning.segmentation import Box, components, run_of

_DEEPEST = round(0.19 * CELL)
_REACH = _DEEPEST + 8
_PAST_THE_CLUE = slice(round(0.36 * CELL), round(0.82 * CELL))
_LONGEST_DASH, _THICKEST = 21, 9
_SHALLOWEST_SOLID = 3
_FAINTEST = 0.035
_JITTER = 3
"""How far an outline may lie from its usual depth, as it does beside a heavy line."""
_BETWEEN_DIGITS = 0.125 * CELL


class Inset(NamedTuple):
    """The distances from a cell's side, in pixels, at which outlines run."""

    start: int
    depth: int
    stop: int

    def erased(self, darkness: Array) -> Array:
        """The board less its cells' rims, where outlines run. That cuts through some clues."""
        is_clear = np.ones(CELL, np.float32)
        is_clear[: self.stop] = 0
        is_clear = np.tile(is_clear * is_clear[::-1], len(darkness) // CELL)
        return np.asarray(darkness * is_clear * is_clear[:, None])

    def inks(self, darkness: Array, is_first: Array) -> Iterator[Array]:
        """Yield the board's print without lines or outlines, but with the clues.

        Those either stand within the outline or interrupt it, and the likelier comes first.
        `is_first` is true of the first cell of each cage.
        """
        rest, whole = without_lines(self.erased(darkness)), cells_of(darkness)
        half = CELL // 2
        level = 0.35 * np.median(cells_of(rest)[is_first][:, :half, :half].max((1, 2)))
        boxes = {x: self._clue_box(cells_of(rest)[x], level) for x in np.ndindex(is_first.shape)}
        bottom = round(np.median([x.bottom for x in boxes.values() if x] or [self.stop]))
        gaps = [self._gap(each) for each in (whole[is_first], whole[is_first].swapaxes(1, 2))]
        within = [gap if is_clear else self.stop for gap, is_clear in gaps]
        across = [max(self.start - 5, 0)] * 2
        for top, left in (within, across)[:: 1 if all(is_clear for _, is_clear in gaps) else -1]:
            ink = rest.copy()
            for cell, box in boxes.items():
                if box or is_first[cell]:
                    lines = np.maximum(whole[cell].min(0), whole[cell].min(1, keepdims=True))
                    clue = np.s_[top : bottom + 1, left : (box.right if box else self.stop) + 3]
                    cells_of(ink)[cell][clue] = (whole[cell] - 1.05 * lines).clip(0)[clue]
            yield ink

    def bare_sides(self, darkness: Array) -> list[Cell]:
        """Each cell with no outline, once for each of its sides that faces another's."""
        profiles = strips_of((darkness, darkness.T), _REACH)[..., _PAST_THE_CLUE].mean(-1)
        sides = _folded(profiles.reshape(-1, 2 * _REACH))[
            ..., max(self.depth - 1, 0) : self.stop + 2
        ].max(2)
        usual = np.percentile(sides, 75)

        def cells(flags: Array) -> list[Cell]:
            places = np.argwhere(flags.reshape(2, *profiles.shape[:-1])).tolist()
            return [
                (along + 1, line + side + 1) if is_vertical else (line + side + 1, along + 1)
                for side, is_vertical, line, along in places
            ]

        is_drawn = sides > 0.5 * usual
        outlined = {*cells(is_drawn)}
        return sorted(x for x in cells((sides < 0.1 * usual) & is_drawn[::-1]) if x not in outlined)

    def _clue_box(self, cell: Array, level: float) -> Box | None:
        """The box round what erasing has left of the cell's clue."""
        pieces = sorted(
            box
            for box in components(cell, level)
            if self.stop < box.bottom < 0.5 * CELL and box.top < self.stop + 0.12 * CELL
        )
        if not pieces or pieces[0].left > self.stop + 0.14 * CELL:
            return None
        return run_of(pieces, _BETWEEN_DIGITS)

    def _gap(self, cells: Array) -> tuple[int, bool]:
        """The clearest row between the outline and the clues, and whether it parts them."""
        beside = cells[:, :, self.stop : self.stop + 10]
        profile = np.percentile(beside.max(2), 70, axis=0)
        gap = self.depth + int(profile[self.depth : self.stop + 2].argmin())
        band = slice(self.start, gap + 1)
        usual, here = (
            np.median(x[:, band].mean((1, 2))) for x in (cells[..., _PAST_THE_CLUE], beside)
        )
        is_apart = profile[gap] < 0.6 * profile[gap : self.stop + 10].max()
        is_rounded = gap <= self.depth + 1  # The outline has curved away from its depth.
        return self.stop if is_rounded else gap, bool(is_apart and here < 1.5 * usual)


def insets_in(darkness: Array) -> Iterator[tuple[Inset, Array]]:
    """Yield each inset that the board may have, and its log-strength at each edge.

    Dashes vary along their line, which a grid's lines do not, however near. A solid outline is a
    ridge of its own on both sides of the grid's line.
    """
    both = darkness, np.ascontiguousarray(darkness.T)
    variation = [cv2.morphologyEx(x, cv2.MORPH_GRADIENT, kernel(1, _LONGEST_DASH)) for x in both]
    dashes = np.median(strips_of(variation, _REACH)[..., _PAST_THE_CLUE], -1)
    solid = strips_of(both, _REACH)[..., _PAST_THE_CLUE].mean(-1)
    for profiles, shallowest in ((dashes, 0), (solid, _SHALLOWEST_SOLID)):
        flat = profiles.reshape(-1, 2 * _REACH)
        ridges = cv2.morphologyEx(flat, cv2.MORPH_TOPHAT, kernel(1, _THICKEST))
        crests = _folded(ridges * (flat >= cv2.dilate(flat, kernel(1, 3)) if shallowest else 1))
        crests[..., :shallowest] = 0
        if (depth := _depth(crests)) is not None and (depth > shallowest or not shallowest):
            sides = crests[..., max(depth - _JITTER, 0) : depth + _JITTER + 1].max(2)
            cue = np.log(sides + 0.15 * np.percentile(sides, 75) + 1e-3).mean(0)
            yield _inset(_folded(ridges), depth), cue.reshape(profiles.shape[:-1])


def _folded(profiles: Array) -> Array:
    """The two sides of each profile across an edge, each from the edge outwards."""
    return np.stack([profiles[:, _REACH - 1 :: -1], profiles[:, _REACH:]])


def _depth(crests: Array) -> int | None:
    """The depth of the strongest ridge that a good share of edges have, since most are walls."""
    crests = crests.reshape(-1, _REACH)
    usual = np.percentile(cv2.dilate(crests, kernel(1, 5)), 66, axis=0)
    depth = int((usual + np.convolve(crests.mean(0), (1, 2, 3, 2, 1), "same"))[:_DEEPEST].argmax())
    return depth if usual[depth] >= _FAINTEST else None


def _inset(ridges: Array, depth: int) -> Inset:
    near = np.arange(max(depth - _JITTER - 1, 0), depth + _JITTER + 2)
    strengths = np.percentile(ridges[..., near], 88, (0, 1))
    inked = near[strengths >= 0.2 * strengths.max()]
    return Inset(int(inked[0]), depth, max(int(inked[-1]), depth) + 2)
