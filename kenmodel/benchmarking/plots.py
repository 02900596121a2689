"""Figures: a cactus plot, cost against size, and one backend against another."""

from collections.abc import Sequence
from io import BytesIO
from itertools import cycle
from math import ceil, inf, nan
from statistics import fmean
from typing import TYPE_CHECKING, Any

from kenmodel._support.importing import import_optional
from kenmodel.benchmarking.measurement import Measurement
from kenmodel.benchmarking.summary import Group, grouped
from kenmodel.errors import InputError

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

SUFFIXES = (".png", ".svg", ".pdf")

Styles = dict[str, dict[str, Any]]
"""How each backend is drawn."""

_MARKERS = "os^Dv<>"
_PANEL_INCHES = 4.6
_INCHES_A_LETTER, _INCHES_A_LINE, _INCHES_A_KEY = 0.09, 0.22, 0.8
_HOLLOW_LEGEND = "hollow: some runs gave up or are left out; no mark: none ended"


def figure_class() -> "type[Figure]":
    """matplotlib's Figure, or an error that says how to install it."""
    need = "plots need matplotlib, from the extra kenmodel[plot]"
    found: type[Figure] = import_optional("matplotlib.figure", "Figure", need)
    return found


def figure(runs: Sequence[Measurement], statistics: Sequence[str] = ()) -> "Figure":
    """A cactus plot, and each statistic against size: by default, time and any assignments."""
    usual = [name for name in ("seconds", "assignments") if any(name in r.stats for r in runs)]
    statistics = statistics or usual
    backends = dict.fromkeys(run.backend for run in runs)
    styles = {
        backend: {"color": f"C{number}", "marker": marker, "markersize": 5}
        for (number, backend), marker in zip(enumerate(backends), cycle(_MARKERS))
    }
    drawn = _new_figure((1 + len(statistics)) * _PANEL_INCHES)
    cactus, *costs = drawn.subplots(1, 1 + len(statistics))
    _draw_cactus(cactus, runs, statistics[0], styles)
    for axes, statistic in zip(costs, statistics, strict=True):
        _draw_costs(axes, grouped(runs), statistic, styles)
    _add_legend(drawn, styles, not all(run.finished for run in runs))
    return drawn


def scatter(runs: Sequence[Measurement], first: str, second: str, statistic: str) -> "Figure":
    """One backend's cost against another's. Below the diagonal, the second is the cheaper."""
    known = dict.fromkeys(run.backend for run in runs)
    for name in first, second:
        if name not in known:
            raise InputError(f"the report has no backend {name!r}. Choose from {', '.join(known)}.")
    xs, ys = (
        {run.puzzle: run for run in runs if run.backend == name and statistic in run.stats}
        for name in (first, second)
    )
    drawn = _new_figure(_PANEL_INCHES + 0.6)
    axes = drawn.subplots()
    for finished, face, label in (True, "C0", "both finished"), (False, "white", "one did not"):
        pairs = [(x, ys[name]) for name, x in xs.items() if name in ys]
        pairs = [(x, y) for x, y in pairs if (x.finished and y.finished) == finished]
        if pairs:
            across, up = (
                [run.stats[statistic] for run in side] for side in zip(*pairs, strict=True)
            )
            axes.plot(across, up, "o", color="C0", markerfacecolor=face, label=label)
    if max(axes.dataLim.minposx, axes.dataLim.minposy) < inf:
        axes.set(xscale="log", yscale="log")
    ends = *axes.get_xlim(), *axes.get_ylim()
    span = min(ends), max(ends)
    axes.plot(span, span, color="grey", linewidth=0.8, label="equal")
    axes.set(xlim=span, ylim=span, title=statistic, aspect="equal")
    axes.set_xlabel(first, parse_math=False)
    axes.set_ylabel(second, parse_math=False)
    axes.grid(alpha=0.3)
    axes.legend()
    return drawn


def _new_figure(width: float) -> "Figure":
    """An empty figure that Jupyter can show without pyplot."""
    drawn = figure_class()(figsize=(width, _PANEL_INCHES), layout="constrained")

    def png() -> bytes:
        drawn.savefig(stream := BytesIO(), format="png")
        return stream.getvalue()

    vars(drawn)["_repr_png_"] = png
    return drawn


def _draw_cactus(axes: "Axes", runs: Sequence[Measurement], statistic: str, styles: Styles) -> None:
    for backend, style in styles.items():
        own = [run.stats for run in runs if run.backend == backend and run.finished]
        costs = sorted(stats[statistic] for stats in own if statistic in stats)
        axes.plot(range(1, len(costs) + 1), costs, markevery=len(costs) // 40 + 1, **style)
    total = ceil(len(runs) / len(styles))
    axes.set(title="Puzzles finished within a cost", xlabel=f"puzzles, of {total}")
    axes.set_xlim(0, total + 0.5)
    _finish(axes, statistic)


def _draw_costs(axes: "Axes", groups: Sequence[Group], statistic: str, styles: Styles) -> None:
    sizes = list(dict.fromkeys(group.label for group in groups))
    for backend, style in styles.items():
        own = {sizes.index(group.label): group for group in groups if group.backend == backend}
        values = {x: group.values(statistic) for x, group in own.items()}
        axes.plot([*own], [fmean(each) if each else nan for each in values.values()], **style)
        for x, each in values.items():
            if each:
                axes.vlines(x, min(each), max(each), color=style["color"], alpha=0.35)
            if each and own[x].unfinished:
                axes.plot(x, fmean(each), **style)[0].set(markersize=9, markerfacecolor="white")
    axes.set(title=f"Mean {statistic}, with the range", xlabel="size")
    _finish(axes, statistic)
    axes.set_xticks(range(len(sizes)), sizes, rotation=45 * (len(sizes) > 7), parse_math=False)
    axes.set_xlim(-0.3, len(sizes) - 0.7)


def _finish(axes: "Axes", statistic: str) -> None:
    from matplotlib.ticker import MaxNLocator

    if axes.dataLim.minposy < inf:  # A logarithmic axis needs something positive to show.
        axes.set_yscale("log")
    axes.set_ylabel(statistic)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.grid(alpha=0.3)


def _add_legend(drawn: "Figure", styles: Styles, has_unfinished: bool) -> None:
    """Add the legend below. The figure grows, so that the panels keep their size."""
    from matplotlib.lines import Line2D

    entries = {backend: Line2D([], [], **style) for backend, style in styles.items()}
    if has_unfinished:
        hollow = Line2D([], [], linestyle="", marker="o", color="grey", markerfacecolor="white")
        entries[_HOLLOW_LEGEND] = hollow
    widest = max(map(len, entries)) * _INCHES_A_LETTER + _INCHES_A_KEY
    width = max(drawn.get_figwidth(), widest)
    columns = min(int(width // widest), len(entries))
    drawn.set_size_inches(width, _PANEL_INCHES + _INCHES_A_LINE * ceil(len(entries) / columns))
    legend = drawn.legend(
        [*entries.values()], [*entries], loc="outside lower center", ncols=columns, frameon=False
    )
    for text in legend.get_texts():
        text.set_parse_math(False)  # A `$` in a backend's name is no formula.
