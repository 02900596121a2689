"""Figures: a cactus plot, cost against size, and one backend against another."""

from collections.abc import Sequence
from io import BytesIO
from itertools import cycle, groupby, zip_longest
from math import ceil, inf, nan
from statistics import fmean, median
from typing import TYPE_CHECKING, Any

from kenmodel._support.importing import import_optional
from kenmodel.benchmarking.measurement import Measurement
from kenmodel.benchmarking.summary import Group, grouped, has_repeats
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
_SEEDS_LEGEND = "over the seeds: a band is their range, and a bar the mean's standard deviation"
_DODGE = 0.24  # The share of a step along the axis over which the backends stand side by side.


def figure_class() -> "type[Figure]":
    """matplotlib's Figure, or an error that says how to install it."""
    need = "plots need matplotlib, from the extra kenmodel[plot]"
    found: type[Figure] = import_optional("matplotlib.figure", "Figure", need)
    return found


def figure(runs: Sequence[Measurement], statistics: Sequence[str], by: str) -> "Figure":
    """A cactus plot, and each statistic for each group: by default, time and any assignments."""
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
        _draw_costs(axes, grouped(runs, by), statistic, styles)
        axes.set_xlabel(by)
    _add_legend(drawn, styles, runs)
    return drawn


def scatter(runs: Sequence[Measurement], first: str, second: str, statistic: str) -> "Figure":
    """One backend's cost against another's. Below the diagonal, the second is the cheaper."""
    known = dict.fromkeys(run.backend for run in runs)
    for name in first, second:
        if name not in known:
            raise InputError(f"the report has no backend {name!r}. Choose from {', '.join(known)}.")
    counted = [run for run in runs if statistic in run.stats]
    groups = grouped(counted, "puzzle")
    xs, ys = ({x.label: x.runs for x in groups if x.backend == name} for name in (first, second))
    pairs = [(x, ys[name]) for name, x in xs.items() if name in ys]
    drawn = _new_figure(_PANEL_INCHES + 0.6)
    axes = drawn.subplots()
    for finished, face, label in (True, "C0", "both finished"), (False, "white", "one did not"):
        chosen = [(x, y) for x, y in pairs if all(r.finished for r in (*x, *y)) == finished]
        if chosen:
            across, up = (
                [[run.stats[statistic] for run in own] for own in side]
                for side in zip(*chosen, strict=True)
            )
            _draw_points(axes, across, up, markerfacecolor=face, label=label)
    data = axes.dataLim
    scale = _scale(statistic, min(data.xmin, data.ymin), max(data.minposx, data.minposy))
    axes.set_xscale(**scale)
    axes.set_yscale(**scale)
    axes.autoscale()
    ends = *axes.get_xlim(), *axes.get_ylim()
    span = min(ends), max(ends)
    axes.plot(span, span, color="grey", linewidth=0.8, label="equal")
    title = statistic + ": mean and range over the seeds" * has_repeats(runs)
    axes.set(xlim=span, ylim=span, title=title, aspect="equal")
    axes.set_xlabel(first, parse_math=False)
    axes.set_ylabel(second, parse_math=False)
    axes.grid(alpha=0.3)
    axes.legend()
    return drawn


def _draw_points(
    axes: "Axes", across: list[list[float]], up: list[list[float]], **style: Any
) -> None:
    """A point at the means of each pair of lists, on a cross that spans their ranges."""
    xs, ys = [*map(fmean, across)], [*map(fmean, up)]
    axes.plot(xs, ys, "o", color="C0", **style)
    axes.hlines(ys, [*map(min, across)], [*map(max, across)], color="C0", alpha=0.35)
    axes.vlines(xs, [*map(min, up)], [*map(max, up)], color="C0", alpha=0.35)


def _new_figure(width: float) -> "Figure":
    """An empty figure that Jupyter can show without pyplot."""
    drawn = figure_class()(figsize=(width, _PANEL_INCHES), layout="constrained")

    def png() -> bytes:
        drawn.savefig(stream := BytesIO(), format="png")
        return stream.getvalue()

    vars(drawn)["_repr_png_"] = png
    return drawn


def _draw_cactus(axes: "Axes", runs: Sequence[Measurement], statistic: str, styles: Styles) -> None:
    """Each seed gives a curve. The line is their median, and the band is their range."""
    total = 0
    for backend, style in styles.items():
        seeds = Group("", backend, [run for run in runs if run.backend == backend]).by_seed()
        total = max(total, *[len(each.runs) for each in seeds])
        curves = [
            sorted(
                run.stats[statistic] for run in each.runs if run.finished and statistic in run.stats
            )
            for each in seeds
        ]
        ranks = [*zip_longest(*curves, fillvalue=inf)]
        costs = [cost for cost in map(median, ranks) if cost < inf]
        axes.plot(range(1, len(costs) + 1), costs, markevery=len(costs) // 40 + 1, **style)
        if len(seeds) > 1:
            band = [*map(min, ranks)], [max(x for x in rank if x < inf) for rank in ranks]
            axes.fill_between(
                range(1, len(ranks) + 1), *band, color=style["color"], alpha=0.2, lw=0
            )
    axes.set(title="Puzzles finished within a cost", xlabel=f"puzzles, of {total}")
    axes.set_xlim(0, total + 0.5)
    _finish(axes, statistic)


def _draw_costs(axes: "Axes", groups: Sequence[Group], statistic: str, styles: Styles) -> None:
    labels = list(dict.fromkeys(group.label for group in groups))
    for number, (backend, style) in enumerate(styles.items()):
        offset = _DODGE * ((number + 0.5) / len(styles) - 0.5)
        own = {labels.index(x.label) + offset: x for x in groups if x.backend == backend}
        for _, series in groupby(own.items(), lambda item: item[1].verdict):
            means = {x: group.figure(statistic, "mean") for x, group in series}
            axes.plot([*means], [nan if each is None else each for each in means.values()], **style)
        for x, group in own.items():
            _draw_spread(axes, x, group, statistic, style)
    axes.set_title(f"Mean {statistic}, with the range")
    _finish(axes, statistic)
    is_crowded = len(labels) * max(map(len, labels)) > 35
    slant: dict[str, Any] = {"rotation": 45, "ha": "right"} if is_crowded else {}
    axes.set_xticks(range(len(labels)), labels, parse_math=False, **slant)
    axes.set_xlim(-0.3, len(labels) - 0.7)


def _draw_spread(
    axes: "Axes", x: float, group: Group, statistic: str, style: dict[str, Any]
) -> None:
    """The range of the runs, the mean's deviation over the seeds, and any hollow marker."""
    if not (values := group.values(statistic)):
        return
    mean, color = fmean(values), style["color"]
    axes.vlines(x, min(values), max(values), color=color, alpha=0.35)
    if deviation := group.deviation(statistic, "mean"):
        low = max(mean - deviation, min(values))  # No cost is negative.
        axes.vlines(x, low, mean + deviation, color=color, alpha=0.5, linewidth=6)
    if group.unfinished:
        axes.plot(x, mean, **style)[0].set(markersize=9, markerfacecolor="white")


def _scale(statistic: str, least: float, least_positive: float) -> dict[str, Any]:
    """Logarithmic if anything is positive, but linear below 1 where a count of 0 must show."""
    if least_positive == inf:
        return {"value": "linear"}
    if least <= 0 and not statistic.endswith("seconds"):
        return {"value": "symlog", "linthresh": 1, "linscale": 0.4}
    return {"value": "log"}


def _finish(axes: "Axes", statistic: str) -> None:
    from matplotlib.ticker import MaxNLocator

    axes.set_yscale(**_scale(statistic, axes.dataLim.ymin, axes.dataLim.minposy))
    axes.autoscale(axis="y")
    axes.set_ylabel(statistic)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.grid(alpha=0.3)


def _add_legend(drawn: "Figure", styles: Styles, runs: Sequence[Measurement]) -> None:
    """Add the legend below. The figure grows, so that the panels keep their size."""
    from matplotlib.lines import Line2D

    entries = {backend: Line2D([], [], **style) for backend, style in styles.items()}
    if has_repeats(runs):
        entries[_SEEDS_LEGEND] = Line2D([], [], color="grey", linewidth=8, alpha=0.3)
    if not all(run.finished for run in runs):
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
