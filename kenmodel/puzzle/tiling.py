"""Cuts cells into random connected tiles, for new puzzles and for benchmark boards."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import accumulate, pairwise, product
from math import ceil
from random import Random

from kenmodel.puzzle import Cell
from kenmodel.rules.cells import around

Tile = tuple[Cell, ...]
_Tiling = dict[Cell, list[Cell]]

_APPEAL_OF_SIZE = {2: 6.0, 3: 4.5, 4: 2.0}  # Any larger size has 1.
_RECUTS_A_CELL = 20


class Tiler:
    """Aims at the sizes, the small ones most often, but a tile that is walled in stops short."""

    def __init__(
        self, sizes: range, image: Mapping[Cell, Cell], random: Random, growth: float = 1
    ) -> None:
        """`image` gives the cell whose tile must have the same shape, which may be the cell.

        Each further cell multiplies the chance of a size by `growth`.
        """
        self.image = image
        self._sizes, self._random = sizes, random
        self._chances = [*accumulate(_APPEAL_OF_SIZE.get(n, 1.0) * growth**n for n in sizes)]

    def cut(self, cells: Iterable[Cell], singles: int) -> list[Tile]:
        """Tiles that cover the cells, each in reading order, with so many singles on purpose."""
        free = dict.fromkeys(self._swept(cells))
        tiles: list[Tile] = []
        for cell in self._scattered(list(free)) if singles > 0 else ():
            if len(tiles) < singles and cell in free:
                tiles += self._with_image(self._grow(cell, 1, free), 1)
        for tile, wanted in self._grown(free):
            tiles += self._with_image(tile, wanted)
        return tiles

    def _swept(self, cells: Iterable[Cell]) -> list[Cell]:
        """Working across from one corner leaves fewer holes than starting anywhere."""
        down, across = self._random.choice(((1, 32), (32, 1), (-1, 32), (32, -1)))
        backwards = self._random.random() < 0.5
        return sorted(cells, key=lambda cell: cell[0] * down + cell[1] * across, reverse=backwards)

    def _scattered(self, cells: list[Cell]) -> Iterator[Cell]:
        """In random order, but those that touch an earlier one come last."""
        self._random.shuffle(cells)
        touched: set[Cell] = set()
        for cell in cells:
            if cell not in touched:
                touched.update(around(cell), around(self.image[cell]))
                yield cell
        yield from cells

    def _grown(self, free: dict[Cell, None]) -> Iterator[tuple[list[Cell], int]]:
        """Tiles that each start at the first free cell, and the sizes that they aimed at."""
        while free:
            wanted = self._draw_size()
            yield self._grow(next(iter(free)), wanted, free), wanted

    def _grow(self, start: Cell, wanted: int, free: dict[Cell, None]) -> list[Cell]:
        """Take a tile and its image out of the free cells."""
        tile: list[Cell] = []
        frontier = [start]
        while frontier and len(tile) < wanted:
            cell = frontier.pop(self._draw_below(len(frontier)))
            if cell in free:
                del free[cell]
                free.pop(self.image[cell], None)
                tile.append(cell)
                frontier += self._beside(cell, free)
        return tile

    def _with_image(self, tile: list[Cell], wanted: int) -> list[Tile]:
        """The two are one tile if they overlap, or if they touch and fell short."""
        image = [self.image[cell] for cell in tile]
        if image == tile:
            return [tuple(sorted(tile))]
        touching = len(tile) < wanted and any(c in image for cell in tile for c in around(cell))
        if touching or not set(tile).isdisjoint(image):
            return [tuple(sorted({*tile, *image}))]
        return [tuple(sorted(tile)), tuple(sorted(image))]

    def _draw_size(self) -> int:
        return self._random.choices(self._sizes, cum_weights=self._chances)[0]

    def _draw_below(self, count: int) -> int:
        return int(self._random.random() * count)

    def _beside(self, cell: Cell, free: dict[Cell, None]) -> Iterable[Cell]:
        return filter(free.__contains__, around(cell))


class EvenTiler(Tiler):
    """Tiles a whole square, with every size as likely as any other and none out of bounds.

    Benchmark journals are keyed by the boards that a seed gives, so its draws must never change.
    """

    def __init__(self, side: int, sizes: range, random: Random) -> None:
        self._side = range(1, side + 1)
        super().__init__(sizes, {cell: cell for cell in product(self._side, self._side)}, random)

    def tiles(self) -> list[list[Cell]]:
        """The sizes must allow some number of tiles to add up to the square."""
        tiling = self._mended() or self._stirred()
        return [tile for cell, tile in sorted(tiling.items()) if cell == tile[0]]

    def _mended(self) -> _Tiling | None:
        """Recut the tiles that fell short. Tight bounds may defeat it."""
        least = self._sizes[0]
        tiles = self._pieces(self.image)
        tiling = _by_cell(tiles)
        suspects = [tile[0] for tile in tiles]
        for _ in range(_RECUTS_A_CELL * len(tiling) // least + 1):
            while suspects and len(tiling[suspects[-1]]) >= least:
                suspects.pop()
            if not suspects:
                return tiling
            pieces = self._recut(tiling, suspects.pop())
            tiling |= _by_cell(pieces)
            suspects += [piece[0] for piece in pieces]
        return None

    def _stirred(self) -> _Tiling:
        """Cut a path through every cell into even lengths, then keep each recut that fits."""
        side = self._side
        path = [(r, c) for r in side for c in (side if r % 2 else reversed(side))]
        count = ceil(len(path) / self._sizes[-1])
        ends = [len(path) * number // count for number in range(count + 1)]
        tiling = _by_cell([path[start:end] for start, end in pairwise(ends)])
        for _ in range(_RECUTS_A_CELL * (count - 1)):
            pieces = self._recut(tiling, self._random.choice(path))
            if all(len(piece) in self._sizes for piece in pieces):
                tiling |= _by_cell(pieces)
        return tiling

    def _recut(self, tiling: _Tiling, cell: Cell) -> list[list[Cell]]:
        """The cell's tile and one beside it, joined if they fit in one, and else cut afresh."""
        tile = tiling[cell]
        beside = [c for each in tile for c in around(each) if tiling.get(c, tile) is not tile]
        both = tile + tiling[self._random.choice(beside)]
        self._random.shuffle(both)
        return [both] if len(both) <= self._sizes[-1] else self._pieces(both)

    def _pieces(self, cells: Iterable[Cell]) -> list[list[Cell]]:
        return [tile for tile, _ in self._grown(dict.fromkeys(cells))]

    def _draw_size(self) -> int:
        return self._random.choice(self._sizes)

    def _draw_below(self, count: int) -> int:
        return self._random.randrange(count)

    def _beside(self, cell: Cell, free: dict[Cell, None]) -> Iterable[Cell]:
        return around(cell)


def _by_cell(tiles: Iterable[list[Cell]]) -> _Tiling:
    return {cell: tile for tile in tiles for cell in tile}
