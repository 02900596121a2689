"""The walls of a board, and the clues in its corners."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import count
from string import ascii_uppercase
from typing import NamedTuple

from kenmodel.puzzle import Cage, Cell

COLOURS = 8

Areas = Sequence[Sequence[Cell]]


class CornerClue(NamedTuple):
    """Text in a cell's top-left corner, which may run on over `span` cells."""

    cell: Cell
    text: str
    span: int = 1
    letter: str = ""
    """Shared by the pieces of a disconnected cage, since two cages may have the same clue."""

    def __str__(self) -> str:
        return f"{self.text} ({self.letter})".lstrip() if self.letter else self.text


class Layout(NamedTuple):
    """One board. Twins have two."""

    areas: Areas
    """Each has a heavy wall round it."""
    clues: Sequence[CornerClue]

    def area_numbers(self, cells: Sequence[Cell]) -> dict[Cell, int]:
        """Equal on the two sides of an edge unless it is a wall."""
        numbers = {cell: number for number, area in enumerate(self.areas) for cell in area}
        return dict.fromkeys(cells, -1) | numbers

    def colours(self) -> dict[Cell, int]:
        """One of COLOURS for each area's cells, unlike its neighbours' as far as they last."""
        colours: dict[Cell, int] = {}
        for turn, area in enumerate(self.areas):
            beside = {colours.get(other) for cell in area for other in neighbours(cell)}
            free = [colour for colour in range(COLOURS) if colour not in beside] or range(COLOURS)
            colours |= dict.fromkeys(area, free[turn % len(free)])
        return colours


def layout_of(cages: Sequence[Cage], walled: Areas, corners: Mapping[Cell, str]) -> Layout:
    """The cages, or else other walled areas. `corners` is more text, for cells with no clue."""
    clues = []
    letters = _letters()
    # A layout has room for nothing but outlines, whatever a subclass would draw.
    outlines = [outline for cage in cages for outline in Cage.marks(cage)]
    for cage in outlines:
        first, *others = corners_of_pieces(cage.cells)
        letter = next(letters) if others else ""
        for cell, text in [(first, cage.text), *((cell, "") for cell in others)]:
            r, c = cell
            beyond = ((r, c + span) for span in count(1))
            end = next(end for end in beyond if end not in cage.cells or end in corners)
            clues.append(CornerClue(cell, text, end[1] - c, letter))
    clues += [CornerClue(cell, text) for cell, text in corners.items()]
    return Layout(walled or [cage.cells for cage in outlines], clues)


def abridged(
    layouts: Sequence[Layout], fits: Callable[[CornerClue], bool]
) -> tuple[list[Layout], dict[str, str]]:
    """The layouts with `#1` and so on for clues that do not fit, and what each stands for."""
    footnotes: dict[str, str] = {}

    def shown(clue: CornerClue) -> CornerClue:
        marker = f"#{len(footnotes) + 1}"
        if len(clue.text) <= len(marker) or fits(clue):
            return clue
        footnotes[marker] = clue.text
        return clue._replace(text=marker)

    return [each._replace(clues=[*map(shown, each.clues)]) for each in layouts], footnotes


def neighbours(cell: Cell) -> tuple[Cell, ...]:
    """The cells that share a side with this one, on the grid or off it."""
    r, c = cell
    return (r - 1, c), (r, c - 1), (r, c + 1), (r + 1, c)


def corners_of_pieces(cells: Sequence[Cell]) -> Iterator[Cell]:
    """The first cell of each connected piece."""
    unseen = set(cells)
    for corner in cells:
        if corner in unseen:
            yield corner
            piece = [corner]
            while piece:
                touching = unseen.intersection(neighbours(piece.pop()))
                unseen -= touching
                piece += touching


def _letters() -> Iterator[str]:
    """More names than a board has room for disconnected cages."""
    yield from ascii_uppercase
    yield from (a + b for a in ascii_uppercase for b in ascii_uppercase)
