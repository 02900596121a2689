"""Refuses at once the grades that the smallest classic puzzles do not reach."""

from kenmodel.errors import InputError
from kenmodel.formats.capacity import has_usual_digits
from kenmodel.generating.kinds import CLASSIC
from kenmodel.generating.planting import check_grid_exists
from kenmodel.generating.recipe import Recipe

PUZZLE_COUNTS: dict[tuple[int, str | None], int] = {
    (2, "medium"): 0,
    (2, "hard"): 0,
    (2, "expert"): 0,
    (2, "extreme"): 0,
    (3, "hard"): 2,
    (3, "expert"): 0,
    (3, "extreme"): 0,
}
"""How many puzzles there are of a size and grade. Found by grading them all."""


def check_feasible(recipe: Recipe, count: int) -> None:
    """Raise InputError if there are known to be fewer such puzzles than `count`."""
    check_grid_exists(recipe)
    known = PUZZLE_COUNTS.get((recipe.blank.rows, recipe.difficulty), count)
    if known < count and _is_classic(recipe):
        raise InputError(
            f"there are {f'only {known} different' if known else 'no'} {recipe.name} puzzles: "
            "the grid is too small. Ask for a larger one, or a lower difficulty."
        )


def _is_classic(recipe: Recipe) -> bool:
    blank = recipe.blank
    plain_grid = blank.rows == blank.columns and has_usual_digits(blank)
    further = (
        recipe.hidden or recipe.beyond_pairs or {*recipe.operations} - {"add", "sub", "mul", "div"}
    )
    return recipe.kind == CLASSIC and plain_grid and not further
