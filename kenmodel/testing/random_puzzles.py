"""Small random puzzles, some unique, some ambiguous and some unsolvable."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import reduce
from math import prod
from operator import or_
from random import Random
from typing import Any

from kenmodel.errors import InputError
from kenmodel.puzzle import Cage, Cell, Puzzle, boxes

VARIANTS = (
    "zero",
    "negative",
    "digit_list",
    "hidden",
    "mod",
    "pow",
    "or",
    "uncaged",
    "givens",
    "rectangle",
    "twins",
    "distinct_cages",
    "boxes",
    "regions",
    "diagonals",
    "less_than",
    "largest_leads",
    "hidden_pairs",
)

Planted = dict[Cell, int]
"""The grid that the clues are taken from."""

_STEPS = ((-1, 0), (0, -1), (0, 1), (1, 0))
_SUDOKU_BOXES = {(6, 6): (2, 3), (8, 8): (2, 4), (9, 9): (3, 3)}


def random_puzzle(
    random: Random, variants: Collection[str] | None = None, *, max_size: int = 4
) -> Puzzle:
    """A puzzle with these of the VARIANTS, or by default with a random mixture of them.

    Its clues are taken from a hidden grid. One puzzle in five then has a target altered.
    """
    if variants is None:
        variants = random_variants(random)
    if unknown := set(variants).difference(VARIANTS):
        raise InputError(f"there is no variant {min(unknown)!r}.")
    size = random.choice([random.randint(1, max_size), max(1, max_size - 1), max_size])
    return puzzle_of_size(random, variants, size)


def random_variants(random: Random) -> list[str]:
    """None, one or several of the VARIANTS."""
    return random.sample(VARIANTS, random.choice([0, 1, 2, 3, 5]))


def puzzle_of_size(random: Random, variants: Collection[str], size: int) -> Puzzle:
    """As `random_puzzle`, with this many digits."""
    shape = [size, random.randint(1, size) if "rectangle" in variants else size]
    random.shuffle(shape)
    variants = {*variants} - ({"diagonals"} if shape[0] != shape[1] else set())
    blank = Puzzle(
        shape[0],
        shape[1],
        (),
        digits=_digits(random, size, variants),
        uncaged=[(r + 1, c + 1) for r in range(shape[0]) for c in range(shape[1])],
        diagonals="diagonals" in variants,
        distinct_cages="distinct_cages" in variants,
        lead="largest" if "largest_leads" in variants else "any",
        hidden="pairs" if "hidden_pairs" in variants else "any",
    )
    planted = _latin_rectangle(random, blank, variants)
    uncaged = [cell for cell in planted if "uncaged" in variants and random.random() < 0.2]
    cages = list(_layout(random, blank, planted, uncaged, variants))
    twins = list(_layout(random, blank, planted, uncaged, variants)) if "twins" in variants else []
    if cages and random.random() < 0.2:
        cage = cages.pop(random.randrange(len(cages)))
        cages.append(replace(cage, target=cage.target + random.choice([-2, -1, 1, 3])))
    keywords = _keywords(random, blank, planted, variants)
    return replace(
        blank, cages=tuple(cages), twin_cages=tuple(twins), uncaged=tuple(uncaged), **keywords
    )


def _digits(random: Random, size: int, variants: Collection[str]) -> list[int]:
    if "digit_list" in variants:
        least = -6 if "negative" in variants else 0 if "zero" in variants else 1
        return random.sample(range(least, 13 + size), size)
    if "negative" in variants or "largest_leads" in variants:
        least = -random.randint(1, size)
    else:
        least = 0 if "zero" in variants else 1
    return list(range(least, least + size))


def _latin_rectangle(random: Random, blank: Puzzle, variants: Collection[str]) -> Planted:
    """It keeps the rules on boxes and diagonals too, where a simple pattern can."""
    size = len(blank.digits)
    rows, columns = random.sample(range(size), size), random.sample(range(size), size)
    digits = random.sample(blank.digits, size)
    if size == 4 and ("diagonals" in variants or random.random() < 0.5):
        # The other Latin square of order 4. Unshuffled, it has boxes and diagonals too.
        if "diagonals" in variants:
            rows, columns = [0, 2, 3, 1], [0, 1, 2, 3]
        return {(r, c): digits[rows[r - 1] ^ columns[c - 1]] for r, c in blank.cells}
    if "boxes" in variants and (box := _SUDOKU_BOXES.get((blank.rows, blank.columns))):
        rows, columns = [r % box[0] * box[1] + r // box[0] for r in range(size)], sorted(columns)
    elif "diagonals" in variants and size in (5, 7):
        rows, columns = [2 * r for r in range(size)], sorted(columns)
    return {(r, c): digits[(rows[r - 1] + columns[c - 1]) % size] for r, c in blank.cells}


def _layout(
    random: Random, blank: Puzzle, planted: Planted, uncaged: list[Cell], variants: Collection[str]
) -> Iterator[Cage]:
    operations = ["add", "sub", "mul", "div"]
    operations += 2 * [name for name in ("hidden", "mod", "pow", "or") if name in variants]
    operations += 4 * ["hidden"] * ("hidden_pairs" in variants)
    free = [cell for cell in planted if cell not in uncaged]
    while free:
        cells = [free.pop(0)]
        for _ in range(random.choice([0, 1, 1, 1, 2, 2, 3, 4])):
            beside = {(r + down, c + right) for r, c in cells for down, right in _STEPS}
            near = [cell for cell in free if cell in beside]
            if "distinct_cages" in variants:
                near = [cell for cell in near if planted[cell] not in map(planted.get, cells)]
            if near:
                cells.append(random.choice(near))
                free.remove(cells[-1])
        yield _cage(random, blank, sorted(cells), planted, operations)


def _cage(
    random: Random, blank: Puzzle, cells: list[Cell], planted: Planted, names: list[str]
) -> Cage:
    digits = [planted[cell] for cell in cells]
    targets = sorted(_plausible_targets(digits))
    while True:  # A sum always fits.
        name = random.choice([name for name in names if name != "mod" or len(cells) == 2])
        shape = Cage(name, 0, cells)
        cages = [Cage.of(shape.operation, target, shape.cells) for target in targets]
        if fitting := [
            cage
            for cage in cages
            if cage.operation_spec.fits(digits, cage.target, blank.convention)
        ]:
            return random.choice(fitting)


def _plausible_targets(digits: list[int]) -> set[int]:
    targets = {sum(digits), prod(digits), reduce(or_, digits), 0, 1}
    for a in digits:
        targets |= {2 * a - sum(digits), a * a // (prod(digits) or 1)}
        targets |= {a**b for b in digits if 0 <= b < 20} | {a % abs(b) for b in digits if b}
    return targets


def _keywords(
    random: Random, blank: Puzzle, planted: Planted, variants: Collection[str]
) -> dict[str, Any]:
    cells = list(planted)
    keywords: dict[str, Any] = {"regions": []}
    if "givens" in variants:
        keywords["givens"] = {cell: planted[cell] for cell in random.choices(cells, k=2)}
    if "boxes" in variants:
        square = blank.rows % 2 == blank.columns % 2 == 0 and len(blank.digits) >= 4
        box = _SUDOKU_BOXES.get((blank.rows, blank.columns), (2, 2) if square else (blank.rows, 1))
        keywords["regions"] += boxes(blank.rows, blank.columns, *box)
    if "regions" in variants:
        for _ in range(2):
            one_of_each = {planted[cell]: cell for cell in random.sample(cells, len(cells))}
            keywords["regions"].append(
                list(one_of_each.values())[: random.randint(2, 2 * len(cells))]
            )
    if "less_than" in variants:
        pairs = [(a, b) for a in cells for b in cells if planted[a] < planted[b]]
        keywords["less_than"] = random.sample(pairs, min(3, len(pairs)))
    return keywords
