"""The options of a request for a puzzle, validated and with every default filled in."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from math import ceil, isqrt

from kenmodel.errors import InputError
from kenmodel.generating.kinds import CLASSIC, find_kind
from kenmodel.puzzle import Operation, Puzzle, boxes, find_operation
from kenmodel.rules.operations import own_operations
from kenmodel.rules.rule import Rule

Size = tuple[int, int]

SIZES = range(2, 17)
LARGEST_CAGE = 12
_USUAL_LARGEST_CAGE = 4
_MOST_SINGLES = 0.5
_OPERATIONS = ("add", "sub", "mul", "div", "mod", "pow", "or")
_USUAL_OPERATIONS = "+-x/"

_WITH_BOXES = ("killer", "sudoku")
# Boxes and second layouts give so much away that the usual cages seldom reach these grades.
_LARGER_CAGES: dict[tuple[str, str | None], tuple[int, int | None]] = {
    ("killer", "expert"): (2, 5),
    ("killer", "extreme"): (2, 5),
    ("twins", "hard"): (3, 4),
    ("twins", "expert"): (3, 5),
    ("twins", "extreme"): (4, 5),
}


@dataclass(frozen=True)
class Recipe:
    """What to generate. Build one with `recipe_for`. It is plain data, so it can be pickled."""

    blank: Puzzle
    """The grid, its digits and its boxes, with no cages yet."""
    box: Size | None
    difficulty: str | None
    cage_sizes: range
    """The sizes of the cages that have an operation, so from 2 up."""
    singles: range
    """How many single cells there may be."""
    operations: tuple[str, ...]
    beyond_pairs: bool
    hidden: bool
    symmetric: bool
    kind: str
    rule: type[Rule] | None
    """The rule whose clues the puzzle has, if it has no cages."""

    @property
    def no_repeats(self) -> bool:
        """Whether the digits of a cage must differ."""
        return self.kind == "killer"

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
    singles: float | None = None,
    symmetric: bool = False,
    digits: Iterable[int] | None = None,
    hidden: bool = False,
    boxes: Size | None = None,
) -> Recipe:
    """The arguments are those of `generate`. Raises InputError if they plainly cannot be met."""
    kind, rule = find_kind(kind)
    blank = _blank(size, digits, boxes)
    if kind in _WITH_BOXES and boxes is None and (boxes := _usual_box(blank, kind)):
        blank = _blank(size, blank.digits, boxes)
    has_signs = operations != _USUAL_OPERATIONS or beyond_pairs or hidden
    if rule and (has_signs or symmetric or (min_cage, max_cage, singles) != (1, None, None)):
        raise InputError(f"a {kind} puzzle has no cages, so leave out the options for them.")
    if kind == "killer":
        if (has_signs and _operation_names(operations, hidden) != ("add",)) or hidden:
            raise InputError("a killer puzzle has only sums, so leave out the operations.")
        blank, operations = replace(blank, distinct_cages=True), "+"
    names = _operation_names(operations, hidden)
    has_default_cages = (min_cage, max_cage, singles) == (1, None, None)
    if has_default_cages and len(blank.digits) > 3 and _any_takes_three(names, beyond_pairs):
        min_cage, max_cage = _LARGER_CAGES.get((kind, difficulty), (1, None))
    sizes = _cage_sizes(min_cage, max_cage, names, beyond_pairs)
    counts = _single_counts(singles, len(blank.cells), min_cage)
    if counts is None:
        counts = _usual_single_counts(len(blank.cells), difficulty, sizes[-1] == 2)
    recipe = Recipe(
        blank, boxes, difficulty, sizes, counts, names, beyond_pairs, hidden, symmetric, kind, rule
    )
    _check_cages_fill(recipe)
    if difficulty is not None:
        _check_difficulty(difficulty)
    return recipe


def _usual_box(blank: Puzzle, kind: str) -> Size | None:
    """The squarest box that tiles the grid. A killer can do without."""
    count = len(blank.digits)
    for height in range(isqrt(count), 1, -1):
        if not (count % height or blank.rows % height or blank.columns % (count // height)):
            return height, count // height
    if kind == "killer":
        return None
    raise InputError(
        f"no boxes fit a {blank.rows}×{blank.columns} {kind}. Choose a size such as 4, 6, 8 or 9."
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


def _usual_single_counts(cells: int, difficulty: str | None, only_pairs: bool) -> range:
    if difficulty == "easy":
        return range(cells // 16, max(2, cells // 8) + 1)
    return range(max(2 if only_pairs else 1, cells // 25) + 1)


def _check_cages_fill(recipe: Recipe) -> None:
    blank, least, most = recipe.blank, recipe.cage_sizes[0], recipe.cage_sizes[-1]
    caged = (len(blank.cells) - count for count in recipe.singles)
    if not any(ceil(cells / most) * least <= cells for cells in caged):
        sizes = least if least == most else f"{least} to {most}"
        raise InputError(f"cages of {sizes} cells cannot fill a {blank.rows}×{blank.columns} grid.")


def _check_difficulty(difficulty: str) -> None:
    from kenmodel.explaining import DIFFICULTIES  # Ungraded puzzles start faster without it.

    if difficulty not in DIFFICULTIES:
        raise InputError(
            f"there is no difficulty {difficulty!r}. Choose from {', '.join(DIFFICULTIES)}."
        )
