"""What a solve returns."""

from collections.abc import Mapping
from dataclasses import InitVar, dataclass, field
from typing import Any, Generic, Literal, TypeVar

from kenmodel._support.display import Pictured
from kenmodel.model import Assignment
from kenmodel.puzzle import Puzzle

S = TypeVar("S")

Status = Literal["solved", "unsatisfiable", "unknown"]


@dataclass(frozen=True)
class Result(Pictured, Generic[S]):
    """Verified solutions: grids for a puzzle, or the outputs' values for a model.

    If the model has an objective they are optimal ones or, failing that, the best that was found.
    """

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
    _puzzle: InitVar[Puzzle | None] = None
    """Only for Jupyter's picture. It is no field, so it is not compared, printed or pickled."""
    timed_out: bool = field(default=False, kw_only=True, repr=False)
    """Whether the reason is that time ran out, so that more of it might help."""
    objective: int | None = field(default=None, kw_only=True)
    """The objective's value in the solutions, if the model has one."""
    optimal: bool = field(default=False, kw_only=True)
    """True once it is proved that no solution has a better objective."""
    assignments: tuple[Assignment, ...] = field(default=(), kw_only=True, repr=False, compare=False)
    """For each solution of a model, the value of every variable, auxiliary ones included."""
    values: Mapping[str, Any] | None = field(default=None, kw_only=True, repr=False, compare=False)
    """The first of those by name, with each list or grid of variables in its shape."""

    def __post_init__(self, _puzzle: Puzzle | None) -> None:
        vars(self)["_puzzle"] = _puzzle

    def __getstate__(self) -> dict[str, object]:
        return {name: value for name, value in vars(self).items() if name != "_puzzle"}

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
