"""Draws one board of a scene with box-drawing characters."""

from collections import defaultdict
from collections.abc import Iterable, Sequence, Set
from functools import cache
from itertools import pairwise, product
from operator import eq
from typing import NamedTuple

from kenmodel.drawing.scene import Layout, Scene
from kenmodel.drawing.terminal.cells import CellTexts
from kenmodel.drawing.terminal.colours import Backgrounds, black_on_white
from kenmodel.drawing.terminal.marks import UPRIGHT_LINES, Glyphs, padded, width_of
from kenmodel.drawing.terminal.outlines import RUNNING_RIGHT
from kenmodel.puzzle import Cell
from kenmodel.puzzle.verification import Entries

NONE, LIGHT, HEAVY = 0, 1, 2

# One string for each weight of the up and down arms; within it, by left arm and then right.
_JUNCTIONS = (
    (" ╶╺╴─╼╸╾━", "╷┌┍┐┬┮┑┭┯", "╻┎┏┒┰┲┓┱┳"),
    ("╵└┕┘┴┶┙┵┷", "│├┝┤┼┾┥┽┿", "╽┟┢┧╁╆┪╅╈"),
    ("╹┖┗┚┸┺┛┹┻", "╿┞┡┦╀╄┩╃╇", "┃┠┣┨╂╊┫╉╋"),
)
_FLAT, _UPRIGHT = " ─━", " │┃"
_DOTS = ("●", "○")
# A line of text is a list of parts, in which the part for the place in column c is at 2c.
_WALLS, _CELLS = slice(1, None, 2), slice(2, -1, 2)


class Filling(NamedTuple):
    """What to show in the cells: digits, by default the givens, some marked by brackets."""

    entries: Entries | None = None
    marked: Set[Cell] = frozenset()


class TextBoard:
    """A board as text. All but its digits is drawn once, however many fillings are shown."""

    def __init__(self, scene: Scene, layout: Layout, colour: bool) -> None:
        self._scene, self._in_colour = scene, colour
        self._is_dashed = bool(layout.dashed)
        glyphs = Glyphs(scene)
        self._cells = CellTexts(scene, layout, glyphs, colour)
        self._backgrounds = Backgrounds(layout, scene.rows, scene.columns) if colour else None
        self._widths = [0, *[1, self._cells.width] * scene.columns, 1, 0]
        self._bars = [character * self._cells.width for character in _FLAT]
        self._marks: dict[float, dict[int, str]] = defaultdict(dict)
        self._widened: dict[int, str] = {}
        """The parts that a mark on any line makes wider. Their texts are empty."""
        for (r, c), text in glyphs.at.items():
            part, width = int(2 * c), width_of(text) + (c % 1 == 0)
            self._marks[r][part] = text
            if width > self._widths[part]:
                self._widths[part], self._widened[part] = width, ""
        self.width = sum(self._widths)
        self._between_digits, self._round_digits = self._frame(layout)

    def lines(self, filling: Filling) -> list[str]:
        """The board, top to bottom."""
        lines = []
        for r, digits in enumerate(filling.entries or self._givens(), 1):
            lines += self._between_digits[r - 1]
            texts = self._cells.digits(r, digits, filling.marked)
            if self._backgrounds and filling.marked:
                texts = [self._backgrounds.resumed(x, (r, c)) for c, x in enumerate(texts, 1)]
            lines.append(_filled(self._round_digits[r - 1], texts))
        return lines + self._between_digits[-1]

    def _givens(self) -> Entries:
        rows: list[list[int | None]] = [[None] * self._scene.columns for _ in self._round_digits]
        for (r, c), digit in self._scene.givens.items():
            rows[r - 1][c - 1] = digit
        return rows

    def _frame(self, layout: Layout) -> tuple[list[list[str]], list[list[str]]]:
        """The lines before each row's digits and after the last, and the parts round the digits."""
        rows = self._scene.rows
        upright, flat = self._weights(layout)
        between, round_digits = [self._margin(0)], []
        for r in range(1, rows + 1):
            walls = [""] * len(self._widths)
            walls[_WALLS] = [_UPRIGHT[weight] for weight in upright[r]]
            beside_digits = self._finished(walls, r, self._marks[r])
            round_digits.append(beside_digits)
            between[-1].append(self._line_above(r, upright[r - 1], upright[r], flat[r - 1]))
            clues = self._cells.above_digits(r)
            if self._is_dashed or self._marks[r]:
                between[-1].append(self._edge_line(walls, r, clues))
            else:
                between[-1].append(_filled(beside_digits, clues))
            below = self._cells.below_digits(r)
            between.append([self._edge_line(walls, r, below)] if below else [])
        last = self._line_above(rows + 1, upright[rows], upright[-1], flat[-1])
        between[-1] += [last, *self._margin(rows + 1)]
        return between, round_digits

    def _weights(self, layout: Layout) -> tuple[list[list[int]], list[list[int]]]:
        """The weights of the upright lines, from row 0 in the margin, and of the flat lines."""
        rows, columns = self._scene.rows, self._scene.columns
        areas = [[-1] * columns for _ in range(rows)]
        for number, area in enumerate(layout.areas):
            for r, c in area:
                areas[r - 1][c - 1] = number
        none, heavy = [NONE] * (columns + 1), [HEAVY] * columns
        upright = [none, *([HEAVY, *_between(row, row[1:]), HEAVY] for row in areas), none]
        flat = [heavy, *(_between(*pair) for pair in pairwise(areas)), heavy]
        for (r, c), border in self._cells.borders.items():  # An outline replaces a light line.
            for weights, place, side in [
                (flat[r - 1], c - 1, border.top[1]),
                (flat[r], c - 1, border.bottom[1]),
                (upright[r], c - 1, border.sides[0]),
                (upright[r], c, border.sides[1]),
            ]:
                if side != " " and weights[place] == LIGHT:
                    weights[place] = NONE
        return upright, flat

    def _line_above(self, r: int, ups: list[int], downs: list[int], flat: list[int]) -> str:
        arms: Iterable[tuple[int, ...]] = zip(ups, downs, [NONE, *flat], [*flat, NONE], strict=True)
        if self._is_dashed:
            arms = map(_without_light_arms, arms)
        parts = [""] * len(self._widths)
        parts[_WALLS] = map(_BY_ARMS.__getitem__, arms)
        parts[_CELLS] = map(self._bars.__getitem__, flat)
        if self._is_dashed:
            parts[_CELLS] = self._cells.crossed_by_outlines(r, parts[_CELLS])
        return "".join(self._finished(parts, r - 0.5, self._marks[r - 0.5]))

    def _edge_line(self, walls: list[str], r: int, texts: list[str]) -> str:
        """The top or bottom line of a row's cells. An outline runs on over a light line."""
        if self._is_dashed:
            walls = walls.copy()
            for c, text in enumerate(texts, 1):
                if walls[2 * c + 1] == _UPRIGHT[LIGHT] and text[-1] in RUNNING_RIGHT:
                    walls[2 * c + 1] = RUNNING_RIGHT[0]
        return _filled(self._finished(walls, r, {}), texts)

    def _margin(self, r: int) -> list[str]:
        """The line above or below the grid, if any mark stands there."""
        if not (marks := self._marks[r]):
            return []
        return ["".join(self._outside(marks.get(n, ""), n) for n in range(len(self._widths)))]

    def _finished(self, bare: list[str], r: float, marks: dict[int, str]) -> list[str]:
        """The parts with the marks in place, each as wide as its column, and in colour."""
        parts = bare.copy()
        for part, text in (self._widened | marks).items():
            if part in (0, len(parts) - 1):
                parts[part] = self._outside(text, part)
            else:
                filler = bare[part + part % 2][1:2] or " "
                parts[part] = self._on_line(text or bare[part], part, filler)
                if self._backgrounds:
                    parts[part] = self._backgrounds.resumed(parts[part], (r, part / 2))
        if self._backgrounds:
            parts[_WALLS] = self._backgrounds.on_uprights(parts[_WALLS], r)
        return parts

    def _on_line(self, text: str, part: int, filler: str) -> str:
        """A mark on one of the grid's lines, which the filler continues."""
        width = self._widths[part]
        if part % 2:
            whole = padded(text, width, filler)
        elif text in UPRIGHT_LINES:
            whole = (filler * self._cells.middle + text).ljust(width, filler)
        else:
            whole = text.center(width - width_of(text) + len(text), filler)
        if text in _DOTS and self._in_colour:  # On a dark screen, black and white would swap.
            return whole.replace(text, black_on_white(text))
        return whole

    def _outside(self, text: str, part: int) -> str:
        length = self._widths[part] - width_of(text) + len(text)
        if part == 0:
            return f"{text} ".rjust(length) if text else " " * length
        if part == len(self._widths) - 1:
            return f" {text}".ljust(length) if text else " " * length
        return text.center(length - (0 if part % 2 else self._cells.tag_width)).ljust(length)


def _filled(parts: list[str], texts: list[str]) -> str:
    """The line with these texts in its cells."""
    parts[_CELLS] = texts
    return "".join(parts)


def _between(areas: Sequence[int], beside: Sequence[int]) -> list[int]:
    """The weight of the line between each cell and the one beside it."""
    return [LIGHT if is_same else HEAVY for is_same in map(eq, areas, beside)]


@cache
def _without_light_arms(arms: tuple[int, ...]) -> tuple[int, ...]:
    """A junction beside dashed outlines, into which a light arm would run. A light cross stays."""
    return arms if {*arms} == {LIGHT} else tuple([HEAVY if x == HEAVY else NONE for x in arms])


def junction(up: int, down: int, left: int, right: int) -> str:
    """The box-drawing character whose arms have these weights."""
    return _JUNCTIONS[up][down][3 * left + right]


_BY_ARMS = {arms: junction(*arms) for arms in product((NONE, LIGHT, HEAVY), repeat=4)}
