"""Measurements gathered by size and backend."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import NamedTuple

from kenmodel.benchmarking.measurement import Measurement


class Spread(NamedTuple):
    mean: float
    min: float
    max: float


@dataclass(frozen=True)
class Group:
    """One backend's runs on the puzzles of one size."""

    rows: int
    columns: int
    backend: str
    runs: Sequence[Measurement]

    @property
    def finished(self) -> int:
        return sum(run.finished for run in self.runs)

    @property
    def unfinished(self) -> Counter[str]:
        """How many runs had each outcome that keeps them out of the figures."""
        return Counter(run.outcome for run in self.runs if not run.finished)

    def spread(self, statistic: str) -> Spread | None:
        """Over the finished runs only; None if there are none, or the backend does not count it."""
        values = [r.stats[statistic] for r in self.runs if r.finished and statistic in r.stats]
        return Spread(fmean(values), min(values), max(values)) if values else None


@dataclass(frozen=True)
class Report:
    """A whole benchmark: what was asked, on which versions, and what came of it."""

    settings: Mapping[str, object]
    versions: Mapping[str, str]
    runs: Sequence[Measurement]

    @property
    def backends(self) -> list[str]:
        return list(dict.fromkeys(run.backend for run in self.runs))

    @property
    def groups(self) -> list[Group]:
        return grouped(self.runs)

    def other_versions(self) -> Counter[tuple[tuple[str, str], ...]]:
        """How many runs were made with each set of versions that differ from the report's."""
        found: Counter[tuple[tuple[str, str], ...]] = Counter()
        for run in self.runs:
            then = run.versions.items()
            differing = tuple((k, v) for k, v in then if self.versions.get(k, v) != v)
            if differing or not then:
                found[differing] += 1
        return found


def grouped(runs: Iterable[Measurement]) -> list[Group]:
    """The smallest size first, and within a size the backends in the order of their runs."""
    found: dict[tuple[int, int, str], list[Measurement]] = {}
    for run in sorted(runs, key=lambda run: (run.rows * run.columns, run.rows)):
        found.setdefault((run.rows, run.columns, run.backend), []).append(run)
    return [Group(*key, members) for key, members in found.items()]
