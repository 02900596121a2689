"""Puzzles and helpers that many tests share."""

import random
from math import prod

from hypothesis import strategies as st

from kenmodel import Cage, Puzzle

seeds = st.integers(0, 2**32).map(random.Random)


def latin_squares(size):
    """Each row is one sum cage, so every Latin square is a solution."""
    side = range(1, size + 1)
    return Puzzle(size, size, [Cage("+", sum(side), [(r, c) for c in side]) for r in side])


def unsolvable():
    """No cage is impossible alone, but both rows would have to hold the only 1 of a column."""
    cages = [
        Cage("+", 3, [(1, 1), (1, 2)]),
        Cage("+", 3, [(2, 1), (2, 2)]),
        Cage("+", 3, [(3, 1), (3, 2)]),
        Cage("+", 6, [(1, 3), (2, 3), (3, 3)]),
    ]
    return Puzzle(3, 3, cages)


def with_large_cage(operation, cell_count, size=9):
    """The first cells, in reading order, are one cage. The rest are in cages of two or one."""
    shuffled = random.Random(cell_count).sample
    rows, columns, digits = (shuffled(range(size), size) for _ in range(3))
    cells = [(r, c) for r in range(1, size + 1) for c in range(1, size + 1)]
    key = {(r, c): digits[(rows[r - 1] + columns[c - 1]) % size] + 1 for r, c in cells}
    combine = {"+": sum, "x": prod}
    cages = [
        Cage(operation, combine[operation](map(key.get, cells[:cell_count])), cells[:cell_count])
    ]
    for start in range(cell_count, len(cells), 2):
        sign = "+x"[start // 2 % 2]
        pair = cells[start : start + 2]
        cages.append(Cage(sign, combine[sign](map(key.get, pair)), pair))
    return Puzzle(size, size, cages)


def miscounted_rows():
    """Sum cages that fill two rows of a 9×9 and total 91. Only counting refutes them."""
    cages = [
        Cage("+", total, [(r, c) for r in (1, 2) for c in range(first, first + 3)])
        for first, total in ((1, 30), (4, 30), (7, 31))
    ]
    return Puzzle(9, 9, cages, uncaged=[(r, c) for r in range(3, 10) for c in range(1, 10)])
