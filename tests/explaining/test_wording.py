"""Steps name the rules that a reader cannot see on the grid, in whole sentences."""

from dataclasses import replace

from samples import latin_squares

from kenmodel import Puzzle, Rule, explain, generate
from kenmodel.rules import Distinct, Elimination, knights_moves


def first_text(puzzle):
    return explain(puzzle).steps[0].text


def test_a_rule_of_the_whole_grid_is_named_wherever_it_is_used():
    class Antiknight(Rule):
        name = "antiknight"
        everywhere = True

        def parts(self, stated, rows, columns):
            return [Distinct(pair) for pair in knights_moves(rows, columns)]

    corner = Puzzle(4, 4, givens={(1, 1): 2}, rules=[Antiknight()])
    assert first_text(corner) == (
        "r1c1 is given as 2; the antiknight rule then keeps 2 out of r2c3 and r3c2."
    )
    for seed in range(50):
        steps = explain(generate(6, "hard", kind="kenken+antiknight", seed=seed)).steps
        assert all(("the antiknight rule" in x.text) == (Antiknight() in x.rules) for x in steps)
        if locked := [step.text for step in steps if step.technique == "locked digit"]:
            break
    assert locked and all(text.startswith("With the antiknight rule in mind, ") for text in locked)


def test_a_rule_with_no_wording_of_its_own():
    class Gap(Rule):
        name = "gap"

        def holds(self, digits):
            return digits[1] - digits[0] == self.value

    assert first_text(replace(latin_squares(3), rules=[Gap([(1, 1), (1, 2)], 2)])) == (
        "To meet the gap rule (2) on r1c1 and r1c2, its cells must be 1 and 3, "
        "so r1c1 and r1c2 cannot be 2."
    )


def test_a_deduction_with_no_reason():
    class Low(Rule):
        name = "low"

        def holds(self, digits):
            return digits[0] == 1

        def deductions(self, candidates):
            yield Elimination([(self.cells[0], 2)], "")

    puzzle = replace(latin_squares(2), rules=[Low([(1, 1)])])
    assert first_text(puzzle) == "The low rule on r1c1 must hold, so r1c1 must be 1."
