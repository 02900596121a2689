"""The walls of a board, and the clues in its corners."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from string import ascii_uppercase
from typing import NamedTuple

from kenmodel._support.limits import MAX_SIZE
from kenmodel.puzzle import Cage, Cell
from kenmodel.rules.cells import connected_parts

COLOURS = 8
_STRIDE = MAX_SIZE + 2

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
    dashed: Areas = ()
    """Each has a dashed outline inside its cells: the cages, if regions have the walls."""

    def area_numbers(self, cells: Sequence[Cell]) -> dict[Cell, int]:
        """Equal on the two sides of an edge unless it is a wall."""
        numbers = {cell: number for number, area in enumerate(self.areas) for cell in area}
        return dict.fromkeys(cells, -1) | numbers

    def colours(self) -> dict[Cell, int]:
        """The colour of each cell that has one."""
        return {cell: colour for area, colour in self.coloured_areas() for cell in area}

    def coloured_areas(self) -> Iterator[tuple[Sequence[Cell], int]]:
        """One of COLOURS for each cage, or else each area, unlike its neighbours' if any is."""
        bits = bytearray(_STRIDE * _STRIDE)  # For each cell, the bit of its colour so far.
        for turn, area in enumerate(self.dashed or self.areas):
            beside = 0
            for r, c in area:
                at = r * _STRIDE + c
                beside |= bits[at - _STRIDE] | bits[at - 1] | bits[at + 1] | bits[at + _STRIDE]
            free = _colours_other_than(beside)
            colour = free[turn % len(free)]
            for r, c in area:
                bits[r * _STRIDE + c] = 1 << colour
            yield area, colour


def layout_of(
    cages: Sequence[Cage], walled: Areas, corners: Mapping[Cell, str], *, bare: bool
) -> Layout:
    """The cages in walls, or dashed if other areas are `walled`. `bare` leaves their signs out.

    `corners` is more text, for cells with no clue. A layout has room for nothing but a cage's
    outline and clue, whatever a subclass would draw.
    """
    clues = []
    letters = _letters()
    # A long clue runs on neither over other text nor through a wall.
    stops = {*corners, *((r, c) for area in walled for r, c in area if (r, c - 1) not in area)}
    for cage in cages:
        found = pieces(cage.cells)
        text = str(cage.target) if bare else cage.clue
        letter = next(letters) if len(found) > 1 else ""
        for cell, span in found:
            if stops and span > 1:
                r, c = cell
                span = next((n for n in range(1, span) if (r, c + n) in stops), span)
            clues.append(CornerClue(cell, text, span, letter))
            text = ""
    clues += [CornerClue(cell, text) for cell, text in corners.items()]
    areas = [cage.cells for cage in cages]
    return Layout(walled, clues, areas) if walled else Layout(areas, clues)


def abridged(
    layouts: Sequence[Layout], fits: Callable[[CornerClue], bool]
) -> tuple[list[Layout], dict[str, str]]:
    """The layouts with `#1` and so on for clues that do not fit, and what each stands for."""
    footnotes: dict[str, str] = {}

    def shown(clue: CornerClue) -> CornerClue:
        marker = f"#{len(footnotes) + 1}"
        if len(clue.text) <= len(marker):
            return clue
        footnotes[marker] = clue.text
        return clue._replace(text=marker)

    return [
        each._replace(clues=[x if not x.text or fits(x) else shown(x) for x in each.clues])
        for each in layouts
    ], footnotes


@cache
def _colours_other_than(bits: int) -> Sequence[int]:
    """All of them, if none is left."""
    return [colour for colour in range(COLOURS) if not bits >> colour & 1] or range(COLOURS)


@lru_cache(maxsize=4096)  # The same few small shapes recur in a file of puzzles.
def pieces(cells: tuple[Cell, ...]) -> tuple[tuple[Cell, int], ...]:
    """The first cell of each connected piece, and how many of its cells run right from there."""
    found = []
    for part in connected_parts(cells):
        (r, c), span = part[0], 1
        while (r, c + span) in part:
            span += 1
        found.append(((r, c), span))
    return tuple(found)


def is_connected(cells: Sequence[Cell]) -> bool:
    return len(connected_parts(tuple(cells))) == 1


def _letters() -> Iterator[str]:
    """More names than a board has room for disconnected cages."""
    yield from ascii_uppercase
    yield from (a + b for a in ascii_uppercase for b in ascii_uppercase)
