"""A straightened grid with its likely walls, and the ways to find its text."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from kenmodel.scanning.images import Array
from kenmodel.scanning.ink import darkness_of, without_lines
from kenmodel.scanning.lattice import CELL, MARGIN
from kenmodel.scanning.segmentation import TextLocator
from kenmodel.scanning.walls import Walls, walls_of

FEWEST_CAGES = 2

_WITHIN = np.s_[MARGIN:-MARGIN, MARGIN:-MARGIN]
_FEWEST_CLUED = 0.5


class Board(NamedTuple):
    """A grid turned upright, under one hypothesis of how its cages are drawn."""

    straightened: Array
    darkness: Array
    walls: Walls

    @property
    def pixels(self) -> Array:
        """The grid without its margin."""
        return self.straightened[_WITHIN]

    def locators(self) -> Iterator[TextLocator]:
        """Yield locators of the text, the likeliest first, if enough cages have a clue."""
        corners = [*map(self.walls.corner_of, self.walls.areas())]
        if len(corners) < FEWEST_CAGES:
            return
        if inset := self.walls.inset:
            is_first = np.zeros((len(self.darkness) // CELL,) * 2, bool)
            is_first[tuple(np.array(corners).T - 1)] = True
            inks = inset.inks(self.darkness, is_first)
        else:
            inks = iter([without_lines(self.darkness)])
        locators = (TextLocator(ink, corners) for ink in inks)
        yield from (each for each in locators if each.share_clued >= _FEWEST_CLUED)


def boards_in(straightened: Array) -> list[Board]:
    """The grid under each likely hypothesis, the likeliest first."""
    darkness = darkness_of(straightened[_WITHIN])
    return [
        Board(np.rot90(straightened, x.turns).copy(), np.rot90(darkness, x.turns).copy(), x)
        for x in walls_of(straightened[_WITHIN], darkness)
    ]
