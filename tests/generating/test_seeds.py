"""What seeds gave in the first release. A change here reaches everyone who noted a seed."""

from hashlib import sha256

import pytest

from kenmodel import generate
from kenmodel.benchmarking import random_board


def digest(puzzles):
    cages = [[(c.operation, c.target, c.cells) for c in puzzle.cages] for puzzle in puzzles]
    return sha256(repr(cages).encode()).hexdigest()[:12]


@pytest.mark.parametrize(
    ("size", "difficulty", "options", "expected"),
    [
        (3, None, {}, "35559d176218"),
        (4, "easy", {}, "0a894af350ca"),
        (5, "hard", {}, "c62d6893da9e"),
        (6, "expert", {}, "d102b955a8f9"),
        (7, "extreme", {}, "f0f93d607c4f"),
        (9, "medium", {}, "88dd72c83122"),
        (9, "expert", {}, "d185f6606f8f"),
        (16, None, {}, "94320d3c7e25"),
        ((4, 6), "medium", {}, "8337352582b1"),
        (7, "easy", {"symmetric": True}, "c4a20593710f"),
        (6, "hard", {"hidden": True}, "00587c6ca9d9"),
        (6, None, {"boxes": (2, 3)}, "c4e4f0521ea2"),
        (6, None, {"operations": "+xmod^|"}, "7483f2559842"),
        (6, None, {"min_cage": 3, "max_cage": 6}, "12c19d72bb35"),
        (5, None, {"beyond_pairs": True, "digits": (-2, -1, 0, 1, 2)}, "c833e9cf7ef5"),
    ],
)
def test_seeded_puzzles_stay_the_same(size, difficulty, options, expected):
    assert digest(generate(size, difficulty, seed=seed, **options) for seed in range(2)) == expected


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
