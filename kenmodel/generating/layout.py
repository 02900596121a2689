"""A division of the grid into cages, and local changes to it."""

from collections.abc import Callable, Iterable
from random import Random
from typing import NamedTuple

from kenmodel.generating.recipe import Recipe
from kenmodel.puzzle import Cell
from kenmodel.puzzle.tiling import Tile, Tiler
from kenmodel.rules.cells import around, connected_parts

_IDLE_STEPS_A_CELL = 20


class Recut(NamedTuple):
    """Some tiles, and others that cover the same cells."""

    old: list[Tile]
    new: list[Tile]


class Layout:
    """A partition of the grid into tiles, each the cells of one cage.

    It has a flaw for each tile that can have no clue, and for each single cell too many or too
    few.
    """

    def __init__(self, recipe: Recipe, has_clue: Callable[[Tile], bool], random: Random) -> None:
        self._cells, self._quota = recipe.blank.cells, recipe.singles
        self._has_clue, self._random = has_clue, random
        images = self._cells[::-1] if recipe.symmetric else self._cells
        image = dict(zip(self._cells, images, strict=True))
        self._tiler = Tiler(recipe.cage_sizes, image, random, recipe.style.growth)
        self.tile_at: dict[Cell, Tile] = {}
        self.recuts = 0
        """How many have been proposed."""
        self._singles = 0
        self.apply(Recut([], self._tiler.cut(self._cells, self._quota[0])))

    @property
    def tiles(self) -> list[Tile]:
        """In reading order."""
        return [self.tile_at[cell] for cell in self._cells if self.tile_at[cell][0] == cell]

    def repair(self) -> bool:
        """Recut at flawed tiles, taking any recut that adds no flaw. Returns whether all went."""
        flawed, idle = self._flawed(self.tiles), 0
        # The fewer the flaws, the longer they take to meet.
        while flawed and idle * len(flawed) < _IDLE_STEPS_A_CELL * len(self._cells):
            recut = self.recut_at(self._random.choice(self._random.choice(flawed)))
            added = self.added_flaws(recut)
            idle = 0 if added < 0 else idle + 1
            if added <= 0:
                self.apply(recut)
                flawed = self._flawed(self.tiles)
        return not flawed

    def recut_at(self, cell: Cell, *, add_single: bool = False) -> Recut:
        """A proposal to cut afresh the cell's tile and one or two beside it."""
        self.recuts += 1
        cells = list(self.tile_at[cell])
        for _ in range(self._random.randint(1, 2)):
            beside = [c for each in cells for c in around(each) if c in self.tile_at]
            if outside := [c for c in beside if c not in cells]:
                cells += self.tile_at[self._random.choice(outside)]
        cells += [self._tiler.image[each] for each in cells]
        old = list(dict.fromkeys(self.tile_at[each] for each in cells))
        elsewhere = self._singles - _singles_in(old)
        singles = max(self._quota[0] - elsewhere, add_single and elsewhere < self._quota[-1])
        return Recut(old, self._tiler.cut(dict.fromkeys(cells), singles))

    def shift_at(self, cell: Cell) -> Recut | None:
        """A proposal to move the cell to a tile beside it. It is far cheaper than a recut."""
        tile = self.tile_at[cell]
        other = self.tile_at.get(self._random.choice(around(cell)), tile)
        if other is tile:
            return None
        rest = tuple([each for each in tile if each != cell])
        return Recut([tile, other], [tuple(sorted((*other, cell))), *connected_parts(rest)])

    def added_flaws(self, recut: Recut) -> int:
        """How many more flaws there would be after the recut."""
        singles = self._singles + _singles_in(recut.new) - _singles_in(recut.old)
        clued = sum(map(self._has_clue, recut.new)) - sum(map(self._has_clue, recut.old))
        clueless = len(recut.new) - len(recut.old) - clued
        return clueless + self._off_quota(singles) - self._off_quota(self._singles)

    def apply(self, recut: Recut) -> None:
        """Carry out a proposal."""
        self._singles += _singles_in(recut.new) - _singles_in(recut.old)
        self.tile_at.update((cell, tile) for tile in recut.new for cell in tile)

    def _flawed(self, tiles: list[Tile]) -> list[Tile]:
        if self._singles < self._quota[0]:
            return tiles
        too_many = self._singles > self._quota[-1]
        return [tile for tile in tiles if (too_many and len(tile) == 1) or not self._has_clue(tile)]

    def _off_quota(self, singles: int) -> int:
        return max(0, self._quota[0] - singles, singles - self._quota[-1])


def _singles_in(tiles: Iterable[Tile]) -> int:
    return [*map(len, tiles)].count(1)
