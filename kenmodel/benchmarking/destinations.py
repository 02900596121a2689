"""The files that a report is to be written to."""

import os
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from kenmodel._support.files import replacing, write_text
from kenmodel.benchmarking import plots, report_tables
from kenmodel.benchmarking.report import Report
from kenmodel.benchmarking.report_files import WRITERS
from kenmodel.benchmarking.text_table import TextTable
from kenmodel.errors import InputError

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_TABLE_WRITERS = {".md": TextTable.markdown, ".csv": TextTable.csv, ".tex": TextTable.latex}


@dataclass(frozen=True)
class Destinations:
    """The files to write and the layout of their tables, checked before anything is measured."""

    reports: Sequence[Path]
    tables: Sequence[Path]
    plots: Sequence[Path]
    scatters: Sequence[Path]
    statistics: Sequence[str]
    by: str
    summaries: Sequence[str]

    def __post_init__(self) -> None:
        report_tables.check_layout(self.by, self.summaries)
        for path in self.reports:
            _check(path, WRITERS)
        for path in self.tables:
            _check(path, _TABLE_WRITERS)
            if path.suffix.lower() == ".csv" and self.statistics[1:]:
                raise InputError("a CSV holds one table, so name one statistic.", str(path))
        for path in [*self.plots, *self.scatters]:
            _check(path, plots.SUFFIXES)
            plots.figure_class()

    @property
    def paths(self) -> list[Path]:
        return [
            *dict.fromkeys(self.reports),
            *self.tables,
            *dict.fromkeys(self.plots),
            *self.scatters,
        ]

    def tables_of(self, report: Report) -> list[TextTable]:
        statistics = self.statistics or ["seconds"]
        return [report.table(each, by=self.by, summary=self.summaries) for each in statistics]

    def save(self, report: Report) -> None:
        for path in self.reports:
            write_text(path, WRITERS[path.suffix.lower()](report))
        for path in self.tables:
            write = _TABLE_WRITERS[path.suffix.lower()]
            write_text(path, "\n".join(map(write, self.tables_of(report))))
        across = "verdict" if self.by == "verdict" else "size"  # Files would be too many to show.
        for path in self.plots:
            _save(report.plot(*self.statistics, by=across), path)
        for path in self.scatters:
            if len(report.backends) < 2:
                raise InputError("a scatter needs two backends.", str(path))
            first, second = report.backends[:2]
            _save(report.scatter(first, second, *self.statistics[:1]), path)


def _save(figure: "Figure", path: Path) -> None:
    with replacing(path) as stream:
        figure.savefig(stream, format=path.suffix[1:].lower(), dpi=130)


def _check(path: Path, suffixes: Collection[str]) -> None:
    if path.suffix.lower() not in suffixes:
        raise InputError(f"the name must end in one of {', '.join(suffixes)}.", str(path))
    if path.is_dir():
        raise InputError("cannot write: it is a folder.", str(path))
    if not (path.parent.is_dir() and os.access(path.parent, os.W_OK)):
        raise InputError("cannot write: its folder is missing or read-only.", str(path))
