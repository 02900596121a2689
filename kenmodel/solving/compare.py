"""Runs backends side by side, and says which is wrong when they differ."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from time import perf_counter
from typing import Any, Generic, NamedTuple, overload

from kenmodel._support.display import html_table
from kenmodel.backends.base import Backend, name_of
from kenmodel.backends.registry import available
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
from kenmodel.solving.solve import search, solver_for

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
        has_objective = any(x.objective is not None for x in self.results)
        rows = [
            [x.backend, x.status, x.count, f"{1000 * x.stats['seconds']:,.1f}", x.reason or ""]
            + ["" if x.objective is None else x.objective] * has_objective
            for x in self.results
        ]
        title = "The backends agree." if self.agree else "The backends disagree."
        headings = ["Backend", "Status", "Solutions", "Time (ms)", "Ended early"]
        headings += ["Objective"] * has_objective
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
    solvers = [
        solver_for(problem, each) for each in (available() if backends is None else backends)
    ]
    attempts = [attempt(problem, solver, limit, timeout) for solver in solvers]
    results = tuple(result for result, _ in attempts)
    faults = [fault for _, fault in attempts if fault]
    return Comparison(results, (*faults, *false_claims(problem, results)))


def attempt(
    problem: Puzzle | Model,
    solver: Backend,
    limit: int | None,
    timeout: float | None,
    keep: bool = True,
    on_solution: Callable[[Any], None] | None = None,
) -> tuple[Result[Any], Fault | None]:
    """Solve, turning a refusal, a wrong answer or a crash into an "unknown" result."""
    name = name_of(solver)
    started = perf_counter()
    try:
        return search(problem, solver, limit, timeout, keep, on_solution), None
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


def false_claims(problem: Puzzle | Model, results: Sequence[Result[Any]]) -> Iterator[Fault]:
    """The backends that claim to have every solution, or the best, yet lack one that another found.

    Every solution has been verified, so no vote is needed: one witness settles it.
    """
    sign = problem.objective.sign if isinstance(problem, Model) and problem.objective else 1
    for claim in results:
        if fault := _beaten(claim, results, sign) or _incomplete(claim, results):
            yield Fault(claim.backend, f"{claim.backend} {fault}, which keeps every rule.")


def _beaten(claim: Result[Any], results: Sequence[Result[Any]], sign: int) -> str | None:
    for other in results if claim.optimal and claim.objective is not None else ():
        if other.objective is not None and sign * other.objective < sign * (claim.objective or 0):
            return (
                f"says that {claim.objective} is optimal: {other.backend} found a solution "
                f"with {other.objective}"
            )
    return None


def _incomplete(claim: Result[Any], results: Sequence[Result[Any]]) -> str | None:
    if not claim.exhausted:
        return None
    listed = set(claim.solutions)
    equals = [other for other in results if not claim.count or other.objective == claim.objective]
    missed = {s: other for other in equals for s in other.solutions if s not in listed}
    if not missed:
        return None
    solution, witness = next(iter(missed.items()))
    said = (
        f"lists {claim.count} as all the solutions, but misses {len(missed)}"
        if claim.count
        else "says that there is no solution"
    )
    return f"{said}: {witness.backend} found {_one_line(solution)}"


def _one_line(solution: Any) -> str:
    rows = solution if solution and isinstance(solution[0], tuple) else [solution]
    return " / ".join(" ".join(map(str, row)) for row in rows)
