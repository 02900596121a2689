"""Runs backends side by side, and says which is wrong when they differ."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from time import perf_counter
from typing import Any, Generic, NamedTuple, overload

from kenmodel.backends.base import Backend, name_of
from kenmodel.backends.registry import available, find_backend
from kenmodel.display import html_table
from kenmodel.errors import (
    InputError,
    Unsupported,
    VerificationError,
    is_out_of_memory,
    why_stopped,
)
from kenmodel.model import Model
from kenmodel.puzzle import Grid, Puzzle
from kenmodel.solving.result import Result, S
from kenmodel.solving.solve import solve

DEFAULT_TIMEOUT = 10.0


class Fault(NamedTuple):
    """A backend that is provably wrong, and a sentence that says why."""

    backend: str
    text: str


@dataclass(frozen=True)
class Comparison(Generic[S]):
    """One result a backend, in the order asked for."""

    results: tuple[Result[S], ...]
    faults: tuple[Fault, ...]

    @property
    def agree(self) -> bool:
        """Different valid solutions are no disagreement, and neither is a time-out."""
        return not self.faults

    def _repr_html_(self) -> str:
        rows = [
            [x.backend, x.status, x.count, f"{1000 * x.stats['seconds']:,.1f}", x.reason or ""]
            for x in self.results
        ]
        title = "The backends agree." if self.agree else "The backends disagree."
        headings = "Backend", "Status", "Solutions", "Time (ms)", "Ended early"
        return html_table(title, headings, rows, [fault.text for fault in self.faults])


@overload
def compare(
    problem: Puzzle,
    backends: Iterable[str | Backend] | None = ...,
    *,
    limit: int | None = ...,
    timeout: float | None = ...,
) -> Comparison[Grid]: ...
@overload
def compare(
    problem: Model,
    backends: Iterable[str | Backend] | None = ...,
    *,
    limit: int | None = ...,
    timeout: float | None = ...,
) -> Comparison[tuple[int, ...]]: ...
def compare(
    problem: Puzzle | Model,
    backends: Iterable[str | Backend] | None = None,
    *,
    limit: int | None = 1,
    timeout: float | None = DEFAULT_TIMEOUT,
) -> Comparison[Any]:
    """Solve with each backend, by default every installed one, for `timeout` seconds each.

    With `limit=None` whole solution lists are compared.
    """
    if isinstance(backends, str):
        backends = [backends]
    solvers = [find_backend(each) for each in (available() if backends is None else backends)]
    attempts = [attempt(problem, solver, limit, timeout) for solver in solvers]
    results = tuple(result for result, _ in attempts)
    faults = [fault for _, fault in attempts if fault]
    return Comparison(results, (*faults, *false_claims(results)))


def attempt(
    problem: Puzzle | Model, solver: Backend, limit: int | None, timeout: float | None
) -> tuple[Result[Any], Fault | None]:
    """Solve, turning a refusal, a wrong answer or a crash into an "unknown" result."""
    name = name_of(solver)
    started = perf_counter()
    try:
        return solve(problem, solver, limit=limit, timeout=timeout), None
    except InputError:
        raise
    except VerificationError as error:
        reason, fault = "its answer failed verification", Fault(name, str(error))
    except Exception as error:
        if not isinstance(problem, (Puzzle, Model)):
            raise
        if is_out_of_memory(error) or isinstance(error, Unsupported):
            reason, fault = why_stopped(error), None
        else:
            reason, fault = "it crashed", Fault(name, f"{name} crashed: {error!r}")
    return Result(name, (), 0, False, {"seconds": perf_counter() - started}, reason), fault


def false_claims(results: Sequence[Result[Any]]) -> Iterator[Fault]:
    """The backends that claim to have every solution, yet lack one that another found.

    Every solution has been verified, so no vote is needed: one witness settles it.
    """
    for claim in (result for result in results if result.exhausted):
        listed = set(claim.solutions)
        missed = {s: other for other in results for s in other.solutions if s not in listed}
        if not missed:
            continue
        solution, witness = next(iter(missed.items()))
        said = (
            f"lists {claim.count} as all the solutions, but misses {len(missed)}"
            if claim.count
            else "says that there is no solution"
        )
        yield Fault(
            claim.backend,
            f"{claim.backend} {said}: {witness.backend} found {_one_line(solution)}, "
            "which keeps every rule.",
        )


def _one_line(solution: Any) -> str:
    rows = solution if solution and isinstance(solution[0], tuple) else [solution]
    return " / ".join(" ".join(map(str, row)) for row in rows)
