"""Finds which lines of a straightened grid are the walls of cages, and which way up it is.

Publishers show a wall by a dark line, a light line, a change of colour, or an outline within the
cage. Each such cue is tried with several thresholds and all four turns. The best gives each cage
one clue, in its first cell.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from math import copysign
from typing import NamedTuple

import cv2
import numpy as np

from kenmodel.puzzle import Cell
from kenmodel.scanning.images import Array, grey_of
from kenmodel.scanning.ink import inked_corners, paper_colours, strips_of, without_lines
from kenmodel.scanning.insets import Inset, insets_in
from kenmodel.scanning.lattice import CELL

Edge = tuple[Cell, Cell]
Area = tuple[Cell, ...]

DOUBTFUL = 0.3
"""An edge whose weight is nearer to 0 than this could be a wall or a thin line."""

_OVERRULED = 0.6
_REACH = round(0.15 * CELL)
_ALONG = slice(round(0.2 * CELL), round(0.88 * CELL))
_THIN_SHARES = 0.06, 0.75
_MOST_THRESHOLDS = 24
_MOST_LAYOUTS = 10
_PAST_ANY_WALL = 0.07 * CELL
_OUTLINE_BONUS = 0.09
"""For each cell. An outline's corner passes for a clue, which flatters the other cues."""


class Walls(NamedTuple):
    """The evidence for a wall at each edge between two cells of the upright grid."""

    turns: int
    """The quarter turns anticlockwise that bring the picture upright."""
    weights: dict[Edge, float]
    """About 1 for a usual wall, and -1 for a usual thin line."""
    inked: frozenset[Cell]
    """The cells with print in their corner."""
    inset: Inset | None
    """Where the cages' outlines run, if that is how they are drawn."""
    misfit: float
    """How badly the walls fit the clues, to compare with others of the same grid."""

    @property
    def are_plain(self) -> bool:
        """Whether no edge is in doubt, and each cage has a clue."""
        return not (self.doubtful(self.areas()) or self._without_a_clue())

    def corner_of(self, area: Area) -> Cell:
        """The cell that should hold the cage's clue."""
        return next((cell for cell in area if cell in self.inked), area[0])

    def areas(self) -> list[Area]:
        """The cells of each cage, joined across the thinnest lines first.

        Where a line is doubtful, the clues decide: a cage should have exactly one.
        """
        area_of: dict[Cell, Area] = {cell: (cell,) for edge in self.weights for cell in edge}
        for edge, weight in sorted(self.weights.items(), key=lambda each: each[1]):
            one, other = (area_of[cell] for cell in edge)
            if one == other or weight > _OVERRULED:
                continue
            are_clued = all(not self.inked.isdisjoint(area) for area in (one, other))
            both_lead = {one[0], other[0]} <= self.inked
            if weight < -DOUBTFUL or not are_clued or (weight < 0 and not both_lead):
                area_of |= dict.fromkeys(one + other, tuple(sorted(one + other)))
        return sorted({*area_of.values()})

    def doubtful(self, areas: Sequence[Area]) -> dict[Edge, bool]:
        """The edges that do not look as these areas have them, and whether each is a wall."""
        area_of = {cell: area for area in areas for cell in area}
        is_wall = {(a, b): area_of[a] != area_of[b] for a, b in self.weights}
        agreement = {x: weight if is_wall[x] else -weight for x, weight in self.weights.items()}
        ranked = sorted(agreement, key=agreement.__getitem__)
        return {edge: is_wall[edge] for edge in ranked if agreement[edge] < DOUBTFUL}

    def layouts(self) -> Iterator[list[Area]]:
        """Yield plausible divisions into cages, the likeliest first.

        Cells with no clue may be cut off by an app's cursor, and two clues may mean a missed wall.
        """
        yield (likeliest := self.areas())
        stray = self._without_a_clue()
        weak = {x: min(weight, 0.1) for x, weight in self.weights.items() if stray & {*x}}
        walls = self._replace(weights=self.weights | weak)
        tried = [likeliest]
        flips = [
            {x: -9.0 if is_wall else 9.0} for x, is_wall in walls.doubtful(walls.areas()).items()
        ]
        extra_clues = sorted(self.inked.difference(map(self.corner_of, likeliest)))
        flips += [{edge: 9.0 for edge in self.weights if edge[1] == cell} for cell in extra_clues]
        for flip in [{}, *flips][:_MOST_LAYOUTS]:
            if (areas := walls._replace(weights=walls.weights | flip).areas()) not in tried:
                tried.append(areas)
                yield areas

    def uncaged(self, darkness: Array) -> list[Cell]:
        """The cells with neither a clue nor an outline, where several sides face an outline."""
        bare = self.inset.bare_sides(darkness) if self.inset and not self.are_plain else []
        cells = [cell for cell in bare if cell not in self.inked]
        return cells if cells[1:] else []

    def _without_a_clue(self) -> set[Cell]:
        as_drawn = self._replace(weights={x: copysign(9, w) for x, w in self.weights.items()})
        return {cell for area in as_drawn.areas() if self.inked.isdisjoint(area) for cell in area}


class _Hypothesis(NamedTuple):
    """One cue at one threshold and turn, and how badly it fits the clues."""

    misfit: float
    turns: int
    weights: Array
    inked: Array
    inset: Inset | None


def walls_of(board: Array, darkness: Array) -> list[Walls]:
    """The best-fitting walls, and then the best that differs in having outlines, if any."""
    ranked = sorted(_hypotheses(board, darkness), key=lambda each: each.misfit)
    others = [each for each in ranked if bool(each.inset) != bool(ranked[0].inset)]
    found = [*map(_walls, ranked[:1] + others[:1])]
    inset = others[0].inset if others else None
    if inset and inset.depth >= _PAST_ANY_WALL and found[0].areas() == found[-1].areas():
        found.reverse()  # A pair of outlines passes for a heavy line.
    return found


def _walls(best: _Hypothesis) -> Walls:
    size = len(best.inked)
    misfit, turns, weights, inked, inset = best
    edge_map = np.rot90(_edge_map(weights, size), turns)
    cells = [(r, c) for r in range(1, size + 1) for c in range(1, size + 1)]
    edges = [((r, c), (r + dr, c + dc)) for r, c in cells for dr, dc in ((0, 1), (1, 0))]
    return Walls(
        turns,
        {
            (a, b): float(edge_map[a[0] + b[0] - 2, a[1] + b[1] - 2])
            for a, b in edges
            if max(b) <= size
        },
        frozenset((r, c) for r, c in cells if inked[r - 1, c - 1]),
        inset,
        misfit,
    )


def _hypotheses(board: Array, darkness: Array) -> Iterator[_Hypothesis]:
    size = len(board) // CELL

    @cache
    def corners_with(inset: Inset | None) -> list[Array]:
        return inked_corners(without_lines(inset.erased(darkness) if inset else darkness))

    for penalty, cue, inset in _cues(board, darkness):
        for threshold, separation in _thresholds(cue):
            thin, thick = np.median(cue[cue < threshold]), np.median(cue[cue > threshold])
            weights = (cue - threshold) / np.where(
                cue < threshold, threshold - thin, thick - threshold
            ).clip(0.2)
            labels = labels_of(cue < threshold)
            same = np.stack([labels[1:] == labels[:-1], (labels[:, 1:] == labels[:, :-1]).T])
            misfit = penalty + 0.5 * (same & (cue > threshold)).sum() - size**2 / 5 * separation
            misfit += 0.15 * (np.abs(weights) < DOUBTFUL).sum()
            may_be_boxes = {*np.bincount(labels.ravel())[1:]} == {size}
            for turns, inked in enumerate(corners_with(inset)):
                firsts = np.unique(np.rot90(labels, turns), return_index=True)[1]
                clued = inked.flat[firsts].sum()
                strays = len(firsts) - clued - 0.1 * clued
                strays += (1 if may_be_boxes else 0.25) * (inked.sum() - clued)
                yield _Hypothesis(misfit + strays + 0.3 * bool(turns), turns, weights, inked, inset)


def labels_of(is_open: Array) -> Array:
    """For each cell a number from 1, which it shares with the cells that open edges lead to."""
    passable = _edge_map(is_open, is_open.shape[-1])
    passable[::2, ::2] = 1
    return cv2.connectedComponents(passable.astype(np.uint8), connectivity=4)[1][::2, ::2]


def _cues(board: Array, darkness: Array) -> Iterator[tuple[float, Array, Inset | None]]:
    """Yield each cue's penalty, its log-strength at the edges each way, and its inset."""
    grey = grey_of(board)
    for tone in (grey, 255 - grey):
        weights = heaviness(tone)
        yield 0, np.log(weights + 0.06 * np.percentile(weights, 80) + 0.05), None
    colours = paper_colours(board)
    changes = [
        np.linalg.norm(np.diff(x, axis=0), axis=2) for x in (colours, colours.swapaxes(0, 1))
    ]
    yield 1, np.log(np.stack(changes) + 4), None
    for inset, cue in insets_in(darkness):
        yield -_OUTLINE_BONUS * len(colours) ** 2, cue, inset


def heaviness(grey: Array) -> Array:
    """The total ink across each edge, which neither blur nor dim light changes."""
    cuts = np.percentile(strips_of((grey, grey.T), _REACH)[..., _ALONG], 60, axis=-1)
    before, after = cuts[..., : _REACH // 2].max(-1), cuts[..., -_REACH // 2 :].max(-1)
    paper = np.minimum(before, after)[..., None]
    dark = ((paper - cuts) / (paper + 16)).clip(0)
    return np.asarray((dark * (dark > 0.2 * dark.max(-1, keepdims=True))).sum(-1))


def _thresholds(cue: Array) -> list[tuple[float, float]]:
    """Thresholds between thin and thick, each with the variance that it explains (Otsu, 1979)."""
    values = np.sort(cue, axis=None)
    count = len(values)
    found = []
    fewest, most = (round(count * share) for share in _THIN_SHARES)
    for thin in range(max(fewest, 1), most + 1):
        gap = values[thin] - values[thin - 1]
        apart = values[thin:].mean() - values[:thin].mean()
        if gap > 1e-6 and apart > 0.25:
            separation = thin * (count - thin) / count**2 * apart**2 / values.var()
            found.append((gap * separation**2, values[thin] - gap / 2, separation))
    return [
        (threshold, separation) for _, threshold, separation in sorted(found)[-_MOST_THRESHOLDS:]
    ]


def _edge_map(edges: Array, size: int) -> Array:
    """One array that can be rotated, with cells at its even places and edges between them."""
    edge_map = np.zeros((2 * size - 1, 2 * size - 1))
    edge_map[1::2, ::2], edge_map[::2, 1::2] = edges[0], edges[1].T
    return edge_map
