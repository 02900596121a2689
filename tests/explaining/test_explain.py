from dataclasses import replace

import pytest
from samples import latin_squares, unsolvable, with_large_cage

import kenmodel
from kenmodel import Cage, InputError, Puzzle, VerificationError, explain
from kenmodel.explaining import attempt
from kenmodel.explaining.board import Board
from kenmodel.explaining.deduction import Deduction, Technique
from kenmodel.explaining.grading import TECHNIQUES, deduce

NEEDS_CASE_SPLITS = "6:aa__a_6a_3b_a3_aa_3a__aa_aab_b__a,a13s1a12s1a8s1s1s2d3m45s2d4s1a7s2"


def empty_grid(puzzle):
    return [[None] * puzzle.columns for _ in range(puzzle.rows)]


def placed(found):
    return {(r, c): digit for step in found.steps for r, c, digit in step.placed}


def solution_of(puzzle):
    grid = kenmodel.solve(puzzle).solution
    return {(r, c): grid[r - 1][c - 1] for r, c in puzzle.cells}


@pytest.mark.parametrize("name", ["4x4", "6x6", "futoshiki", "hidden", "twins"])
def test_examples_are_solved(name, replay):
    puzzle = kenmodel.load(f"example-{name}")
    found = explain(puzzle)
    replay(puzzle, found.steps)
    assert placed(found) == solution_of(puzzle)
    assert found.difficulty in found.summary and found.hardest in found.summary


def test_a_whole_explanation():
    cages = [Cage("+", 3, [(1, 1), (1, 2)]), Cage("", 2, [(2, 1)]), Cage("", 1, [(2, 2)])]
    found = explain(Puzzle(2, 2, cages))
    assert [step.text for step in found.steps] == [
        "r2c1 is given as 2.",
        "r2c2 is given as 1.",
        "The only digit left for r1c1 is 1.",
        "The only digit left for r1c2 is 2.",
    ]
    assert found.summary == 'The puzzle is easy: its hardest step is "naked single".'


def test_a_case_split_shows_its_case(replay):
    puzzle = kenmodel.load(NEEDS_CASE_SPLITS)
    steps = explain(puzzle).steps
    at, split = next((at, step) for at, step in enumerate(steps) if step.case)
    ((row, column, digit),) = split.removed
    assert split.text.startswith(f"Suppose r{row}c{column} is {digit}: ")
    candidates = replay(puzzle, steps[:at])
    for r, c in puzzle.cells:
        if r == row or c == column:
            candidates[r, c].discard(digit)
    candidates[row, column] = {digit}
    replay(puzzle, split.case, candidates)
    assert split.case[-1].technique == "contradiction"


def test_search_takes_over_when_no_case_is_short(monkeypatch, replay):
    monkeypatch.setattr("kenmodel.explaining.case_splits._EFFORT", 0)
    puzzle = kenmodel.load(NEEDS_CASE_SPLITS)
    found = explain(puzzle)
    replay(puzzle, found.steps)
    assert any(step.technique == "case split" and step.placed for step in found.steps)
    assert placed(found) == solution_of(puzzle)


def test_steps_that_lead_nowhere_are_left_out():
    puzzle = kenmodel.load("example-9x9")
    steps = explain(puzzle).steps
    assert len(steps) < len(list(deduce(Board(puzzle))))
    for at, step in enumerate(steps):
        cited_later = {cell for other in steps[at + 1 :] for cell in other.cells}
        assert step.placed or cited_later & {mark[:2] for mark in step.removed}


@pytest.mark.parametrize("name", ["example-4x4", "example-6x6", "example-9x9"])
def test_next_is_the_start_of_the_whole(name):
    puzzle = kenmodel.load(name)
    whole, hint = explain(puzzle), explain(puzzle, next_only=True)
    assert hint == replace(whole, steps=whole.steps[: len(hint.steps)])
    assert [bool(step.placed) for step in hint.steps] == [False] * (len(hint.steps) - 1) + [True]


def test_hints_alone_finish_a_game():
    puzzle = kenmodel.load("example-4x4")
    grid, grade = empty_grid(puzzle), explain(puzzle).difficulty
    for _ in puzzle.cells:
        hint = explain(puzzle, grid, next_only=True)
        ((row, column, digit),) = hint.steps[-1].placed
        assert (grid[row - 1][column - 1], hint.wrong, hint.difficulty) == (None, (), grade)
        grid[row - 1][column - 1] = digit
    assert not kenmodel.verify(puzzle, grid)
    assert explain(puzzle, grid).steps == ()


def test_wrong_entries_are_named_and_put_right():
    puzzle = kenmodel.load("example-4x4")
    key, grid = solution_of(puzzle), empty_grid(puzzle)
    grid[0][0], grid[1][1], grid[2][2] = key[1, 1], key[2, 2] % 4 + 1, 99
    found = explain(puzzle, grid)
    assert found.wrong == ((2, 2), (3, 3))
    assert placed(found) == {cell: digit for cell, digit in key.items() if cell != (1, 1)}


def test_ambiguous_puzzle_stops_where_nothing_is_forced():
    puzzle = replace(latin_squares(3), givens={(1, 1): 1, (1, 2): 2})
    found = explain(puzzle)
    assert (found.verdict, found.difficulty) == ("ambiguous", None)
    assert placed(found) == {(1, 1): 1, (1, 2): 2, (1, 3): 3}
    assert found.summary.endswith("for instance, r2c1 can be 2 or 3.")


def test_entries_can_settle_an_ambiguous_puzzle():
    found = explain(latin_squares(2), [[2, None], [None, None]])
    assert placed(found) == {(1, 2): 1, (2, 1): 1, (2, 2): 2}
    assert found.difficulty is None and "only one fits the entries" in found.summary


def test_unsolvable_puzzle_names_the_contradiction(replay):
    found = explain(unsolvable())
    replay(unsolvable(), found.steps)
    assert (found.verdict, found.difficulty) == ("unsatisfiable", None)
    assert found.steps[-1].technique == "contradiction"
    assert found.steps[-1].text[1:] in found.summary


def test_a_users_operation_keeps_its_order(replay):
    kenmodel.define_operation("slope", lambda a, b: 3 * (a - b))
    cages = [Cage("slope", 6, [(1, 1), (1, 2)]), Cage("slope", 3, [(2, 1), (3, 1)])]
    puzzle = Puzzle(3, 3, cages, uncaged=[(1, 3), (2, 2), (2, 3), (3, 2), (3, 3)])
    found = explain(puzzle)
    replay(puzzle, found.steps)
    assert placed(found) == solution_of(puzzle)


@pytest.mark.parametrize("operation", "+x")
@pytest.mark.parametrize("cells", [12, 37, 81])
def test_large_cages(operation, cells):
    puzzle = with_large_cage(operation, cells)
    found = explain(puzzle)
    assert found.verdict == "ambiguous"
    assert placed(found).items() <= solution_of(puzzle).items()


@pytest.mark.parametrize(("operation", "target"), [("+", 16), ("x", 2**3 * 3**2 * 5)])
def test_a_cage_too_large_to_list_is_bounded(operation, target, replay):
    diagonal = [(i, i) for i in range(1, 10)]
    rest = [(r, c) for r in range(1, 10) for c in range(1, 10) if r != c]
    givens = {(1, c): digit for c, digit in enumerate([1, 2, 3, 4, 6, 8], 2)}
    givens[1, 8] = 9 if operation == "x" else 7
    puzzle = Puzzle(9, 9, [Cage(operation, target, diagonal)], uncaged=rest, givens=givens)
    found = explain(puzzle)
    replay(puzzle, found.steps)
    assert placed(found)[1, 1] == 5
    assert "cage bounds" in [step.technique for step in found.steps]


def test_running_out_of_time_keeps_the_steps_so_far(monkeypatch, ticking, replay):
    puzzle = kenmodel.load("example-9x9")
    found = explain(puzzle, timeout=0.09)
    monkeypatch.undo()
    assert (found.verdict, found.difficulty) == ("unknown", None)
    assert 0 < len(placed(found)) < 81
    replay(puzzle, found.steps)


def test_an_unsound_technique_is_caught(monkeypatch):
    puzzle = kenmodel.load("example-4x4")
    mark = 1 << solution_of(puzzle)[1, 1] - 1
    finding = mark, lambda: Deduction(mark, 1, str)
    unsound = Technique("guess", 0, "", lambda board: [finding] * bool(board.candidates & mark))
    monkeypatch.setattr("kenmodel.explaining.grading.TECHNIQUES", (unsound, *TECHNIQUES))
    with pytest.raises(VerificationError):
        explain(puzzle)


def test_bad_requests():
    puzzle = kenmodel.load("example-4x4")
    with pytest.raises(InputError, match="4 rows of 4 cells"):
        explain(puzzle, [])
    with pytest.raises(InputError, match="time-out"):
        explain(puzzle, timeout=float("nan"))
    with pytest.raises(InputError, match="easy, medium"):
        attempt(puzzle, "trivial")
    with pytest.raises(TypeError, match="load"):
        explain("example-4x4")
