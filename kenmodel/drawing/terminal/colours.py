"""The escape codes that colour a board: a background for each cage, and ink for digits and dots."""

from collections.abc import Mapping, Sequence
from itertools import pairwise, product
from operator import add

from kenmodel.puzzle import Cell

Colour = int | None

_BLACK, _WHITE, _DARK_RED = 16, 231, 124
_PASTELS = (223, 152, 194, 225, 230, 189, 217, 158)
_END_OF_INK = "\x1b[22;39;49m"
_CODES: dict[Colour, str] = {None: "\x1b[0m"}
_CODES |= {colour: f"\x1b[22;38;5;{_BLACK};48;5;{x}m" for colour, x in enumerate(_PASTELS)}
_CHANGES = {(a, b): "" if a == b else _CODES[b] for a, b in product(_CODES, repeat=2)}


def bold(text: str) -> str:
    """It keeps the ink around it, which is the terminal's own where there is no background."""
    return f"\x1b[1m{text}\x1b[22m"


def red(text: str) -> str:
    return f"\x1b[1;38;5;{_DARK_RED}m{text}{_END_OF_INK}"


def black_on_white(text: str) -> str:
    return f"\x1b[38;5;{_BLACK};48;5;{_WHITE}m{text}{_END_OF_INK}"


class Backgrounds:
    """Paints lines of text whose parts are in turn a place in a column and the line after it.

    A line of the grid takes the colour of its cells, where they all have the same. A code is
    written only where the colour changes.
    """

    def __init__(self, colours: Mapping[Cell, int], rows: int, columns: int) -> None:
        grid: list[list[Colour]] = [[None] * (columns + 2) for _ in range(rows + 2)]
        for (r, c), colour in colours.items():
            grid[r][c] = colour
        self._colours: dict[float, list[Colour]] = {}
        for r, (above, below) in enumerate(pairwise(grid), 1):
            self._colours[r - 0.5] = _with_lines(_shared(above, below))
            self._colours[r] = _with_lines(below)
        self._changes = {
            r: ["", *map(_CHANGES.__getitem__, pairwise(line))] for r, line in self._colours.items()
        }

    def joined(self, parts: Sequence[str], r: float) -> str:
        """The line of text, which is in row `r` or, if that has a half, between two rows."""
        line = "".join(map(add, self._changes[r], parts))
        if _END_OF_INK not in line:
            return line
        pairs = zip(parts, self._colours[r], strict=True)
        return self.joined([part.replace(_END_OF_INK, _CODES[x]) for part, x in pairs], r)


def _shared(colours: Sequence[Colour], beside: Sequence[Colour]) -> list[Colour]:
    return [a if a == b else None for a, b in zip(colours, beside, strict=False)]


def _with_lines(colours: list[Colour]) -> list[Colour]:
    parts: list[Colour] = [None] * (2 * len(colours) - 1)
    parts[::2], parts[1::2] = colours, _shared(colours, colours[1:])
    return parts
