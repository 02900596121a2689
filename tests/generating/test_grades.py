import re
from collections import Counter
from itertools import combinations, product

import pytest

import kenmodel
from kenmodel import Cage, InputError, Puzzle, generate
from kenmodel.explaining import DIFFICULTIES, attempt
from kenmodel.formats import bundled
from kenmodel.generating.cage_clues import choices_for
from kenmodel.generating.feasibility import HARD_3X3_PUZZLES, OUT_OF_REACH
from kenmodel.generating.fingerprint import fingerprint
from kenmodel.generating.recipe import recipe_for
from kenmodel.rules.cells import around

COLLECTION = {
    name: (int(match[1]), match[2])
    for name in bundled()
    if (match := re.fullmatch(r"(\d+)x\1-([a-z]+)(-\d+)?", name))
}


@pytest.mark.parametrize("difficulty", DIFFICULTIES)
@pytest.mark.parametrize(
    ("size", "options"),
    [(6, {}), (7, {"symmetric": True}), (6, {"hidden": True}), ((5, 6), {"digits": range(6)})],
)
def test_a_puzzle_has_the_grade_asked_for(size, options, difficulty):
    puzzle = generate(size, difficulty, seed=1, **options)
    assert kenmodel.explain(puzzle).difficulty == difficulty
    assert kenmodel.solve(puzzle, "sat", limit=2).count == 1


@pytest.mark.parametrize("difficulty", DIFFICULTIES[1:])
def test_single_cells_are_rare_above_easy(difficulty):
    cages = generate(9, difficulty, seed=1).cages
    assert sum(len(cage.cells) == 1 for cage in cages) <= 3


def test_a_grade_that_the_options_rule_out_is_refused():
    with pytest.raises(InputError, match="came out easier"):
        generate(4, "extreme", singles=0.5, seed=1)


@pytest.mark.parametrize("name", COLLECTION)
def test_a_bundled_puzzle_is_what_its_name_says(name):
    puzzle, (size, difficulty) = kenmodel.load(name), COLLECTION[name]
    grade = attempt(puzzle, "expert").difficulty or "extreme"
    assert (puzzle.rows, grade) == (size, difficulty)
    if size <= 6:  # A whole explanation of a large puzzle is slow.
        assert kenmodel.explain(puzzle).difficulty == difficulty


def test_the_collection_has_every_grade_that_exists():
    for size, grade in {*product(range(3, 10), DIFFICULTIES)} - {*COLLECTION.values()}:
        assert grade in OUT_OF_REACH["kenken", size]


@pytest.mark.parametrize("size", [2, 3])
@pytest.mark.slow
def test_the_stated_supply_of_small_puzzles_holds(size):
    grades = {each: attempt(each, "expert").difficulty or "extreme" for each in all_unique(size)}
    assert {*DIFFICULTIES} - {*grades.values()} == {*OUT_OF_REACH["kenken", size]}
    hard = {fingerprint(each) for each in grades if grades[each] == "hard"}
    assert len(hard) == (HARD_3X3_PUZZLES if size == 3 else 0)


def all_unique(size):
    """The classic puzzles with one solution, on one of the eight views of each layout.

    Those with several single cells are left out for speed.
    """
    recipe = recipe_for(size, max_cage=size**2)
    grids = kenmodel.solve(recipe.blank, limit=None).solutions
    layouts = {
        fingerprint(Puzzle(size, size, [Cage("+", 0, tile) for tile in tiles])): tiles
        for tiles in all_layouts(recipe.blank.cells)
        if sum(len(tile) == 1 for tile in tiles) <= 1
    }
    for tiles in layouts.values():
        solutions = Counter(
            clues
            for grid in grids
            for clues in product(
                *[choices_for(tuple(grid[r - 1][c - 1] for r, c in tile), recipe) for tile in tiles]
            )
        )
        for clues, count in solutions.items():
            if count == 1:
                cages = [Cage(*clue[:2], tile) for clue, tile in zip(clues, tiles, strict=True)]
                yield Puzzle(size, size, cages)


def all_layouts(cells):
    if not cells:
        yield []
    for count in range(len(cells)):
        for others in combinations(cells[1:], count):
            tile = [cells[0]]
            for cell in tile:
                tile += [c for c in around(cell) if c in others and c not in tile]
            if len(tile) == count + 1:
                for rest in all_layouts([cell for cell in cells if cell not in tile]):
                    yield [tile, *rest]
