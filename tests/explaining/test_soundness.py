from dataclasses import replace
from random import Random

import corpus
import pytest

import kenmodel
from kenmodel import explain
from kenmodel.explaining import DIFFICULTIES, attempt
from kenmodel.explaining.grading import TECHNIQUES
from kenmodel.testing import VARIANTS, random_puzzle

GRADES = {technique.name: technique.grade for technique in TECHNIQUES} | {"case split": 4}


def placements(explanation):
    return sorted(mark for step in explanation.steps for mark in step.placed)


def marks(grid):
    return [(r, c, digit) for r, row in enumerate(grid, 1) for c, digit in enumerate(row, 1)]


def check_grade(puzzle, found):
    grade = DIFFICULTIES.index(found.difficulty)
    assert grade == GRADES[found.hardest] == max(GRADES[step.technique] for step in found.steps)
    if found.hardest != "case split":
        assert attempt(puzzle, found.difficulty) == (found.difficulty, ())
    if grade:
        stuck = attempt(puzzle, DIFFICULTIES[grade - 1])
        assert stuck.difficulty is None and stuck.open_cells


def check_against_all_solutions(puzzle, replay):
    found = explain(puzzle)
    result = kenmodel.solve(puzzle, limit=2000)
    candidates = replay(puzzle, found.steps)
    assert found.verdict == ("unsatisfiable", "unique", "ambiguous")[min(result.count, 2)]
    solutions = [set(marks(grid)) for grid in result.solutions]
    assert all(digit in candidates[r, c] for each in solutions for r, c, digit in each)
    if solutions and result.exhausted:
        assert placements(found) == sorted(set.intersection(*solutions))
    if found.verdict == "unique":
        check_grade(puzzle, found)
    else:
        assert found.difficulty is found.hardest is attempt(puzzle, "extreme").difficulty is None


@pytest.mark.parametrize("variant", VARIANTS)
def test_each_variant(variant, replay):
    for seed in range(8):
        check_against_all_solutions(random_puzzle(Random(seed), [variant], max_size=5), replay)


@pytest.mark.parametrize("seed", range(10))
def test_mixed_variants(seed, replay):
    random = Random(seed)
    for _ in range(12):
        check_against_all_solutions(random_puzzle(random, max_size=5), replay)


FIRST = [each for each in TECHNIQUES[:9] if each.name != "house sum"]
WITHOUT_CAGES = {"locked digit": "sudoku", "two signs": "futoshiki"}
HARDER = [
    technique
    for technique in TECHNIQUES[9:]
    if technique.name not in {*WITHOUT_CAGES, "long arrangements", "shared house sum"}
]


@pytest.mark.parametrize(
    ("technique", "kind"), [*WITHOUT_CAGES.items(), ("long arrangements", "skyscrapers")]
)
def test_each_technique_for_another_kind(technique, kind, replay):
    for seed in range(200):
        puzzle = kenmodel.generate(9 if kind == "sudoku" else 6, kind=kind, seed=seed)
        steps = explain(puzzle).steps
        if any(step.technique == technique for step in steps):
            replay(puzzle, steps)
            return
    pytest.fail("it was never used")


@pytest.mark.parametrize("technique", HARDER, ids=lambda technique: technique.name)
def test_each_harder_technique_on_variants(technique, replay, monkeypatch):
    """Small puzzles seldom get this far, so the techniques in between are taken away."""
    monkeypatch.setattr("kenmodel.explaining.grading.TECHNIQUES", (*FIRST, technique))
    random, uses = Random(technique.name), 0
    for _ in range(1500):
        puzzle = random_puzzle(random, max_size=6)
        if attempt(puzzle, "medium") != attempt(puzzle, "extreme"):
            steps = explain(puzzle).steps
            replay(puzzle, steps)
            uses += any(step.technique == technique.name for step in steps)
        if uses == 2:
            break
    assert uses


def test_the_audit_rejects_a_step_that_cites_too_little(follows):
    puzzle = kenmodel.load("example-6x6")
    candidates = {cell: set(puzzle.digits) for cell in puzzle.cells}
    step = next(step for step in explain(puzzle).steps if step.cages)
    assert follows(puzzle, candidates, step)
    assert not follows(puzzle, candidates, replace(step, cages=()))


def unique_corpus_puzzles(stride):
    """Each with its file and its answer, up to 9×9."""
    files = {"variants.jsonl": corpus.variants()}
    unique = [each for each in corpus.answers() if each["solutions"] == 1 and each["size"] <= 9]
    for answer in unique[::stride]:
        file = answer["file"]
        if file not in files:
            files[file] = list(kenmodel.load_all(corpus.FOLDER / file))
        yield file, files[file][answer["index"]], answer["grid"]


@corpus.needs_corpus
def test_corpus(request, replay):
    stride = 1 if request.config.getoption("--whole-corpus") else 41
    for file, puzzle, grid in unique_corpus_puzzles(stride):
        found = explain(puzzle)
        replay(puzzle, found.steps)
        assert placements(found) == marks(grid), file
        check_grade(puzzle, found)
        if "sgt-keen" in file and "unreasonable" not in file:
            assert found.hardest != "case split", file
