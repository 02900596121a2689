"""The interface of a draft: a planted solution, with clues that a local search can change."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from enum import Enum
from itertools import chain
from math import inf
from random import Random
from typing import Any

from kenmodel.generating.recipe import Recipe
from kenmodel.puzzle import Cell, Grid, Puzzle

_ROUNDS = 40
_ROUNDS_WITHOUT_CAGES = 200

OtherSolution = Mapping[Cell, int]
"""Another solution, as its digits where they differ from the planted ones."""


class Failure(Enum):
    """Why a draft was given up. The value ends the error message if every draft fails."""

    NO_LAYOUT = "the cages would not fit. Allow more operations, cage sizes or single cells."
    AMBIGUOUS = "the clues said too little. Allow ×, smaller cages or more single cells."
    TOO_HARD = "all came out harder. Allow smaller cages or more single cells."
    TOO_EASY = "all came out easier. Try a larger grid, or fewer single cells."
    NEEDLESS = "one of its kinds was never needed. Try a larger grid, or a higher difficulty."

    @property
    def without_cages(self) -> str:
        """The message for a kind of puzzle that has no cages."""
        if self is Failure.NO_LAYOUT:
            return "its rule found no clue that is true of a grid."
        return f"{self.value.partition('. ')[0]}. Try another size or difficulty."


class Draft(ABC):
    """A puzzle under construction.

    Every change keeps the planted grid a solution. A method that returns a bool returns False if
    it found no change to make.
    """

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
        """The clues' information per cell, or infinity if the solver is quick however low it is."""
        return inf

    @property
    def work(self) -> int:
        """An estimate of the work on its changes so far, in the units of `Grader.work`."""
        return 0

    @property
    def rounds(self) -> int:
        """How often it is worth tuning the draft before starting another."""
        recipe = self.recipe
        has_few_moves = recipe.mix.cages or (recipe.all_clues and recipe.is_small)
        # The tiniest grids have only a few drafts to visit.
        return min(
            _ROUNDS if has_few_moves else _ROUNDS_WITHOUT_CAGES, len(self._digit_at) ** 2 // 2
        )

    @abstractmethod
    def save(self) -> Any:
        """The clues, for `restore`."""

    @abstractmethod
    def restore(self, saved: Any) -> None:
        """Go back to earlier clues."""

    @abstractmethod
    def admits(self, other: OtherSolution) -> bool:
        """Whether every clue also holds for the other solution."""

    @abstractmethod
    def rule_out(self, other: OtherSolution) -> bool:
        """Change a clue or two so that the other solution no longer fits."""

    @abstractmethod
    def tighten(self, cells: list[Cell]) -> bool:
        """Add information near one of the cells."""

    @abstractmethod
    def loosen(self, places: int) -> None:
        """Remove information in about so many places, or failing that add as little as possible."""

    def trim(self) -> None:  # noqa: B027
        """Drop the clues that tuning left behind and the grade does not need."""

    def vary(self) -> bool:
        """Make one change if the draft is monotonous, as when one operation dominates."""
        return False

    def make_kinds_needed(self) -> bool:
        """Make one change if the puzzle could do without one of its kinds."""
        return False

    def _digits(self, cells: tuple[Cell, ...], other: OtherSolution) -> list[int]:
        return [other.get(cell, self._digit_at[cell]) for cell in cells]
