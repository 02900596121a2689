import io
import sys
from pathlib import Path
from threading import Event

import pytest

import kenmodel
from kenmodel.cli import progress
from kenmodel.generating.batch import Order
from kenmodel.generating.fingerprint import fingerprint


def generated(run, *flags):
    outcome = run("generate", *flags, "-o", "made.txt")
    assert outcome == (0, "", "")
    return list(kenmodel.load_all("made.txt"))


def test_the_command_and_python_agree_on_every_option(run):
    flags = "--size 4x6 --seed 5 --min-cage 1 --max-cage 3 --singles 0.1 --symmetric --hidden"
    flags += " --operations +-x --beyond-pairs --digits -1..3,7 --boxes 2x3"
    cages = {"max_cage": 3, "singles": 0.1, "symmetric": True, "operations": "+-x"}
    rules = {"beyond_pairs": True, "hidden": True, "digits": [-1, 0, 1, 2, 3, 7], "boxes": (2, 3)}
    assert generated(run, *flags.split()) == [kenmodel.generate((4, 6), seed=5, **cages, **rules)]


def test_a_slow_puzzle_shows_progress_on_a_terminal(run, monkeypatch):
    shown, make = Event(), Order.make

    class Terminal(io.StringIO):
        def isatty(self):
            return True

        def write(self, text):
            if "Generating" in text:
                shown.set()
            return super().write(text)

    def once_shown(order):
        assert shown.wait(30)
        return make(order)

    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(progress, "_QUIET_SECONDS", 0)
    monkeypatch.setattr(Order, "make", once_shown)
    with monkeypatch.context() as patch:
        patch.setattr(sys, "stderr", Terminal())
        assert len(generated(run, "--size", 4, "--seed", 1)) == 1


def test_a_class_set(run):
    puzzles = generated(run, "--size", "4..5", "--difficulty", "easy,Hard", "--count", 2)
    assert [puzzle.title for puzzle in puzzles] == [
        f"{size}×{size} {grade} no. {number}"
        for size in (4, 5)
        for grade in ("easy", "hard")
        for number in (1, 2)
    ]


def test_a_puzzle_does_not_depend_on_the_rest_of_its_batch(run):
    batch = generated(run, "--size", "5,6", "--count", 3, "--seed", 1)
    assert generated(run, "--size", 6, "--count", 2, "--seed", 1) == batch[3:5]


def test_jobs_change_nothing_even_when_repeats_are_made_again(run):
    flags = (
        "--size",
        3,
        "--max-cage",
        2,
        "--singles",
        0.3,
        "--operations",
        "+",
        "--count",
        20,
        "--seed",
        1,
    )
    puzzles = generated(run, *flags)
    assert len(set(map(fingerprint, puzzles))) == 20
    assert generated(run, *flags, "--jobs", 2) == puzzles


def test_the_seed_is_told_where_the_format_cannot_keep_it(run):
    first = run("generate", "--size", 5, "--count", 2, "--to", "keen")
    again = run("generate", "--size", 5, "--count", 2, "--to", "keen", *first.err.split()[-2:])
    assert again == (0, first.out, "") and first.out.count("\n") == 2


def test_one_puzzle_formats_need_a_folder(run):
    flags = "generate", "--size", 4, "--count", 2, "--seed", 1, "--to", "pipes"
    assert "use -o FOLDER" in run(*flags).err
    assert run(*flags, "-o", "out").code == 0
    assert sorted(path.name for path in Path("out").iterdir()) == ["4x4-1.txt", "4x4-2.txt"]
    assert kenmodel.load("out/4x4-1.txt") == kenmodel.generate(4, seed=1)


def test_a_refusal_midway_leaves_the_old_file(run):
    Path("old.txt").write_text("old")
    outcome = run("generate", "--size", 2, "--count", 50, "--seed", 1, "-o", "old.txt")
    assert outcome.code == 2 and "different 2×2 puzzles" in outcome.err
    assert [path.read_text() for path in Path().iterdir()] == ["old"]


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--size six", "--size takes"),
        ("--size 9..4", "--size takes"),
        ("--size 4..999999999", "from 2 to 16, not 17"),
        ("--size 4 --digits a", "--digits takes"),
        ("--size 4,6 --digits 0..3", "takes 6 digits"),
        ("--size 4 --boxes 2", "--boxes takes"),
        ("--size 4 --singles nan", "from 0 to 0.5"),
        ("--size 4 --difficulty easy,simple", "no difficulty 'simple'"),
        ("--size 4,3 --difficulty extreme", "3×3"),
        ("--size 4 --to pdf", "unknown format"),
        ("--size 4 --to keen --hidden", "cannot hold hidden"),
        ("--size 4 --backend none", "no backend"),
        ("--size 4 -o missing/file.txt", "cannot write"),
    ],
)
def test_bad_requests_print_a_cause_and_no_puzzle(run, flags, cause):
    outcome = run("generate", *flags.split())
    assert (outcome.code, outcome.out) == (2, "") and cause in outcome.err


def test_the_list_gives_the_collection_a_line_a_size(run):
    lines = [line.split(maxsplit=1) for line in run("list").out.splitlines() if "3x3" in line]
    assert lines == [["3x3-GRADE-N", "easy, medium, hard; N from 1 to 2"]]
    assert "3x3-hard-2" in [each["name"] for each in run("list", "--json").records[0]["puzzles"]]
