"""Measurements gathered into groups, and the figures of each."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from statistics import fmean, median
from typing import NamedTuple

from kenmodel.benchmarking.measurement import Measurement

GROUPINGS = ("size", "file", "puzzle")
"""What the rows of a table may stand for."""
AVERAGES: dict[str, Callable[[Sequence[float]], float]] = {
    "mean": fmean,
    "median": median,
    "min": min,
    "max": max,
}


class Spread(NamedTuple):
    mean: float
    min: float
    max: float


@dataclass(frozen=True)
class Group:
    """One backend's runs on the problems of one size, file or name."""

    label: str
    backend: str
    runs: Sequence[Measurement]

    @property
    def finished(self) -> int:
        return sum(run.finished for run in self.runs)

    @property
    def unfinished(self) -> Counter[str]:
        """How many runs had each other outcome."""
        return Counter(run.outcome for run in self.runs if not run.finished)

    @property
    def footnote_signs(self) -> str:
        """The signs for a summary of `values`: † if some runs gave up, * if some are left out."""
        outcomes = set(self.unfinished)
        return "†" * ("gave up" in outcomes) + "*" * bool(outcomes - {"gave up"})

    def values(self, statistic: str) -> list[float]:
        """The statistic of each run that finished or gave up. The others' cost is unknown."""
        ended = (run for run in self.runs if run.finished or run.outcome == "gave up")
        return [run.stats[statistic] for run in ended if statistic in run.stats]

    def spread(self, statistic: str) -> Spread | None:
        """The mean and range over the finished runs; None if none of them has the statistic."""
        values = [r.stats[statistic] for r in self.runs if r.finished and statistic in r.stats]
        return Spread(fmean(values), min(values), max(values)) if values else None

    def par2(self, statistic: str = "seconds") -> float | None:
        """The mean time, with twice the time-out for each unfinished run, if that is known."""
        times = [
            run.stats.get(statistic) if run.finished else run.timeout and 2 * run.timeout
            for run in self.runs
        ]
        known = [each for each in times if each is not None]
        return fmean(known) if statistic.endswith("seconds") and known == times else None


def grouped(runs: Iterable[Measurement], by: str = "size") -> list[Group]:
    """The runs in groups: the smallest size first, and otherwise in the order of the runs."""
    if by == "size":
        runs = sorted(runs, key=lambda run: (run.rows * run.columns, run.rows))
    found: dict[tuple[str, str], list[Measurement]] = {}
    for run in runs:
        found.setdefault((getattr(run, by), run.backend), []).append(run)
    return [Group(*key, members) for key, members in found.items()]
