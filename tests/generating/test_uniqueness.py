from itertools import pairwise
from random import Random

import pytest
from samples import latin_squares

import kenmodel
from kenmodel import Puzzle, VerificationError, generate
from kenmodel.backends import Backend
from kenmodel.errors import GaveUp
from kenmodel.generating.latin import latin_square
from kenmodel.generating.uniqueness import other_solutions, swaps


def grid_of(size, seed):
    return tuple(tuple(s + 1 for s in row) for row in latin_square(size, Random(seed)))


def with_changes(grid, other):
    return [[other.get((r, c), d) for c, d in enumerate(row, 1)] for r, row in enumerate(grid, 1)]


@pytest.mark.parametrize("seed", range(6))
def test_a_sample_of_countless_solutions_is_the_same_on_every_backend(seed):
    puzzle, grid = latin_squares(5), grid_of(5, seed)
    found = other_solutions(puzzle, grid, "auto")
    assert found and found == other_solutions(puzzle, grid, "sat")
    assert all(other and not kenmodel.verify(puzzle, with_changes(grid, other)) for other in found)


def test_another_solution_is_found_where_one_pin_leaves_a_single_one():
    # The first cell may hold any of ten digits, and then the others follow.
    cells = [(1, c) for c in range(1, 11)]
    chain_of_signs = list(pairwise(cells[1:]))
    puzzle = Puzzle(1, 10, [], uncaged=cells, less_than=chain_of_signs)
    grid = (tuple(range(1, 11)),)
    assert other_solutions(puzzle, grid, "auto") == [{(1, 1): 2, (1, 2): 1}]


def test_swaps_keep_the_grid_valid():
    grid = grid_of(7, 1)
    found = swaps(grid)
    assert {len(swap) for swap in found} == {4, 6}
    assert not any(kenmodel.verify(latin_squares(7), with_changes(grid, swap)) for swap in found)


def test_a_solver_that_finds_nothing_proves_nothing():
    class Blind(Backend):
        def solutions(self, model, run):
            yield from ()

    with pytest.raises(VerificationError, match="missed the solution"):
        generate(4, seed=1, backend=Blind())


def test_a_solver_that_gives_up_proves_nothing():
    class Tired(Backend):
        def solutions(self, model, run):
            raise GaveUp("enough")

    with pytest.raises(GaveUp, match="could not prove a puzzle unique: enough"):
        generate(4, seed=1, backend=Tired())
