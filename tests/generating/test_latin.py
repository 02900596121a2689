from collections import Counter
from itertools import combinations
from random import Random
from statistics import mean

import pytest

from kenmodel import Puzzle, boxes, verify
from kenmodel.generating.latin import boxed_square, cycles, latin_square


def broken_rules(square, regions=()):
    size = len(square)
    cells = [(r, c) for r in range(1, size + 1) for c in range(1, size + 1)]
    return verify(
        Puzzle(size, size, [], digits=range(size), uncaged=cells, regions=regions), square
    )


def intercalates(square):
    return sum(len(cycle) == 2 for rows in combinations(square, 2) for cycle in cycles(*rows))


@pytest.mark.parametrize("size", range(2, 17))
def test_the_walk_ends_on_a_latin_square(size):
    assert not broken_rules(latin_square(size, Random(size)))


def test_all_576_squares_of_size_4_are_equally_likely():
    random = Random(0)
    counts = Counter(str(latin_square(4, random)) for _ in range(576 * 15))
    chi_squared = sum((count - 15) ** 2 / 15 for count in counts.values())
    assert len(counts) == 576
    assert chi_squared < 690  # A uniform source passes this once in a thousand runs.


def test_the_walk_forgets_the_cyclic_square_that_it_starts_from():
    # That one has no 2×2 subsquare, and a uniform one has about n(n − 1)/4.
    random = Random(0)
    assert 16.5 < mean(intercalates(latin_square(9, random)) for _ in range(100)) < 19.5


@pytest.mark.parametrize(("height", "width"), [(1, 2), (2, 2), (2, 3), (3, 2), (3, 3), (4, 4)])
def test_boxed_squares_keep_their_boxes(height, width):
    size = height * width
    square = boxed_square(height, width, Random(1))
    assert not broken_rules(square, boxes(size, size, height, width))


def test_boxed_squares_are_more_than_one_pattern_shuffled():
    assert len({intercalates(boxed_square(3, 3, Random(seed))) for seed in range(20)}) > 5


def test_short_lines_give_only_the_cycles_that_close():
    assert list(cycles([1, 2, 3, 4], [5, 1, 4, 3])) == [[2, 3]]
