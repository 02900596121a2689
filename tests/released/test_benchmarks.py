"""Journals that releases wrote, and the reports that those releases made of them."""

import csv
import json
import shutil
from pathlib import Path

import pytest

import kenmodel

FIRST = Path(__file__).with_name("files")
SECOND = Path(__file__).with_name("36c62ea") / "bench"


@pytest.mark.parametrize(("folder", "count"), [(FIRST, 27), (SECOND, 19)])
def test_a_journal_opens_whole_and_can_be_added_to(run, folder, count):
    shutil.copy(folder / "journal.jsonl", "journal.jsonl")
    then = json.loads((folder / "report.json").read_text())["runs"]
    assert (
        run("bench", "example-4x4", "-b", "sat", "--journal", "journal.jsonl", "--fresh").code == 0
    )
    assert run("bench", "--report", "journal.jsonl", "--journal", "merged.jsonl").code == 0
    assert run("bench", "--report", "merged.jsonl", "-o", "report.json").code == 0
    now = json.loads(Path("report.json").read_text())["runs"]
    assert len(now) == count + 1
    for before, after in zip(then, now[: len(then)], strict=True):
        assert after.items() >= before.items()


def test_reports_keep_their_form(run):
    run("bench", "--report", SECOND / "journal.jsonl", "-o", "report.csv", "-o", "report.md")
    for name in ("report.csv", "report.md"):
        now, then = ((x / name).read_text("utf-8").splitlines() for x in (Path(), SECOND))
        assert [*csv.reader(now)] == [*csv.reader(then)]


def test_a_seed_gives_the_boards_that_it_gave():
    boards = dict(kenmodel.random_boards([3, 6], 1))
    runs = kenmodel.read_journals(FIRST / "journal.jsonl").measurements
    solved = [run for run in runs if run.puzzle in boards and run.solution]
    assert {run.puzzle for run in solved} == boards.keys()
    assert not any(kenmodel.verify(boards[run.puzzle], run.solution) for run in solved)
