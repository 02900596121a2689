"""A report as one figure: a cactus plot, and cost against size."""

from collections.abc import Sequence
from itertools import cycle
from math import inf, nan
from pathlib import Path
from typing import TYPE_CHECKING, Any

from kenmodel.benchmarking.summary import Group, Report
from kenmodel.files import replacing
from kenmodel.importing import import_optional

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

SUFFIXES = (".png", ".svg", ".pdf")

Styles = dict[str, dict[str, Any]]
"""How each backend is drawn."""

_MARKERS = "os^Dv<>"
_PANEL_INCHES = 4.6


def require_matplotlib() -> None:
    """Fail now, and not after an hour of measuring."""
    need = "plots need matplotlib, from the extra kenmodel[plot]"
    import_optional("matplotlib.figure", "Figure", need)


def save_plot(report: Report, path: Path) -> None:
    """Write the figure in the format that the file's suffix names."""
    drawn = figure(report)
    with replacing(path) as stream:
        drawn.savefig(stream, format=path.suffix[1:].lower(), dpi=130)


def figure(report: Report) -> "Figure":
    """Side by side: puzzles finished against time, and time and assignments against size."""
    from matplotlib.figure import Figure

    statistics = ["seconds"]
    if any(group.spread("assignments") for group in report.groups):
        statistics.append("assignments")
    panels = 1 + len(statistics)
    drawn = Figure(figsize=(panels * _PANEL_INCHES, _PANEL_INCHES + 0.4), layout="constrained")
    cactus, *costs = drawn.subplots(1, panels)
    styles = {
        backend: {"color": f"C{number}", "marker": marker, "markersize": 5}
        for (number, backend), marker in zip(enumerate(report.backends), cycle(_MARKERS))
    }
    _draw_cactus(cactus, report, styles)
    for axes, statistic in zip(costs, statistics, strict=True):
        _draw_costs(axes, report.groups, statistic, styles)
    _add_legend(drawn, report, styles)
    return drawn


def _draw_cactus(axes: "Axes", report: Report, styles: Styles) -> None:
    for backend, style in styles.items():
        runs = [run for run in report.runs if run.backend == backend and run.finished]
        times = sorted(run.stats["seconds"] for run in runs)
        axes.plot(range(1, len(times) + 1), times, markevery=len(times) // 40 + 1, **style)
    total = len(report.runs) // len(styles)
    axes.set(title="Puzzles finished within a time", xlabel=f"puzzles, of {total}")
    axes.set_xlim(0, total + 0.5)
    _finish(axes, "seconds")


def _draw_costs(axes: "Axes", groups: Sequence[Group], statistic: str, styles: Styles) -> None:
    sizes = list(dict.fromkeys((group.rows, group.columns) for group in groups))
    for backend, style in styles.items():
        own = [group for group in groups if group.backend == backend]
        spreads = [group.spread(statistic) for group in own]
        means = [spread.mean if spread else nan for spread in spreads]
        axes.plot(range(len(own)), means, **style)
        for x, (group, spread) in enumerate(zip(own, spreads, strict=True)):
            if spread:
                axes.vlines(x, spread.min, spread.max, color=style["color"], alpha=0.35)
            if spread and group.unfinished:
                axes.plot(x, spread.mean, **style)[0].set(markersize=9, markerfacecolor="white")
    axes.set(title=f"Mean {statistic}, with the range", xlabel="size")
    _finish(axes, statistic)
    labels = [f"{rows}×{columns}" for rows, columns in sizes]
    axes.set_xticks(range(len(sizes)), labels, rotation=45 if len(sizes) > 7 else 0)
    axes.set_xlim(-0.3, len(sizes) - 0.7)


def _finish(axes: "Axes", statistic: str) -> None:
    from matplotlib.ticker import MaxNLocator

    if axes.dataLim.minposy < inf:  # A logarithmic axis needs something positive to show.
        axes.set_yscale("log")
    axes.set_ylabel(statistic)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.grid(alpha=0.3)


def _add_legend(drawn: "Figure", report: Report, styles: Styles) -> None:
    from matplotlib.lines import Line2D

    entries = {backend: Line2D([], [], **style) for backend, style in styles.items()}
    if not all(run.finished for run in report.runs):
        hollow = Line2D([], [], linestyle="", marker="o", color="grey", markerfacecolor="white")
        entries["hollow: mean of the finished runs only; no mark: none finished"] = hollow
    legend = drawn.legend(
        list(entries.values()), list(entries), loc="outside lower center", ncols=3, frameon=False
    )
    for text in legend.get_texts():
        text.set_parse_math(False)  # A `$` in a backend's name is no formula.
