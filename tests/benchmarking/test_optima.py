"""Benchmarks of models with an objective."""

import csv
import json
import warnings
from dataclasses import replace

import pytest

from kenmodel import Model, bench, load, read_journals
from kenmodel.backends import Backend
from kenmodel.backends.registry import automatic_choice
from kenmodel.benchmarking.journal import Journal
from kenmodel.benchmarking.keys import Key
from kenmodel.benchmarking.report_files import as_csv, as_json
from kenmodel.errors import OutOfTime


def hidden_cost(sense="minimize", offset=0):
    """The objective is on an auxiliary variable."""
    model = Model.of({"x": range(4)}).with_variables({"cost": range(9)})
    x, cost = model.terms("x", "cost")
    return model.with_constraints(cost == 2 * x + 1).with_objective(**{sense: cost + offset})


class Content(Backend):
    """Finds one middling solution, and claims that there is no other."""

    def solutions(self, model, run):
        if 2 in model.domains[0] and 5 in model.domains[1] and not model.violated((2, 5)):
            yield 2, 5


class Slow(Content):
    def solutions(self, model, run):
        yield from super().solutions(model, run)
        raise OutOfTime


def outcomes(report):
    return [(run["outcome"], run["objective"], run["optimal"]) for run in report.runs]


def test_an_unproved_optimum_is_unsolved():
    report = bench(hidden_cost(), ["csp", Slow()])
    assert outcomes(report) == [("solved", 1, True), ("timed out", 5, False)]
    assert report.table(summary="solved").rows[0][1:] == ["1/1", "0/1"]
    assert ["5", "no"] in [line.split()[-2:] for line in str(report).splitlines()]


@pytest.mark.parametrize(("sense", "best"), [("minimize", 1), ("maximize", 7)])
def test_a_false_optimum_is_wrong_when_made_and_when_reused(sense, best, tmp_path):
    first, again = (
        bench(hidden_cost(sense), [Content(), "csp"], journal=tmp_path / "j") for _ in range(2)
    )
    assert outcomes(first) == [("wrong", 5, False), ("solved", best, True)]
    assert f"says that 5 is optimal, but csp found {best}." in first.runs[0]["reason"]
    assert again.runs == first.runs


@pytest.mark.parametrize(
    "edit", [{"objective": 0}, {"auxiliary": [0], "objective": 0}, {"auxiliary": []}]
)
def test_a_noted_answer_that_does_not_hold_is_made_again(edit, tmp_path):
    journal = tmp_path / "j"
    first = bench(hidden_cost(), "csp", journal=journal)
    header, line = journal.read_text().splitlines()
    journal.write_text(f"{header}\n{json.dumps(json.loads(line) | edit)}\n")
    again = bench(hidden_cost(), "csp", journal=journal)
    assert outcomes(again) == [("solved", 1, True)]
    assert again.runs != first.runs


def test_another_objective_is_other_work(tmp_path):
    reports = [
        bench(hidden_cost(x), "csp", journal=tmp_path / "j") for x in ("minimize", "maximize")
    ]
    assert [report.runs[0]["objective"] for report in reports] == [1, 7]


def test_a_huge_objective_is_exact_in_every_file(tmp_path):
    bench(hidden_cost(offset=-(10**5000)), "csp", journal=tmp_path / "j")
    report, text = read_journals(tmp_path / "j"), "-" + "9" * 5000
    assert report.runs[0]["objective"] == 1 - 10**5000
    assert json.loads(as_json(report))["runs"][0]["objective"] == text
    (row,) = csv.DictReader(as_csv(report).splitlines())
    assert (row["objective"], row["optimal"]) == (text, "True")
    assert text in str(report)


def test_a_solution_too_long_to_read_back_does_not_spoil_the_journal(tmp_path):
    bench(hidden_cost(), "csp", journal=(path := tmp_path / "j"))
    (run,) = read_journals(path).measurements
    Journal(path, {}).append(Key("long", "long"), replace(run, auxiliary=(10**9,) * 100_000))
    assert read_journals(path).measurements == [run]


def test_auto_is_labelled_and_run_as_what_it_chooses():
    wide = Model.of({"x": range(10**6), "y": range(10**6)})
    x, y = wide.terms()
    wide = wide.with_constraints(x + y == 5)
    assert automatic_choice(wide) == "cpsat"
    assert bench(wide, "auto").backends == ["cpsat"]
    mixed = bench([wide, load("example-4x4")], "auto")
    assert mixed.backends == ["auto"]
    assert ["ortools" in run.versions for run in mixed.measurements] == [True, False]


def test_a_report_says_which_lines_it_leaves_out(tmp_path):
    journal = tmp_path / "j"
    bench(hidden_cost(), ["csp", "csp:fc", "csp:bt"], journal=journal)
    header, one, two, three = journal.read_text().splitlines()
    journal.write_text("\n".join(["My runs", header, one, header, two]))
    with warnings.catch_warnings(action="error"):
        assert len(read_journals(journal).runs) == 2
    journal.write_text(
        "\n".join([header, one[20:], two, three.replace("solved", "sold"), one[:50]])
    )
    with pytest.warns(UserWarning, match=r"leaves out 3 damaged lines \(2, 4, 5\)"):
        assert len(read_journals(journal).runs) == 1
