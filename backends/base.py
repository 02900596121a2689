"""What a backend is, and what it is given."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from time import perf_counter
from typing import Self

from kenmodel.backends.options import Options
from kenmodel.deadline import Deadline
from kenmodel.model import (
    AllDifferent,
    AllOf,
    AnyOf,
    Assignment,
    Constraint,
    Fold,
    Linear,
    Model,
    Predicate,
    Product,
    Table,
    WeightedSum,
)


class Run:
    """One call of a backend: its limits going in, and its statistics coming out."""

    def __init__(self, deadline: Deadline, limit: int | None) -> None:
        self.deadline = deadline
        self.limit = limit
        """How many solutions the caller will take at most. Only a hint; None means all."""
        self.stats: dict[str, int | float] = {}
        """Keep these current: the caller may stop at any solution."""
        self.built_at: float | None = None
        self._uncharged = 0.0

    def built(self) -> None:
        """Mark the moment at which building ends and the search begins."""
        self.built_at = self.clock()

    def clock(self) -> float:
        """Seconds, on a clock that stands still for whatever is uncharged."""
        return perf_counter() - self._uncharged

    @contextmanager
    def uncharged(self) -> Iterator[None]:
        """Keep what is no work of the solver's, such as starting a process, out of its times."""
        started = perf_counter()
        try:
            yield
        finally:
            self._uncharged += perf_counter() - started


class Backend(ABC):
    """A solver for models. It says what it takes and yields assignments.

    Rewriting, limits, timing and verification happen outside it. One instance may serve many
    models and threads, so a search keeps its state in local variables.
    """

    name: str = ""
    """Shown in results. Set to the `NAME:OPTION,…` string when the backend is made from one."""

    accepts: frozenset[type[Constraint]] = frozenset(
        {AllDifferent, Linear, WeightedSum, Product, Fold, Predicate, Table, AnyOf, AllOf}
    )
    """The kinds that it takes; rewrites supply the rest. Table must be among them.

    They are listed, so that a plug-in never claims a kind that is added after it was written.
    """

    tighten: bool = False
    """Whether values that cannot be in any solution are removed from the domains first."""

    table_rows: int = 0
    """Constraints with at most this many rows become tables, even if their kind is accepted."""

    max_domain: int | None = None
    """The most values that a variable may have, if there is a limit."""

    @classmethod
    def from_options(cls, options: Options) -> Self:
        """The backend that `NAME:OPTION,…` asks for."""
        return cls()

    @abstractmethod
    def solutions(self, model: Model, run: Run) -> Iterator[Assignment]:
        """Yield one assignment for each solution, that is, for each set of output values.

        Returning claims that there are no more. To stop with no such claim, raise GaveUp;
        `run.deadline.check()` does so once time is up. To refuse the model, raise Unsupported.
        The model has at least one variable, and no empty domain.
        """


def name_of(backend: Backend) -> str:
    """What results call it."""
    return backend.name or type(backend).__name__
