"""The summary as rows of text, the same in the terminal and in Markdown."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from kenmodel.benchmarking.summary import Group, Report
from kenmodel.wording import counted

_FOOTNOTE = "* Over the finished runs only. The true cost of the others is unknown."


class TextTable(NamedTuple):
    title: str
    rows: list[list[str]]


HEADINGS = ("Size", "Backend", "Finished", "Mean", "Min", "Max", "Left out")
NUMBER_COLUMNS = frozenset({"Finished", "Mean", "Min", "Max"})


def tables(report: Report) -> Iterator[TextTable]:
    """Time for every backend, then assignments for those that count them."""
    groups = report.groups
    yield TextTable("Time (ms)", [_row(group, "seconds", _milliseconds) for group in groups])
    counting = {run.backend for run in report.runs if "assignments" in run.stats}
    if counting:
        rows = [_row(group, "assignments", _whole) for group in groups if group.backend in counting]
        yield TextTable("Assignments", rows)


def notes(report: Report) -> Iterator[str]:
    """What the reader needs to trust the tables."""
    if not all(run.finished for run in report.runs):
        yield _FOOTNOTE
    yield "Settings: " + _listed({k.replace("_", " "): v for k, v in report.settings.items()})
    yield "Versions: " + _listed(dict(report.versions))
    for versions, count in report.other_versions().items():
        differing = _listed(dict(versions)) if versions else "versions that it does not state."
        yield f"{counted(count, 'run')} from the journal had {differing}"


def _listed(items: dict[str, object]) -> str:
    return ", ".join(f"{name} {value}" for name, value in items.items()) + "."


def _row(group: Group, statistic: str, show: Callable[[float], str]) -> list[str]:
    spread, mark = group.spread(statistic), "*" if group.unfinished else ""
    return [
        f"{group.rows}×{group.columns}",
        group.backend,
        f"{group.finished}/{len(group.runs)}",
        *([show(number) + mark for number in spread] if spread else ["–"] * 3),
        ", ".join(f"{count} {outcome}" for outcome, count in group.unfinished.items()),
    ]


def _milliseconds(seconds: float) -> str:
    return f"{seconds * 1000:,.1f}"


def _whole(number: float) -> str:
    return f"{number:,.0f}"
