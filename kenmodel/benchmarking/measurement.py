"""What one backend did on one puzzle."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from kenmodel.puzzle import Grid

FORMAT_VERSION = 1
"""Of journals and of every file of results. It rises when a field changes or goes."""

Outcome = Literal["solved", "unsatisfiable", "timed out", "gave up", "refused", "wrong"]


@dataclass(frozen=True)
class Measurement:
    """One search for one solution."""

    puzzle: str
    rows: int
    columns: int
    backend: str
    outcome: Outcome
    reason: str | None
    stats: Mapping[str, int | float]
    solution: Grid | None
    versions: Mapping[str, str] = field(default_factory=dict)
    """Of whatever made it, which a run from a journal may not share with the others."""

    @property
    def finished(self) -> bool:
        """Only then are its time and counts the cost of the puzzle."""
        return self.outcome in ("solved", "unsatisfiable")

    @property
    def status(self) -> str:
        """As `solve` reports it."""
        return self.outcome if self.finished else "unknown"
