"""What a solve returns."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Generic, Literal, TypeVar

S = TypeVar("S")

Status = Literal["solved", "unsatisfiable", "unknown"]


@dataclass(frozen=True)
class Result(Generic[S]):
    """Verified solutions: grids for a puzzle, or the outputs' values for a model."""

    backend: str
    solutions: tuple[S, ...]
    count: int
    """How many solutions were found, whether or not they were kept."""
    exhausted: bool
    """True when there are provably no more."""
    stats: Mapping[str, int | float]
    """`seconds`, which is `build_seconds` plus `solve_seconds`, and the backend's own counts."""
    reason: str | None = None
    """Why the search ended before it had what was asked for, such as "time ran out"."""

    @property
    def status(self) -> Status:
        """A search that was cut short is "unknown", never "unsatisfiable"."""
        if self.count:
            return "solved"
        return "unsatisfiable" if self.exhausted else "unknown"

    @property
    def solution(self) -> S | None:
        """The first solution, if any."""
        return self.solutions[0] if self.solutions else None
