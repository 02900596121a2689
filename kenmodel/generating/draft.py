"""A puzzle in the making: clues on a planted grid, and the local changes that steer it."""

from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cache
from itertools import chain, islice
from random import Random
from typing import NamedTuple

from kenmodel.generating.clues import Clue, clues_for
from kenmodel.generating.layout import Layout, Recut
from kenmodel.generating.planting import planted_grid
from kenmodel.generating.recipe import Recipe
from kenmodel.puzzle import Cage, Cell, Puzzle
from kenmodel.tiling import Tile
from kenmodel.verification import makes_target

Rival = Mapping[Cell, int]
"""Another solution, as its digits where they differ from the planted ones."""

_PROPOSALS = 24
_SHORTLIST = 3
_CHANCE_OF_RECLUE = 0.3
_CHANCE_OF_SINGLE = 0.25
_MOST_OF_ONE_OPERATION = 0.6
# Each operation's part in the mix. Few pairs divide, so `÷` takes most of those that do.
_APPEAL = {"add": 1.0, "mul": 1.0, "sub": 1.0, "div": 1.0, "mod": 0.5, "pow": 0.5, "or": 0.3}


class _Change(NamedTuple):
    recut: Recut
    clues: dict[Tile, Clue]
    gain: float
    """In information."""


class Draft:
    """Every change keeps the planted grid a solution, and the cages within the recipe.

    A change is the best of a few random proposals. Each returns False if none would do.
    """

    def __init__(self, recipe: Recipe, random: Random) -> None:
        self.recipe, self._random = recipe, random
        self.grid = planted_grid(recipe, random)
        self._digit_at = dict(zip(recipe.blank.cells, chain(*self.grid), strict=True))
        self._choices = cache(lambda tile: clues_for(self._held(tile), recipe))
        self._layout = Layout(recipe, lambda tile: bool(self._choices(tile)), random)
        self._clues: dict[Tile, Clue] = {}
        self._uses: Counter[str] = Counter()

    def lay_out(self) -> bool:
        """Give the grid its first cages and clues. Returns False if no layout was found."""
        if not self._layout.mend():
            return False
        tiles = self._layout.tiles
        # Large cages have the fewest operations to choose from, so small ones even out the mix.
        self._random.shuffle(tiles)
        for tile in sorted(tiles, key=len, reverse=True):
            self._set(tile, self._drawn(self._choices(tile)))
        return True

    @property
    def information(self) -> float:
        """What the clues give away, for each cell."""
        return sum(clue.information for clue in self._clues.values()) / len(self._digit_at)

    @property
    def clues(self) -> Mapping[Tile, Clue]:
        """A copy, for `restore`."""
        return dict(self._clues)

    def restore(self, clues: Mapping[Tile, Clue]) -> None:
        """Go back to earlier cages and clues."""
        self._apply(Recut(list(self._clues), list(clues)), clues)

    def puzzle(self, title: str = "", credit: str = "") -> Puzzle:
        """The draft as it stands."""
        blank = self.recipe.blank
        return Puzzle(
            blank.rows,
            blank.columns,
            [self._cage(tile, clue) for tile, clue in self._clues.items()],
            digits=blank.digits,
            regions=blank.regions,
            title=title,
            credit=credit,
        )

    def admits(self, rival: Rival) -> bool:
        """Whether every clue also holds for the rival."""
        tiles = map(self._layout.tile_at.__getitem__, rival)
        return all(self._fits(tile, self._clues[tile], rival) for tile in tiles)

    def rule_out(self, rival: Rival) -> bool:
        """Change a cage or two so that the rival is no solution."""
        changes = (
            change
            for change in self._changes(sorted(rival), add_singles=True)
            if not all(self._fits(tile, clue, rival) for tile, clue in change.clues.items())
        )
        return self._apply_best(changes, 1)

    def tighten(self, cells: list[Cell]) -> bool:
        """Give away more near one of the cells."""
        changes = self._changes(cells, add_singles=True)
        return self._apply_best((change for change in changes if change.gain > 0), 1)

    def loosen(self, cells: list[Cell]) -> bool:
        """Give away less near one of the cells, or else as little more as may be."""
        changes = self._changes(cells, add_singles=False)
        return self._apply_best((change for change in changes if change.gain), -1)

    def vary(self) -> bool:
        """If one operation has most of the cages, give one of them another."""
        signed = [(tile, clue) for tile, clue in self._clues.items() if len(tile) > 1]
        commonest = max(self.recipe.operations, key=self._uses.__getitem__)
        if self._uses[commonest] <= max(1, _MOST_OF_ONE_OPERATION * len(signed)):
            return False
        tiles = [t for t, clue in signed if clue.operation == commonest and self._others(t)]
        if tiles:
            tile = self._random.choice(tiles)
            self._set(tile, self._drawn(self._others(tile)))
        return bool(tiles)

    def _changes(self, cells: list[Cell], *, add_singles: bool) -> Iterator[_Change]:
        chance = self._random.random
        for _ in range(_PROPOSALS):
            cell = self._random.choice(cells)
            tile = self._layout.tile_at[cell]
            if chance() < _CHANCE_OF_RECLUE and (others := self._others(tile)):
                yield self._change(Recut([tile], [tile]), {tile: self._drawn(others)})
                continue
            add_single = add_singles and chance() < _CHANCE_OF_SINGLE
            recut = self._layout.recut_at(cell, add_single=add_single)
            if not self._layout.added_flaws(recut):
                yield self._change(recut, {t: self._drawn(self._choices(t)) for t in recut.new})

    def _change(self, recut: Recut, clues: dict[Tile, Clue]) -> _Change:
        before = sum(self._clues[tile].information for tile in recut.old)
        after = sum(clue.information for clue in clues.values())
        # Rounded, so that a tie does not hang on the last bit of one system's logarithm.
        return _Change(recut, clues, round(after - before, 6))

    def _apply_best(self, changes: Iterator[_Change], direction: int) -> bool:
        shortlist = list(islice(changes, _SHORTLIST))
        if shortlist:
            best = max(shortlist, key=lambda change: direction * change.gain)
            self._apply(best.recut, best.clues)
        return bool(shortlist)

    def _apply(self, recut: Recut, clues: Mapping[Tile, Clue]) -> None:
        self._layout.apply(recut)
        for tile in recut.old:
            self._uses[self._clues.pop(tile).operation] -= 1
        for tile, clue in clues.items():
            self._set(tile, clue)

    def _set(self, tile: Tile, clue: Clue) -> None:
        if tile in self._clues:
            self._uses[self._clues[tile].operation] -= 1
        self._clues[tile] = clue
        self._uses[clue.operation] += 1

    def _held(self, tile: Tile) -> tuple[int, ...]:
        return tuple(map(self._digit_at.__getitem__, tile))

    def _others(self, tile: Tile) -> tuple[Clue, ...]:
        return tuple(clue for clue in self._choices(tile) if clue != self._clues[tile])

    def _drawn(self, clues: tuple[Clue, ...]) -> Clue:
        """The rarer an operation is so far, the likelier it is."""
        if len(clues) == 1:
            return clues[0]
        weights = [_APPEAL[name] / (1 + self._uses[name]) ** 2 for name, _, _ in clues]
        return self._random.choices(clues, weights)[0]

    def _fits(self, tile: Tile, clue: Clue, rival: Rival) -> bool:
        digits = [rival.get(cell, self._digit_at[cell]) for cell in tile]
        return makes_target(self.recipe.blank, self._cage(tile, clue), digits)

    def _cage(self, tile: Tile, clue: Clue) -> Cage:
        hidden = self.recipe.hidden and len(tile) > 1
        return Cage.unchecked("hidden" if hidden else clue.operation, clue.target, tile)
