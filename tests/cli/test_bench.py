import json
import re
import sys
from pathlib import Path

import pytest

from kenmodel.backends.csp import Csp
from kenmodel.benchmarking import plan

SMALL = ("bench", "--sizes", "3,4", "--count", 2, "-b", "csp:fc", "-b", "sat")


@pytest.fixture(autouse=True)
def cache(monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    return tmp_path / "cache" / "kenmodel"


def test_tables_files_and_a_plot(run, cache):
    outcome = run(*SMALL, "-o", "r.csv", "-o", "r.json", "-o", "r.md", "--plot", "r.png")
    assert (outcome.code, outcome.err) == (0, "")
    assert all(word in outcome.out for word in ("Time (ms)", "Assignments", "4×4", "python-sat"))
    assert len(json.loads(Path("r.json").read_text())["runs"]) == 8
    assert len(Path("r.csv").read_text().splitlines()) == 9
    assert "| 3×3 | sat | 2/2 |" in Path("r.md").read_text(encoding="utf-8")
    assert Path("r.png").read_bytes().startswith(b"\x89PNG")
    assert not list(cache.iterdir())


def test_json_has_one_line_a_puzzle(run):
    (record,) = run("bench", "example-4x4", "-b", "csp", "-b", "csp:bt", "--json").records
    assert (record["puzzle"], record["agree"], record["version"]) == ("example-4x4", True, 1)
    assert [result["status"] for result in record["results"]] == ["solved", "solved"]


def test_an_experiment_on_both_kinds_of_board(run):
    command = "bench", "--sizes", 5, "--count", 2, "--solvable", "--unsolvable", "-b", "sat"
    table = run(*command, "--repeats", 2, "--by", "verdict", "--summary", "solved").out
    assert re.findall(r"5×5 (\w+) +(\S+)", table) == [("solvable", "4/4"), ("unsolvable", "4/4")]
    records = run(*command, "--repeats", 2, "--all", "--json").records
    assert [[each["seed"] for each in record["results"]] for record in records] == [[0, 1]] * 4
    assert [record["results"][0]["count"] > 0 for record in records] == [True, True, False, False]


def test_a_time_out_is_a_result_and_no_failure(run):
    outcome = run("bench", "example-4x4", "-b", "csp", "--timeout", 0)
    assert outcome.code == 0 and "1 timed out" in outcome.out


def test_an_interrupted_run_resumes(run, monkeypatch):
    measure, calls = plan.measure, []

    def interrupted_once(*arguments):
        calls.append(arguments)
        if len(calls) == 4:
            raise KeyboardInterrupt
        return measure(*arguments)

    monkeypatch.setattr(plan, "measure", interrupted_once)
    assert run(*SMALL, "-o", "r.csv").code == 130
    assert not Path("r.csv").exists()
    resumed = run(*SMALL, "-o", "r.csv")
    assert resumed.code == 0 and "Resuming: 3 of 8 runs" in resumed.err
    assert len(calls) == 8 + 1
    assert run(*SMALL).err == ""


def test_a_named_journal_is_kept_and_extended(run):
    run(*SMALL, "--journal", "j")
    assert "Resuming: 8 of 12" in run(*SMALL, "-b", "csp", "--journal", "j").err
    assert run(*SMALL, "--journal", "j", "--fresh").err == ""


def test_it_runs_without_a_cache(run, cache):
    cache.parent.write_text("a file in the way")
    outcome = run(*SMALL)
    assert outcome.code == 0 and "cannot resume" in outcome.err


def test_a_wrong_backend_is_named(run, monkeypatch):
    monkeypatch.setattr(Csp, "solutions", lambda *_: iter(()))
    outcome = run(*SMALL)
    assert outcome.code == 4
    assert "csp:fc says that there is no solution, but sat found one" in outcome.err


def test_a_bad_file_does_not_stop_the_rest(run):
    outcome = run("bench", "missing.txt", "example-4x4", "-b", "csp")
    assert outcome.code == 2 and "missing.txt" in outcome.err and "1/1" in outcome.out


def test_a_plot_without_matplotlib_is_refused_at_once(run, monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib.figure", None)
    outcome = run("bench", "--plot", "p.png")
    assert outcome.code == 2 and "kenmodel[plot]" in outcome.err


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["--sizes", "4,x"], "whole numbers"),
        (["--sizes", "40"], "from 1 to 32"),
        (["--min-cage", 5], "smallest cage"),
        (["example-4x4", "--count", 3], "not both"),
        (["-o", "r.xls"], "must end in one of .csv"),
        (["--plot", "nowhere/p.png"], "folder is missing"),
        (["-o", "r.json", "--journal", "r.json"], "file of its own"),
        (["--journal", "."], "plain file"),
        (["--timeout", "inf"], "number of seconds"),
        (["--all", "--limit", 2], "choose one"),
        (["example-4x4", "--unsolvable"], "not both"),
        (["-b", "csp:dfs"], "no option"),
    ],
)
def test_bad_requests(run, arguments, complaint):
    outcome = run("bench", *arguments)
    assert (outcome.code, outcome.out) == (2, "")
    assert complaint in outcome.err
