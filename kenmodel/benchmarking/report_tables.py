"""The figures of a benchmark as tables."""

from collections.abc import Iterable, Iterator, Sequence

from kenmodel.benchmarking.measurement import Measurement
from kenmodel.benchmarking.summary import GROUPINGS, SUMMARIES, Group, grouped
from kenmodel.benchmarking.text_table import TextTable
from kenmodel.errors import InputError
from kenmodel.model.spelling import literal

_TITLES = {"seconds": "Time (ms)", "cpu_seconds": "CPU time (ms)"}
_HEADINGS = {"par2": "PAR-2", "solved": "Solved", "sd": "SD"}
_WITH_DEVIATION = ("mean", "median", "par2")
_FOOTNOTES = {
    "*": "* Leaves out the runs that did not end. Their true cost is unknown.",
    "†": "† Includes runs that gave up, at what they had spent by then.",
    "±": "± is the standard deviation of the figure from one seed to another.",
    "(": "In brackets: the fewest and the most that finished with one seed.",
}


def overview(runs: Sequence[Measurement]) -> Iterator[TextTable]:
    """A row for each size and backend: time, then any assignments and counts of solutions.

    Models with an objective then have a table of what each backend reached.
    """
    for statistic in "seconds", "assignments", "solutions":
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
        rows = [_optimum(group) for group in grouped(runs, "puzzle") if group.label in optimised]
        yield TextTable(
            "Objective", ["Model", "Backend", "Objective", "Optimal"], rows, range(2, 3)
        )


def _optimum(group: Group) -> list[str]:
    """A row with the best value and whether it is proved, or their range over several runs."""
    values = sorted({run.objective for run in group.runs if run.objective is not None})
    shown = " to ".join(map(literal, values[:1] + values[1:][-1:])) or "–"
    proved, total = sum(run.optimal for run in group.runs), len(group.runs)
    standing = {0: "no", total: "yes"}.get(proved, f"{proved} of {total}")
    return [group.label, group.backend, shown, standing]


def pivot(
    runs: Sequence[Measurement], statistic: str, by: str, summaries: Sequence[str]
) -> TextTable:
    """A table with a row for each size, verdict, file or puzzle, and a column for each backend."""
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
    notes = list(_footnotes(cell for row in rows for cell in row[1:]))
    return TextTable(title, [by.capitalize(), *headings], rows, range(1, len(columns) + 1), notes)


def overview_footnotes(runs: Sequence[Measurement]) -> Iterator[str]:
    """The footnotes that the tables of `overview` share."""
    return _footnotes(
        _figure(group, "seconds", "solved")
        + _figure(group, "seconds", "mean")
        + group.footnote_signs
        for group in grouped(runs)
    )


def _footnotes(figures: Iterable[str]) -> Iterator[str]:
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
    """A cell: the figure, its footnote signs and, after a space, its spread over the seeds."""
    if group is None or (number := group.figure(statistic, summary)) is None:
        return "–"
    if summary == "solved":
        counts = {each.finished for each in group.by_seed()}
        spread = f" ({min(counts)} to {max(counts)})" if len(counts) > 1 else ""
        return f"{number}/{len(group.runs)}{spread}"
    deviation = group.deviation(statistic, summary) if summary in _WITH_DEVIATION else None
    scale = 1000 if statistic.endswith("seconds") else 1
    # A count gets a decimal too where its deviation would otherwise be rounded to one digit.
    places = int(scale > 1 or 0 < (deviation or 0) < 10)
    text = f"{number * scale:,.{places}f}" + group.footnote_signs * (summary != "par2")
    return text if deviation is None else f"{text} ± {deviation * scale:,.{places}f}"
