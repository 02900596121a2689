"""`solve`: the solution limit, the time-out and verification, for every backend alike."""

from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from time import perf_counter
from typing import Any, overload

from kenmodel._support.deadline import Deadline, after_loading
from kenmodel.backends.base import Backend, Run, name_of
from kenmodel.backends.registry import automatic_choice, find_backend
from kenmodel.errors import (
    STOPS,
    InputError,
    OutOfTime,
    VerificationError,
    why_stopped,
)
from kenmodel.model import Assignment, Constraint, Model
from kenmodel.puzzle import Grid, Puzzle
from kenmodel.puzzle.lowering import lower_within
from kenmodel.solving.answers import Assignments, assignments_of, checked_solution
from kenmodel.solving.optimizing import as_good_as, improving, objective_of
from kenmodel.solving.result import Result

# When only counting, repeats are looked for among the first solutions, so that memory stays flat.
_VALUES_KEPT_WHILE_COUNTING = 5_000_000


@overload
def solve(
    problem: Puzzle,
    backend: str | Backend = ...,
    *,
    limit: int | None = ...,
    timeout: float | None = ...,
    keep: bool = ...,
) -> Result[Grid]: ...
@overload
def solve(
    problem: Model,
    backend: str | Backend = ...,
    *,
    limit: int | None = ...,
    timeout: float | None = ...,
    keep: bool = ...,
) -> Result[tuple[int, ...]]: ...
def solve(
    problem: Puzzle | Model,
    backend: str | Backend = "auto",
    *,
    limit: int | None = 1,
    timeout: float | None = None,
    keep: bool = True,
) -> Result[Any]:
    """Find up to `limit` solutions, or all of them if it is None, in at most `timeout` seconds.

    With `keep=False` they are only counted. Each is checked against the rules first; a wrong
    or repeated one raises VerificationError. If the model has an objective, only optimal
    solutions count; at the time-out the result holds the best so far.
    """
    return search(problem, backend, limit, timeout, keep)


def search(
    problem: Puzzle | Model,
    backend: str | Backend,
    limit: int | None,
    timeout: float | None,
    keep: bool,
    on_solution: Callable[[Any], None] | None = None,
    part: tuple[Constraint, ...] = (),
) -> Result[Any]:
    """`solve`, and a call with each verified solution, whose time counts towards the time-out.

    `part` keeps the search to those solutions that also meet some constraints on the model.
    """
    check_request(problem, limit)
    asked = perf_counter()
    solver = solver_for(problem, backend)
    started = perf_counter()
    run = Run(Deadline(after_loading(timeout, started - asked)), limit)
    found = _Search(problem, part, solver, keep, on_solution)
    reason, timed_out = None, False
    try:
        found.go(run)
    except STOPS as stop:
        reason, timed_out = why_stopped(stop), isinstance(stop, OutOfTime)
    return found.result(_stats(run, started), reason, timed_out)


class _Search:
    """One search, and the verified solutions that it has found so far."""

    def __init__(
        self,
        problem: Puzzle | Model,
        part: tuple[Constraint, ...],
        solver: Backend,
        keep: bool,
        on_solution: Callable[[Any], None] | None,
    ) -> None:
        self._problem, self._part, self._solver = problem, part, solver
        self._puzzle = problem if isinstance(problem, Puzzle) else None
        self._name, self._keep, self._on_solution = name_of(solver), keep, on_solution
        self._found: dict[Any, Assignment] = {}
        self._count = 0
        self._best: Assignment | None = None
        self._exhausted = self._optimal = False

    def go(self, run: Run) -> None:
        problem, limit = self._problem, run.limit
        model = lower_within(problem, run.deadline) if isinstance(problem, Puzzle) else problem
        if self._part:
            model = replace(model, constraints=(*model.constraints, *self._part))
        self._model = model
        if model.objective is None:
            self._take(assignments_of(self._solver, model, run), limit, run.deadline)
            return
        with closing(improving(self._solver, model, run)) as better:
            for self._best in better:
                pass
        self._optimal, self._exhausted = self._best is not None, self._best is None
        if self._best is not None and limit != 1:
            run.restart(limit)
            self._take(as_good_as(self._best, self._solver, model, run), limit, run.deadline)
            if not self._count:
                raise VerificationError(f"{self._name} lost a solution that it had found before.")

    def result(
        self, stats: dict[str, int | float], reason: str | None, timed_out: bool
    ) -> Result[Any]:
        if self._best is not None and not self._count:
            self._add(self._best)
        solutions = tuple(self._found) if self._keep else ()
        known = self._name, solutions, self._count, self._exhausted, stats, reason, self._puzzle
        if isinstance(model := self._problem, Puzzle):
            return Result(*known, timed_out=timed_out)
        assignments = tuple(self._found.values()) if self._keep else ()
        return Result(
            *known,
            timed_out=timed_out,
            objective=None if self._best is None else objective_of(model, self._best),
            optimal=self._optimal,
            assignments=assignments,
            values=model.values(assignments[0]) if assignments else None,
        )

    def _take(self, assignments: Assignments, limit: int | None, deadline: Deadline) -> None:
        try:
            for assignment in assignments:
                self._add(assignment)
                if self._count == limit:
                    return
                deadline.check()
            self._exhausted = True
        finally:
            assignments.close()

    def _add(self, assignment: Assignment) -> None:
        name = self._name
        solution = checked_solution(self._puzzle, self._model, assignment, name)
        if self._part and not all(each.holds(assignment) for each in self._part):
            raise VerificationError(f"{name} gave a solution from another part of the search.")
        if solution in self._found:
            raise VerificationError(f"{name} gave the same solution twice.")
        if self._keep or self._count * len(assignment) < _VALUES_KEPT_WHILE_COUNTING:
            self._found[solution] = assignment
        if self._on_solution:
            self._on_solution(solution)
        self._count += 1


def check_request(problem: object, limit: int | None) -> None:
    if not isinstance(problem, (Puzzle, Model)):
        raise TypeError(f"expected a Puzzle or a Model, not {type(problem).__name__}; see load().")
    if limit is not None and limit < 1:
        raise InputError(f"the limit must be at least 1, not {limit}.")


def solver_for(problem: Puzzle | Model, backend: str | Backend) -> Backend:
    """The backend that is named, or the one that `auto` chooses for the problem."""
    if (
        isinstance(problem, Model)
        and isinstance(backend, str)
        and backend.strip().lower() == "auto"
    ):
        return find_backend(automatic_choice(problem))
    return find_backend(backend)


def _stats(run: Run, started: float) -> dict[str, int | float]:
    ended = run.clock()
    built = ended if run.built_at is None else run.built_at
    return {
        "seconds": ended - started,
        "build_seconds": built - started,
        "solve_seconds": ended - built,
        **run.totals(),
    }
