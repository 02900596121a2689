"""Chooses the grid that is to be a puzzle's solution."""

from itertools import chain
from random import Random

from kenmodel.backends.base import Backend
from kenmodel.errors import InputError
from kenmodel.explaining import DIFFICULTIES
from kenmodel.generating.latin import boxed_square, latin_square
from kenmodel.generating.recipe import Recipe
from kenmodel.generating.uniqueness import Digits, all_solutions, also_solves, swaps, with_prefix
from kenmodel.puzzle import Grid, Puzzle
from kenmodel.puzzle.lowering import lower

_GRIDS_COMPARED = 8


def planted_grid(recipe: Recipe, random: Random, backend: str | Backend) -> Grid:
    """A random grid that obeys the recipe's boxes and whole-grid rules."""
    blank = recipe.blank
    if recipe.mix.grid_rules:
        return blank.grid(_solved_at_random(recipe, random, backend))
    if recipe.box and recipe.is_small and recipe.difficulty in DIFFICULTIES[2:]:
        grids = (_random_grid(recipe, random) for _ in range(_GRIDS_COMPARED))
        return min(grids, key=lambda grid: _rectangles(blank, grid))
    return _random_grid(recipe, random)


def _rectangles(blank: Puzzle, grid: Grid) -> int:
    """How many swaps of four cells it has. Each needs a clue, and so makes hard puzzles scarcer."""
    return sum(len(swap) == 4 and also_solves(blank, grid, swap) for swap in swaps(grid))


def _random_grid(recipe: Recipe, random: Random) -> Grid:
    blank, size = recipe.blank, len(recipe.blank.digits)
    square = boxed_square(*recipe.box, random) if recipe.box else latin_square(size, random)
    return tuple(  # A rectangle is one side of a square.
        tuple(blank.digits[symbol] for symbol in row[: blank.columns])
        for row in square[: blank.rows]
    )


def check_grid_exists(recipe: Recipe) -> None:
    """Raise InputError if no grid obeys the recipe's whole-grid rules."""
    blank, rules = recipe.blank, recipe.mix.grid_rules
    if rules and all_solutions(blank, "auto", most=0) is not None:
        boxes = " with boxes" * bool(recipe.box)
        raise InputError(
            f"no {blank.rows}×{blank.columns} grid{boxes} obeys "
            f"{' and '.join(rule.name for rule in rules)}. Try another size."
        )


def _solved_at_random(recipe: Recipe, random: Random, backend: str | Backend) -> Digits:
    """Give each cell in turn a random digit that leaves a solution, until few enough are left.

    The solver is asked only for counts and complete lists, which are the same on every backend.
    """
    check_grid_exists(recipe)
    blank, model = recipe.blank, lower(recipe.blank)
    prefix: Digits = ()
    solutions = None
    while not solutions:
        row, column = divmod(len(prefix), blank.columns)
        seen = {*chain(prefix[row * blank.columns :], prefix[column :: blank.columns])}
        unseen = [digit for digit in blank.digits if digit not in seen]
        for digit in random.sample(unseen, len(unseen)):
            solutions = all_solutions(with_prefix(model, (*prefix, digit)), backend, most=1)
            if solutions != []:
                prefix += (digit,)
                break
    return solutions[0]
