import pytest

from kenmodel import Cage, InputError, Puzzle, boxes, define_operation

TOP, BOTTOM = Cage("+", 3, [(1, 1), (1, 2)]), Cage("x", 2, [(2, 1), (2, 2)])


@pytest.mark.parametrize(
    ("build", "message"),
    [
        (lambda: Puzzle(33, 33, []), "limit of 32"),
        (lambda: Puzzle(0, 0, []), "from 1"),
        (lambda: Puzzle(2, 2, [TOP]), "row 2, column 1 is in no cage"),
        (lambda: Puzzle(2, 2, [TOP, BOTTOM, Cage("", 1, [(1, 1)])]), "column 1 is in two cages"),
        (lambda: Puzzle(2, 2, [TOP, BOTTOM, Cage("", 1, [(3, 1)])]), "off the 2×2 grid"),
        (lambda: Puzzle(2, 2, [TOP, BOTTOM], twin_cages=[TOP]), "is in no cage"),
        (lambda: Puzzle(2, 2, [TOP, BOTTOM], uncaged=[(1, 1)]), "but is in one"),
        (lambda: Puzzle(2, 2, [TOP, BOTTOM], digits=[1, 2, 3]), "takes 2 digits"),
        (lambda: Puzzle(2, 2, [TOP, BOTTOM], digits=[1, 1]), "listed twice"),
        (lambda: Puzzle(2, 2, [TOP, BOTTOM], digits=[1, 1001]), "limit of ±1000"),
        (lambda: Puzzle(2, 2, [TOP, BOTTOM], givens={(1, 1): 3}), "not one of the puzzle's digits"),
        (lambda: Puzzle(2, 2, [TOP, BOTTOM], regions=boxes(2, 2, 2, 2)), "only 2 digits"),
        (lambda: Puzzle(2, 2, [TOP, BOTTOM], less_than=[((1, 1), (1, 1))]), "less than itself"),
        (lambda: Puzzle(2, 2, [TOP, BOTTOM], lead="first"), "any or largest"),
        (lambda: Puzzle(1, 2, [TOP], diagonals=True), "only a square grid"),
        (lambda: boxes(6, 6, 4, 2), "do not tile"),
        (lambda: Cage("&", 1, [(1, 1)]), "unknown operation '&'"),
        (lambda: Cage(3, "+", [(1, 1)]), "unknown operation 3"),
        (lambda: Cage("", 3, [(1, 1), (1, 2)]), "no operation"),
        (lambda: Cage("mod", 1, [(1, 1), (1, 2), (1, 3)]), "exactly 2"),
        (lambda: Cage("+", 10**2000, [(1, 1)]), "limit of 2000 digits"),
        (lambda: Cage("+", 1.5, [(1, 1)]), "whole number"),
        (lambda: Cage("+", 1, []), "no cells"),
        (lambda: define_operation("mod", min), "built-in"),
        (lambda: define_operation("a1", min), "lower-case letters"),
    ],
)
def test_an_invalid_puzzle_refuses_to_exist(build, message):
    with pytest.raises(InputError, match=message):
        build()


def test_order_spelling_and_title_do_not_affect_equality():
    same = [Cage("*", 2, [(2, 2), (2, 1)]), Cage("add", 3, [(1, 2), (1, 1)])]
    assert len({Puzzle(2, 2, [TOP, BOTTOM]), Puzzle(2, 2, same, title="Monday")}) == 1
