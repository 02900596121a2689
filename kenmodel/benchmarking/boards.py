"""Seeded random boards. Each has a solution, and may have more than one."""

from collections.abc import Iterable, Iterator
from math import ceil, prod
from random import Random

from kenmodel._support.limits import MAX_SIZE
from kenmodel.errors import InputError
from kenmodel.puzzle import Cage, Cell, Puzzle
from kenmodel.puzzle.tiling import EvenTiler


def random_board(size: int, seed: int | str = 0, *, min_cage: int = 1, max_cage: int = 4) -> Puzzle:
    """A random Latin square, cut into random cages, each with one of its valid operations.

    >>> random_board(6, seed=1) == random_board(6, seed=1)
    True
    """
    _check_shape(size, min_cage, max_cage)
    random = Random(seed)
    square = _latin_square(size, random)
    tiles = EvenTiler(size, range(min_cage, max_cage + 1), random).tiles()
    return Puzzle(size, size, [_cage(cells, square, random) for cells in tiles])


def random_boards(
    sizes: Iterable[int], count: int, seed: int = 0, *, min_cage: int = 1, max_cage: int = 4
) -> Iterator[tuple[str, Puzzle]]:
    """So many named boards of each size. No board depends on which others are asked for."""
    for size in sizes:
        for number in range(1, count + 1):
            name = f"random-{size}x{size}-{number}"
            yield name, random_board(size, f"{seed}/{name}", min_cage=min_cage, max_cage=max_cage)


def _check_shape(size: int, min_cage: int, max_cage: int) -> None:
    if not 1 <= size <= MAX_SIZE:
        raise InputError(f"a board's size must be from 1 to {MAX_SIZE}, not {size}.")
    if not 1 <= min_cage <= max_cage:
        raise InputError(
            f"the smallest cage, {min_cage}, must be from 1 to the largest, {max_cage}."
        )
    if ceil(size**2 / max_cage) * min_cage > size**2:
        raise InputError(f"cages of {min_cage} to {max_cage} cells cannot fill a {size}×{size}.")


def _latin_square(size: int, random: Random) -> dict[Cell, int]:
    """A Latin square built row by row. Shuffling a fixed one would keep its structure."""
    side = range(1, size + 1)
    unused = {column: list(side) for column in side}
    square = {}
    for row in side:
        for digit, column in _random_matching(unused, random).items():
            square[row, column] = digit
            unused[column].remove(digit)
    return square


def _random_matching(unused: dict[int, list[int]], random: Random) -> dict[int, int]:
    """A column for each digit, by augmenting paths. By Hall's theorem there always is one."""
    column_of: dict[int, int] = {}

    def place(column: int, tried: set[int]) -> bool:
        for digit in random.sample(unused[column], len(unused[column])):
            if digit not in tried:
                tried.add(digit)
                if digit not in column_of or place(column_of[digit], tried):
                    column_of[digit] = column
                    return True
        return False

    for column in random.sample(list(unused), len(unused)):
        place(column, set())
    return column_of


def _cage(cells: list[Cell], square: dict[Cell, int], random: Random) -> Cage:
    digits = sorted(square[cell] for cell in cells)
    clues = [("add", sum(digits)), ("mul", prod(digits))]
    if len(digits) == 2:
        smaller, larger = digits
        clues.append(("sub", larger - smaller))
        if larger % smaller == 0:
            clues.append(("div", larger // smaller))
    return Cage(*random.choice(clues), cells)
