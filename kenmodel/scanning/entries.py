"""Reads the large digits in a grid's cells, and tells which of them are givens."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import cv2
import numpy as np

from kenmodel._support.deadline import Deadline
from kenmodel.puzzle import Cell, Puzzle
from kenmodel.scanning.images import Array
from kenmodel.scanning.ink import cells_of
from kenmodel.scanning.lattice import CELL
from kenmodel.scanning.ocr import RecognisedText
from kenmodel.scanning.recogniser import ctc_costs
from kenmodel.scanning.result import Entries
from kenmodel.scanning.segmentation import TextLocator
from kenmodel.solving.checking.check import verdict_of
from kenmodel.solving.portfolio import first_two

_SURE, _MOST_UNREAD = 0.3, 0.25
_SAME_GLYPH = 0.985
_OTHER_COLOUR, _BOLDER = 45, 1.25
_OUR_BOLD, _PLAINLY_BOLDER = 0.097, 1.1
"""The strokes of our plain digits measure 0.08 at most, and of our bold ones 0.11 at least."""
_MIDDLE = slice(CELL // 3, -CELL // 5)


class Writing(NamedTuple):
    """The large print of a grid."""

    digits: Mapping[Cell, int]
    unread: list[Cell]
    strokes: Mapping[Cell, float]
    """The width of each digit's strokes."""

    @property
    def in_our_bold(self) -> list[Cell]:
        """The cells of the givens, if kenmodel drew the board. Blur makes all digits bolder."""
        bold = {cell: width for cell, width in self.strokes.items() if width > _OUR_BOLD}
        plain = max((width for width in self.strokes.values() if width <= _OUR_BOLD), default=0)
        return [*bold] if min(bold.values(), default=0) > _PLAINLY_BOLDER * plain else []

    def given(self, puzzle: Puzzle, cells: Sequence[Cell]) -> Puzzle:
        """The puzzle with the digits of these cells as its givens."""
        return replace(puzzle, givens=tuple((cell, self.digits[cell]) for cell in cells))

    def rows(self, size: int) -> Entries:
        side = range(1, size + 1)
        return tuple(tuple(self.digits.get((row, column)) for column in side) for row in side)


def writing_in(locator: TextLocator, puzzle: Puzzle) -> Writing:
    """If much cannot be read, it is handwriting, and the rest is not to be trusted either."""
    found = {cell: x for cell in puzzle.cells if (x := locator.entry(cell))}
    crops = {cell: each.crop for cell, each in found.items() if each.is_in_place}
    digits: dict[Cell, int] = {}
    seen: list[tuple[Array, int]] = []
    for count, (cell, crop) in enumerate(crops.items(), 1):
        if digit := _digit(crop, puzzle, seen):
            digits[cell] = digit
        if count - len(digits) > _MOST_UNREAD * len(crops):
            digits = {}
            break
    unread = [cell for cell in found if cell not in digits]
    return Writing(digits, unread, {cell: _stroke_width(crops[cell]) for cell in digits})


def _digit(crop: Array, puzzle: Puzzle, seen: list[tuple[Array, int]]) -> int | None:
    """The crop's digit. Print repeats its glyphs, so those `seen` before need no OCR."""
    glyph = cv2.resize(cv2.blur(crop, (3, 3)), (20, 24), interpolation=cv2.INTER_AREA).ravel()
    for other, digit in seen:
        if np.corrcoef(glyph, other)[0, 1] > _SAME_GLYPH:
            return digit
    costs = ctc_costs([*map(str, puzzle.digits)], RecognisedText(crop).probabilities)
    if costs.min() >= _SURE:
        return None
    seen.append((glyph, puzzle.digits[costs.argmin()]))
    return seen[-1][1]


def _stroke_width(crop: Array) -> float:
    """Twice the ink's area over its perimeter, as a share of the crop's height."""
    return float(2 * crop.sum() / np.hypot(*np.gradient(crop)).sum() / len(crop))


def likeliest_givens(
    puzzle: Puzzle, writing: Writing, board: Array, deadline: Deadline
) -> list[Cell]:
    """The cells whose digits give an ambiguous puzzle one solution, or else all."""
    for cells in _likely_givens(writing, board):
        if verdict_of(first_two(writing.given(puzzle, cells), deadline.remaining())) == "unique":
            return cells
    return [*writing.digits]


def _likely_givens(writing: Writing, board: Array) -> Iterator[list[Cell]]:
    """The bold digits, if all are in one ink; all; and, as a player may err, those of each ink."""
    cells = [*writing.digits]
    colours = np.array([_ink_colour(cells_of(board)[r - 1, c - 1]) for r, c in cells])
    greyest = colours[np.ptp(colours, axis=1).argmin()]
    is_alike = np.linalg.norm(colours - greyest, axis=1) < _OTHER_COLOUR
    widths = np.sort([*writing.strokes.values()])
    if is_alike.all() and len(cells) > 1 and (steps := widths[1:] / widths[:-1]).max() > _BOLDER:
        yield [cell for cell in cells if writing.strokes[cell] > widths[steps.argmax()]]
    yield cells
    if not is_alike.all():
        yield [cell for cell, is_given in zip(cells, is_alike, strict=True) if is_given]


def _ink_colour(cell: Array) -> Array:
    pixels = cell[_MIDDLE, _MIDDLE].reshape(-1, 3).astype(float)
    contrast = np.linalg.norm(pixels - np.median(pixels, 0), axis=1)
    return np.asarray(pixels[contrast >= 0.85 * contrast.max()].mean(0))
