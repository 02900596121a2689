from hypothesis import given, settings
from samples import miscounted_rows, seeds

from kenmodel import Cage, Puzzle, lower
from kenmodel.compiler.rewrites.totals import line_totals
from kenmodel.model import Linear
from kenmodel.testing import brute_force, random_puzzle


@settings(max_examples=300)
@given(seeds)
def test_every_solution_keeps_them(random):
    puzzle = random_puzzle(random)
    totals = list(line_totals(lower(puzzle), 8))
    for grid in brute_force(puzzle):
        assert all(total.holds(sum(grid, ())) for total in totals)


def test_a_miscount_leaves_a_false_equation():
    (total,) = line_totals(lower(miscounted_rows()), 2)
    assert (total.variables, total.holds(())) == ((), False)


def in_a_4x4(*cages):
    caged = {cell for cage in cages for cell in cage.cells}
    free = [(r, c) for r in range(1, 5) for c in range(1, 5) if (r, c) not in caged]
    return list(line_totals(lower(Puzzle(4, 4, cages, uncaged=free)), 1))


def test_an_outie():
    (total,) = in_a_4x4(Cage("+", 13, [(1, 1), (1, 2), (1, 3), (1, 4), (2, 4)]))
    assert total == Linear((7,), (-1,), "=", -3, total.origin)


def test_a_difference_gives_parity():
    (total,) = in_a_4x4(Cage("-", 1, [(1, 1), (1, 2), (1, 3)]))
    assert (total.variables, total.rows) == ((3,), ((1,), (3,)))
