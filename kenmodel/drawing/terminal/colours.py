"""The escape codes that colour a board: a background for each cage, and ink for digits and dots."""

from collections.abc import Iterator, Sequence
from functools import cache
from math import ceil, floor

from kenmodel.drawing.scene import Layout
from kenmodel.rules.marks import Place

Colour = int | None

_BLACK, _WHITE, _DARK_RED = 16, 231, 124
_PASTELS = (223, 152, 194, 225, 230, 189, 217, 158)
_END_OF_INK = "\x1b[22;39;49m"
_NO_BACKGROUND = "\x1b[0m"
_BACKGROUNDS = [f"\x1b[38;5;{_BLACK};48;5;{pastel}m" for pastel in _PASTELS]


def bold(text: str) -> str:
    """It keeps the ink around it, which is the terminal's own where there is no background."""
    return f"\x1b[1m{text}\x1b[22m"


def red(text: str) -> str:
    return f"\x1b[1;38;5;{_DARK_RED}m{text}{_END_OF_INK}"


def black_on_white(text: str) -> str:
    return f"\x1b[38;5;{_BLACK};48;5;{_WHITE}m{text}{_END_OF_INK}"


class Backgrounds:
    """The colours of a board's cells. A line of the grid has theirs, where they all have the same.

    Along a line of text the colour changes only at the upright lines, so those carry the codes.
    """

    def __init__(self, layout: Layout, rows: int, columns: int) -> None:
        self._grid: list[list[Colour]] = [[None] * (columns + 2) for _ in range(rows + 2)]
        for area, colour in layout.coloured_areas():
            for r, c in area:
                self._grid[r][c] = colour

    def on_uprights(self, texts: Sequence[str], r: float) -> Iterator[str]:
        """The texts on the upright lines, in row `r` or, if that has a half, between two rows."""
        colours = self._along(r)
        return map(_between, texts, colours, colours[1:])

    def resumed(self, text: str, place: Place) -> str:
        """The text, with the place's background after any ink of its own."""
        r, c = place
        colours = self._along(r)
        if (colour := colours[floor(c)]) is None or colour != colours[ceil(c)]:
            return text
        return text.replace(_END_OF_INK, _END_OF_INK + _BACKGROUNDS[colour])

    def _along(self, r: float) -> list[Colour]:
        above, below = self._grid[floor(r)], self._grid[ceil(r)]
        if above is below:
            return above
        return [a if a == b else None for a, b in zip(above, below, strict=True)]


@cache
def _between(text: str, left: Colour, right: Colour) -> str:
    if left == right:
        return text
    end = "" if left is None else _NO_BACKGROUND
    return end + text + ("" if right is None else _BACKGROUNDS[right])
