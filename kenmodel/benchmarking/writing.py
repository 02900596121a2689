"""A report as CSV, JSON or Markdown."""

import csv
import io
import json
import re
from collections.abc import Callable, Iterable
from dataclasses import asdict

from kenmodel.benchmarking import tables
from kenmodel.benchmarking.measurement import FORMAT_VERSION, Measurement
from kenmodel.benchmarking.summary import Group, Report

_RUN_FIELDS = ("puzzle", "rows", "columns", "backend", "status", "outcome", "reason")
_MARKDOWN_SIGNS = re.compile(r"([\\`*_\[\]<>|&~$#!])")


def as_json(report: Report) -> str:
    """Everything: the settings, the versions, the summary and each run."""
    record = {
        "format": "kenmodel-bench",
        "version": FORMAT_VERSION,
        "settings": report.settings,
        "versions": report.versions,
        "summary": [_group_record(group) for group in report.groups],
        "runs": [run_record(run) for run in report.runs],
    }
    return json.dumps(record) + "\n"


def run_record(run: Measurement) -> dict[str, object]:
    """One run, as JSON holds it."""
    return {**asdict(run), "status": run.status}


def _group_record(group: Group) -> dict[str, object]:
    spreads = {name: group.spread(name) for name in ("seconds", "assignments")}
    return {
        "rows": group.rows,
        "columns": group.columns,
        "backend": group.backend,
        "runs": len(group.runs),
        "finished": group.finished,
        "left_out": group.unfinished,
        **{name: spread._asdict() if spread else None for name, spread in spreads.items()},
    }


def as_csv(report: Report) -> str:
    """One row a run. An unfinished run's figures are blank, so that no formula averages them in."""
    statistics = list(dict.fromkeys(name for run in report.runs for name in run.stats))
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(
        map(_inert, [*_RUN_FIELDS, *statistics, *report.settings, "versions", "format_version"])
    )
    for run in report.runs:
        fields = [getattr(run, name) for name in _RUN_FIELDS]
        figures = [run.stats.get(name) if run.finished else None for name in statistics]
        versions = "; ".join(map(" ".join, run.versions.items()))
        constants = [*report.settings.values(), versions, FORMAT_VERSION]
        writer.writerow(map(_inert, [*fields, *figures, *constants]))
    return text.getvalue()


def _inert(cell: object) -> object:
    """A spreadsheet would run a file name that starts like a formula."""
    if not isinstance(cell, str):
        return cell
    text = _one_line(cell)
    return "'" + text if text.lstrip().startswith(("=", "+", "-", "@")) else text


def as_markdown(report: Report) -> str:
    """The tables that the terminal shows."""
    rule = "".join("|--:" if name in tables.NUMBER_COLUMNS else "|---" for name in tables.HEADINGS)
    lines = [f"<!-- kenmodel-bench, format version {FORMAT_VERSION} -->"]
    for table in tables.tables(report):
        lines += ["", f"## {table.title}", "", _markdown_row(tables.HEADINGS), rule + "|"]
        lines += map(_markdown_row, table.rows)
    for note in tables.notes(report):
        lines += ["", _escaped(note)]
    return "\n".join(lines) + "\n"


def _markdown_row(cells: Iterable[str]) -> str:
    return "| " + " | ".join(map(_escaped, cells)) + " |"


def _escaped(text: str) -> str:
    return _MARKDOWN_SIGNS.sub(r"\\\1", _one_line(text))


def _one_line(text: str) -> str:
    """Also replaces the stray bytes of a file name that is not UTF-8."""
    return "".join(c if c.isprintable() else "\N{REPLACEMENT CHARACTER}" for c in text)


WRITERS: dict[str, Callable[[Report], str]] = {
    ".csv": as_csv,
    ".json": as_json,
    ".md": as_markdown,
}
