import os
import subprocess
import sys
from dataclasses import replace
from itertools import chain, pairwise
from random import Random

import pytest
from samples import latin_squares

import kenmodel
from kenmodel import Cage, Puzzle, VerificationError, generate
from kenmodel.backends import Backend
from kenmodel.errors import GaveUp
from kenmodel.generating.fingerprint import fingerprint
from kenmodel.generating.latin import latin_square
from kenmodel.generating.uniqueness import rivals, swaps


def grid_of(size, seed):
    return tuple(tuple(s + 1 for s in row) for row in latin_square(size, Random(seed)))


def with_rival(grid, rival):
    return [[rival.get((r, c), d) for c, d in enumerate(row, 1)] for r, row in enumerate(grid, 1)]


@pytest.mark.parametrize(
    "options", [{}, {"operations": "+", "min_cage": 4}, {"hidden": True}, {"difficulty": "hard"}]
)
@pytest.mark.slow
def test_every_backend_gives_the_same_puzzles(options):
    for seed in range(4):
        made = {generate(5, seed=seed, backend=b, **options) for b in ("auto", "sat", "cpsat")}
        assert len(made) == 1


def test_hash_order_does_not_matter():
    command = [sys.executable, "-m", "kenmodel", "generate", "--size", "5,7", "--seed", "3"]
    command += ["--difficulty", "easy,hard", "--count", "2"]
    outputs = {
        subprocess.check_output(command, env=os.environ | {"PYTHONHASHSEED": salt}) for salt in "12"
    }
    assert len(outputs) == 1


def test_an_unseeded_puzzle_records_its_seed():
    puzzle = generate(6)
    assert generate(6, seed=int(puzzle.credit.split()[-1])) == puzzle != generate(6)


@pytest.mark.parametrize("seed", range(6))
def test_rivals_among_countless_solutions_are_the_same_on_every_backend(seed):
    puzzle, grid = latin_squares(5), grid_of(5, seed)
    found = rivals(puzzle, grid, "auto")
    assert found and found == rivals(puzzle, grid, "sat")
    assert all(rival and not kenmodel.verify(puzzle, with_rival(grid, rival)) for rival in found)


def test_a_rival_is_found_where_one_pin_leaves_a_single_solution():
    # The first cell may hold any of ten digits, and then the others follow.
    cells = [(1, c) for c in range(1, 11)]
    chain_of_signs = list(pairwise(cells[1:]))
    puzzle = Puzzle(1, 10, [], uncaged=cells, less_than=chain_of_signs)
    grid = (tuple(range(1, 11)),)
    assert rivals(puzzle, grid, "auto") == [{(1, 1): 2, (1, 2): 1}]


def test_swaps_keep_the_grid_valid():
    grid = grid_of(7, 1)
    found = swaps(latin_squares(7), grid)
    assert {len(swap) for swap in found} == {4, 6}
    assert not any(kenmodel.verify(latin_squares(7), with_rival(grid, swap)) for swap in found)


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


def test_a_fingerprint_ignores_turns_and_reflections_and_nothing_else():
    def moved(puzzle, move):
        cages = [Cage(c.operation, c.target, [move(*at) for at in c.cells]) for c in puzzle.cages]
        return Puzzle(*max(chain(*[cage.cells for cage in cages])), cages)

    puzzle = original = generate((4, 5), seed=1)
    for _ in range(4):
        puzzle = moved(puzzle, lambda r, c: (c, r))
        assert fingerprint(puzzle) == fingerprint(original)
        puzzle = moved(puzzle, lambda r, c, last=puzzle.rows: (last + 1 - r, c))
        assert fingerprint(puzzle) == fingerprint(original)
    first, *rest = puzzle.cages
    other = replace(puzzle, cages=[replace(first, target=first.target + 1), *rest])
    assert fingerprint(other) != fingerprint(original)
