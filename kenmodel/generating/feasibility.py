"""Which grades small grids reach, so that the others are refused at once."""

from kenmodel.errors import InputError
from kenmodel.explaining import DIFFICULTIES
from kenmodel.formats.capacity import has_usual_digits
from kenmodel.generating.kinds import BUILT_IN, CLASSIC
from kenmodel.generating.planting import check_grid_exists
from kenmodel.generating.recipe import Recipe, recipe_for

Grades = dict[tuple[str, int], tuple[str, ...]]
"""By kind and size."""

_FROM_MEDIUM, _FROM_HARD, _FROM_EXPERT = (DIFFICULTIES[first:] for first in (1, 2, 3))

# A test derives both tables by running the search, with each kind's usual options.
OUT_OF_REACH: Grades = {
    ("kenken", 2): _FROM_MEDIUM,
    ("kenken", 3): _FROM_EXPERT,
    ("killer", 2): _FROM_MEDIUM,
    ("killer", 3): _FROM_MEDIUM,
    ("killer", 4): _FROM_HARD,
    ("twins", 2): DIFFICULTIES,
    ("twins", 3): _FROM_EXPERT,
    ("sudoku", 4): _FROM_MEDIUM,
    ("futoshiki", 2): _FROM_MEDIUM,
    ("futoshiki", 3): _FROM_MEDIUM,
    ("skyscrapers", 2): _FROM_MEDIUM,
    ("skyscrapers", 3): _FROM_HARD,
    ("skyscrapers", 4): ("hard",),
    ("kropki", 2): _FROM_MEDIUM,
    ("kropki", 3): _FROM_MEDIUM,
    ("kropki", 4): _FROM_EXPERT,
    ("kropki", 5): ("expert",),
}
"""The grades that the search never finds."""
RARE: Grades = {("twins", 3): ("hard",)}
"""The grades that it finds, but often only after a long search."""

HARD_3X3_PUZZLES = 2
"""How many classic ones there are. Found by grading them all."""


def check_feasible(recipe: Recipe, count: int) -> None:
    """Raise InputError if it is known that `count` such puzzles would not be found."""
    check_grid_exists(recipe)
    size, grade = recipe.blank.rows, recipe.difficulty
    missing = OUT_OF_REACH.get((recipe.kind, size), ())
    if grade and grade in missing and (_is_classic(recipe) or _has_usual_options(recipe)):
        reached = [x for x in DIFFICULTIES if x not in not_offered()[recipe.kind, size]]
        advice = f" The nearest grade is {_nearest(grade, reached)}." if reached else ""
        raise InputError(f"{recipe.name} puzzles are out of reach at that size.{advice}")
    if (size, grade) == (3, "hard") and count > HARD_3X3_PUZZLES and _is_classic(recipe):
        raise InputError(
            f"there are only {HARD_3X3_PUZZLES} different {recipe.name} puzzles: "
            "the grid is too small. Ask for a larger one, or a lower difficulty."
        )


def not_offered() -> Grades:
    """The grades that are rare or out of reach."""
    return {key: RARE.get(key, ()) + OUT_OF_REACH.get(key, ()) for key in OUT_OF_REACH | RARE}


def is_within_reach(recipe: Recipe) -> bool:
    """Whether the search is known to find such puzzles, if only slowly."""
    missing = OUT_OF_REACH.get((recipe.kind, recipe.blank.rows), ())
    is_listed = recipe.kind in BUILT_IN and recipe.difficulty not in missing
    return is_listed and _has_usual_options(recipe)


def _nearest(grade: str, reached: list[str]) -> str:
    return min(reached, key=lambda x: abs(DIFFICULTIES.index(x) - DIFFICULTIES.index(grade)))


def _has_usual_options(recipe: Recipe) -> bool:
    rows, columns = recipe.blank.rows, recipe.blank.columns
    return rows == columns and recipe == recipe_for(rows, recipe.difficulty, kind=recipe.kind)


def _is_classic(recipe: Recipe) -> bool:
    """Whether it is a KenKen with no further rule. Every such 2×2 and 3×3 has been graded."""
    blank = recipe.blank
    plain_grid = blank.rows == blank.columns and has_usual_digits(blank)
    further = (
        recipe.hidden or recipe.beyond_pairs or {*recipe.operations} - {"add", "sub", "mul", "div"}
    )
    return recipe.kind == CLASSIC and plain_grid and not further
