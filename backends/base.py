"""What a backend is, and what it is given."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator
from time import perf_counter
from typing import Self

from kenmodel.deadline import Deadline
from kenmodel.errors import InputError
from kenmodel.model import Assignment, Constraint, Model
from kenmodel.model.constraints import KINDS


class Run:
    """One call of a backend: its limits going in, and its statistics coming out."""

    def __init__(self, deadline: Deadline, limit: int | None) -> None:
        self.deadline = deadline
        self.limit = limit
        """How many solutions the caller will take at most. Only a hint; None means all."""
        self.stats: dict[str, int | float] = {}
        """Keep these current: the caller may stop at any solution."""
        self.built_at: float | None = None

    def built(self) -> None:
        """Mark the moment at which building ends and the search begins."""
        self.built_at = perf_counter()


class Options:
    """The part of `NAME:OPTION,…` after the colon. A backend takes out what it understands."""

    def __init__(self, backend: str, text: str = "") -> None:
        self._backend = backend
        self._left = [option.strip() for option in text.split(",") if option.strip()]
        self._offered: list[str] = []

    def word(self, choices: Collection[str], default: str) -> str:
        """The one option that is among the choices, in any letter case."""
        self._offered.extend(choices)
        found = [option for option in self._left if option.lower() in choices]
        if len(found) > 1:
            raise InputError(f"{self._backend} takes only one of {found[0]} and {found[1]}.")
        self._left = [option for option in self._left if option not in found]
        return found[0].lower() if found else default

    def first(self) -> str | None:
        """The first option, whatever it is, in its own letter case: a path, say."""
        return self._left.pop(0) if self._left else None

    def flag(self, name: str) -> bool:
        """Whether this word is among the options."""
        return self.word([name], "") == name

    def choice(self, key: str, choices: Collection[str], default: str) -> str:
        """The value of `key=VALUE`, which must be among the choices."""
        value = (self._value(key, "|".join(choices)) or default).lower()
        if value not in choices and value != default:
            raise InputError(
                f"{self._backend}: {key} must be one of {', '.join(choices)}, not {value!r}."
            )
        return value

    def number(self, key: str, default: int, least: int = 0, most: int = 2**31 - 1) -> int:
        """The value of `key=N`."""
        value = self._value(key, "N")
        if value is None:
            return default
        if not (value.isdecimal() and len(value) < 20 and least <= int(value) <= most):
            raise InputError(
                f"{self._backend}: {key} must be a whole number from {least} to {most}, "
                f"not {value!r}."
            )
        return int(value)

    def _value(self, key: str, shape: str) -> str | None:
        self._offered.append(f"{key}={shape}")
        found = [o for o in self._left if "=" in o and o.partition("=")[0].strip().lower() == key]
        if len(found) > 1:
            raise InputError(f"{self._backend}: {key} is set twice.")
        self._left = [option for option in self._left if option not in found]
        return found[0].partition("=")[2].strip() if found else None

    def finish(self) -> None:
        """Refuse any option that was not taken."""
        if self._left:
            offer = f"It takes: {', '.join(self._offered)}." if self._offered else "It takes none."
            raise InputError(f"{self._backend} has no option {self._left[0]!r}. {offer}")


class Backend(ABC):
    """A solver for models. It says what it takes and yields assignments.

    Rewriting, limits, timing and verification happen outside it. One instance may serve many
    models and threads, so a search keeps its state in local variables.
    """

    name: str = ""
    """Shown in results. Set to the `NAME:OPTION,…` string when the backend is made from one."""

    accepts: frozenset[type[Constraint]] = KINDS
    """The kinds that it takes; rewrites supply the rest. Table must be among them."""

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
