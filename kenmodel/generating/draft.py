"""A puzzle in the making: clues on a planted grid, and the changes that steer it."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from itertools import chain
from math import inf
from random import Random
from typing import Any

from kenmodel.generating.recipe import Recipe
from kenmodel.puzzle import Cell, Grid, Puzzle

Rival = Mapping[Cell, int]
"""Another solution, as its digits where they differ from the planted ones."""


class Draft(ABC):
    """Every change keeps the planted grid a solution, and returns False if none would do."""

    def __init__(self, recipe: Recipe, grid: Grid, random: Random) -> None:
        self.recipe, self.grid, self._random = recipe, grid, random
        self._digit_at = dict(zip(recipe.blank.cells, chain(*grid), strict=True))

    @abstractmethod
    def lay_out(self) -> bool:
        """Give the grid its first clues."""

    @abstractmethod
    def puzzle(self, title: str = "", credit: str = "") -> Puzzle:
        """The draft as it stands."""

    @property
    def information(self) -> float:
        """What the clues give away for each cell, if it can be too little to solve quickly."""
        return inf

    @abstractmethod
    def save(self) -> Any:
        """The clues, for `restore`."""

    @abstractmethod
    def restore(self, saved: Any) -> None:
        """Go back to earlier clues."""

    @abstractmethod
    def admits(self, rival: Rival) -> bool:
        """Whether every clue also holds for the rival."""

    @abstractmethod
    def rule_out(self, rival: Rival) -> bool:
        """Change a clue or two so that the rival is no solution."""

    @abstractmethod
    def tighten(self, cells: list[Cell]) -> bool:
        """Give away more near one of the cells."""

    @abstractmethod
    def loosen(self, places: int) -> None:
        """Give away less in about so many places, or else as little more as may be."""

    def vary(self) -> bool:
        """If the draft is dull, make it less so."""
        return False

    def _digits(self, cells: tuple[Cell, ...], rival: Rival) -> list[int]:
        return [rival.get(cell, self._digit_at[cell]) for cell in cells]
