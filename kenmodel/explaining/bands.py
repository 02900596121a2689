"""Bands: runs of adjacent rows or columns, or one region, with the cages that meet them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from kenmodel.explaining.board import Board
from kenmodel.explaining.clues import CageClue
from kenmodel.explaining.geometry import Geometry, House, union

_WIDEST_INNER = 3


@dataclass(slots=True)
class Band:
    """Disjoint houses, and the cages of one layout that have cells in them."""

    houses: Sequence[House]
    mask: int
    parts: list[tuple[CageClue, int]]
    """Each cage that reaches in, with the mask of its cells that lie inside."""
    crossing: list[tuple[int, int]]
    """For each of those that reaches out too, the masks of its cells inside and outside."""
    uncaged: int
    """The mask of its cells that are in no cage."""
    candidates: int
    """Those of its cells and of its cages."""


def bands_of(board: Board, widths: range) -> list[Band]:
    """The bands of so many houses that a player would try, narrowest first."""
    if (Band, widths) not in board.memo:
        board.memo[Band, widths] = [band for width in widths for band in _bands(board, width)]
    bands: list[Band] = board.memo[Band, widths]
    return bands


def _bands(board: Board, width: int) -> list[Band]:
    if (Band, width) not in board.memo:
        board.deadline.check()
        board.memo[Band, width] = [
            _band(board.geometry, houses, mask, layout)
            for houses, mask in _runs(board.geometry, width)
            for layout in board.layouts
            if layout
        ]
    bands: list[Band] = board.memo[Band, width]
    return bands


@lru_cache(maxsize=64)
def _runs(geometry: Geometry, width: int) -> list[tuple[list[House], int]]:
    """Narrow runs anywhere, and wide ones from an edge of the grid, each with its mask."""
    runs = [
        lines[start : start + width]
        for lines in (geometry.rows, geometry.columns)
        for start in range(len(lines) - width + 1)
        if width <= _WIDEST_INNER or start in (0, len(lines) - width)
    ]
    if width == 1:
        runs += [[group] for group in geometry.groups if group.full and group.kind != "cage"]
    return [(run, union(house.mask for house in run)) for run in runs]


def _band(geometry: Geometry, houses: list[House], mask: int, layout: list[CageClue]) -> Band:
    parts = [(clue, inside) for clue in layout if (inside := clue.mask & mask)]
    crossing = [(inside, clue.mask ^ inside) for clue, inside in parts if inside != clue.mask]
    caged = sum([clue.mask for clue, _ in parts])
    return Band(houses, mask, parts, crossing, mask & ~caged, (mask | caged) * geometry.all_digits)
