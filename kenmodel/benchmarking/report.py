"""A whole benchmark: what was asked, on which versions, and what came of it."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from html import escape
from typing import TYPE_CHECKING, Any

from kenmodel._support.wording import counted
from kenmodel.benchmarking import plots, report_tables
from kenmodel.benchmarking.measurement import Measurement
from kenmodel.benchmarking.text_table import TextTable, one_line

if TYPE_CHECKING:
    from matplotlib.figure import Figure


@dataclass(frozen=True, repr=False)
class Report:
    """What `bench` found. `print` it, or show it in Jupyter."""

    settings: Mapping[str, object]
    versions: Mapping[str, str]
    measurements: Sequence[Measurement]

    @property
    def runs(self) -> list[dict[str, Any]]:
        """A plain row for each run, as `pandas.DataFrame` takes them."""
        return [run.row() for run in self.measurements]

    @property
    def backends(self) -> list[str]:
        return list(dict.fromkeys(run.backend for run in self.measurements))

    def table(
        self, statistic: str = "seconds", *, by: str = "size", summary: str | Sequence[str] = "mean"
    ) -> TextTable:
        """Each "size", "verdict", "file" or "puzzle" down the side, and the backends across.

        A summary is "mean", "median", "min", "max", "sd", "par2" or "solved", or a list of those.
        """
        summaries = [summary] if isinstance(summary, str) else summary
        return report_tables.pivot(self.measurements, statistic, by, summaries)

    def plot(self, *statistics: str, by: str = "size") -> "Figure":
        """A cactus plot of the first statistic, and each of them against "size" or "verdict"."""
        for statistic in statistics:
            report_tables.check_statistic(self.measurements, statistic)
        report_tables.check_layout(by, ["mean"])
        return plots.figure(self.measurements, statistics, by)

    def scatter(self, first: str, second: str, statistic: str = "seconds") -> "Figure":
        """A point for each problem, with one backend on each axis."""
        report_tables.check_statistic(self.measurements, statistic)
        return plots.scatter(self.measurements, first, second, statistic)

    def notes(self) -> Iterator[str]:
        """The tables' footnotes, the settings and the versions."""
        yield from report_tables.overview_footnotes(self.measurements)
        if self.settings:
            yield "Settings: " + _listed({k.replace("_", " "): v for k, v in self.settings.items()})
        yield "Versions: " + _listed(self.versions)
        for versions, count in self._other_versions().items():
            differing = _listed(dict(versions)) if versions else "versions that are not known."
            yield f"{counted(count, 'run')}, from a journal or a worker, had {differing}"

    def __repr__(self) -> str:
        overview = map(str, report_tables.overview(self.measurements))
        return "\n\n".join([*overview, "\n".join(map(one_line, self.notes()))])

    def _repr_html_(self) -> str:
        overview = "".join(
            table._repr_html_() for table in report_tables.overview(self.measurements)
        )
        return overview + "".join(f"<p>{escape(note)}</p>" for note in self.notes())

    def _other_versions(self) -> Counter[tuple[tuple[str, str], ...]]:
        """How many runs were made with each set of versions that differ from the report's."""
        found: Counter[tuple[tuple[str, str], ...]] = Counter()
        for run in self.measurements:
            then = run.versions.items()
            differing = tuple((k, v) for k, v in then if self.versions.get(k, v) != v)
            if differing or not then:
                found[differing] += 1
        return found


def _listed(items: Mapping[str, object]) -> str:
    return ", ".join(f"{name} {value}" for name, value in items.items()) + "."
