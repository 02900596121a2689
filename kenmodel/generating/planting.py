"""The grid that is to be a puzzle's solution."""

from random import Random

from kenmodel.generating.latin import boxed_square, latin_square
from kenmodel.generating.recipe import Recipe
from kenmodel.puzzle import Grid


def planted_grid(recipe: Recipe, random: Random) -> Grid:
    """A random grid of the recipe's digits. A rectangle is one side of a square."""
    blank = recipe.blank
    size = len(blank.digits)
    square = boxed_square(*recipe.box, random) if recipe.box else latin_square(size, random)
    return tuple(
        tuple(blank.digits[symbol] for symbol in row[: blank.columns])
        for row in square[: blank.rows]
    )
