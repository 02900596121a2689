import re
import unicodedata
from dataclasses import replace
from itertools import product

import pytest
from hypothesis import given
from marked import CAGED, MIXTURE, SOLUTION, Thermometer, drawing
from rich.cells import cell_len
from samples import seeds

import kenmodel
from kenmodel import Cage, Puzzle, boxes
from kenmodel.drawing.scene import scene_of
from kenmodel.drawing.terminal import Filling, side_by_side
from kenmodel.drawing.terminal.board import TextBoard, junction
from kenmodel.rules import Disc, Kropki, Label, Line, Pointer, Skyscrapers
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
    filled = Filling([puzzle.digits[: puzzle.columns]] * puzzle.rows, {(1, 1)})
    scene = scene_of(puzzle)
    board = TextBoard(scene, scene.layouts[0], colour=False)
    assert {len(line) for line in board.lines(filled)} == {board.width}
    page = "\n".join(side_by_side(puzzle, [filled]))
    assert all(str(cage.target) in page for cage in puzzle.all_cages)
    assert all(clue.text in page for layout in scene.layouts for clue in layout.clues)


def test_touching_cages_differ_in_colour():
    scene = scene_of(SMALL)
    lines = list(TextBoard(scene, scene.layouts[0], colour=True).lines(Filling()))
    assert len(set(re.findall(r"48;5;(\d+)m", lines[1]))) == 1
    assert len(set(re.findall(r"48;5;(\d+)m", lines[4]))) == 2


@pytest.mark.parametrize(
    ("rules", "shown"),
    [
        ({"less_than": [((1, 2), (1, 1))]}, "┃   >   ┃"),
        ({"less_than": [((1, 2), (2, 1))]}, "Row 1, column 2 is less than row 2, column 1."),
        ({"givens": [((1, 2), 1)]}, "┃   │ 1 ┃"),
        ({"digits": (0, 1)}, "Digits: 0, 1."),
        ({"regions": [[(1, 1), (2, 2)]]}, "┃   a│    ┃"),
        ({"diagonals": True}, "No digit repeats on a diagonal."),
    ],
)
def test_rules_are_shown(rules, shown):
    assert shown in side_by_side(replace(SMALL, **rules), [Filling()])


def test_a_title_cannot_drive_the_terminal(run):
    kenmodel.save(replace(SMALL, title="\x1b[2J[bold]"), "small.json", "json")
    assert r"\x1b[2J[bold]" in run("solve", "small.json").out


def test_margins_dots_and_lines():
    rules = [
        Skyscrapers([(1, 1), (2, 1)], 2),
        Skyscrapers([(2, 2), (2, 1)], 1),
        Kropki([(1, 1), (2, 1)], "black"),
        Kropki([(2, 1), (2, 2)], "white"),
        Thermometer([(1, 1), (1, 2), (2, 2)]),
    ]
    assert list(side_by_side(Puzzle(2, 2, rules=rules), [Filling()]))[:8] == [
        "   2",
        "┏━━━━━┯━━━━━┓",
        "┃     │     ┃",
        "┃ (●)════╗  ┃",
        "┠──●──┼──║──┨",
        "┃     │  ║  ┃",
        "┃     ○  •  ┃ 1",
        "┗━━━━━┷━━━━━┛",
    ]


def test_arrows_and_slanting_pointers():
    arrow = Line([(1, 1), (1, 2), (2, 2)], thin=True, arrowhead=True)
    pointers = Pointer((1.5, 1.5), (2, 1)), Pointer((3, 3), (2, 2))
    puzzle = Puzzle(2, 2, rules=[drawing(Disc((1, 1), filled=False), arrow, *pointers)])
    assert list(side_by_side(puzzle, [Filling()]))[2:8] == [
        "┃ ( )----+  ┃",
        "┠─────↙──↓──┨",
        "┃     │  |  ┃",
        "┃     │  ·  ┃",
        "┗━━━━━┷━━━━━┛",
        "              ↖",
    ]


@pytest.mark.parametrize("colour", [False, True])
@pytest.mark.parametrize("text", ["X", "123456", "数独"])
def test_marks_of_any_width_leave_a_rectangle(text, colour):
    places = [(0, 3), (7, 1.5), (0, 0), (2.5, 7), (3, 2.5), (1.5, 4), (4.5, 4.5), (2, 2)]
    labelled = replace(CAGED, rules=[drawing(*(Label(place, text) for place in places))])
    boxed = [replace(each, regions=boxes(6, 6, 2, 3)) for each in (MIXTURE, labelled)]
    for puzzle in (*boxed, MIXTURE, labelled):
        scene = scene_of(puzzle)
        board = TextBoard(scene, scene.layouts[0], colour)
        lines = [*board.lines(Filling()), *board.lines(Filling(SOLUTION, {(1, 1)}))]
        assert {cell_len(re.sub("\x1b.*?m", "", line)) for line in lines} == {board.width}
    assert "".join(lines).count(text) == 2 * len(places)


def test_dots_keep_their_colour_on_a_dark_screen():
    scene = scene_of(Puzzle(1, 2, rules=[Kropki([(1, 1), (1, 2)], "black")]))
    assert "38;5;16;48;5;231m●" in "".join(
        TextBoard(scene, scene.layouts[0], True).lines(Filling())
    )


def test_digits_are_black_only_on_a_background():
    scene = scene_of(Puzzle(2, 2, givens=[((1, 1), 2)], less_than=[((1, 2), (1, 1))]))
    lines = TextBoard(scene, scene.layouts[0], True).lines(Filling())
    assert "\x1b[1m 2 " in lines[2] and "38;5" not in "".join(lines)


def test_a_cage_keeps_its_background_after_a_marked_digit():
    scene = scene_of(Puzzle(1, 2, [Cage("+", 3, [(1, 1), (1, 2)])]))
    line = TextBoard(scene, scene.layouts[0], True).lines(Filling([(1, 2)], {(1, 1)}))[2]
    before, after = re.findall(r"48;5;(\d+)m", line)
    assert before == after and line.endswith("\x1b[0m┃")
