"""A journal, and the reports of its first runs, that release 0.1.0 wrote."""

import json
import shutil
from pathlib import Path

import pytest

from kenmodel.benchmarking.versions import versions

FILES = Path(__file__).with_name("files")
NAMED = ("puzzles.txt", "-b", "csp:fc+mrv", "-b", "sat")
RANDOM = ("--sizes", "3,6", "--count", 1, "-b", "csp:mac+mrv", "-b", "csp:min-conflicts,steps=0")


@pytest.fixture
def bench(run, monkeypatch):
    monkeypatch.setattr("kenmodel.__version__", "7.0")
    versions.cache_clear()
    for name in ("puzzles.txt", "journal.jsonl"):
        shutil.copy(FILES / name, name)
    yield lambda *arguments: run("bench", *arguments, "--journal", "journal.jsonl")
    versions.cache_clear()


def test_runs_on_every_rule_are_reused(bench):
    done = bench(*NAMED, "-o", "report.json")
    assert "22 of 22 runs" in done.err
    assert "22 runs, from a journal or a worker, had kenmodel 0.1.0" in done.out
    then, now = (json.loads((folder / "report.json").read_text()) for folder in (FILES, Path()))
    for before, after in zip(then["runs"], now["runs"], strict=True):
        assert after.items() >= before.items()
        assert after["versions"] == then["versions"]


def test_a_seed_gives_the_boards_that_it_gave(bench):
    assert "4 of 4 runs" in bench(*RANDOM, "--timeout", 2.5).err
