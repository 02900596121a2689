import os
import subprocess
import sys
from pathlib import Path

import pytest
from samples import latin_squares, unsolvable

import kenmodel
from kenmodel.cli.app import COMMANDS


def saved(puzzles, name="puzzle.txt"):
    kenmodel.save(puzzles, name)
    return name


def test_solve_json(run):
    outcome = run("solve", "example-4x4", "--backend", "sat", "--json")
    (record,) = outcome.records
    grid = kenmodel.solve(kenmodel.load("example-4x4"), "csp").solution
    assert (outcome.code, outcome.err) == (0, "")
    assert record["solutions"] == [[list(row) for row in grid]]
    assert [record[key] for key in ("puzzle", "backend", "status", "exhausted")] == [
        "example-4x4",
        "sat",
        "solved",
        False,
    ]
    assert record["stats"]["seconds"] > 0


@pytest.mark.parametrize(
    ("flags", "shown", "count", "exhausted"),
    [(["--all"], 12, 12, True), (["--limit", 5], 5, 5, False), (["--count"], 0, 12, True)],
)
def test_how_many(run, flags, shown, count, exhausted):
    (record,) = run("solve", saved(latin_squares(3)), "--json", *flags).records
    assert (len(record["solutions"]), record["count"], record["exhausted"]) == (
        shown,
        count,
        exhausted,
    )


@pytest.mark.parametrize("command", ["solve", "compare", "check"])
def test_exit_codes(run, command):
    assert run(command, "example-4x4").code == 0
    assert run(command, saved(unsolvable())).code == 1
    assert run(command, "missing.txt").code == 2
    assert run(command, "example-4x4", "--backend", "nothing").code == 2
    assert run(command, "example-4x4", "--timeout", 0).code == 3


def test_running_out_of_time_after_some_solutions(run, ticking):
    outcome = run("solve", saved(latin_squares(6)), "--count", "--timeout", 4, "-b", "constraint")
    assert outcome.code == 3
    assert "At least" in outcome.out


def test_every_puzzle_is_tried_and_the_highest_code_returned(run):
    Path("bad.txt").write_text("3\n[(0,0),(0,9)] add 3\n")
    outcome = run(
        "solve", saved([unsolvable(), latin_squares(2)]), "bad.txt", "example-4x4", "--json"
    )
    assert outcome.code == 2
    assert [(each["puzzle"], each["status"]) for each in outcome.records] == [
        ("puzzle.txt#1", "unsatisfiable"),
        ("puzzle.txt#2", "solved"),
        ("example-4x4", "solved"),
    ]
    assert outcome.err.startswith("bad.txt:2: ")


def test_compare_json(run):
    (record,) = run("compare", saved(latin_squares(3)), "--all", "--json").records
    assert record["agree"] is True
    assert len(record["results"]) >= 5
    assert {len(result["solutions"]) for result in record["results"]} == {12}


def test_check_an_ambiguous_puzzle(run):
    outcome = run("check", saved(latin_squares(3)), "--json")
    assert (outcome.code, outcome.records[0]["verdict"]) == (1, "ambiguous")


def test_check_a_grid(run):
    rows = [list(row) for row in kenmodel.solve(kenmodel.load("example-4x4")).solution]

    def checked(*flags):
        Path("grid.txt").write_text("\n".join(" ".join(map(str, row)) for row in rows))
        return run("check", "example-4x4", "--grid", "grid.txt", *flags)

    assert "complete and right" in checked().out
    rows[0][0] = "."
    assert "right so far, with 1 cell to go" in checked().out
    rows[1][2] = rows[1][3]
    assert f"[{rows[1][2]}]" in checked().out
    assert (checked("--json").code, checked("--json").records[0]["wrong"]) == (1, [[2, 3]])


def test_convert_to_standard_output(run):
    assert kenmodel.loads(run("convert", "example-6x6", "--to", "keen").out) == kenmodel.load(
        "example-6x6"
    )


def test_convert_many_to_a_one_puzzle_format_needs_a_folder(run):
    puzzles = [latin_squares(2), latin_squares(3)]
    assert "-o FOLDER" in run("convert", saved(puzzles), "--to", "tuples").err
    assert run("convert", "puzzle.txt", "--to", "tuples", "-o", "out").code == 0
    assert sorted(path.name for path in Path("out").iterdir()) == ["puzzle-1.txt", "puzzle-2.txt"]
    assert list(kenmodel.load_all("out")) == puzzles


def test_a_refused_conversion_loses_nothing(run):
    before = Path(saved([latin_squares(3), kenmodel.load("example-futoshiki")])).read_text()
    outcome = run("convert", "puzzle.txt", "--to", "keen", "-o", "puzzle.txt")
    assert outcome.code == 2 and outcome.err.startswith("puzzle.txt#2: ")
    assert [path.read_text() for path in Path().iterdir()] == [before]


def test_a_folder_of_output_never_replaces_its_input(run):
    before = Path(saved(latin_squares(3))).read_text()
    assert run("convert", "puzzle.txt", "--to", "pipes", "-o", ".").code == 0
    assert run("convert", ".", "--to", "pipes", "-o", ".").code == 2
    assert Path("puzzle.txt").read_text() == before


def test_an_unwritable_path(run):
    outcome = run("export", "example-4x4", "-o", "no/such/folder.cnf")
    assert (outcome.code, outcome.err) == (
        2,
        "no/such/folder.cnf: cannot write: no such file or directory.\n",
    )


def test_list(run):
    listed = run("list").out
    assert all(word in listed for word in ("cpsat", "puzzlekit", "DIMACS", "example-9x9"))


@pytest.mark.parametrize("command", COMMANDS)
def test_help_has_an_example(run, command):
    outcome = run(command, "--help")
    assert outcome.code == 0 and "Example" in outcome.out


def process(*arguments, **options):
    command = [sys.executable, "-P", "-m", "kenmodel", *arguments]
    return subprocess.run(command, **{"capture_output": True} | options)


def test_standard_input():
    done = process("solve", "-", "--count", input=kenmodel.dumps(latin_squares(3)).encode())
    assert b"Exactly 12 solutions." in done.stdout


def test_an_ascii_terminal():
    done = process("solve", "example-6x6", env={**os.environ, "PYTHONIOENCODING": "ascii"})
    assert done.returncode == 0 and b"#45x#" in done.stdout and b"?" not in done.stdout


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_full_disk():
    with Path("/dev/full").open("w") as full:
        done = process("solve", "example-4x4", capture_output=False, stdout=full, stderr=-1)
    assert (done.returncode, done.stderr) == (2, b"standard output: no space left on device.\n")
