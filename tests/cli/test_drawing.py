import re
import unicodedata
from dataclasses import replace
from itertools import product

import pytest
from hypothesis import given
from samples import seeds

import kenmodel
from kenmodel import Cage, Puzzle
from kenmodel.cli.drawing import Board, side_by_side
from kenmodel.cli.drawing.junctions import junction
from kenmodel.cli.drawing.layout import Layout
from kenmodel.testing import random_puzzle

SMALL = Puzzle(2, 2, [Cage("x", 2, [(1, 1), (1, 2), (2, 1)]), Cage("", 2, [(2, 2)])])


def test_the_boards_stand_side_by_side(run):
    kenmodel.save(SMALL, "small.txt")
    assert run("solve", "small.txt").out.splitlines()[1:8] == [
        "┏━━━┯━━━┓   ┏━━━┯━━━┓",
        "┃2× │   ┃   ┃2× │   ┃",
        "┃   │   ┃   ┃ 2 │ 1 ┃",
        "┠───╆━━━┫   ┠───╆━━━┫",
        "┃   ┃2  ┃   ┃   ┃2  ┃",
        "┃   ┃   ┃   ┃ 1 ┃ 2 ┃",
        "┗━━━┻━━━┛   ┗━━━┻━━━┛",
    ]


def test_a_narrow_screen_gets_the_solved_board_alone(run, monkeypatch):
    kenmodel.save(SMALL, "small.txt")
    monkeypatch.setenv("COLUMNS", "20")
    assert run("solve", "small.txt").out.splitlines()[3] == "┃ 2 │ 1 ┃"


def test_each_junction_has_the_arms_that_unicode_names():
    sides = {"VERTICAL": ("UP", "DOWN"), "HORIZONTAL": ("LEFT", "RIGHT")}
    for arms in list(product(range(3), repeat=4))[1:]:
        named, weight = {}, None
        for part in unicodedata.name(junction(*arms)).removeprefix("BOX DRAWINGS ").split(" AND "):
            weight = 2 if "HEAVY" in part else 1 if "LIGHT" in part else weight
            named |= {side: weight for word in part.split() for side in sides.get(word, [word])}
        assert tuple(named.get(side, 0) for side in ("UP", "DOWN", "LEFT", "RIGHT")) == arms


@given(seeds)
def test_every_variant_draws_as_a_rectangle_with_all_its_clues(random):
    puzzle = random_puzzle(random, max_size=5)
    filled = Board([puzzle.digits[: puzzle.columns]] * puzzle.rows, {(1, 1)})
    layout = Layout(puzzle, puzzle.cages, colour=False)
    assert {len(line) for line in layout.lines(filled)} == {layout.width}
    page = "\n".join(side_by_side(puzzle, [filled]))
    assert all(cage.clue in page for cage in puzzle.all_cages)


def test_touching_cages_differ_in_colour():
    lines = list(Layout(SMALL, SMALL.cages, colour=True).lines(Board()))
    assert len(set(re.findall(r"48;5;(\d+)m", lines[1]))) == 1
    assert len(set(re.findall(r"48;5;(\d+)m", lines[4]))) == 2


@pytest.mark.parametrize(
    ("rules", "shown"),
    [
        ({"less_than": [((1, 2), (1, 1))]}, "┃   >   ┃"),
        ({"less_than": [((1, 2), (2, 1))]}, "Row 1, column 2 is less than row 2, column 1."),
        ({"givens": [((1, 2), 1)]}, "┃   │ 1 ┃"),
        ({"digits": (0, 1)}, "Digits: 0 1."),
        ({"regions": [[(1, 1), (2, 2)]]}, "┃   a│    ┃"),
        ({"diagonals": True}, "No digit repeats on a diagonal."),
    ],
)
def test_rules_are_shown(rules, shown):
    assert shown in side_by_side(replace(SMALL, **rules), [Board()])


def test_a_title_cannot_drive_the_terminal(run):
    kenmodel.save(replace(SMALL, title="\x1b[2J[bold]"), "small.json", "json")
    assert r"\x1b[2J[bold]" in run("solve", "small.json").out
