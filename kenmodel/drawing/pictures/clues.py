"""How a clue is made to fit its corner."""

from typing import NamedTuple

from kenmodel.drawing.pictures.fonts import width_of
from kenmodel.drawing.pictures.measures import Measures
from kenmodel.drawing.pictures.shapes import Text
from kenmodel.drawing.pictures.typesetting import ASCENT, NARROWEST
from kenmodel.drawing.scene import CornerClue
from kenmodel.drawing.scene.text import signed
from kenmodel.puzzle import Cell

_SMALLEST_BOLD = 7.5  # In smaller bold type, ÷ clogs into +.


class FittedClue(NamedTuple):
    """A clue, and the further cells that it runs into."""

    text: Text
    runs_into: list[Cell]


def fitted_clue(clue: CornerClue, sizes: Measures) -> FittedClue:
    """Condense the text a little, then run on along the cage's top row, and only then shrink it."""
    r, c = clue.cell
    text, bold = signed(str(clue)), sizes.clue >= _SMALLEST_BOLD
    natural = width_of(text, bold)
    room = sizes.cell - 2 * sizes.margin
    further: list[Cell] = []
    while NARROWEST * natural * sizes.clue > room and len(further) + 1 < clue.span:
        further.append((r, c + len(further) + 1))
        room += sizes.cell
    size = min(sizes.clue, room / (NARROWEST * natural))
    x, y = sizes.corner(r, c)
    baseline = y + sizes.margin + ASCENT * size
    width = min(room, natural * size)
    return FittedClue(Text(x + sizes.margin, baseline, text, size, width, bold), further)
