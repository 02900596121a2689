import csv
import io
import json

import pytest

from kenmodel.benchmarking import report_files, report_tables
from kenmodel.benchmarking.measurement import Measurement
from kenmodel.benchmarking.report import Report


def run(outcome, seconds, assignments, size=4, puzzle="p", backend="csp"):
    stats = {"seconds": seconds, "assignments": assignments}
    return Measurement(
        puzzle, size, size, backend, outcome, None, stats, None, {"python-sat": "1.9"}, 9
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
    times, assignments = report_tables.overview(MIXED.measurements)
    assert times.rows == [
        ["4×4", "csp", "2/3", "2.0*", "2.0*", "6,001.3", "1.0*", "3.0*", "1 timed out"],
        ["6×6", "csp", "0/1", "–", "–", "18,000.0", "–", "–", "1 timed out"],
    ]
    assert assignments.rows[0][3:7] == ["20*", "20*", "10*", "30*"]


def test_json_holds_versions_the_summary_and_each_run():
    record = json.loads(report_files.as_json(MIXED))
    assert (record["version"], record["versions"]) == (1, {"python-sat": "1.9"})
    assert record["summary"][0]["assignments"] == {"mean": 20, "min": 10, "max": 30}
    assert record["summary"][0]["left_out"] == {"timed out": 1}
    assert [each["status"] for each in record["runs"][:2]] == ["unknown", "solved"]


def rows_of(report):
    return list(csv.DictReader(io.StringIO(report_files.as_csv(report))))


def test_csv_leaves_an_unfinished_run_blank():
    rows = rows_of(MIXED)
    assert [row["assignments"] for row in rows] == ["", "10", "30", ""]
    assert (rows[0]["versions"], rows[0]["format_version"]) == ("python-sat 1.9", "1")


def test_a_name_is_no_formula_in_csv():
    names = ["=1+1", " @x", "-", "\t+1", "a,\udcff"]
    rows = rows_of(report(*[run("solved", 1, 1, puzzle=name) for name in names]))
    assert [row["puzzle"] for row in rows] == ["'=1+1", "' @x", "'-", "\ufffd+1", "a,\ufffd"]


def test_a_name_is_no_markup_in_markdown():
    text = report_files.as_markdown(report(run("solved", 1, 1, backend="a|<b>\n[c]")))
    assert "| a\\|\\<b\\>\ufffd\\[c\\] |" in text
    assert "python-sat 1.9" in text


def test_the_plots_draw_only_finished_runs():
    cactus, seconds, assignments = MIXED.plot().axes
    assert list(cactus.lines[0].get_ydata()) == [0.001, 0.003]
    assert seconds.lines[0].get_ydata()[0] == 0.002
    assert assignments.lines[1].get_markerfacecolor() == "white"


def test_a_plot_takes_any_name_and_no_finished_run(tmp_path):
    report(run("timed out", 9, 0, backend=r"_$\frac$")).plot().savefig(tmp_path / "plot.svg")
    assert r"_$\frac$" in (tmp_path / "plot.svg").read_text(encoding="utf-8")


TWO = report(
    run("solved", 0.001, 1000, backend="a_1"),
    run("gave up", 0.5, 70, backend="<b>"),
    run("solved", 0.003, 30, 6, "q", "a_1"),
    run("solved", 0.002, 20, 6, "q", "<b>"),
)


def test_backends_go_across_and_giving_up_is_marked():
    table = TWO.table("assignments")
    assert table.headings == ["Size", "a_1", "<b>"]
    assert table.rows == [["4×4", "1,000", "70†"], ["6×6", "30", "20"]]
    assert table.csv().splitlines() == ["Size,a_1,<b>,<b> mark", "4×4,1000,70,†", "6×6,30,20,"]
    assert r"Size & a\_1 & \textless{}b\textgreater{} \\" in table.latex()
    assert "| 6×6 | 30 | 20 |" in table.markdown()
    assert "&lt;b&gt;" in table._repr_html_() and "<b>" not in TWO._repr_html_()
    assert TWO.table(by="puzzle", summary="par2").rows[0] == ["p", "1.0", "18,000.0"]
    assert rows_of(TWO)[1]["assignments"] == ""


@pytest.mark.parametrize("wrong", [{"statistic": "x"}, {"by": "x"}, {"summary": "x"}])
def test_a_table_that_cannot_be_made(wrong):
    with pytest.raises(ValueError, match="'x'"):
        TWO.table(**wrong)


def test_a_scatter_has_a_point_for_each_puzzle():
    (axes,) = TWO.scatter("a_1", "<b>", "assignments").axes
    assert [line.get_xydata().tolist() for line in axes.lines[:2]] == [[[30, 20]], [[1000, 70]]]


def test_a_legend_fits_twelve_long_names():
    names = [f"csp:mac+mrv,variable_order=dom/wdeg,encoding=hidden,seed={n}" for n in range(12)]
    figure = report(*[run("solved", 1, 1, backend=name) for name in names]).plot()
    figure.draw_without_rendering()
    box = figure.legends[0].get_window_extent()
    assert figure.bbox.contains(*box.min) and figure.bbox.contains(*box.max)
    assert not any(box.overlaps(axes.get_tightbbox()) for axes in figure.axes)
