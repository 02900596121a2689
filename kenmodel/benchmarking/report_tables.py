"""The figures of a benchmark as tables."""

from collections.abc import Iterable, Iterator, Sequence

from kenmodel.benchmarking.measurement import Measurement
from kenmodel.benchmarking.summary import AVERAGES, GROUPINGS, Group, grouped
from kenmodel.benchmarking.text_table import TextTable
from kenmodel.errors import InputError
from kenmodel.model.spelling import literal

SUMMARIES = (*AVERAGES, "par2", "solved")

_TITLES = {"seconds": "Time (ms)", "cpu_seconds": "CPU time (ms)"}
_HEADINGS = {"par2": "PAR-2", "solved": "Solved"}
_FOOTNOTES = {
    "*": "* Leaves out the runs that did not end. Their true cost is unknown.",
    "†": "† Includes runs that gave up, at what they had spent by then.",
}


def overview(runs: Sequence[Measurement]) -> Iterator[TextTable]:
    """A row for each size and backend: time, then assignments for those that count them.

    Models with an objective then have a table of what each backend reached.
    """
    for statistic in "seconds", "assignments":
        counting = {run.backend for run in runs if statistic in run.stats}
        summaries = ["mean", "median", *["par2"] * (statistic == "seconds"), "min", "max"]
        rows = [
            [
                group.label,
                group.backend,
                _figure(group, statistic, "solved"),
                *[_figure(group, statistic, summary) for summary in summaries],
                ", ".join(f"{count} {outcome}" for outcome, count in group.unfinished.items()),
            ]
            for group in grouped(runs)
            if group.backend in counting
        ]
        headings = ["Size", "Backend", "Finished", *map(_heading, summaries), "Left out"]
        if rows:
            yield TextTable(_title(statistic), headings, rows, range(2, len(headings) - 1))
    if optimised := {run.puzzle for run in runs if run.objective is not None}:
        rows = [[x.puzzle, x.backend, *_optimum(x)] for x in runs if x.puzzle in optimised]
        yield TextTable(
            "Objective", ["Model", "Backend", "Objective", "Optimal"], rows, range(2, 3)
        )


def _optimum(run: Measurement) -> list[str]:
    value = "–" if run.objective is None else literal(run.objective)
    return [value, "yes" if run.optimal else "no"]


def pivot(
    runs: Sequence[Measurement], statistic: str, by: str, summaries: Sequence[str]
) -> TextTable:
    """A table with a row for each size, file or puzzle, and a column for each backend."""
    check_statistic(runs, statistic)
    check_layout(by, summaries)
    groups = {(group.label, group.backend): group for group in grouped(runs, by)}
    sides = dict.fromkeys(side for side, _ in groups)
    backends = dict.fromkeys(run.backend for run in runs)
    columns = [(backend, summary) for backend in backends for summary in summaries]
    rows = [
        [side, *[_figure(groups.get((side, name)), statistic, each) for name, each in columns]]
        for side in sides
    ]
    title, headings = _title(statistic), [f"{name} {_heading(each)}" for name, each in columns]
    if len(summaries) == 1:
        title, headings = f"{title}: {_heading(summaries[0])}", list(backends)
    notes = list(footnotes(cell for row in rows for cell in row[1:]))
    return TextTable(title, [by.capitalize(), *headings], rows, range(1, len(columns) + 1), notes)


def footnotes(figures: Iterable[str]) -> Iterator[str]:
    """The explanation of each sign that the figures carry."""
    text = "".join(figures)
    return (note for sign, note in _FOOTNOTES.items() if sign in text)


def check_statistic(runs: Sequence[Measurement], statistic: str) -> None:
    known = dict.fromkeys(name for run in runs for name in run.stats)
    if statistic not in known:
        raise InputError(f"no run counts {statistic!r}. Choose from {', '.join(known)}.")


def check_layout(by: str, summaries: Sequence[str]) -> None:
    if by not in GROUPINGS:
        raise InputError(f"a table goes by {', '.join(GROUPINGS)}, not by {by!r}.")
    if not summaries or set(summaries) - set(SUMMARIES):
        raise InputError(f"a summary is one of {', '.join(SUMMARIES)}, not {list(summaries)}.")


def _title(statistic: str) -> str:
    unit = " (ms)" * statistic.endswith("seconds")
    return _TITLES.get(statistic) or statistic.replace("_seconds", " time").capitalize() + unit


def _heading(summary: str) -> str:
    return _HEADINGS.get(summary, summary.capitalize())


def _figure(group: Group | None, statistic: str, summary: str) -> str:
    if group is None:
        return "–"
    if summary == "solved":
        return f"{group.finished}/{len(group.runs)}"
    if summary == "par2":
        number, signs = group.par2(statistic), ""
    else:
        values = group.values(statistic)
        number, signs = AVERAGES[summary](values) if values else None, group.footnote_signs
    if number is None:
        return "–"
    return (f"{number * 1000:,.1f}" if statistic.endswith("seconds") else f"{number:,.0f}") + signs
