"""When cages are dashed and clues are bare, and that each painter then shows the right cages."""

import json
from dataclasses import replace
from math import dist
from random import Random

import pytest

import kenmodel
from kenmodel import Cage, Puzzle, boxes
from kenmodel.drawing.book.style import PRINTABLE
from kenmodel.drawing.pictures.board import board
from kenmodel.drawing.pictures.items import Position
from kenmodel.drawing.pictures.measures import LEGIBLE, measures
from kenmodel.drawing.pictures.shapes import Stroke
from kenmodel.drawing.scene import instructions, scene_of
from kenmodel.drawing.scene.outlines import outline
from kenmodel.drawing.scene.record import record_of
from kenmodel.drawing.terminal import Filling
from kenmodel.drawing.terminal.board import TextBoard
from kenmodel.rules.cells import neighbours
from kenmodel.rules.marks import between
from kenmodel.testing import random_puzzle

BOXES = boxes(4, 4, 2, 2)
BENT = (1, 2), (1, 3), (2, 3)
OTHERS = [Cage("", 1, [(1, 1)]), Cage("+", 7, [(4, 3), (4, 4)])]


def caged(*cages, **keywords):
    taken = {cell for cage in cages for cell in cage.cells}
    free = [cell for cell in Puzzle(4, 4).cells if cell not in taken]
    return Puzzle(4, 4, cages, uncaged=free, **{"regions": BOXES, **keywords})


KILLER = caged(Cage("+", 9, BENT), *OTHERS, distinct_cages=True)


def clues(puzzle):
    return [str(clue) for layout in scene_of(puzzle).layouts for clue in layout.clues]


def test_a_killer_has_walled_boxes_dashed_cages_and_bare_sums():
    scene = scene_of(KILLER)
    (layout,) = scene.layouts
    assert layout.areas == list(BOXES) and layout.dashed == [x.cells for x in KILLER.cages]
    assert clues(KILLER) == ["1", "9", "7"] and not scene.marks
    assert scene.notes == [
        "The digits in a dashed cage add up to the number in its corner.",
        "No digit repeats within heavy walls.",
        "No digit repeats in a cage.",
    ]
    assert "outlined" not in " ".join(instructions([KILLER]))
    assert "outlined" in " ".join(instructions([KILLER, kenmodel.load("example-4x4")]))


@pytest.mark.parametrize("sign", "×?")
def test_one_cage_that_is_no_sum_brings_back_every_sign(sign):
    puzzle = caged(Cage(sign, 8, BENT), *OTHERS)
    assert clues(puzzle) == ["1", f"8{sign}", "7+"]
    assert "with the sign shown" in scene_of(puzzle).notes[0]
    twins = replace(KILLER, twin_cages=puzzle.cages)
    assert "9+" in clues(twins) and all(each.dashed for each in scene_of(twins).layouts)


def test_sums_keep_their_signs_and_walls_where_no_regions_tile_the_grid():
    for regions in [(), BOXES[:3]]:
        puzzle = replace(KILLER, regions=regions)
        assert clues(puzzle) == ["1", "9+", "7+"] and not scene_of(puzzle).layouts[0].dashed


def test_a_dashed_cage_that_may_hold_a_repeat_says_so():
    def says_so(puzzle):
        return any("may repeat" in note for note in scene_of(puzzle).notes)

    assert says_so(replace(KILLER, distinct_cages=False))
    assert not says_so(caged(Cage("+", 9, [(1, 1), (1, 2), (2, 2)]), Cage("+", 7, BOXES[3][:2])))


def test_a_long_clue_stops_at_a_box():
    puzzle = caged(Cage("×", 10**9, [(1, c) for c in range(1, 5)]))
    assert scene_of(puzzle).layouts[0].clues[0].span == 2


def test_an_outline_turns_inside_convex_corners_and_beyond_concave_ones():
    corners = [(0.75, 1.75), (0.75, 3.25), (2.25, 3.25), (2.25, 2.75), (1.25, 2.75), (1.25, 1.75)]
    sides = zip(corners, [*corners[1:], corners[0]], strict=True)
    assert sorted(outline(BENT, 0.25)) == sorted(tuple(sorted(side)) for side in sides)


def test_the_terminal_draws_the_outlines_inside_the_cells():
    scene = scene_of(KILLER)
    lines = TextBoard(scene, scene.layouts[0], colour=False).lines(Filling([[1, 2, 3, 4]] * 4))
    assert lines[:9] == [
        "┏━━━━━━━━━━━┳━━━━━━━━━━━┓",
        "┃1╌╌╌╮ 9╌╌╌╌┃╌╌╌╌╮      ┃",
        "┃╎ 1 ╎ ╎ 2  ┃  3 ╎   4  ┃",
        "┃╰╌╌╌╯ ╰╌╌╌╌┃╮   ╎      ┃",
        "┃           ┃╎───╎ ─────┃",
        "┃     │     ┃╎   ╎      ┃",
        "┃  1  │  2  ┃╎ 3 ╎   4  ┃",
        "┃     │     ┃╰╌╌╌╯      ┃",
        "┣━━━━━━━━━━━╋━━━━━━━━━━━┫",
    ]


def test_the_page_gets_outlines_and_colours_by_cage():
    (layout,) = json.loads(json.dumps(record_of(KILLER)))["layouts"]
    assert [len(each["outline"]) for each in layout["dashed"]] == [4, 6, 4]
    assert not any("colour" in area for area in layout["areas"])


@pytest.mark.parametrize("cell", [18, 30, 60])
@pytest.mark.parametrize("minimums", [LEGIBLE, PRINTABLE])
def test_digits_and_pencil_marks_break_no_outline(cell, minimums):
    def lines(position):
        scene = scene_of(KILLER)
        figure = board(scene, scene.layouts[0], measures(scene, cell, minimums), position)
        return [shape for shape in figure.shapes if isinstance(shape, Stroke)]

    assert lines(Position(dict.fromkeys(KILLER.cells, 4))) == lines(Position())
    assert lines(Position({}, dict.fromkeys(KILLER.cells, KILLER.digits))) == lines(Position())


def test_dashes_keep_clear_of_signs():
    pairs = [((r, c), (r, c + 1)) for r, c in KILLER.cells if c < KILLER.columns]
    scene = scene_of(replace(KILLER, less_than=pairs))
    sizes = measures(scene, 40)
    outlines, *_ = board(scene, scene.layouts[0], sizes, Position()).shapes
    ends = [point for dash in outlines.lines for point in dash]
    assert min(dist(end, sizes.point(x.place)) for end in ends for x in scene.spots) > 5


def test_dashes_part_two_cells_exactly_where_their_cages_differ():
    random = Random(1)
    for _ in range(15):
        puzzle = random_puzzle(random, ["uncaged"], max_size=6)
        puzzle = replace(puzzle, regions=boxes(puzzle.rows, puzzle.columns, 1, puzzle.columns))
        scene = scene_of(puzzle)
        sizes = measures(scene, 40)
        figure = board(scene, scene.layouts[0]._replace(clues=()), sizes, Position())
        black = [x for x in figure.shapes if isinstance(x, Stroke) and x.grey == 0]
        ends = [end for x in black if x.width < sizes.wall for dash in x.lines for end in dash]
        owner = {cell: cage for cage in puzzle.cages for cell in cage.cells}
        for a, b in neighbours(puzzle.rows, puzzle.columns):
            x, y = sizes.point(between(a, b))
            is_parted = any(abs(x - u) < 6 and abs(y - v) < 6 for u, v in ends)
            assert is_parted == (owner.get(a) != owner.get(b))


@pytest.mark.parametrize("rule", ["boxes: 2x2", "boxes: none", "less-than: r1c2<r1c3"])
def test_the_digits_of_a_picture_with_no_clues_are_drawn_as_givens(rule):
    scene = scene_of(kenmodel.loads(f"{rule}\n\n1 . . .\n. . 2 .\n. . . .\n. . . .\n"))
    assert scene.givens == {(1, 1): 1, (2, 3): 2}
    assert not scene.layouts[0].clues and "cage" not in " ".join(scene.notes)
