"""No text meets other text, a line or the paper's edge.

The ink of each text is measured by FreeType, which the layout does not use.
"""

from dataclasses import replace
from functools import cache
from itertools import pairwise
from pathlib import Path
from random import Random

import pytest
import reportlab
from marked import MIXTURE
from PIL import ImageFont

import kenmodel
from kenmodel import Cage, Puzzle, boxes
from kenmodel.drawing.pictures.booklet import booklet
from kenmodel.drawing.pictures.items import Item, Position
from kenmodel.drawing.pictures.options import RenderOptions
from kenmodel.drawing.pictures.panel import Panel
from kenmodel.drawing.pictures.shapes import Circle, Figure, Stroke, Text
from kenmodel.testing import random_puzzle

pytestmark = pytest.mark.filterwarnings("ignore:the print of")

EM = 1000


@cache
def glyph(character, bold):
    path = Path(reportlab.__file__).with_name("fonts") / ("VeraBd.ttf" if bold else "Vera.ttf")
    font = ImageFont.truetype(path, EM)
    _, top, _, bottom = font.getbbox(character, anchor="ls")
    return top / EM, bottom / EM, font.getlength(character) / EM


def ink(text):
    tops, bottoms, widths = zip(*(glyph(c, text.bold) for c in text.text), strict=True)
    assert 0.6 < text.width / (sum(widths) * text.size) < 1.01, text
    top, bottom = (text.y + text.size * reach for reach in (min(tops), max(bottoms)))
    return text.x, top, text.x + text.width, bottom


def boxes_round(stroke):
    for (x1, y1), (x2, y2) in (ends for line in stroke.lines for ends in pairwise(line)):
        reach = stroke.width * (0.5 if x1 == x2 or y1 == y2 else 0.71)
        yield min(x1, x2) - reach, min(y1, y2) - reach, max(x1, x2) + reach, max(y1, y2) + reach


def collisions(figure):
    things = [(ink(shape), shape.text) for shape in figure.shapes if isinstance(shape, Text)]
    strokes = [shape for shape in figure.shapes if isinstance(shape, Stroke)]
    things += [(box, None) for each in strokes if not each.rounded for box in boxes_round(each)]
    dots = [shape for shape in figure.shapes if isinstance(shape, Circle) and shape.grey == 0]
    things += [((x - r, y - r, x + r, y + r), None) for x, y, r, _ in dots]
    found, passing = [], []
    for box, text in sorted(things, key=lambda thing: thing[0][1]):
        left, top, right, bottom = box
        if min(left, top, figure.width - right, figure.height - bottom) < 5:
            found.append((text, "the edge"))
        passing = [thing for thing in passing if thing[0][3] > top]
        found += [(text, t) for b, t in passing if (text or t) and b[0] < right and left < b[2]]
        passing.append((box, text))
    return found


def filled(puzzle):
    """Any digits will do: the widest are as hard to fit as the right ones."""
    digits = puzzle.digits
    return Item(puzzle, puzzle.grid([digits[(r + c) % len(digits)] for r, c in puzzle.cells]))


def crowded(size, digits, target):
    """Signs on every wall, letters in every cell, and cages upright, flat and in pieces."""
    span = range(1, size + 1)
    free = [(r, c) for r in span for c in span]
    cages = []
    while free:
        r, c = free[0]
        shape = [[(r + 1, c)], [(r, c + 1), (r, c + 2)], [(r + 2, c)]][len(cages) % 3]
        cells = [(r, c), *(cell for cell in shape if cell in free)]
        cages.append(Cage("or", target(len(cages)), cells))
        free = [cell for cell in free if cell not in cells]
    steps = [(r, c) for r in span for c in span[:-1]]
    return Puzzle(
        size,
        size,
        cages,
        digits=digits,
        regions=boxes(size, size, 1, size) + boxes(size, size, size, 1)[:9],
        less_than=[((r, c), (r, c + 1)) for r, c in steps]
        + [((c + 1, r), (c, r)) for r, c in steps],
        diagonals=True,
        givens={(1, 1): digits[0]},
        title="Wide words, " * 40,
        credit="W" * 300,
    )


EXTREMES = {
    "one cell": lambda: Puzzle(1, 1, [Cage("given", -(10**1999), [(1, 1)])], digits=[-1000]),
    "one row": lambda: Puzzle(1, 32, [Cage("x", 10**40, [(1, c) for c in range(1, 33)])]),
    "one column": lambda: Puzzle(32, 1, [Cage("x", 10**40, [(r, 1) for r in range(1, 33)])]),
    "wide digits": lambda: crowded(5, [-1000, -999, 0, 888, 1000], lambda n: (-10) ** n),
    "long targets": lambda: crowded(4, [1, 2, 3, 4], lambda n: 10**1999 + n),
    "largest": lambda: crowded(32, range(1, 33), lambda n: 8 * 10 ** (n % 9)),
    "16x16": lambda: kenmodel.load("16x16-hard-1"),
}


def test_the_check_finds_each_kind_of_collision():
    clue = Text(20, 20, "12", 10, 12.7)
    wall = Stroke([[(33, 10), (33, 30)]], 2)
    assert collisions(Figure(50, 50, [clue, wall.moved(2, 0), clue.moved(0, 9)])) == []
    assert collisions(Figure(50, 50, [clue, wall]))
    assert collisions(Figure(50, 50, [clue, clue.moved(5, 6)]))
    assert collisions(Figure(30, 50, [clue]))


@pytest.mark.parametrize("seed", range(4))
def test_random_pictures(seed):
    random = Random(seed)
    for _ in range(25):
        puzzle = random_puzzle(random, max_size=7)
        assert collisions(Panel(filled(puzzle), "both").picture()) == [], puzzle


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize("per_page", [1, 2, 4, 6])
def test_random_booklets(per_page, paper):
    random = Random(f"{per_page}{paper}")
    items = [filled(random_puzzle(random, max_size=8)) for _ in range(13)]
    show = "solved" if paper == "a4" else "both"
    options = RenderOptions("pdf", show, per_page, paper, "A long heading " * 9, name_line=True)
    pages = [*booklet([items], options, answers=True)]
    assert [collisions(page) for page in pages] == [[]] * len(pages)


@pytest.mark.parametrize("name", EXTREMES)
def test_extremes(name):
    item = filled(EXTREMES[name]())
    figures = [Panel(item, "solved").picture()]
    for per_page in (1, 6):
        copies = 1 if name == "largest" else min(per_page, 3)
        figures += booklet([[item] * copies], RenderOptions("pdf", "solved", per_page))
    assert [collisions(figure) for figure in figures] == [[]] * len(figures)


@pytest.mark.parametrize("show", ["blank", "solved"])
@pytest.mark.parametrize("regions", [(), boxes(6, 6, 2, 3)], ids=["walled", "dashed"])
def test_every_kind_of_mark(show, regions):
    pencil = dict.fromkeys(MIXTURE.cells, MIXTURE.digits)
    # The box round a slanting dash would graze the corners of pencil marks.
    puzzle = replace(MIXTURE, diagonals=show == "solved", regions=regions)
    item = filled(puzzle)._replace(position=Position({(2, 2): 4}, pencil))
    figures = [Panel(item, show).picture(), *booklet([[item]], RenderOptions("pdf", show, 6))]
    assert [collisions(figure) for figure in figures] == [[]] * len(figures)
