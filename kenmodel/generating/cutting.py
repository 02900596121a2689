"""Cuts cells into random connected tiles."""

from collections.abc import Iterable, Iterator
from random import Random

from kenmodel.generating.recipe import Recipe
from kenmodel.puzzle import Cell

Tile = tuple[Cell, ...]
"""A cage's cells in reading order."""

_APPEAL_OF_SIZE = {2: 6.0, 3: 4.5, 4: 2.0}  # Any larger size has 1.


def around(cell: Cell) -> tuple[Cell, ...]:
    """The four places beside a cell, on the grid or not."""
    r, c = cell
    return (r - 1, c), (r, c - 1), (r, c + 1), (r + 1, c)


class Cutter:
    """Aims at the recipe's cage sizes, but a tile that is walled in stops short."""

    def __init__(self, recipe: Recipe, random: Random) -> None:
        self._random = random
        self._sizes = recipe.cage_sizes
        self._appeals = [_APPEAL_OF_SIZE.get(size, 1.0) for size in self._sizes]
        cells = recipe.blank.cells
        self.image = dict(zip(cells, cells[::-1] if recipe.symmetric else cells, strict=True))
        """The cell whose tile must have the same shape: half a turn away, or the cell itself."""

    def cut(self, cells: Iterable[Cell], singles: int) -> list[Tile]:
        """Tiles that cover the cells, with so many single cells on purpose."""
        free = dict.fromkeys(self._swept(cells))
        tiles: list[Tile] = []
        for cell in self._scattered(list(free)) if singles > 0 else ():
            if len(tiles) < singles and cell in free:
                tiles += self._take(cell, 1, free)
        while free:
            [wanted] = self._random.choices(self._sizes, self._appeals)
            tiles += self._take(next(iter(free)), wanted, free)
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

    def _take(self, start: Cell, wanted: int, free: dict[Cell, None]) -> list[Tile]:
        """Grow a tile and its image out of the free cells."""
        tile: list[Cell] = []
        frontier = [start]
        while frontier and len(tile) < wanted:
            cell = frontier.pop(int(self._random.random() * len(frontier)))
            if cell in free:
                del free[cell]
                free.pop(self.image[cell], None)
                tile.append(cell)
                frontier += filter(free.__contains__, around(cell))
        image = [self.image[cell] for cell in tile]
        touching = len(tile) < wanted and any(c in image for cell in tile for c in around(cell))
        if touching or not set(tile).isdisjoint(image):
            return [tuple(sorted({*tile, *image}))]
        return [tuple(sorted(tile)), tuple(sorted(image))]
