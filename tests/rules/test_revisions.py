"""A table made from a user's code is not used once that code, or what it reads, has changed."""

import pytest

import kenmodel
from kenmodel import Puzzle, Rule

CELLS = [(1, 1), (1, 2)]


def answers(puzzle):
    counts = {kenmodel.solve(puzzle, name, limit=None).count for name in ("auto", "sat", "csp")}
    return counts, kenmodel.explain(puzzle).verdict


@pytest.mark.parametrize("with_constraints", [False, True])
def test_a_class_attribute(with_constraints):
    class Total(Rule):
        name = "total"
        most = 3

        def holds(self, digits):
            return sum(digits) <= self.most

        def constraints(self, terms):
            return [sum(terms) <= self.most] if with_constraints else None

    puzzle = Puzzle(3, 3, rules=[Total(CELLS)], givens={(1, 1): 1, (2, 1): 2})
    assert answers(puzzle) == ({1}, "unique")
    Total.most = 4
    assert answers(puzzle) == ({2}, "ambiguous")


@pytest.mark.parametrize("in_a_file", [False, True])
def test_what_an_operation_reads(in_a_file, tmp_path):
    bonus, file = [0], tmp_path / "bonus"
    read = (lambda: int(file.read_text())) if in_a_file else (lambda: bonus[0])
    kenmodel.define_operation("plus", lambda a, b: a + b + read())
    puzzle = kenmodel.loads("givens: r1c1=1 r2c1=2\na a .\n. . .\n. . .\na 5plus")
    for bonus[0], expected in enumerate([({0}, "unsatisfiable"), *[({1}, "unique")] * 2]):
        file.write_text(str(bonus[0]))
        assert answers(puzzle) == expected
