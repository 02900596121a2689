"""A draft of one layout of cages, for a KenKen, a Killer or one of twins."""

from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cache
from itertools import islice
from math import exp
from random import Random
from typing import NamedTuple

from kenmodel.generating.cage_clues import Choice, choices_for
from kenmodel.generating.draft import Draft, OtherSolution
from kenmodel.generating.layout import Layout, Recut
from kenmodel.generating.recipe import Recipe
from kenmodel.puzzle import Cage, Cell, Grid, Puzzle
from kenmodel.puzzle.tiling import Tile

_PROPOSALS = 40
_SHORTLIST = 2
_CHANCE_OF_RECLUE = 0.7  # It is far cheaper than a recut.
_CHANCE_OF_SHIFT = 0.8
_CHANCE_OF_SINGLE = 0.25
_WORK_OF_A_RECUT = 11
_MOST_OF_ONE_OPERATION = 0.6
# Each operation's part in the mix. Few pairs divide, so `÷` takes most of those that do.
_OPERATION_WEIGHTS = {
    "add": 1.0,
    "mul": 1.0,
    "sub": 1.0,
    "div": 1.0,
    "mod": 0.5,
    "pow": 0.5,
    "or": 0.3,
}


class _Change(NamedTuple):
    recut: Recut
    clues: dict[Tile, Choice]
    gain: float
    """In information."""


class CageDraft(Draft):
    """A layout of cages with a clue each. A change is the best of a few random proposals."""

    def __init__(self, recipe: Recipe, grid: Grid, random: Random) -> None:
        super().__init__(recipe, grid, random)
        self._choices = cache(lambda tile: choices_for(self._held(tile), recipe))
        self._layout = Layout(recipe, lambda tile: bool(self._choices(tile)), random)
        self._clues: dict[Tile, Choice] = {}
        self._uses: Counter[str] = Counter()

    def lay_out(self) -> bool:
        if not self._layout.repair():
            return False
        tiles = self._layout.tiles
        # Large cages have the fewest operations to choose from, so small ones even out the mix.
        self._random.shuffle(tiles)
        for tile in sorted(tiles, key=len, reverse=True):
            self._set(tile, self._random_clue(self._choices(tile)))
        return True

    @property
    def information(self) -> float:
        return sum(clue.information for clue in self._clues.values()) / len(self._digit_at)

    @property
    def work(self) -> int:
        return _WORK_OF_A_RECUT * self._layout.recuts

    def save(self) -> Mapping[Tile, Choice]:
        return dict(self._clues)

    def restore(self, saved: Mapping[Tile, Choice]) -> None:
        self._apply(Recut(list(self._clues), list(saved)), saved)

    def puzzle(self, title: str = "", credit: str = "") -> Puzzle:
        blank = self.recipe.blank
        return Puzzle(
            blank.rows,
            blank.columns,
            [self._cage(tile, clue) for tile, clue in self._clues.items()],
            digits=blank.digits,
            rules=blank.stated_rules,
            title=title,
            credit=credit,
        )

    def admits(self, other: OtherSolution) -> bool:
        tiles = map(self._layout.tile_at.__getitem__, other)
        return all(self._fits(tile, self._clues[tile], other) for tile in tiles)

    def rule_out(self, other: OtherSolution) -> bool:
        changes = (
            change
            for change in self._changes(sorted(other), add_singles=True)
            if not all(self._fits(tile, clue, other) for tile, clue in change.clues.items())
        )
        return self._apply_best(changes, 1)

    def tighten(self, cells: list[Cell]) -> bool:
        changes = self._changes(cells, add_singles=True)
        return self._apply_best((change for change in changes if change.gain > 0), 1)

    def loosen(self, places: int) -> None:
        for _ in range(places):
            changes = self._changes(list(self._digit_at), add_singles=False)
            self._apply_best((change for change in changes if change.gain), -1)

    def vary(self) -> bool:
        """If one operation has most of the cages, give one of them another."""
        signed = [(tile, clue) for tile, clue in self._clues.items() if len(tile) > 1]
        commonest = max(self.recipe.operations, key=self._uses.__getitem__)
        if self._uses[commonest] <= max(1, _MOST_OF_ONE_OPERATION * len(signed)):
            return False
        tiles = [t for t, clue in signed if clue.operation == commonest and self._other_clues(t)]
        if tiles:
            tile = self._random.choice(tiles)
            self._set(tile, self._random_clue(self._other_clues(tile)))
        return bool(tiles)

    def _changes(self, cells: list[Cell], *, add_singles: bool) -> Iterator[_Change]:
        """Random proposals near these cells: another clue for a cage, or a few cages cut anew."""
        chance = self._random.random
        for _ in range(_PROPOSALS):
            cell = self._random.choice(cells)
            tile = self._layout.tile_at[cell]
            if chance() < _CHANCE_OF_RECLUE and (others := self._other_clues(tile)):
                yield self._change(Recut([tile], [tile]), {tile: self._random_clue(others)})
                continue
            if chance() < _CHANCE_OF_SHIFT and not self.recipe.symmetric:
                recut = self._layout.shift_at(cell)
            else:
                add_single = add_singles and chance() < _CHANCE_OF_SINGLE
                recut = self._layout.recut_at(cell, add_single=add_single)
            if recut and not self._layout.added_flaws(recut):
                yield self._change(
                    recut, {t: self._random_clue(self._choices(t)) for t in recut.new}
                )

    def _change(self, recut: Recut, clues: dict[Tile, Choice]) -> _Change:
        before = sum(self._clues[tile].information for tile in recut.old)
        after = sum(clue.information for clue in clues.values())
        # Rounded, so that a tie does not hang on the last bit of one system's logarithm.
        return _Change(recut, clues, round(after - before, 6))

    def _apply_best(self, changes: Iterator[_Change], direction: int) -> bool:
        """Of the first few changes, apply that with most gain, or least if `direction` is -1."""
        shortlist = list(islice(changes, _SHORTLIST))
        if shortlist:
            best = max(shortlist, key=lambda change: direction * change.gain)
            self._apply(best.recut, best.clues)
        return bool(shortlist)

    def _apply(self, recut: Recut, clues: Mapping[Tile, Choice]) -> None:
        self._layout.apply(recut)
        for tile in recut.old:
            self._uses[self._clues.pop(tile).operation] -= 1
        for tile, clue in clues.items():
            self._set(tile, clue)

    def _set(self, tile: Tile, clue: Choice) -> None:
        if tile in self._clues:
            self._uses[self._clues[tile].operation] -= 1
        self._clues[tile] = clue
        self._uses[clue.operation] += 1

    def _held(self, tile: Tile) -> tuple[int, ...]:
        return tuple(map(self._digit_at.__getitem__, tile))

    def _other_clues(self, tile: Tile) -> tuple[Choice, ...]:
        return tuple(clue for clue in self._choices(tile) if clue != self._clues[tile])

    def _random_clue(self, clues: tuple[Choice, ...]) -> Choice:
        """One of the clues, weighted by the style, and towards the operations used least."""
        if len(clues) == 1:
            return clues[0]
        lean, uses = self.recipe.style.lean, self._uses
        weights = [
            _OPERATION_WEIGHTS.get(name, 1.0) * exp(lean * information) / (1 + uses[name]) ** 2
            for name, _, information in clues
        ]
        return self._random.choices(clues, weights)[0]

    def _fits(self, tile: Tile, clue: Choice, other: OtherSolution) -> bool:
        digits = self._digits(tile, other)
        if self.recipe.no_repeats and len(set(digits)) < len(digits):
            return False
        return self._cage(tile, clue).holds(digits)

    def _cage(self, tile: Tile, clue: Choice) -> Cage:
        hidden = self.recipe.hidden and len(tile) > 1
        return Cage.of("hidden" if hidden else clue.operation, clue.target, tile)
