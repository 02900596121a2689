"""Measurements gathered into groups, and the figures of each."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from statistics import fmean, median, stdev
from typing import NamedTuple

from kenmodel.benchmarking.measurement import Measurement

GROUPINGS = ("size", "verdict", "file", "puzzle")
"""What the rows of a table may stand for."""
_OF_VALUES: dict[str, Callable[[Sequence[float]], float]] = {
    "mean": fmean,
    "median": median,
    "min": min,
    "max": max,
    "sd": stdev,
}
SUMMARIES = (*_OF_VALUES, "par2", "solved")


class Range(NamedTuple):
    mean: float
    min: float
    max: float


@dataclass(frozen=True)
class Group:
    """One backend's runs on the problems of one size, verdict, file or name."""

    label: str
    backend: str
    runs: Sequence[Measurement]
    verdict: str = ""
    """Whether the problems are solvable, if they are grouped by that."""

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

    def by_seed(self) -> list["Group"]:
        """Its runs with each seed. There is only one such group unless some run was repeated."""
        if not has_repeats(self.runs):
            return [self]
        found: dict[int, list[Measurement]] = {}
        for run in self.runs:
            found.setdefault(run.seed or 0, []).append(run)
        return [Group(self.label, self.backend, runs) for runs in found.values()]

    def figure(self, statistic: str, summary: str) -> float | None:
        """One of the `SUMMARIES` of a statistic, if the runs give it."""
        if summary == "solved":
            return self.finished
        if summary == "par2":
            return self.par2(statistic)
        values = self.values(statistic)
        return _OF_VALUES[summary](values) if len(values) > (summary == "sd") else None

    def deviation(self, statistic: str, summary: str) -> float | None:
        """The standard deviation of that figure from seed to seed, if two seeds give it."""
        figures = [each.figure(statistic, summary) for each in self.by_seed()]
        known = [each for each in figures if each is not None]
        return stdev(known) if len(known) > 1 else None

    def values(self, statistic: str) -> list[float]:
        """The statistic of each run that finished or gave up. The others' cost is unknown."""
        ended = (run for run in self.runs if run.finished or run.outcome == "gave up")
        return [run.stats[statistic] for run in ended if statistic in run.stats]

    def range(self, statistic: str) -> Range | None:
        """The mean and range over the finished runs; None if none of them has the statistic."""
        values = [r.stats[statistic] for r in self.runs if r.finished and statistic in r.stats]
        return Range(fmean(values), min(values), max(values)) if values else None

    def par2(self, statistic: str = "seconds") -> float | None:
        """The mean time, with twice the time-out for each unfinished run, if that is known."""
        times = [
            run.stats.get(statistic) if run.finished else run.timeout and 2 * run.timeout
            for run in self.runs
        ]
        known = [each for each in times if each is not None]
        return fmean(known) if statistic.endswith("seconds") and known == times else None


def has_repeats(runs: Iterable[Measurement]) -> bool:
    """Whether some backend ran on some problem with two seeds."""
    seeds: dict[tuple[str, str], int] = {}
    return any(
        seeds.setdefault((run.puzzle, run.backend), run.seed or 0) != (run.seed or 0)
        for run in runs
    )


def grouped(runs: Iterable[Measurement], by: str = "size") -> list[Group]:
    """The runs in groups: the smallest size first, and otherwise in the order of the runs."""
    runs = list(runs)
    verdicts = _verdicts(runs) if by == "verdict" else {}
    if by in ("size", "verdict"):
        runs.sort(key=lambda run: (verdicts.get(run.puzzle, ""), run.rows * run.columns, run.rows))
    found: dict[tuple[str, str, str], list[Measurement]] = {}
    for run in runs:
        verdict = verdicts.get(run.puzzle, "")
        label = f"{run.size} {verdict}" if verdict else getattr(run, by)
        found.setdefault((label, run.backend, verdict), []).append(run)
    return [Group(label, name, own, verdict) for (label, name, verdict), own in found.items()]


def _verdicts(runs: Sequence[Measurement]) -> dict[str, str]:
    """What the runs together show of each problem."""
    return (
        {run.puzzle: "undecided" for run in runs}
        | {run.puzzle: "unsolvable" for run in runs if run.outcome == "unsatisfiable"}
        | {run.puzzle: "solvable" for run in runs if run.solution}
    )
