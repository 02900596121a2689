import os
from dataclasses import replace
from pathlib import Path

import pytest

import kenmodel
from kenmodel.drawing.pictures import pdf
from kenmodel.solving import portfolio

SMALL = kenmodel.load("example-4x4")
AMBIGUOUS = "a a\na a\n\na 6+\n"
UNSOLVABLE = "a a\na a\n\na 7+\n"


def files():
    return sorted(path.as_posix() for path in Path().rglob("*") if path.is_file())


@pytest.mark.parametrize("format", ["svg", "png", "pdf"])
def test_the_name_gives_the_format(format, run):
    name = f"a.{format.upper()}"
    assert run("render", "example-4x4", "-o", name, "--show", "both") == (0, "", "")
    assert Path(name).read_bytes() == kenmodel.picture(SMALL, format, show="both")


def test_standard_output_and_a_title_of_ones_own(run):
    svg = kenmodel.picture(replace(SMALL, title="Monday")).decode()
    assert run("render", "example-4x4", "-o", "-", "--title", "Monday") == (0, svg, "")


def test_a_booklet_is_what_python_makes(run):
    options = ["--per-page", 2, "--paper", "Letter", "--title", "Quiz", "--name-line"]
    sources = ["example-4x4", "example-twins"]
    assert run("render", *sources, "-o", "a.pdf", *options, "--answers-to", "b.pdf").code == 0
    assert run("render", *sources, "-o", "c.pdf", *options, "--answers").code == 0
    keywords = {"per_page": 2, "paper": "letter", "title": "Quiz", "name_line": True}
    kenmodel.render(map(kenmodel.load, sources), "A2.pdf", answers="B2.pdf", **keywords)
    kenmodel.render(map(kenmodel.load, sources), "C2.pdf", answers=True, **keywords)
    for name in "abc":
        assert Path(f"{name}.pdf").read_bytes() == Path(f"{name.upper()}2.pdf").read_bytes()


def test_one_bad_puzzle_spares_a_folder_but_not_a_booklet(run):
    good = kenmodel.dumps(SMALL, "keen").strip()
    Path("week.txt").write_text(f"{good}\n{good[:-3]}\n{good}\n")
    Path("a.pdf").write_text("old")
    folder = run("render", "week.txt", "-o", "out", "--to", "png")
    booklet = run("render", "week.txt", "-o", "a.pdf")
    assert folder.code == booklet.code == 2
    assert folder.err.startswith("week.txt:2: ") and booklet.err.startswith(folder.err)
    assert "a.pdf: not written" in booklet.err and Path("a.pdf").read_text() == "old"
    assert files() == ["a.pdf", "out/week-1.png", "out/week-3.png", "week.txt"]


@pytest.mark.parametrize(
    ("text", "timeout", "code", "words", "written"),
    [
        (UNSOLVABLE, 60, 1, "p.txt: there is no solution", False),
        (AMBIGUOUS, 60, 1, "p.txt: the answer is not unique", True),
        (AMBIGUOUS, 0, 3, "p.txt: time ran out", False),
    ],
)
def test_answers_that_are_missing_or_not_unique(text, timeout, code, words, written, run):
    Path("p.txt").write_text(text)
    outcome = run("render", "p.txt", "-o", "a.pdf", "--answers", "--timeout", timeout)
    assert (outcome.code, Path("a.pdf").exists()) == (code, written) and words in outcome.err
    assert run("render", "p.txt", "-o", "blank.pdf", "--timeout", timeout) == (0, "", "")


def test_time_runs_out_while_looking_for_a_second_answer(run, monkeypatch):
    cut_short = replace(kenmodel.solve(SMALL), reason="time ran out")
    monkeypatch.setattr(portfolio, "first_two", lambda *_: cut_short)
    code, out, err = run("render", "example-4x4", "-o", "-", "--show", "solved")
    assert code == 3 and "may not be unique" in err and "There may be other solutions." in out


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["-o", "a.jpg"], "end the name in"),
        (["-o", "a.svg", "--to", "png"], "but --to says png"),
        (["-o", "out/", "--to", "gif"], "svg, png, pdf or html"),
        (["example-6x6", "-o", "a.svg"], "-o FOLDER/"),
        (["example-6x6", "-o", "-"], "-o FOLDER/"),
        (["-o", "a.png", "--per-page", "2"], "only a PDF"),
        (["-o", "out/", "--to", "pdf", "--answers-to", "key.pdf"], "goes with -o FILE"),
        (["-o", "p.txt", "--to", "svg"], "among the puzzles being read"),
        (["-o", "missing/a.pdf"], "cannot write"),
    ],
)
def test_refusals(arguments, words, run):
    Path("p.txt").write_text(AMBIGUOUS)
    code, _, err = run("render", "p.txt", *arguments)
    assert code == 2 and words in err
    assert files() == ["p.txt"] and Path("p.txt").read_text() == AMBIGUOUS


@pytest.mark.parametrize(("module", "step"), [(pdf, "_draw"), (os, "fsync")])
def test_ctrl_c_leaves_nothing(module, step, run, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(module, step, interrupt)
    assert run("render", "example-4x4", "-o", "a.pdf", "--answers-to", "b.pdf").code == 130
    assert files() == []


def test_the_example_in_the_help_works(run, monkeypatch):
    monkeypatch.setenv("COLUMNS", "200")
    example = run("render", "--help").out.partition("Example: kenmodel")[2].splitlines()[0]
    assert run(*example.split()).code == 0 and files() == ["sheet.pdf"]
