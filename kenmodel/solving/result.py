"""What a solve returns."""

from collections.abc import Mapping
from dataclasses import InitVar, dataclass, field
from typing import Generic, Literal, TypeVar

from kenmodel.display import Pictured
from kenmodel.puzzle import Puzzle

S = TypeVar("S")

Status = Literal["solved", "unsatisfiable", "unknown"]


@dataclass(frozen=True)
class Result(Pictured, Generic[S]):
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
    _puzzle: InitVar[Puzzle | None] = None
    """Only for Jupyter's picture. It is no field, so it is not compared, printed or pickled."""
    timed_out: bool = field(default=False, kw_only=True, repr=False)
    """Whether the reason is that time ran out, so that more of it might help."""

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
