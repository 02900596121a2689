"""Cuts a square into random connected tiles whose sizes lie within bounds."""

from collections.abc import Iterable, Iterator
from itertools import pairwise, product
from math import ceil
from random import Random

from kenmodel.puzzle import Cell

Tile = list[Cell]
Tiling = dict[Cell, Tile]

_RECUTS_A_CELL = 20


def random_tiling(size: int, least: int, most: int, random: Random) -> list[Tile]:
    """The bounds must allow some number of tiles to add up to the square."""
    tiling = _mended(size, least, most, random) or _stirred(size, least, most, random)
    return [tile for cell, tile in sorted(tiling.items()) if cell == tile[0]]


def _mended(size: int, least: int, most: int, random: Random) -> Tiling | None:
    """Grow tiles of sizes drawn evenly, and recut those too small. Tight bounds may defeat it."""
    side = range(1, size + 1)
    tiles = list(_grown(list(product(side, side)), least, most, random))
    tiling = _by_cell(tiles)
    suspects = [tile[0] for tile in tiles]
    for _ in range(_RECUTS_A_CELL * size**2 // least + 1):
        while suspects and len(tiling[suspects[-1]]) >= least:
            suspects.pop()
        if not suspects:
            return tiling
        pieces = _recut(tiling, suspects.pop(), least, most, random)
        tiling |= _by_cell(pieces)
        suspects += [piece[0] for piece in pieces]
    return None


def _stirred(size: int, least: int, most: int, random: Random) -> Tiling:
    """Cut a path through every cell into even lengths, then keep each recut that is in bounds."""
    side = range(1, size + 1)
    path = [(r, c) for r in side for c in (side if r % 2 else reversed(side))]
    count = ceil(len(path) / most)
    ends = [len(path) * number // count for number in range(count + 1)]
    tiling = _by_cell([path[start:end] for start, end in pairwise(ends)])
    for _ in range(_RECUTS_A_CELL * (count - 1)):
        pieces = _recut(tiling, random.choice(path), least, most, random)
        if all(len(piece) >= least for piece in pieces):
            tiling |= _by_cell(pieces)
    return tiling


def _by_cell(tiles: Iterable[Tile]) -> Tiling:
    return {cell: tile for tile in tiles for cell in tile}


def _recut(tiling: Tiling, cell: Cell, least: int, most: int, random: Random) -> list[Tile]:
    """The cell's tile and one beside it, joined if they fit in one, and else cut afresh."""
    tile = tiling[cell]
    beside = [other for other in _around(tile) if tiling.get(other, tile) is not tile]
    both = tile + tiling[random.choice(beside)]
    random.shuffle(both)
    return [both] if len(both) <= most else list(_grown(both, least, most, random))


def _grown(cells: list[Cell], least: int, most: int, random: Random) -> Iterator[Tile]:
    """Each tile starts at the first free cell, and stops short if it is walled in."""
    free = set(cells)
    for start in cells:
        if start not in free:
            continue
        tile: Tile = []
        frontier, wanted = [start], random.randint(least, most)
        while frontier and len(tile) < wanted:
            cell = frontier.pop(random.randrange(len(frontier)))
            if cell in free:
                free.remove(cell)
                tile.append(cell)
                frontier += _around([cell])
        yield tile


def _around(cells: Iterable[Cell]) -> Iterator[Cell]:
    for r, c in cells:
        yield from ((r - 1, c), (r, c - 1), (r, c + 1), (r + 1, c))
