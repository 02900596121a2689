"""Where each clue goes, and how it is made to fit."""

from collections.abc import Iterator, Sequence
from string import ascii_uppercase
from typing import NamedTuple

from kenmodel.puzzle import Cage, Cell
from kenmodel.rendering.fonts import width_of
from kenmodel.rendering.labels import corners_of_pieces
from kenmodel.rendering.measures import Measures
from kenmodel.rendering.shapes import Text
from kenmodel.rendering.typesetting import ASCENT, signed

NARROWEST = 0.8
"""How far type may be condensed."""

# A clue may shrink by a third, or further while it is easy to read, before it becomes a footnote.
_MOST_SHRUNK = 0.67
_EASY_TYPE = 7.5
_SMALLEST_TYPE = 4.5
_SMALLEST_BOLD = 7.5  # In smaller bold type, ÷ clogs into +.


class Clue(NamedTuple):
    """A clue, and the further cells of its cage that it runs into."""

    text: Text
    runs_into: list[Cell]


def placed_clues(cages: Sequence[Cage], sizes: Measures, footnotes: list[str]) -> list[Clue]:
    """Each cage's clue in its corner. Those that cannot be read there are added to `footnotes`.

    The pieces of a disconnected cage share a letter, since two cages may have the same clue.
    """
    clues = []
    letters = _letters()
    smallest = min(max(_MOST_SHRUNK * sizes.clue, _SMALLEST_TYPE), _EASY_TYPE, sizes.clue)
    for cage in cages:
        first, *others = corners_of_pieces(cage.cells)
        letter = f" ({next(letters)})" if others else ""
        whole = signed(cage.target) + cage.rule.sign
        clue = _fitted(whole + letter, first, cage, sizes)
        marker = f"#{len(footnotes) + 1}"
        if clue.text.size < smallest and len(marker) < len(whole):
            footnotes.append(f"{marker}\N{NO-BREAK SPACE}is\N{NO-BREAK SPACE}{whole}")
            clue = _fitted(marker + letter, first, cage, sizes)
        clues += [clue, *(_fitted(letter.strip(), corner, cage, sizes) for corner in others)]
    return clues


def _fitted(text: str, corner: Cell, cage: Cage, sizes: Measures) -> Clue:
    """Condense the text a little, then run on along the cage's top row, and only then shrink it."""
    r, c = corner
    bold = sizes.clue >= _SMALLEST_BOLD
    natural = width_of(text, bold)
    room = sizes.cell - 2 * sizes.margin
    further: list[Cell] = []
    while NARROWEST * natural * sizes.clue > room and (r, c + len(further) + 1) in cage.cells:
        further.append((r, c + len(further) + 1))
        room += sizes.cell
    size = min(sizes.clue, room / (NARROWEST * natural))
    x, y = sizes.corner(r, c)
    baseline = y + sizes.margin + ASCENT * size
    width = min(room, natural * size)
    return Clue(Text(x + sizes.margin, baseline, text, size, width, bold), further)


def _letters() -> Iterator[str]:
    """More names than a board has room for disconnected cages."""
    yield from ascii_uppercase
    yield from (a + b for a in ascii_uppercase for b in ascii_uppercase)
