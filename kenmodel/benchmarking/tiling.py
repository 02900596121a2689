"""Cuts a square into random connected tiles whose sizes lie within bounds."""

from collections.abc import Iterable, Iterator
from itertools import product
from random import Random

from kenmodel.errors import InputError
from kenmodel.puzzle import Cell

Tile = list[Cell]

_MAX_CELLS_RECUT = 500_000


def random_tiling(size: int, least: int, most: int, random: Random) -> list[Tile]:
    """Grow tiles of sizes drawn evenly from least to most; recut any that came out too small."""
    cells = list(product(range(1, size + 1), range(1, size + 1)))
    tiles = list(_grown(cells, least, most, random))
    tile_of = {cell: tile for tile in tiles for cell in tile}
    suspects = [tile[0] for tile in tiles]
    budget = _MAX_CELLS_RECUT
    while suspects:
        tile = tile_of[suspects.pop()]
        if len(tile) >= least:
            continue
        beside = [cell for cell in _around(tile) if cell in tile_of and tile_of[cell] is not tile]
        both = tile + tile_of[random.choice(beside)]
        if (budget := budget - len(both)) < 0:
            raise InputError(
                f"found no way to cut a {size}×{size} into cages of {least} to {most} cells. "
                "Allow a wider range."
            )
        random.shuffle(both)
        for piece in [both] if len(both) <= most else _grown(both, least, most, random):
            tile_of.update(dict.fromkeys(piece, piece))
            suspects.append(piece[0])
    return [tile for cell, tile in tile_of.items() if cell == tile[0]]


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
