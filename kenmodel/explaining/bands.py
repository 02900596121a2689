"""Bands: runs of adjacent rows or columns, or one region, with the cages that meet them."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from kenmodel.explaining.board import Board
from kenmodel.explaining.clues import CageClue
from kenmodel.explaining.geometry import House, union

_WIDEST_INNER = 3


class Band(NamedTuple):
    """Disjoint houses, and the cages of one layout that have cells in them."""

    houses: Sequence[House]
    mask: int
    parts: list[tuple[CageClue, tuple[int, ...]]]
    """Each cage that reaches in, with the positions of its cells that lie inside."""


def bands_of(board: Board) -> list[Band]:
    """The bands that a player would try, narrowest first."""
    if Band not in board.memo:
        geometry = board.geometry
        runs = [*_runs(geometry.rows), *_runs(geometry.columns), *([h] for h in geometry.regions)]
        layouts = [layout for layout in board.layouts if layout]
        runs.sort(key=len)
        board.memo[Band] = [_band(board, run, layout) for run in runs for layout in layouts]
    bands: list[Band] = board.memo[Band]
    return bands


def _runs(lines: Sequence[House]) -> Iterator[Sequence[House]]:
    """Narrow runs anywhere, and wide ones from an edge of the grid."""
    for start in range(len(lines)):
        for end in range(start + 1, len(lines) + 1):
            if end - start <= _WIDEST_INNER or start == 0 or end == len(lines):
                yield lines[start:end]


def _band(board: Board, houses: Sequence[House], layout: Sequence[CageClue]) -> Band:
    board.deadline.check()
    mask = union(house.mask for house in houses)
    return Band(houses, mask, [(c, c.positions(mask)) for c in layout if c.mask & mask])
