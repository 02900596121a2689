"""A user's rule is explained as ours is, if its constraints state the same."""

from dataclasses import replace
from itertools import combinations, pairwise

import pytest
from samples import latin_squares

from kenmodel import Rule, explain, generate, solve
from kenmodel.explaining import attempt
from kenmodel.model import all_different
from kenmodel.rules import Elimination


def rule_stating(condition, constraints):
    class Own(Rule):
        name = "own"

        def holds(self, digits):
            return condition(digits, self.value)

        def constraints(self, terms):
            return constraints(terms, self.value)

    return Own


def rising():
    return rule_stating(
        lambda digits, _: all(a < b for a, b in pairwise(digits)),
        lambda terms, _: [a < b for a, b in pairwise(terms)],
    )


def texts(found):
    return [step.text for step in found.steps]


@pytest.mark.parametrize(
    ("size", "difficulty", "constraints"),
    [
        (9, "medium", lambda terms, _: [all_different(terms)]),
        (6, "easy", lambda terms, _: [a != b for a, b in combinations(terms, 2)]),
    ],
    ids=["all_different", "pairs"],
)
def test_a_sudoku_with_a_users_boxes_has_the_same_grade(size, difficulty, constraints):
    ours = generate(size, difficulty, kind="sudoku", seed=1)
    box = rule_stating(lambda digits, _: len({*digits}) == len(digits), constraints)
    theirs = replace(ours, regions=(), rules=[box(cells) for cells in ours.regions])
    found = explain(theirs)
    assert found.difficulty == attempt(theirs, "expert").difficulty == difficulty
    assert texts(found) == texts(explain(ours))


def test_a_users_givens_and_signs_are_ours_and_are_cited(replay):
    ours = generate(5, "medium", kind="futoshiki", seed=1)
    ours = ours.with_givens({(1, 1): solve(ours).solution[0][0]})
    fixed = rule_stating(lambda digits, x: digits[0] == x, lambda terms, x: [terms[0] == x])
    givens = [fixed([cell], digit) for cell, digit in ours.givens]
    for theirs, technique in [
        (replace(ours, givens=(), rules=givens), "given"),
        (replace(ours, less_than=(), rules=[*map(rising(), ours.less_than)]), "inequality"),
    ]:
        found = explain(theirs)
        replay(theirs, found.steps)
        assert found.difficulty == explain(ours).difficulty
        assert {len(step.rules) for step in found.steps if step.technique == technique} == {1}


def test_a_rule_with_deductions_keeps_its_own_words():
    class Worded(rising()):
        name = "worded"

        def deductions(self, candidates):
            yield Elimination([(self.cells[0], 2)], "it is the lower")

    found = explain(replace(latin_squares(2), rules=[Worded([(1, 1), (1, 2)])]))
    assert texts(found)[0] == "It is the lower, so r1c1 must be 1."


def test_givens_that_cannot_be_are_a_contradiction(replay):
    clashing = replace(latin_squares(3), givens={(1, 1): 2, (1, 3): 2})
    found = explain(clashing)
    replay(clashing, found.steps)
    assert texts(found) == ["r1c1 is given as 2.", "The given 2 at r1c3 does not fit there."]
    nine = rule_stating(lambda digits, _: digits[0] == 9, lambda terms, _: [terms[0] == 9])
    found = explain(replace(latin_squares(3), rules=[nine([(1, 1)])]))
    assert [step.technique for step in found.steps] == ["contradiction"]
