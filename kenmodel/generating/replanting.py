"""Searches for a grid whose own clues reach a grade, for the kinds that are set without givens.

A random grid's dots or margin clues seldom fix it. This is an iterated local search over Latin
squares: the clues' information guides each climb, and the grader judges where it ends.
"""

from collections.abc import Sequence
from functools import lru_cache
from math import log
from random import Random

from kenmodel.generating.kinds import FUTOSHIKI
from kenmodel.generating.latin import cycles
from kenmodel.generating.recipe import Recipe
from kenmodel.generating.rule_draft import puzzle_with, true_clues
from kenmodel.generating.tuning import EXPERT, EXTREME, Grader
from kenmodel.generating.uniqueness import also_solves, other_solutions
from kenmodel.puzzle import Cell, Grid, Puzzle
from kenmodel.rules import Kropki, Rule, Skyscrapers

_WITHOUT_GIVENS = {rule.name: rule for rule in (Kropki, Skyscrapers)}
_CELLS_GRADED = 1600  # In all rounds.
_FIRST_MOVES_A_CELL = 2
_MOVES_AN_OPEN_CELL = 1.0
_MOST_CELLS_WITH_EVERY_CLUE = 81
_SHARE_OF_FEW_CLUES = 0.5
_SAMPLES = 400


def replanted(
    recipe: Recipe, grid: Grid, random: Random, grader: Grader, *, is_first: bool
) -> tuple[Grid, list[Rule]]:
    """A grid that needs no givens, or the nearest that is found, and its `true_clues`.

    Most kinds keep the grid that they are given.
    """
    cells = recipe.blank.cells
    rounds = min(_CELLS_GRADED // len(cells), 2 * len(cells)) * (recipe.kind in _WITHOUT_GIVENS)
    is_skyscrapers = recipe.kind == Skyscrapers.name
    is_slow = recipe.is_large and recipe.difficulty in (EXPERT, EXTREME)
    tries_every_clue = is_skyscrapers and is_first and len(cells) <= _MOST_CELLS_WITH_EVERY_CLUE
    if is_slow and (rounds or recipe.kind == FUTOSHIKI) and not tries_every_clue:
        return _with_few_clues(recipe, grid, random)
    if is_skyscrapers:
        grid = _climbed(recipe, grid, random, _FIRST_MOVES_A_CELL * len(cells), 1)
        rounds *= not recipe.is_large
    best = grid, true_clues(recipe, grid, random)
    fewest, stride = len(cells), _MOVES_AN_OPEN_CELL
    for _ in range(rounds):
        clues = true_clues(recipe, grid, random)
        open_cells, is_accepted = _judged(puzzle_with(recipe, clues), grid, grader)
        if open_cells:
            if len(open_cells) <= fewest:
                best, fewest = (grid, clues), len(open_cells)
            grid = _moved(recipe, grid, open_cells, random)
            grid = _climbed(recipe, grid, random, int(stride * len(open_cells)), 1)
        elif recipe.all_clues and not is_accepted:
            grid = _climbed(recipe, _moved(recipe, grid, cells, random), random, len(grid), -1)
            stride /= 2
        else:
            return grid, clues
    return best


def _with_few_clues(recipe: Recipe, grid: Grid, random: Random) -> tuple[Grid, list[Rule]]:
    """Clues that leave much to givens, among which a large grid's top grades are quick to find."""
    if recipe.all_clues:
        grid = _climbed(recipe, grid, random, len(recipe.blank.cells), -1)
        return grid, true_clues(recipe, grid, random)
    clues = true_clues(recipe, grid, random)
    return grid, random.sample(clues, int(_SHARE_OF_FEW_CLUES * len(clues)))


def _judged(puzzle: Puzzle, grid: Grid, grader: Grader) -> tuple[Sequence[Cell], bool]:
    """The cells that are left open, and whether the puzzle has the grade."""
    # Case splits are slow to fail, and the solver is quick to find most grids on which they would.
    if grader.ceiling == EXTREME and (others := other_solutions(puzzle, grid, "auto")):
        return sorted({cell for other in others for cell in other}), False
    outcome = grader.grade(puzzle, grid)
    return outcome.open_cells, grader.accepts(outcome)


def _climbed(recipe: Recipe, grid: Grid, random: Random, moves: int, direction: int) -> Grid:
    """Hill-climb towards more information, or less if `direction` is -1."""
    height = direction * _information(recipe, grid, random)
    for _ in range(moves):
        moved = _moved(recipe, grid, recipe.blank.cells, random)
        if (reached := direction * _information(recipe, moved, random)) >= height:
            grid, height = moved, reached
    return grid


def _moved(recipe: Recipe, grid: Grid, cells: Sequence[Cell], random: Random) -> Grid:
    """Exchange the digit of one of the cells with another line's, and as few more as that takes."""
    row, column = random.choice(cells)
    is_turned = random.random() < 0.5
    lines = [*map(list, zip(*grid, strict=True) if is_turned else grid)]
    line, place = (column - 1, row - 1) if is_turned else (row - 1, column - 1)
    one, other = lines[line], lines[line - random.randrange(1, len(lines))]
    for at in next((cycle for cycle in cycles(one, other) if place in cycle), range(len(one))):
        one[at], other[at] = other[at], one[at]
    moved = tuple(zip(*lines, strict=True) if is_turned else map(tuple, lines))
    if not recipe.box:
        return moved
    digits = {(r, c): moved[r - 1][c - 1] for r, c in recipe.blank.cells}
    return moved if also_solves(recipe.blank, grid, digits) else grid


def _information(recipe: Recipe, grid: Grid, random: Random) -> int:
    clues, digits = true_clues(recipe, grid, random), recipe.blank.digits
    return sum(_information_of(x.name, x.value, len(x.cells), digits) for x in clues)


@lru_cache(maxsize=256)
def _information_of(name: str, value: object, count: int, digits: tuple[int, ...]) -> int:
    """Minus the logarithm of the chance that digits in a line fit such a clue, in hundredths."""
    clue = _WITHOUT_GIVENS[name]([(1, column + 1) for column in range(count)], value)
    random = Random(0)
    fitting = sum(clue.holds(random.sample(digits, count)) for _ in range(_SAMPLES))
    return round(100 * log(_SAMPLES / (fitting + 0.5)))
