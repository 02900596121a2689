"""Grading builds no narrative, and must still get exactly as far as the steps do."""

from random import Random

import pytest
from samples import latin_squares

from kenmodel import Rule, generate, solve
from kenmodel.explaining.board import Board
from kenmodel.explaining.grading import DIFFICULTIES, EASY, deduce, exhaust
from kenmodel.rules import Elimination
from kenmodel.testing import random_puzzle


def check_at_every_grade(puzzle):
    slow, hardest = Board(puzzle), EASY
    for up_to in range(len(DIFFICULTIES)):
        quick, moves = Board(puzzle), list(deduce(slow, up_to))
        grade = exhaust(quick, up_to)
        if moves and moves[-1].deduction.contradiction:
            assert grade is None, puzzle
            return
        hardest = max([hardest, *(move.technique.grade for move in moves)])
        assert (grade, quick.candidates, quick.open) == (hardest, slow.candidates, slow.open), (
            puzzle
        )
        if not slow.open:
            return


@pytest.mark.parametrize(
    "kind", ["kenken", "killer", "twins", "sudoku", "skyscrapers", "futoshiki", "kropki"]
)
def test_drafts_of_each_kind(kind):
    for seed in range(6):
        puzzle = generate(6, kind=kind, seed=seed)
        clues = Random(seed).sample(puzzle.clues, len(puzzle.clues))
        for dropped in range(3):
            check_at_every_grade(puzzle.with_clues(clues[dropped:]))


def test_random_variants_whatever_their_verdict():
    random = Random(1)
    for _ in range(150):
        check_at_every_grade(random_puzzle(random, max_size=6))


def test_a_users_deduction_that_depends_on_the_order():
    class Fussy(Rule):
        name = "fussy"

        def holds(self, digits):
            return digits[0] == self.value

        def deductions(self, candidates):
            (cell,) = self.cells
            if len(candidates[cell]) == 3:
                yield Elimination([(cell, x) for x in {1, 2, 3, 4} - {self.value}], "it is so")

    grid = solve(latin_squares(4)).solution
    rules = [Fussy([(r, c)], grid[r - 1][c - 1]) for r in (1, 2, 3) for c in (1, 2, 3)]
    check_at_every_grade(latin_squares(4).with_rules(rules))
