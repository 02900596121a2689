"""Repeats, counting, and runs that owe nothing to those before them."""

import csv
import io
import sys
from dataclasses import replace

import pytest
from samples import latin_squares

import kenmodel
from kenmodel import InputError, Model, bench, read_journals
from kenmodel.backends import Backend
from kenmodel.benchmarking import report_files, task
from kenmodel.benchmarking.measurement import Measurement
from kenmodel.benchmarking.report import Report

HARD = kenmodel.random_board(9, 3, min_cage=2)


@pytest.mark.parametrize("backend", ["sat", "native", "csp:min-conflicts+swaps,steps=10"])
def test_repeats_search_differently(backend):
    runs = bench(HARD, backend, repeats=4).runs
    assert [run["seed"] for run in runs] == [0, 1, 2, 3]
    assert len({(run.get("decisions"), run.get("checks")) for run in runs}) > 1


def test_a_journal_keeps_repeats_apart_and_takes_more(tmp_path):
    path = tmp_path / "runs.jsonl"
    once, twice, thrice = (bench(HARD, "sat", repeats=n, journal=path).runs for n in (1, 2, 3))
    assert (once, twice) == (thrice[:1], thrice[:2])
    assert read_journals(path).runs == thrice


@pytest.mark.parametrize("repeats", [0, 1.5, None, 10**9])
def test_bad_repeats(repeats):
    with pytest.raises(InputError, match="repeats must be"):
        bench(HARD, "sat", repeats=repeats)


def measured(puzzle, seed, conflicts, outcome="unsatisfiable"):
    stats = {"seconds": conflicts / 1000, "conflicts": conflicts}
    return Measurement(puzzle, 4, 4, "a", outcome, None, stats, None, {"x": "1"}, 9, seed=seed)


# The seeds' means are 20, 40 and 60.
RUNS = [measured(p, s, n * (s + 1)) for p, n in (("p", 10), ("q", 30)) for s in range(3)]


def test_the_spread_is_that_of_the_figure_between_seeds():
    report = Report({}, {}, RUNS)
    table = report.table("conflicts", summary=["mean", "max", "sd"])
    assert table.rows == [["4×4", "40 ± 20", "90", "30"]]
    assert table.csv().splitlines()[1] == "4×4,40,90,30,20"
    assert r"40 $\pm$ 20" in table.latex()
    assert "40.0 ± 20.0" in str(report) and "± is the standard deviation" in str(report)
    rows = csv.DictReader(io.StringIO(report_files.as_csv(report)))
    assert [row["run_seed"] for row in rows] == [*"012012"]
    assert "±" not in str(Report({}, {}, RUNS[::3]))


def test_latex_prints_what_its_signs_mean():
    runs = [*RUNS[:4], measured("q", 1, 5, "timed out"), measured("q", 2, 5, "gave up")]
    table = Report({}, {}, runs).table("conflicts", summary=["median", "solved"])
    assert table.rows[0][2] == "4/6 (1 to 2)"
    printed = " ".join(x for x in table.latex().splitlines() if x.startswith(r"\multicolumn{3}"))
    assert all(x in printed for x in ("{*} Leaves out", r"$^\dagger$ Includes", r"$\pm$ is"))


def test_plots_show_the_spread():
    report = Report({}, {}, RUNS + [replace(run, backend="b") for run in RUNS])
    cactus, costs = report.plot("conflicts").axes
    assert [*cactus.lines[0].get_ydata()] == [20, 60]
    assert {*cactus.collections[0].get_paths()[0].vertices[:, 1]} == {10, 30, 90}
    whole, deviation = (each.get_segments()[0][:, 1] for each in costs.collections[:2])
    assert ([*whole], [*deviation]) == ([10, 90], [20, 60])
    (axes,) = report.scatter("a", "b", "conflicts").axes
    assert axes.lines[0].get_xydata().tolist() == [[20, 20], [60, 60]]
    assert axes.collections[0].get_segments()[0].tolist() == [[10, 20], [30, 20]]


class Faulty(Backend):
    def __init__(self, fault):
        self.fault = fault

    def solutions(self, model, run):
        yield from [(1, 2, 3, 2, 3, 1, 3, 1, 2)] * (len(model.domains) == 9)
        yield from self.fault()


def test_all_solutions_are_counted_and_compared(tmp_path):
    faults = {"short": list, "crash": lambda: 1 / 0, "invalid": lambda: [(1,) * 9]}
    backends = {"csp": "csp", **{name: Faulty(fault) for name, fault in faults.items()}}
    report = bench(latin_squares(3), backends, limit=None, journal=tmp_path / "runs.jsonl")
    assert [run["outcome"] for run in report.runs] == ["solved", "wrong", "wrong", "wrong"]
    assert report.table("solutions").rows[0][1] == "12" and "limit all" in str(report)
    again = bench(latin_squares(3), {"csp": "csp"}, limit=None, journal=tmp_path / "runs.jsonl")
    assert again.runs == report.runs[:1]


def queens():
    model = Model.of({"q": [range(5)] * 5})
    (q,) = model.terms()
    return model.with_constraints([abs(q[i] - q[j]) != j - i for j in range(5) for i in range(j)])


@pytest.mark.parametrize("backend", ["native", "sat", "csp"])
@pytest.mark.parametrize("make", [lambda: kenmodel.load("example-killer"), queens])
def test_a_second_run_does_as_much_work_as_the_first(monkeypatch, backend, make):
    calls, attempt = [], task.attempt

    def count(frame, event, _):
        calls[-1] += event == "call" and frame.f_globals["__name__"].startswith("kenmodel")

    def counted(*arguments):
        calls.append(0)
        sys.setprofile(count)
        try:
            return attempt(*arguments)
        finally:
            sys.setprofile(None)

    monkeypatch.setattr(task, "attempt", counted)
    bench(make(), {"first": backend, "second": backend})
    assert calls[0] == calls[1] > 100
