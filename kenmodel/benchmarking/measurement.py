"""What one backend did on one puzzle."""

import re
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from typing import Any, Literal

from kenmodel.formats.json.numbers import json_number
from kenmodel.puzzle import Grid

FORMAT_VERSION = 1
"""The version of journals and of every file of results. It rises when a field changes or goes."""

Outcome = Literal["solved", "unsatisfiable", "timed out", "gave up", "refused", "wrong"]


@dataclass(frozen=True)
class Measurement:
    """One search. A model has no rows or columns, and its solution is a grid of one row."""

    puzzle: str
    rows: int
    columns: int
    backend: str
    outcome: Outcome
    reason: str | None
    stats: Mapping[str, int | float]
    solution: Grid | None
    versions: Mapping[str, str] = field(default_factory=dict)
    """Of the software that made it. A run from a journal may differ from the others."""
    timeout: float | None = None
    """The seconds that it was allowed. Release 0.1.0 did not store this."""
    count: int | None = None
    """How many solutions it found."""
    objective: int | None = None
    """The objective's value in the solution, for a model that has one."""
    optimal: bool = False
    """Whether that is proved to be the best. If it is not, the run is not finished."""
    auxiliary: tuple[int, ...] = ()
    """The values of a model's other variables, without which its solution cannot be checked."""
    seed: int | None = None
    """The backend's seed, which tells its repeats apart. Earlier releases did not store this."""

    @property
    def finished(self) -> bool:
        """Whether it reached a verdict. Only then are its time and counts the puzzle's cost."""
        return self.outcome in ("solved", "unsatisfiable")

    @property
    def status(self) -> str:
        """The outcome as `solve` reports it: "unknown" unless it finished."""
        return self.outcome if self.finished else "unknown"

    @property
    def size(self) -> str:
        return f"{self.rows}×{self.columns}" if self.rows else self.puzzle

    @property
    def file(self) -> str:
        """The puzzle's name, less its number in a file of many."""
        return re.sub(r"#[0-9]+$", "", self.puzzle)

    def row(self) -> dict[str, Any]:
        """The run as a flat dict, for a data frame."""
        names = "puzzle", "rows", "columns", "backend", "status", "outcome", "reason", "finished"
        more = "count", "timeout", "objective", "optimal", "seed"
        return {name: getattr(self, name) for name in (*names, *more)} | {**self.stats}

    def record(self) -> dict[str, Any]:
        """Every field, as JSON holds it."""
        return asdict(self) | {"objective": json_number(self.objective)}
