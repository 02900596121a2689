"""The options of a request for a puzzle, validated and with every default filled in."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from math import ceil, isqrt
from typing import NamedTuple

from kenmodel.errors import InputError
from kenmodel.explaining import DIFFICULTIES
from kenmodel.generating.kinds import CLASSIC, KILLER, SUDOKU, TWINS, Mix, find_mix
from kenmodel.puzzle import Operation, Puzzle, boxes, find_operation
from kenmodel.rules import Given, Kropki
from kenmodel.rules.operations import own_operations
from kenmodel.rules.rule import Rule

Size = tuple[int, int]

SIZES = range(2, 17)
LARGEST_CAGE = 12
_USUAL_LARGEST_CAGE = 4
_CELLS_OF_SMALL_GRIDS = 36
_DIGITS_OF_MIDDLING_GRIDS = 7
_MOST_SINGLES = 0.5
_SINGLES_IN_A_KILLER = 0.03
_OPERATIONS = ("add", "sub", "mul", "div", "mod", "pow", "or")
_USUAL_OPERATIONS = "+-x/"


class Style(NamedTuple):
    """The cages that a first draft has, unless the options say otherwise."""

    least: int = 1
    most: int | None = None
    growth: float = 1
    """Each further cell multiplies the chance of a cage's size by this."""
    lean: float = 0
    """Above 0, a cage's more informative clues are likelier. Below 0, the others are."""


# From easy to extreme, fitted so that a first draft often has its grade. An easier puzzle has
# smaller cages, and so more clues. Boxes and second layouts give much away.
_STYLES = {
    CLASSIC: [
        Style(1, 4, 0.4, 1),
        Style(1, 4, 0.75, 1.8),
        Style(),
        Style(1, 4, 1.6),
        Style(1, 4, 2.5),
    ],
    KILLER: [Style(1, 4, 0.5), Style(), Style(1, 5, 1.7), Style(2, 5, 2.2), Style(2, 5, 2.5)],
    TWINS: [
        Style(1, 4, 1, -1),
        Style(2, 4, 2, -2),
        Style(3, 5, 3, -2),
        Style(4, 5, 2, -2),
        Style(4, 5, 4, -2),
    ],
}
_UNGRADED_TWINS = Style(1, 4, 2, -1)  # Weak clues, so that neither layout is enough by itself.
# The hardest grades of a 4×4 are several times as common among these.
_SCARCE_STYLES = {
    (KILLER, 4, "medium"): Style(1, 4, 2.5),
    (TWINS, 4, "extreme"): Style(3, 6, 2, -2),
}
_SMALL_HARD_KILLER = Style(3, 6, 1.2)  # With pairs, house sums solve nearly every one.


@dataclass(frozen=True)
class Recipe:
    """What to generate. Build one with `recipe_for`. It is plain data, so it can be pickled."""

    blank: Puzzle
    """The grid, its digits, its boxes and its whole-grid rules, with no clues yet."""
    box: Size | None
    difficulty: str | None
    cage_sizes: range
    """The sizes of the cages that have an operation, so from 2 up."""
    style: Style
    singles: range
    """How many single cells there may be."""
    operations: tuple[str, ...]
    beyond_pairs: bool
    hidden: bool
    symmetric: bool
    max_product: int
    all_clues: bool
    """Whether every clue that `true_of` finds is shown."""
    mix: Mix

    @property
    def kind(self) -> str:
        return self.mix.name

    @property
    def is_small(self) -> bool:
        """Whether the solver is always quick on the grid, and its top grades are scarce."""
        return len(self.blank.cells) <= _CELLS_OF_SMALL_GRIDS

    @property
    def is_large(self) -> bool:
        """Whether it often takes too long to find a grid whose dots or margin clues are enough."""
        return len(self.blank.digits) > _DIGITS_OF_MIDDLING_GRIDS

    @property
    def no_repeats(self) -> bool:
        """Whether the digits of a cage must differ."""
        return self.mix.cages == KILLER

    @property
    def name(self) -> str:
        """Such as "6×6 hard", or "6×6 hard killer"."""
        words = [self.difficulty, self.kind != CLASSIC and self.kind]
        return " ".join([f"{self.blank.rows}×{self.blank.columns}", *[x for x in words if x]])


def operation_named(name: str) -> Operation:
    """The operation, whose name is known to be valid."""
    found = find_operation(name)
    assert found, "the recipe has checked its operations"
    return found


def recipe_for(
    size: int | Size,
    difficulty: str | None = None,
    *,
    kind: str | type[Rule] = CLASSIC,
    min_cage: int = 1,
    max_cage: int | None = None,
    operations: str | Iterable[str] = _USUAL_OPERATIONS,
    beyond_pairs: bool = False,
    max_product: int | None = None,
    singles: float | None = None,
    symmetric: bool = False,
    digits: Iterable[int] | None = None,
    hidden: bool = False,
    boxes: Size | None = None,
    all_clues: bool | None = None,
) -> Recipe:
    """The arguments are those of `generate`. Raises InputError if they plainly cannot be met."""
    mix = find_mix(kind)
    blank = _blank(size, digits, boxes)
    if boxes is None and {KILLER, SUDOKU} & {*mix.names} and (boxes := _usual_box(blank, mix)):
        blank = _blank(size, blank.digits, boxes)
    if mix.grid_rules:
        blank = replace(blank, rules=tuple(rule() for rule in mix.grid_rules))
    if difficulty is not None and difficulty not in DIFFICULTIES:
        raise InputError(
            f"there is no difficulty {difficulty!r}. Choose from {', '.join(DIFFICULTIES)}."
        )
    has_signs = operations != _USUAL_OPERATIONS or beyond_pairs or hidden
    has_sizes = (min_cage, max_cage, singles) != (1, None, None)
    if not mix.cages and (has_signs or has_sizes or symmetric or max_product is not None):
        raise InputError(f"a {mix.name} puzzle has no cages, so leave out the options for them.")
    if mix.cages == KILLER:
        if (has_signs and _operation_names(operations, hidden) != ("add",)) or hidden:
            raise InputError("a killer puzzle has only sums, so leave out the operations.")
        blank, operations = replace(blank, distinct_cages=True), "+"
    names = _operation_names(operations, hidden)
    style = _style(mix, difficulty, len(blank.digits))
    least, most = style.least, style.most
    if has_sizes or len(blank.digits) <= 3 or not _any_takes_three(names, beyond_pairs):
        least, most = min_cage, max_cage
    sizes = _cage_sizes(least, most, names, beyond_pairs)
    counts = _single_counts(singles, len(blank.cells), least)
    recipe = Recipe(
        blank,
        boxes,
        difficulty,
        sizes,
        style,
        counts or _usual_single_counts(len(blank.cells), mix, difficulty, sizes[-1] == 2),
        names,
        beyond_pairs,
        hidden,
        symmetric,
        _max_product(max_product, blank.digits, min_cage),
        _shows_all_clues(all_clues, mix),
        mix,
    )
    _check_cages_fill(recipe)
    return recipe


def _style(mix: Mix, difficulty: str | None, size: int) -> Style:
    if difficulty is None and mix.cages == TWINS:
        return _UNGRADED_TWINS
    if difficulty is None or mix.cages is None:
        return Style()
    # Further kinds make a puzzle easier, so its cages are those of the next grade.
    grade = DIFFICULTIES.index(difficulty) + (len(mix.names) > 1)
    if mix.cages == KILLER and size in (5, 6) and difficulty in DIFFICULTIES[2:]:
        return _SMALL_HARD_KILLER
    usual = _STYLES[mix.cages][min(grade, len(DIFFICULTIES) - 1)]
    return _SCARCE_STYLES.get((mix.name, size, difficulty), usual)


def _usual_box(blank: Puzzle, mix: Mix) -> Size | None:
    """The squarest box that tiles the grid. A killer can do without."""
    count = len(blank.digits)
    for height in range(isqrt(count), 1, -1):
        if not (count % height or blank.rows % height or blank.columns % (count // height)):
            return height, count // height
    if SUDOKU not in mix.names:
        return None
    raise InputError(
        f"no boxes fit a {blank.rows}×{blank.columns} sudoku. Choose a size such as 4, 6, 8 or 9."
    )


def _blank(size: int | Size, digits: Iterable[int] | None, box: Size | None) -> Puzzle:
    rows, columns = size if _is_size(size) and not isinstance(size, int) else (size, size)
    if not (type(rows) is int and type(columns) is int and rows in SIZES and columns in SIZES):
        side = columns if rows in SIZES else rows
        raise InputError(f"a new puzzle's size must be from 2 to {SIZES[-1]}, not {side!r}.")
    count = max(rows, columns)
    if box is not None and not _is_size(box):
        raise InputError(f"boxes takes a height and a width, such as (2, 3), not {box!r}.")
    if box and box[0] * box[1] != count:
        raise InputError(
            f"a box must hold each of the {count} digits once, but {box[0]}×{box[1]} "
            f"is {box[0] * box[1]} cells."
        )
    regions = boxes(rows, columns, *box) if box else ()
    cells = [(r, c) for r in range(1, rows + 1) for c in range(1, columns + 1)]
    return Puzzle(rows, columns, [], digits=digits, uncaged=cells, regions=regions)


def _is_size(value: object) -> bool:
    return isinstance(value, tuple | list) and [*map(type, value)] == [int, int]


def _operation_names(operations: str | Iterable[str], hidden: bool) -> tuple[str, ...]:
    if isinstance(operations, str):
        words = re.findall(r"[a-zA-Z]+|[^\s,]", operations)
        # An x is a sign even beside other letters, unless they spell an operation together.
        cut = ([x] if find_operation(x) else re.findall(r"mod|[^xX]+|[xX]", x) for x in words)
        operations = [spelling for each in cut for spelling in each]
    asked = set()
    for spelling in operations:
        found = find_operation(str(spelling))
        if found is None or found.name not in (*_OPERATIONS, *own_operations()):
            raise InputError(
                f"cannot generate the operation {spelling!r}. Choose from + - x / mod ^ |, "
                f"or by name from {', '.join([*_OPERATIONS, *own_operations()])}."
            )
        if hidden and found.name not in ("add", "sub", "mul", "div"):
            raise InputError(f"only + − × and ÷ can be hidden, not {found.sign}.")
        asked.add(found.name)
    if not asked:
        raise InputError("name at least one operation, as in '+-'.")
    return tuple(name for name in (*_OPERATIONS, *own_operations()) if name in asked)


def _cage_sizes(least: int, most: int | None, names: tuple[str, ...], beyond_pairs: bool) -> range:
    if type(least) is not int or not 1 <= least <= LARGEST_CAGE:
        raise InputError(
            f"the smallest cage must have from 1 to {LARGEST_CAGE} cells, not {least!r}."
        )
    if most is None:
        most = min(max(_USUAL_LARGEST_CAGE, least + 1), LARGEST_CAGE)
    least = max(least, 2)
    if type(most) is not int or not least <= most <= LARGEST_CAGE:
        raise InputError(
            f"the largest cage must have from {least} to {LARGEST_CAGE} cells, not {most!r}."
        )
    if _any_takes_three(names, beyond_pairs):
        return range(least, most + 1)
    if least > 2:
        raise InputError(
            f"these operations take two cells, but the smallest cage is to have {least}. "
            "Allow + or ×, or smaller cages."
        )
    return range(2, 3)


def _any_takes_three(names: tuple[str, ...], beyond_pairs: bool) -> bool:
    for_pairs = {"mod", "pow", *(() if beyond_pairs else ("sub", "div"))}
    return any(name not in for_pairs and operation_named(name).takes(3) for name in names)


def _single_counts(share: float | None, cells: int, min_cage: int) -> range | None:
    if share is not None and not (isinstance(share, int | float) and 0 <= share <= _MOST_SINGLES):
        raise InputError(
            f"the share of single cells must be from 0 to {_MOST_SINGLES}, not {share!r}."
        )
    if share and min_cage > 1:
        raise InputError(f"there can be no single cells if the smallest cage has {min_cage}.")
    if share == 0 or min_cage > 1:
        return range(1)
    if share:  # Both neighbouring counts, since pairs or symmetry may need an even number.
        fewest = max(1, int(share * cells))
        return range(fewest, fewest + 2)
    return None


def _usual_single_counts(cells: int, mix: Mix, difficulty: str | None, only_pairs: bool) -> range:
    # With no single cell, a tiny Killer is ambiguous, and pairs may not fill the grid.
    if mix.cages == KILLER and cells >= 16 and not only_pairs:
        return range(int(_SINGLES_IN_A_KILLER * cells) + 1)
    if difficulty == "easy":
        return range(cells // 16, max(2, cells // 8) + 1)
    most = max(2 if only_pairs else 1, cells // 25)
    return range(max(0, most - 1 - only_pairs) if difficulty == "medium" else 0, most + 1)


def _max_product(asked: int | None, digits: tuple[int, ...], min_cage: int) -> int:
    if asked is None:
        largest = max(len(digits), *map(abs, digits))
        typical = (3 * largest) ** min_cage // 5**min_cage  # Of the smallest cages allowed.
        return max(10 * len(digits) * largest, typical)
    if type(asked) is not int or asked < 1:
        raise InputError(f"the largest product must be a whole number from 1 up, not {asked!r}.")
    return asked


def _shows_all_clues(asked: bool | None, mix: Mix) -> bool:
    if asked is None:
        return mix.names == (Kropki.name,)
    if asked and mix.clue_rules in ((), (Given,)):
        raise InputError(f"a {mix.name} puzzle has no dots, signs or the like to show all of.")
    return asked


def _check_cages_fill(recipe: Recipe) -> None:
    blank, least, most = recipe.blank, recipe.cage_sizes[0], recipe.cage_sizes[-1]
    caged = (len(blank.cells) - count for count in recipe.singles)
    if not any(ceil(cells / most) * least <= cells for cells in caged):
        sizes = least if least == most else f"{least} to {most}"
        raise InputError(f"cages of {sizes} cells cannot fill a {blank.rows}×{blank.columns} grid.")
