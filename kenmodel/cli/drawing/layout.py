"""One cage layout as lines of text."""

from collections.abc import Iterator, Sequence, Set
from itertools import count
from typing import NamedTuple

from kenmodel.cli.drawing import labels
from kenmodel.cli.drawing.junctions import HEAVY, LIGHT, NONE, junction
from kenmodel.puzzle import Cage, Cell, Puzzle
from kenmodel.rendering.labels import neighbours
from kenmodel.verification import Entries

_PASTELS = (223, 152, 194, 225, 230, 189, 217, 158)
_BLACK, _DARK_RED = 16, 124


class Board(NamedTuple):
    """What to show in the cells: digits, by default the givens, some marked by brackets."""

    entries: Entries | None = None
    marked: Set[Cell] = frozenset()


class Layout:
    """Draws boards with heavy walls around each cage and its clue in the top-left corner."""

    def __init__(self, puzzle: Puzzle, cages: Sequence[Cage], colour: bool) -> None:
        self._puzzle = puzzle
        walled = [cage.cells for cage in cages]
        if labels.regions_have_walls(puzzle):
            walled = list(puzzle.regions)
        self._group = dict.fromkeys(puzzle.cells, -1)
        self._group |= {cell: number for number, cells in enumerate(walled) for cell in cells}
        self._colours = _colours(walled) if colour else {}
        self._clues, self.footnotes = labels.clues(cages)
        self._tags = labels.tags(puzzle)
        self._signs = labels.signs(puzzle)
        self._digit_width = max(len(str(digit)) for digit in puzzle.digits)
        self._tag_width = max(map(len, self._tags.values()))
        self._cell_width = max(
            self._digit_width + 2 + self._tag_width,
            max(map(len, self._clues.values()), default=0),
        )
        self.width = puzzle.columns * (self._cell_width + 1) + 1

    def lines(self, board: Board) -> Iterator[str]:
        """The board, top to bottom."""
        digits: dict[Cell, int | None] = dict(self._puzzle.givens)
        if board.entries:
            digits = {(r, c): board.entries[r - 1][c - 1] for r, c in self._puzzle.cells}
        columns = range(1, self._puzzle.columns + 1)
        for r in range(1, self._puzzle.rows + 1):
            row = [(r, c) for c in columns]
            yield self._line_above(r)
            clues = [self._clues.get(cell, "").ljust(self._cell_width) for cell in row]
            yield self._across(r, [*map(self._painted, row, clues)], with_signs=False)
            entries = [self._entry(cell, digits.get(cell), cell in board.marked) for cell in row]
            yield self._across(r, entries, with_signs=True)
        yield self._line_above(self._puzzle.rows + 1)

    def _entry(self, cell: Cell, digit: int | None, marked: bool) -> str:
        text = "" if digit is None else str(digit)
        room = self._cell_width - self._tag_width
        text = f"[{text or ' '}]" if marked else f" {text} "
        text = text.rjust(self._digit_width + 2).center(room)
        ink = f"1;38;5;{_DARK_RED if marked else _BLACK}"
        tag = self._tags[cell].rjust(self._tag_width)
        return self._painted(cell, text, ink) + (tag and self._painted(cell, tag))

    def _across(self, r: int, contents: list[str], with_signs: bool) -> str:
        pieces = []
        for c, content in enumerate([*contents, ""], 1):
            cells = (r, c - 1), (r, c)
            wall = self._wall(*cells)
            line = (with_signs and self._signs.get(cells)) or junction(wall, wall, NONE, NONE)
            pieces += [self._painted((r, c), line) if wall == LIGHT else line, content]
        return "".join(pieces)

    def _line_above(self, r: int) -> str:
        pieces = []
        for c in range(1, self._puzzle.columns + 2):
            above, here = (r - 1, c), (r, c)
            arms = (
                self._wall((r - 1, c - 1), above),
                self._wall((r, c - 1), here),
                self._wall((r - 1, c - 1), (r, c - 1)),
                wall := self._wall(above, here),
            )
            pieces.append(
                junction(*arms) if HEAVY in arms else self._painted(here, junction(*arms))
            )
            if wall != NONE:
                line = self._signs.get((above, here), "").center(
                    self._cell_width, junction(NONE, NONE, wall, wall)
                )
                pieces.append(self._painted(here, line) if wall == LIGHT else line)
        return "".join(pieces)

    def _wall(self, a: Cell, b: Cell) -> int:
        one, other = self._group.get(a), self._group.get(b)
        return HEAVY if one != other else NONE if one is None else LIGHT

    def _painted(self, cell: Cell, text: str, ink: str = f"38;5;{_BLACK}") -> str:
        if cell not in self._colours:
            return text
        return f"\x1b[{ink};48;5;{self._colours[cell]}m{text}\x1b[0m"


def _colours(groups: Sequence[Sequence[Cell]]) -> dict[Cell, int]:
    """A colour for each group, unlike its neighbours' where the palette allows."""
    colours: dict[Cell, int] = {}
    turn = count()
    for cells in groups:
        beside = {colours.get(other) for cell in cells for other in neighbours(cell)}
        free = [pastel for pastel in _PASTELS if pastel not in beside] or _PASTELS
        colours |= dict.fromkeys(cells, free[next(turn) % len(free)])
    return colours
