"""A stored journal names a random board by its seed, so that must give the same board."""

from hashlib import sha256

import pytest

from kenmodel.benchmarking import random_board


def digest(puzzles):
    cages = [[(c.operation, c.target, c.cells) for c in puzzle.cages] for puzzle in puzzles]
    return sha256(repr(cages).encode()).hexdigest()[:12]


@pytest.mark.parametrize(
    ("size", "least", "most", "expected"),
    [
        (4, 1, 4, "e0bba227c13c"),
        (6, 2, 2, "e560b28cf901"),
        (9, 2, 4, "ad6d3eea39e1"),
        (12, 5, 8, "a4ec8367de71"),
        (16, 4, 4, "d2a3686e13e8"),
        (18, 2, 4, "9ad50418a714"),
    ],
)
def test_the_boards_that_journals_are_keyed_by_stay_the_same(size, least, most, expected):
    boards = (random_board(size, seed, min_cage=least, max_cage=most) for seed in range(3))
    assert digest(boards) == expected
