"""Draws one board of a scene with box-drawing characters."""

from collections.abc import Iterator, Set
from typing import NamedTuple

from kenmodel.drawing.scene import Layout, Scene
from kenmodel.drawing.terminal.marks import LEFT, RIGHT, UP, Glyphs, columns_taken, room_for
from kenmodel.puzzle import Cell
from kenmodel.puzzle.verification import Entries
from kenmodel.rules.marks import Place

NONE, LIGHT, HEAVY = 0, 1, 2

# One string for each weight of the up and down arms; within it, by left arm and then right.
_JUNCTIONS = (
    (" ╶╺╴─╼╸╾━", "╷┌┍┐┬┮┑┭┯", "╻┎┏┒┰┲┓┱┳"),
    ("╵└┕┘┴┶┙┵┷", "│├┝┤┼┾┥┽┿", "╽┟┢┧╁╆┪╅╈"),
    ("╹┖┗┚┸┺┛┹┻", "╿┞┡┦╀╄┩╃╇", "┃┠┣┨╂╊┫╉╋"),
)
_PASTELS = (223, 152, 194, 225, 230, 189, 217, 158)
_BLACK, _DARK_RED, _WHITE = 16, 124, 231
_DOTS = ("●", "○")
_END_OF_DOT = "\x1b[39;49m"
_ROOM_FOR_LINES = 5


class Filling(NamedTuple):
    """What to show in the cells: digits, by default the givens, some marked by brackets."""

    entries: Entries | None = None
    marked: Set[Cell] = frozenset()


class TextBoard:
    """A board as text. A cell is two lines high: its clue, and then its digit and tag."""

    def __init__(self, scene: Scene, layout: Layout, colour: bool) -> None:
        self._scene = scene
        self._area = layout.area_numbers(scene.cells)
        self._in_colour = colour
        self._colours = layout.colours() if colour else {}
        self._clues = {clue.cell: str(clue) for clue in layout.clues}
        self._glyphs = glyphs = Glyphs(scene)
        self._margins = scene.margins
        self._digit_width = max(len(str(digit)) for digit in scene.digits)
        self._tag_width = max(map(columns_taken, glyphs.tags.values()), default=0)
        self._cell_width = max(
            self._digit_width + 2 + self._tag_width,
            *map(columns_taken, self._clues.values()),
            _ROOM_FOR_LINES if glyphs.arms else 0,
        )
        # Places are a half apart, and so are the columns of walls and cells that hold them.
        self._across = [half / 2 for half in range(2 * scene.columns + 3)]
        self._widths = {c: 1 if c % 1 else 0 for c in self._across}
        for (_, c), text in glyphs.at.items():
            if c % 1 or not 1 <= c <= scene.columns:
                self._widths[c] = max(self._widths[c], columns_taken(text) + (c % 1 == 0))
            else:
                self._cell_width = max(self._cell_width, columns_taken(text) + 2)
        self._widths |= dict.fromkeys(range(1, scene.columns + 1), self._cell_width)
        self._middle = len("|".center(self._cell_width - self._tag_width).rstrip()) - 1
        self.width = sum(self._widths.values())

    def lines(self, filling: Filling) -> Iterator[str]:
        """The board, top to bottom."""
        scene = self._scene
        digits: dict[Cell, int | None] = dict(scene.givens)
        if filling.entries:
            digits = {(r, c): filling.entries[r - 1][c - 1] for r, c in scene.cells}
        if self._margins.top:
            yield "".join(self._outside((0, c)) for c in self._across)
        for r in range(1, scene.rows + 1):
            row = [(r, c) for c in range(1, scene.columns + 1)]
            yield self._line_above(r)
            yield self._between_walls(r, [*map(self._clue, row)], with_marks=False)
            entries = [self._entry(cell, digits.get(cell), cell in filling.marked) for cell in row]
            yield self._between_walls(r, entries, with_marks=True)
        yield self._line_above(scene.rows + 1)
        if self._margins.bottom:
            yield "".join(self._outside((scene.rows + 1, c)) for c in self._across)

    def _clue(self, cell: Cell) -> str:
        text = self._clues.get(cell, "")
        if UP in self._glyphs.arms.get(cell, ()) and columns_taken(text) <= self._middle:
            text = text.ljust(room_for(text, self._middle), self._background(cell)) + "║"
        return self._painted(
            cell, text.ljust(room_for(text, self._cell_width), self._background(cell))
        )

    def _entry(self, cell: Cell, digit: int | None, marked: bool) -> str:
        glyphs = self._glyphs
        text = glyphs.middle(cell) if digit is None else str(digit)
        background, arms = self._background(cell), glyphs.arms.get(cell, ())
        left, right = ("═" if side in arms else background for side in (LEFT, RIGHT))
        if marked or cell in glyphs.discs:
            text = f"[{text or ' '}]" if marked else f"({text})"
        else:
            text = left + (text or background) + right
        if digit is not None:
            text = text.rjust(self._digit_width + 2, left)
        before, _, after = text.center(self._cell_width - self._tag_width, "\0").partition(text)
        text = left * len(before) + text + right * len(after)
        ink = f"1;38;5;{_DARK_RED if marked else _BLACK}"
        tag = glyphs.tags[cell]
        tag = tag.rjust(room_for(tag, self._tag_width), right)
        return self._painted(cell, text, ink) + (tag and self._painted(cell, tag))

    def _background(self, cell: Cell) -> str:
        return "░" if cell in self._glyphs.shaded else " "

    def _between_walls(self, r: int, contents: list[str], with_marks: bool) -> str:
        """A line of text within a row. Marks stand at the height of its digits."""
        at = r if with_marks else -1
        pieces = [self._outside((at, 0))]
        for c, content in enumerate([*contents, ""], 1):
            wall = self._wall((r, c - 1), (r, c))
            line = self._on_line((at, c - 0.5), junction(wall, wall, NONE, NONE), " ")
            pieces += [self._painted((r, c), line) if wall == LIGHT else line, content]
        return "".join([*pieces, self._outside((at, self._scene.columns + 1))])

    def _line_above(self, r: int) -> str:
        pieces = [self._outside((r - 0.5, 0))]
        for c in range(1, self._scene.columns + 2):
            above, here = (r - 1, c), (r, c)
            arms = (
                self._wall((r - 1, c - 1), above),
                self._wall((r, c - 1), here),
                self._wall((r - 1, c - 1), (r, c - 1)),
                wall := self._wall(above, here),
            )
            flat = junction(NONE, NONE, wall, wall)
            meeting = self._on_line((r - 0.5, c - 0.5), junction(*arms), flat)
            pieces.append(meeting if HEAVY in arms else self._painted(here, meeting))
            if wall != NONE:
                line = self._on_line((r - 0.5, c), flat, flat)
                pieces.append(self._painted(here, line) if wall == LIGHT else line)
        return "".join([*pieces, self._outside((r - 0.5, self._scene.columns + 1))])

    def _on_line(self, place: Place, otherwise: str, filler: str) -> str:
        """The mark at a place, or else the line that is there, as wide as its column."""
        text, width = self._glyphs.at.get(place) or otherwise, self._widths[place[1]]
        if text == "║" and place[1] % 1 == 0:
            return (filler * self._middle + text).ljust(width, filler)
        length = room_for(text, width)
        padded = text.ljust(length, filler) if place[1] % 1 else text.center(length, filler)
        if text in _DOTS and self._in_colour:  # On a dark screen, black and white would swap.
            return padded.replace(text, f"\x1b[38;5;{_BLACK};48;5;{_WHITE}m{text}{_END_OF_DOT}")
        return padded

    def _outside(self, place: Place) -> str:
        text, column = self._glyphs.at.get(place, ""), place[1]
        length = room_for(text, self._widths[column])
        if column == 0:
            return f"{text} ".rjust(length) if text else " " * length
        if column == self._scene.columns + 1:
            return f" {text}".ljust(length) if text else " " * length
        tags = self._tag_width if column % 1 == 0 else 0
        return text.center(length - tags).ljust(length)

    def _wall(self, a: Cell, b: Cell) -> int:
        one, other = self._area.get(a), self._area.get(b)
        return HEAVY if one != other else NONE if one is None else LIGHT

    def _painted(self, cell: Cell, text: str, ink: str = f"38;5;{_BLACK}") -> str:
        if cell not in self._colours:
            return text
        paint = f"\x1b[{ink};48;5;{_PASTELS[self._colours[cell]]}m"
        return paint + text.replace(_END_OF_DOT, paint) + "\x1b[0m"


def junction(up: int, down: int, left: int, right: int) -> str:
    """The box-drawing character whose arms have these weights."""
    return _JUNCTIONS[up][down][3 * left + right]
