"""The files that a report is to be written to."""

import os
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path

from kenmodel.benchmarking import plots
from kenmodel.benchmarking.summary import Report
from kenmodel.benchmarking.writing import WRITERS
from kenmodel.errors import InputError
from kenmodel.files import write_text


@dataclass(frozen=True)
class Destinations:
    """Refuses, when it is made, what would otherwise fail only after all the measuring."""

    tables: Sequence[Path]
    figures: Sequence[Path]

    def __post_init__(self) -> None:
        for path in self.tables:
            _check(path, WRITERS)
        for path in self.figures:
            _check(path, plots.SUFFIXES)
            plots.require_matplotlib()

    def save(self, report: Report) -> None:
        for path in self.tables:
            write_text(path, WRITERS[path.suffix.lower()](report))
        for path in self.figures:
            plots.save_plot(report, path)


def _check(path: Path, suffixes: Collection[str]) -> None:
    if path.suffix.lower() not in suffixes:
        raise InputError(f"the name must end in one of {', '.join(suffixes)}.", str(path))
    if path.is_dir():
        raise InputError("cannot write: it is a folder.", str(path))
    if not (path.parent.is_dir() and os.access(path.parent, os.W_OK)):
        raise InputError("cannot write: its folder is missing or read-only.", str(path))
