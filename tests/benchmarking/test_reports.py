import csv
import io
import json

from kenmodel.benchmarking import plots, tables, writing
from kenmodel.benchmarking.measurement import Measurement
from kenmodel.benchmarking.summary import Report


def run(outcome, seconds, assignments, size=4, puzzle="p", backend="csp"):
    stats = {"seconds": seconds, "assignments": assignments}
    return Measurement(
        puzzle, size, size, backend, outcome, None, stats, None, {"python-sat": "1.9"}
    )


def report(*runs):
    return Report({"timeout": 9}, {"python-sat": "1.9"}, runs)


MIXED = report(
    run("timed out", 9, 7000, size=6),
    run("solved", 0.001, 10),
    run("unsatisfiable", 0.003, 30),
    run("timed out", 9, 5000),
)


def test_a_time_out_is_shown_and_not_averaged_in():
    times, assignments = tables.tables(MIXED)
    assert times.rows == [
        ["4×4", "csp", "2/3", "2.0*", "1.0*", "3.0*", "1 timed out"],
        ["6×6", "csp", "0/1", "–", "–", "–", "1 timed out"],
    ]
    assert assignments.rows[0][3:6] == ["20*", "10*", "30*"]


def test_json_holds_versions_the_summary_and_each_run():
    record = json.loads(writing.as_json(MIXED))
    assert (record["version"], record["versions"]) == (1, {"python-sat": "1.9"})
    assert record["summary"][0]["assignments"] == {"mean": 20, "min": 10, "max": 30}
    assert record["summary"][0]["left_out"] == {"timed out": 1}
    assert [each["status"] for each in record["runs"][:2]] == ["unknown", "solved"]


def rows_of(report):
    return list(csv.DictReader(io.StringIO(writing.as_csv(report))))


def test_csv_leaves_an_unfinished_run_blank():
    rows = rows_of(MIXED)
    assert [row["assignments"] for row in rows] == ["", "10", "30", ""]
    assert (rows[0]["versions"], rows[0]["format_version"]) == ("python-sat 1.9", "1")


def test_a_name_is_no_formula_in_csv():
    names = ["=1+1", " @x", "-", "\t+1", "a,\udcff"]
    rows = rows_of(report(*[run("solved", 1, 1, puzzle=name) for name in names]))
    assert [row["puzzle"] for row in rows] == ["'=1+1", "' @x", "'-", "\ufffd+1", "a,\ufffd"]


def test_a_name_is_no_markup_in_markdown():
    text = writing.as_markdown(report(run("solved", 1, 1, backend="a|<b>\n[c]")))
    assert "| a\\|\\<b\\>\ufffd\\[c\\] |" in text
    assert "python-sat 1.9" in text


def test_the_plots_draw_only_finished_runs():
    cactus, seconds, assignments = plots.figure(MIXED).axes
    assert list(cactus.lines[0].get_ydata()) == [0.001, 0.003]
    assert seconds.lines[0].get_ydata()[0] == 0.002
    assert assignments.lines[1].get_markerfacecolor() == "white"


def test_a_plot_takes_any_name_and_no_finished_run(tmp_path):
    plots.save_plot(report(run("timed out", 9, 0, backend=r"_$\frac$")), tmp_path / "plot.svg")
    assert r"_$\frac$" in (tmp_path / "plot.svg").read_text(encoding="utf-8")
