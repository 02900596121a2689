from samples import latin_squares, unsolvable

import kenmodel


def test_verdicts():
    assert kenmodel.check(kenmodel.load("example-4x4")).verdict == "unique"
    assert kenmodel.check(latin_squares(3)).verdict == "ambiguous"
    assert kenmodel.check(unsolvable()).verdict == "unsatisfiable"
    assert kenmodel.check(latin_squares(3), timeout=0).verdict == "unknown"


def test_an_entry_is_wrong_even_before_it_breaks_a_rule():
    puzzle = kenmodel.load("example-6x6")
    grid = [[None] * 6 for _ in range(6)]
    key = kenmodel.solve(puzzle).solution
    grid[0][0], grid[3][4] = key[0][0], key[3][4] % 6 + 1
    assert kenmodel.verify(puzzle, grid) == []
    assert kenmodel.check(puzzle, grid).wrong == ((4, 5),)


def test_any_solution_of_an_ambiguous_puzzle_is_right():
    puzzle = latin_squares(3)
    for grid in kenmodel.solve(puzzle, limit=None).solutions:
        assert kenmodel.check(puzzle, grid).wrong == ()


def test_entries_that_fit_no_one_solution_are_wrong():
    dead_end = [[1, 2, None], [None, None, 3], [None, None, 7]]
    assert kenmodel.check(latin_squares(3), dead_end).wrong == ((2, 3), (3, 3))
