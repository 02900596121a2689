from collections.abc import Callable
from typing import Literal

from kenmodel.model import Assignment, Constraint, Domain, Var

MAX_DOMAIN: int

class Engine:
    def __new__(cls, domains: tuple[Domain, ...], outputs: tuple[Var, ...], /) -> Engine: ...
    def add(
        self, constraints: tuple[Constraint, ...], poll: Callable[[], object] = ..., /
    ) -> list[Constraint]:
        """Add the constraints that it can take as they stand, and return the others.

        `poll` is called now and then, and may raise to stop the work.
        """

    def add_clauses(self, clauses: list[tuple[int, ...]], /) -> None:
        """Before the first search, add clauses in which the values are numbered as in a CNF."""

    def search(self, work: int, /) -> Assignment | Literal[False] | None:
        """The next solution, False if there are no more, or None after this much work."""

    def counts(self) -> dict[str, int]: ...
