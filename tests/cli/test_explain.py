from dataclasses import replace
from pathlib import Path

import pytest
from samples import latin_squares, unsolvable

import kenmodel


def saved(puzzle):
    kenmodel.save(puzzle, "puzzle.txt")
    return "puzzle.txt"


def test_text_has_every_step_and_the_grade(run):
    outcome = run("explain", "example-6x6")
    found = kenmodel.explain(kenmodel.load("example-6x6"))
    assert (outcome.code, outcome.err) == (0, "")
    assert all(each.text in outcome.out for step in found.steps for each in (step, *step.case[1:]))
    assert outcome.out.endswith(found.summary + "\n")


def test_json_places_every_cell(run):
    first, second = run("explain", "example-4x4", "example-hidden", "--json").records
    grid = kenmodel.solve(kenmodel.load("example-4x4")).solution
    assert (first["puzzle"], second["puzzle"]) == ("example-4x4", "example-hidden")
    assert list(first) == ["puzzle", "verdict", "difficulty", "hardest", "summary", "steps"]
    assert " ".join(first["steps"][0]) == "technique text placed removed cells cages rules case"
    assert sorted(mark for step in first["steps"] for mark in step["placed"]) == [
        [r, c, digit] for r, row in enumerate(grid, 1) for c, digit in enumerate(row, 1)
    ]


def test_next_gives_away_one_placement(run):
    (record,) = run("explain", "example-9x9", "--next", "--json").records
    assert sum(len(step["placed"]) for step in record["steps"]) == 1
    assert run("explain", "example-9x9", "--next").out.count("┏") == 1


def test_wrong_entries_come_first(run):
    right = kenmodel.solve(kenmodel.load("example-4x4")).solution[0][0]
    Path("grid.txt").write_text(f"{right % 4 + 1}...\n....\n....\n....\n")
    outcome = run("explain", "example-4x4", "--grid", "grid.txt")
    assert outcome.code == 1
    assert outcome.out.index("Wrong, in brackets: r1c1.") < outcome.out.index(" 1. ")
    (record,) = run("explain", "example-4x4", "--grid", "grid.txt", "--json").records
    assert record["wrong"] == [[1, 1]]


@pytest.mark.parametrize(
    ("puzzle", "words"), [(latin_squares(3), "more than one"), (unsolvable(), "no solution")]
)
def test_no_grade_for_an_unsound_puzzle(run, puzzle, words):
    outcome = run("explain", saved(puzzle))
    assert outcome.code == 1 and words in outcome.out
    assert run("explain", "puzzle.txt", "--json").records[0]["difficulty"] is None


def test_time_out_is_unknown(run):
    outcome = run("explain", "example-9x9", "--timeout", 0, "--json")
    assert (outcome.code, outcome.records[0]["verdict"]) == (3, "unknown")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["example-4x4", "example-6x6", "--grid", "grid.txt"], "one puzzle"),
        (["example-6x6", "--grid", "grid.txt"], "grid.txt:1: row 1 has 2 cells"),
        (["example-4x4", "--grid", "missing.txt"], "missing.txt"),
    ],
)
def test_bad_input(run, arguments, words):
    Path("grid.txt").write_text("1 2\n2 1\n")
    outcome = run("explain", *arguments)
    assert (outcome.code, outcome.out) == (2, "") and words in outcome.err


def test_a_title_stays_text(run):
    puzzle = replace(kenmodel.load("example-4x4"), title="[red]{0}")
    assert "[red]{0}" in run("explain", saved(puzzle)).out


def test_next_shows_the_whole_way_to_a_contradiction_and_points_to_check(run, tmp_path):
    name = tmp_path / "typo.txt"
    name.write_text("a b b\nc c d\nc d d\na 2\nb 2-\nc 6+\nd 12x\n")
    shown = run("explain", name, "--next").out
    assert shown == run("explain", name).out
    assert "Contradiction: " in shown
    assert "kenmodel check" in shown


def test_marks_are_a_start_unless_they_lack_the_answer(run, tmp_path):
    (grid := tmp_path / "grid.txt").write_text("{3} {1,4} . .\n" + "....\n" * 3)
    [record] = run(
        "explain", "example-4x4", "--grid", str(grid), "--cell", "r1c1", "--json"
    ).records
    assert record["wrong"] == [[1, 2]]
    assert [step["technique"] for step in record["steps"]] == ["naked single"]
    checked = run("check", "example-4x4", "--grid", str(grid))
    assert checked.code == 1 and "the marks at row 1, column 2 leave out" in checked.out
    assert run("explain", "example-4x4", "--cell", "r5c1").code == 2


def test_a_puzzle_with_no_cages_is_explained_without_them(run):
    puzzle = kenmodel.generate(5, kind="kropki", difficulty="medium", seed=1)
    out = run("explain", saved(puzzle)).out
    assert "Clue combinations: " in out and "cage" not in out.lower()
