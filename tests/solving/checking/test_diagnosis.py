from dataclasses import replace
from random import Random

import pytest

import kenmodel
from kenmodel import Cage, Puzzle
from kenmodel.errors import OutOfTime
from kenmodel.rules import Distinct, Given, LessThan
from kenmodel.solving import portfolio
from kenmodel.solving.checking import conflicts
from kenmodel.testing import VARIANTS, brute_force, random_model, random_puzzle


def assert_minimal(parts, problem_of):
    assert not kenmodel.solve(problem_of(parts), "sat").count
    for index in range(len(parts)):
        assert kenmodel.solve(problem_of(parts[:index] + parts[index + 1 :]), "sat").count


@pytest.mark.parametrize("variant", [None, *VARIANTS])
def test_a_typo_is_in_a_minimal_conflict_and_among_the_repairs(variant):
    random, diagnosed = Random(variant or ""), 0
    while diagnosed < 8:
        puzzle = random_puzzle(random, [variant] if variant else [])
        count = kenmodel.solve(puzzle, limit=2).count
        if not (count and puzzle.cages):
            continue
        right = random.choice(puzzle.all_cages)
        typo = replace(right, target=right.target + random.choice([1, 2, 10]))
        broken = puzzle.with_changed(right, typo)
        report = kenmodel.check(broken)
        if report.verdict != "unsatisfiable":
            continue
        diagnosed += 1
        assert typo in report.conflict and report.reason is None
        marks = [Given([cell], digit) for cell, digit in report.conflict_givens]
        marks += [LessThan(each) for each in report.conflict_less_than]
        assert_minimal([*report.conflict, *marks], lambda some, p=broken: p.with_clues(some))
        assert all(len(brute_force(repair.puzzle)) == 1 for repair in report.repairs)
        if right.target >= 0 or typo.target < 0:
            assert (puzzle in [repair.puzzle for repair in report.repairs]) == (count == 1)


def test_a_wrong_operation_is_repaired():
    puzzle = kenmodel.load("example-6x6")
    right = max(puzzle.cages, key=lambda cage: cage.target)
    report = kenmodel.check(puzzle.with_changed(right, replace(right, operation="add")))
    assert puzzle in [repair.puzzle for repair in report.repairs]


def test_a_reversed_sign_is_repaired():
    puzzle = kenmodel.load("example-futoshiki")
    signs = [mark for mark in puzzle.clues if isinstance(mark, LessThan)]
    broken = [puzzle.with_changed(sign, LessThan(sign.cells[::-1])) for sign in signs]
    report = next(each for each in map(kenmodel.check, broken) if not each.solutions)
    assert report.conflict_less_than and not report.conflict
    assert puzzle in [repair.puzzle for repair in report.repairs]


def miscounted():
    """Upright pairs fill two rows of a 9×9, and total 91."""
    pairs = [Cage("+", 10 + (c == 9), [(1, c), (2, c)]) for c in range(1, 10)]
    pairs[:4] = [Cage("+", 20, [(r, c + k) for r in (1, 2) for k in (0, 1)]) for c in (1, 3)]
    return Puzzle(9, 9, pairs, uncaged=[(r, c) for r in range(3, 10) for c in range(1, 10)])


def test_a_typo_that_only_the_lines_total_exposes():
    report = kenmodel.check(miscounted())
    assert (report.conflict, report.reason) == (miscounted().cages, None)


def test_the_fallback_answers_when_auto_stalls(monkeypatch):
    def stalling(problem, backend="auto", **limits):
        if backend == "auto":
            stalled = kenmodel.solve(problem, timeout=0)
            return replace(stalled, stats={"seconds": limits["timeout"]})
        return kenmodel.solve(problem, backend, **limits)

    monkeypatch.setattr(portfolio, "solve", stalling)
    result = portfolio.first_two(miscounted(), None)
    assert (result.backend, result.status) == ("cpsat", "unsatisfiable")


def test_a_diagnosis_that_is_cut_short_says_so(monkeypatch):
    def out_of_time(*_):
        raise OutOfTime

    monkeypatch.setattr(conflicts, "is_solvable_quickly", out_of_time)
    report = kenmodel.check(miscounted())
    assert report.verdict == "unsatisfiable" and "may not be minimal" in report.reason


def test_a_model_has_a_minimal_conflict_of_constraints():
    random = Random(3)
    models = [each for each in [random_model(random) for _ in range(100)] if not brute_force(each)]
    assert len(models) > 5
    for model in models:
        conflict = kenmodel.check(model).conflict
        assert_minimal(conflict, lambda some, m=model: replace(m, constraints=some))


def test_a_conflict_may_rest_on_the_groups_that_a_rule_stands_for():
    class Apart(kenmodel.Rule):
        name = "apart"

        def parts(self, stated, rows, columns):
            return [Distinct(self.cells)]

    givens = {(1, 1): 1, (2, 2): 1, (3, 3): 2}
    report = kenmodel.check(kenmodel.Puzzle(4, 4, givens=givens, rules=[Apart([(1, 1), (2, 2)])]))
    assert report.conflict_givens == (((1, 1), 1), ((2, 2), 1))
