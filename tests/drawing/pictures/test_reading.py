"""The paper alone says what the puzzle is."""

import re
from dataclasses import replace
from itertools import pairwise
from random import Random

import pytest
from marked import drawing

import kenmodel
from kenmodel import Cage, Puzzle, boxes
from kenmodel.drawing.pictures.items import Item
from kenmodel.drawing.pictures.panel import Panel
from kenmodel.drawing.pictures.shapes import Stroke, Text, Tint
from kenmodel.rules import Line, Pointer
from kenmodel.testing import random_puzzle


class Reader:
    """Reads the picture of one untitled board back from its shapes."""

    def __init__(self, puzzle):
        self.cells = puzzle.cells
        self.shapes = Panel(Item(puzzle), "blank").picture().shapes
        self.strokes = [shape for shape in self.shapes if isinstance(shape, Stroke)]
        walls = max((x for x in self.strokes if not x.rounded), key=lambda stroke: stroke.width)
        xs, ys = zip(*(point for line in walls.lines for point in line), strict=True)
        self.left, self.top, self.side = min(xs), min(ys), (max(xs) - min(xs)) / puzzle.columns
        self.walls = [[self.place(*point) for point in line] for line in walls.lines]
        texts = [shape for shape in self.shapes if isinstance(shape, Text)]
        self.texts = [(self.place(t.x, t.y), t.text) for t in texts if t.y < max(ys)]
        self.notes = " ".join(t.text for t in texts if t.y > max(ys)).replace("\xa0", " ")

    def place(self, x, y):
        return round(1 + (y - self.top) / self.side, 3), round(1 + (x - self.left) / self.side, 3)

    def walled(self, a, b):
        r, c = max(a, b)
        r, c = (r + 0.1, c) if a[0] == b[0] else (r, c + 0.1)
        return any(r1 <= r <= r2 and c1 <= c <= c2 for (r1, c1), (r2, c2) in self.walls)

    def areas(self):
        unseen = set(self.cells)
        while unseen:
            area = [min(unseen)]
            unseen -= set(area)
            for r, c in area:
                near = unseen & {(r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)}
                area += [cell for cell in near if not self.walled((r, c), cell)]
                unseen -= set(area)
            yield tuple(sorted(area))

    def cages(self):
        clues = {(int(r), int(c)): text for (r, c), text in self.texts if r % 1 < 0.4}
        footnotes = dict(re.findall(r"(#\d+) is ([^; ]+)", self.notes))
        found = {}
        for area in self.areas():
            if area[0] in clues:
                clue, _, letter = clues[area[0]].partition("(")
                clue, cells = found.setdefault(letter or area, (clue.strip(), []))
                cells += area
        return {tuple(sorted(cells)): footnotes.get(clue, clue) for clue, cells in found.values()}

    def givens(self):
        low = [((int(r), int(c)), text) for (r, c), text in self.texts if r % 1 > 0.4]
        return {cell: int(text.replace("−", "-")) for cell, text in low if not text.isalpha()}

    def lettered(self):
        marks = [((int(r), int(c)), text) for (r, c), text in self.texts if text.isalpha()]
        letters = {letter for _, text in marks for letter in text}
        return {tuple(sorted(c for c, text in marks if letter in text)) for letter in letters}

    def shaded(self):
        shades = [shape for shape in self.shapes if isinstance(shape, Tint)]
        return {self.place(*corner) for shade in shades for corner in shade.corners}

    def signs(self):
        chevrons = [line for stroke in self.strokes for line in stroke.lines if len(line) == 3]
        found = {
            (tuple(map(int, self.place(*tip))), tuple(map(int, self.place(*end))))
            for end, tip, _ in chevrons
        }
        stated = r"Row (\d+), column (\d+) is less than row (\d+), column (\d+)"
        for numbers in re.findall(stated, self.notes):
            r1, c1, r2, c2 = map(int, numbers)
            found.add(((r1, c1), (r2, c2)))
        return found


def bare(size, **rules):
    cells = [(r + 1, c + 1) for r in range(size) for c in range(size)]
    return Puzzle(size, size, (), uncaged=cells, **rules)


def clues_of(puzzle):
    return {cage.cells: cage.clue.replace("-", "−") for cage in puzzle.cages}


def test_random_puzzles_read_back():
    random = Random(1)
    variants = ["negative", "hidden", "mod", "pow", "or", "uncaged", "givens", "less_than"]
    for _ in range(80):
        puzzle = random_puzzle(random, [*variants, "rectangle"], max_size=7)
        reader = Reader(puzzle)
        assert reader.cages() == clues_of(puzzle)
        assert reader.givens() == dict(puzzle.givens)
        assert reader.signs() == set(puzzle.less_than)


def test_signs_point_at_the_smaller_cell_in_every_direction():
    ring = list(pairwise([(1, 1), (1, 2), (2, 2), (2, 1), (1, 1)]))
    reader = Reader(bare(2, less_than=ring))
    assert reader.signs() == set(ring) and "is less than" not in reader.notes


def test_a_pointer_at_a_corner_points_at_each_of_its_four_cells():
    for cell in bare(2).cells:
        reader = Reader(bare(2, rules=[drawing(Pointer((1.5, 1.5), cell))]))
        assert {tip for tip, _ in reader.signs()} == {cell}


def test_an_arrow_ends_beyond_its_last_digit():
    arrow = Line([(1, 1), (2, 2), (2, 3)], thin=True, arrowhead=True)
    reader = Reader(bare(3, rules=[drawing(arrow)]))
    shaft, head = ([reader.place(*x) for x in s.lines[0]] for s in reader.strokes if s.rounded)
    assert shaft == [(1.5, 1.5), (2.5, 2.5), (2.5, 3.5), (2.5, 3.86)]
    assert sorted(head) == [(2.34, 3.67), (2.5, 3.86), (2.66, 3.67)]


def test_disconnected_cages_with_one_clue_are_told_apart():
    middle = Cage("x", 10**20, [(1, 2), (2, 1), (2, 2), (2, 3), (3, 2)])
    puzzle = Puzzle(3, 3, [Cage("+", 4, [(1, 1), (3, 3)]), Cage("+", 4, [(1, 3), (3, 1)]), middle])
    reader = Reader(puzzle)
    assert reader.cages() == clues_of(puzzle)
    assert f"#1 is {10**20}×" in reader.notes


def test_a_long_clue_runs_along_its_cage_before_it_becomes_a_footnote():
    flat = Reader(Puzzle(1, 3, [Cage("x", 10**12, [(1, 1), (1, 2), (1, 3)])]))
    upright = Reader(Puzzle(3, 1, [Cage("x", 10**12, [(1, 1), (2, 1), (3, 1)])]))
    assert [text for _, text in flat.texts + upright.texts] == [f"{10**12}×", "#1"]


def test_regions_take_walls_then_shading_then_letters_then_a_list():
    regions = boxes(4, 4, 2, 2)
    assert set(Reader(bare(4, regions=regions)).areas()) == set(regions)
    caged = kenmodel.load("example-4x4")
    assert set(Reader(replace(caged, regions=regions)).areas()) == set(regions)
    window = ((2, 2), (2, 3), (3, 2), (3, 3))
    windoku = Reader(bare(4, regions=[*regions, window]))
    assert (set(windoku.areas()), windoku.shaded()) == (set(regions), set(window))
    assert Reader(bare(4, regions=regions[:1])).shaded() == set(regions[0])
    top, left, right = ((1, 1), (1, 2), (1, 3)), ((2, 1), (3, 1), (3, 2)), ((2, 2), (2, 3), (3, 3))
    jigsaw = Puzzle(3, 3, [Cage("+", 18, top + left + right)], regions=[top, left, right])
    assert set(Reader(jigsaw).areas()) == {top, left, right}
    for puzzle in [
        bare(4, regions=regions[:2]),
        bare(4, regions=[[(1, 1), (3, 3)]]),
        bare(4, regions=regions[:3] + boxes(4, 4, 1, 4)[:1]),
    ]:
        assert Reader(puzzle).lettered() == set(puzzle.regions)
    star = bare(4, regions=[[(1, 1), cell] for cell in caged.cells[1:]])
    assert all(f"r1c1 r{r}c{c}" in Reader(star).notes for r, c in caged.cells[1:])


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"digits": [0, 1, 2, 3]}, "Digits: 0 to 3."),
        ({"digits": [-5, 1, 2, 3]}, "Digits: −5, 1, 2, 3."),
        ({"diagonals": True}, "on a diagonal"),
        ({"distinct_cages": True}, "repeats in a cage"),
        ({"lead": "largest"}, "largest digit"),
        ({"hidden": "pairs"}, "only on two cells"),
    ],
)
def test_rules_are_stated_only_where_they_hold(change, words):
    classic = replace(kenmodel.load("example-4x4"), title="")
    assert Reader(classic).notes == ""
    assert words in Reader(replace(classic, **change)).notes


@pytest.mark.parametrize(
    ("sign", "words"),
    [
        ("?", "one of the signs"),
        ("mod", "remainder"),
        ("^", "power"),
        ("|", "bitwise"),
        ("gcd", "“gcd”"),
    ],
)
def test_unfamiliar_signs_are_explained(sign, words):
    kenmodel.define_operation("gcd", min)
    assert words in Reader(Puzzle(1, 2, [Cage(sign, 1, [(1, 1), (1, 2)])])).notes


def test_twins_show_both_layouts():
    puzzle = replace(kenmodel.load("example-twins"), title="")
    shapes = Panel(Item(puzzle), "blank").picture().shapes
    clues = [shape.text for shape in shapes if isinstance(shape, Text) and shape.bold]
    assert clues == [cage.clue for cage in puzzle.all_cages]


def test_dashes_cross_each_cell_of_the_diagonals_and_no_other():
    reader = Reader(bare(5, diagonals=True, givens={(3, 3): 1}))
    segments = [line for stroke in reader.strokes for line in stroke.lines]
    slanting = [a for a, b in segments if a[0] != b[0] and a[1] != b[1]]
    crossed = {tuple(map(int, reader.place(*point))) for point in slanting}
    assert crossed == {(r, c) for r, c in reader.cells if c in (r, 6 - r)}
