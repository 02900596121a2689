"""Seeded random boards: with at least one solution or, on request, with none."""

from collections.abc import Iterable, Iterator
from itertools import islice
from math import ceil, prod
from random import Random

from kenmodel._support.deadline import Deadline
from kenmodel._support.limits import MAX_SIZE
from kenmodel.compiler.pipeline import compile_for
from kenmodel.compiler.target import Target
from kenmodel.errors import GaveUp, InputError, OutOfTime
from kenmodel.model import Table
from kenmodel.puzzle import Cage, Cell, Puzzle
from kenmodel.puzzle.lowering import lower
from kenmodel.puzzle.tiling import EvenTiler
from kenmodel.solving.solve import solve

_MAX_CHANGES = 5000
_SECONDS_A_BOARD = 60
_PROPAGATED = Target(tighten=True, table_rows=5000)


def random_board(
    size: int,
    seed: int | str = 0,
    *,
    min_cage: int = 1,
    max_cage: int = 4,
    unsolvable: bool = False,
) -> Puzzle:
    """A random Latin square, cut into random cages, each with one of its valid operations.

    If it is to be `unsolvable`, one clue is then changed, so that only search shows it to be.

    >>> random_board(6, seed=1) == random_board(6, seed=1)
    True
    """
    _check_shape(size, min_cage, max_cage)
    draw = _unsolvable if unsolvable else _solvable
    return draw(size, range(min_cage, max_cage + 1), Random(seed))


def random_boards(
    sizes: Iterable[int],
    count: int,
    seed: int = 0,
    *,
    min_cage: int = 1,
    max_cage: int = 4,
    unsolvable: bool = False,
) -> Iterator[tuple[str, Puzzle]]:
    """So many named boards of each size. No board depends on which others are asked for."""
    for size in sizes:
        for number in range(1, count + 1):
            name = f"{'unsolvable' if unsolvable else 'random'}-{size}x{size}-{number}"
            board = random_board(
                size, f"{seed}/{name}", min_cage=min_cage, max_cage=max_cage, unsolvable=unsolvable
            )
            yield name, board


def _solvable(size: int, cage_sizes: range, random: Random) -> Puzzle:
    square = _latin_square(size, random)
    tiles = EvenTiler(size, cage_sizes, random).tiles()
    return Puzzle(size, size, [_cage(cells, square, random) for cells in tiles])


def _unsolvable(size: int, cage_sizes: range, random: Random) -> Puzzle:
    """The first changed board that has no solution, survives propagation and makes `native` guess.

    Small boards may have none of the last kind, and then the first of the others will do. Time
    never decides which board it is, so it is the same on every machine.
    """
    deadline, fallback = Deadline(_SECONDS_A_BOARD), None
    try:
        for board in islice(_changed_boards(size, cage_sizes, random), _MAX_CHANGES):
            result = solve(board, "native", timeout=deadline.remaining())
            if result.status == "unknown":
                raise OutOfTime
            has_guessed = bool(result.stats.get("decisions"))
            is_wanted = not result.count and (has_guessed or fallback is None)
            if is_wanted and _survives_propagation(board, deadline):
                if has_guessed:
                    return board
                fallback = board
    except OutOfTime:
        raise GaveUp(
            f"no {size}×{size} board was proved unsolvable in {_SECONDS_A_BOARD} s. "
            "Ask for smaller boards or cages."
        ) from None
    if fallback is None:
        raise InputError(
            f"every unsolvable {size}×{size} that was tried, with cages of {cage_sizes[0]} to "
            f"{cage_sizes[-1]} cells, is refuted at a glance. Ask for larger boards or cages."
        )
    return fallback


def _changed_boards(size: int, cage_sizes: range, random: Random) -> Iterator[Puzzle]:
    """Boards in which one clue is that of another Latin square, and so is possible by itself."""
    while True:
        cages, other = _solvable(size, cage_sizes, random).cages, _latin_square(size, random)
        for at in random.sample(range(len(cages)), len(cages)):
            changed = _cage(list(cages[at].cells), other, random)
            yield Puzzle(size, size, [*cages[:at], changed, *cages[at + 1 :]])


def _survives_propagation(board: Puzzle, deadline: Deadline) -> bool:
    """Whether tightening, by tables, singles and the totals of lines, fails to refute it."""
    narrowed = compile_for(lower(board), _PROPAGATED, deadline).model
    return not any(isinstance(each, Table) and not each.rows for each in narrowed.constraints)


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
