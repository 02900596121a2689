"""`Backend`, the base class of solvers, and `Run`, which holds one call's limits and counts."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import perf_counter
from typing import Self

from kenmodel._support.deadline import Deadline
from kenmodel.backends.options import Options
from kenmodel.compiler.target import Target
from kenmodel.errors import InputError
from kenmodel.model import Assignment, Constraint, Model
from kenmodel.model.constraints import KINDS
from kenmodel.model.validation import MAX_LISTED

_SIZES = ("variables", "constraints", "clauses", "rows", "nonzeros")


class Run:
    """One call of a backend: its limits going in, and its statistics coming out."""

    def __init__(self, deadline: Deadline, limit: int | None) -> None:
        self.deadline = deadline
        self.limit = limit
        """How many solutions the caller will take at most. Only a hint; None means all."""
        self.stats: dict[str, int | float] = {}
        """Keep these current: the caller may stop at any solution."""
        self.built_at: float | None = None
        self.add: Callable[[Constraint], bool] | None = None
        """A search that can take a further Linear between solutions sets this. False refuses it."""
        self._uncharged = 0.0
        self._earlier: Counter[str] = Counter()

    def built(self) -> None:
        """Mark the moment at which building ends and the search begins."""
        if self.built_at is None:
            self.built_at = self.clock()

    def restart(self, limit: int | None) -> None:
        """Get ready for another search, whose counts are added to those so far."""
        self._earlier = Counter(self.totals())
        self.limit, self.stats, self.add = limit, {}, None

    def totals(self) -> dict[str, int | float]:
        """The counts of all the searches together, and the sizes of the last."""
        if not self._earlier:
            return self.stats
        counts = {k: n + self._earlier[k] * (k not in _SIZES) for k, n in self.stats.items()}
        return {**self._earlier, **counts}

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

    Compiling, limits, timing and verification happen outside it. One instance may serve many
    models and threads, so a search keeps its state in local variables.
    """

    name: str = ""
    """Shown in results. Set to the `NAME:OPTION,…` string when the backend is made from one."""

    accepts: frozenset[type[Constraint]] = KINDS
    """Which of the nine kinds it takes; rewrites supply the rest. Table must be among them."""

    tighten: bool = False
    """Whether values that cannot be in any solution are removed from the domains first."""

    table_rows: int = 0
    """Constraints with at most this many rows become tables, even if their kind is accepted."""

    max_domain: int | None = None
    """The most values that a variable may have. One with more is written in digits."""

    def target(self) -> Target:
        """The form in which it takes a model."""
        max_domain = min(self.max_domain or MAX_LISTED, MAX_LISTED)
        if max_domain < 2:
            raise InputError(f"the max_domain of {name_of(self)} must be at least 2.")
        return Target(frozenset(self.accepts), self.tighten, self.table_rows, max_domain)

    def optimizes(self, model: Model) -> bool:
        """Whether `solutions` takes this model's objective.

        It then yields ever better assignments, and returning claims that the last is optimal.
        Otherwise it is given models with no objective, under ever tighter bounds.
        """
        return False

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
