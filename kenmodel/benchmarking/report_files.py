"""A report as CSV, JSON or Markdown."""

import csv
import io
import json
from collections.abc import Callable
from decimal import Decimal
from statistics import median

from kenmodel.benchmarking import report_tables
from kenmodel.benchmarking.measurement import FORMAT_VERSION, Measurement
from kenmodel.benchmarking.report import Report
from kenmodel.benchmarking.summary import Group, grouped, has_repeats
from kenmodel.benchmarking.text_table import csv_cell, markdown_text

_RUN_FIELDS = ("puzzle", "rows", "columns", "backend", "status", "outcome", "reason")
_SPENT = ("seconds", "assignments")


def as_json(report: Report) -> str:
    """Everything: the settings, the versions, the summary and each run."""
    record = {
        "format": "kenmodel-bench",
        "version": FORMAT_VERSION,
        "settings": report.settings,
        "versions": report.versions,
        "summary": [_group_record(group) for group in grouped(report.measurements)],
        "runs": [run_record(run) for run in report.measurements],
    }
    return json.dumps(record) + "\n"


def run_record(run: Measurement) -> dict[str, object]:
    """One run, as JSON holds it."""
    return {**run.record(), "status": run.status}


def _group_record(group: Group) -> dict[str, object]:
    ranges = {name: group.range(name) for name in ("seconds", "assignments")}
    return {
        "rows": group.runs[0].rows,
        "columns": group.runs[0].columns,
        "backend": group.backend,
        "runs": len(group.runs),
        "finished": group.finished,
        "left_out": group.unfinished,
        **{name: each._asdict() if each else None for name, each in ranges.items()},
        "median_seconds": median(times) if (times := group.values("seconds")) else None,
        "par2_seconds": group.par2(),
        "seeds": len(group.by_seed()),
        **{f"sd_of_mean_{name}": group.deviation(name, "mean") for name in _SPENT},
    }


def as_csv(report: Report) -> str:
    """One row a run. An unfinished run's figures are blank, so that no formula averages them in."""
    statistics = list(dict.fromkeys(name for run in report.measurements for name in run.stats))
    has_optima = any(run.objective is not None for run in report.measurements)
    has_seeds = has_repeats(report.measurements)
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(
        map(
            csv_cell,
            [
                *_RUN_FIELDS,
                *statistics,
                *report.settings,
                "versions",
                "format_version",
                *[f"spent_{name}" for name in _SPENT],
                *["objective", "optimal"] * has_optima,
                *["run_seed"] * has_seeds,
            ],
        )
    )
    for run in report.measurements:
        fields = [getattr(run, name) for name in _RUN_FIELDS]
        figures = [run.stats.get(name) if run.finished else None for name in statistics]
        versions = "; ".join(map(" ".join, run.versions.items()))
        constants = [*report.settings.values(), versions, FORMAT_VERSION]
        spent = map(run.stats.get, _SPENT)
        # As an int, an objective of over 4,300 digits could not be written.
        optimum = [None, None] if run.objective is None else [Decimal(run.objective), run.optimal]
        extra = [*optimum * has_optima, *[run.seed] * has_seeds]
        writer.writerow(map(csv_cell, [*fields, *figures, *constants, *spent, *extra]))
    return text.getvalue()


def as_markdown(report: Report) -> str:
    """The tables that the terminal shows."""
    parts = [f"<!-- kenmodel-bench, format version {FORMAT_VERSION} -->\n"]
    parts += [table.markdown() for table in report_tables.overview(report.measurements)]
    return "\n".join([*parts, *[f"{markdown_text(note)}\n" for note in report.notes()]])


WRITERS: dict[str, Callable[[Report], str]] = {
    ".csv": as_csv,
    ".json": as_json,
    ".md": as_markdown,
}
