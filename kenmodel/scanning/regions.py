"""Finds the boxes of a Killer, or the irregular regions that take their place."""

from collections.abc import Iterator, Sequence

import numpy as np

from kenmodel.puzzle import boxes
from kenmodel.scanning.images import Array, grey_of
from kenmodel.scanning.ink import paper_colours
from kenmodel.scanning.lattice import CELL
from kenmodel.scanning.walls import Area, heaviness, labels_of

Regions = tuple[Area, ...]

_LEAST_TINT = 3
_LEAST_HEAVIER = 1.25
_MOST_AGREE = 0.85


def usual_boxes(size: int) -> list[Regions]:
    """Each way to cut the grid into boxes, wide ones first."""
    heights = (height for height in range(2, size) if size % height == 0)
    return [boxes(size, size, height, size // height) for height in heights]


def shaded_boxes(board: Array) -> Regions:
    """The boxes, if every other one is tinted. Cells are compared only with their neighbours."""
    paper = paper_colours(grey_of(board))
    steps = _steps(paper)
    for regions in usual_boxes(len(paper)):
        height, width = regions[0][-1]
        rows, columns = np.indices(paper.shape)
        expected = _steps(np.asarray((rows // height + columns // width) % 2))
        across = (steps * expected)[expected != 0]
        tint = np.median(across)
        if abs(tint) >= _LEAST_TINT:
            agree = np.mean(across / tint > 0.4), np.mean(np.abs(steps[expected == 0] / tint) < 0.5)
            if min(agree) > 0.7:
                return regions
    return ()


def lined_regions(board: Array, cages: Sequence[Area]) -> Regions:
    """The regions that heavier lines enclose, whatever the cages' own walls add to a line."""
    size, grey = len(board) // CELL, grey_of(board)
    is_wall = _borders(cages, size)
    for tone in (grey, 255 - grey):
        weights = heaviness(tone)
        for regions in (*usual_boxes(size), *_irregular(weights, is_wall)):
            is_border = _borders(regions, size)
            excess, thin = _excess(weights, is_wall, ~is_border)
            step = np.median(excess[is_border])
            is_heavy = excess > step / 2
            agree = is_heavy[is_border].mean(), 1 - is_heavy[~is_border].mean()
            if step > (_LEAST_HEAVIER - 1) * thin + 0.05 and min(agree) > _MOST_AGREE:
                return regions
    return ()


def _excess(weights: Array, is_wall: Array, is_plain: Array) -> tuple[Array, float]:
    """How much heavier each edge is than plain ones, walled or open; and a plain, open edge."""
    thin, walled = (
        float(np.median(weights[each])) if each.any() else 0.0
        for each in (is_plain & ~is_wall, is_plain & is_wall)
    )
    return weights - np.where(is_wall, walled, thin), thin


def _irregular(weights: Array, is_wall: Array) -> Iterator[Regions]:
    """Yield the areas within heavy lines, if they are as many as the digits and of one size."""
    size = weights.shape[-1]
    thin, walled = (np.percentile(weights[x], 20) if x.any() else 0 for x in (~is_wall, is_wall))
    excess = weights - np.where(is_wall, walled, thin)
    labels = labels_of(excess < np.percentile(excess, 85) / 2)
    areas = [np.argwhere(labels == label) + 1 for label in np.unique(labels)]
    if all(len(area) == size for area in areas):
        yield tuple(tuple((r, c) for r, c in area.tolist()) for area in areas)


def _borders(areas: Sequence[Area], size: int) -> Array:
    """Whether each edge parts two of the areas."""
    labels = np.zeros((size, size))
    for label, area in enumerate(areas):
        labels[tuple(np.array(area).T - 1)] = label
    return np.asarray(_steps(labels) != 0)


def _steps(values: Array) -> Array:
    """The change in a value of the cells, across each horizontal edge and each vertical one."""
    return np.stack([np.diff(values, axis=0), np.diff(values.T, axis=0)])
