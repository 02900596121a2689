"""Limits, timing and verification, written once for every backend."""

from collections.abc import Callable, Generator
from contextlib import closing
from dataclasses import replace
from time import perf_counter
from typing import Any, overload

from kenmodel.backends.base import Backend, Run, name_of
from kenmodel.backends.registry import automatic_choice, find_backend
from kenmodel.deadline import Deadline, after_loading
from kenmodel.errors import (
    STOPS,
    InputError,
    OutOfTime,
    VerificationError,
    why_stopped,
)
from kenmodel.lowering import lower
from kenmodel.model import Assignment, Constraint, Model
from kenmodel.puzzle import Grid, Puzzle
from kenmodel.solving.answers import assignments_of, checked_solution
from kenmodel.solving.optimizing import as_good_as, improving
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
    name = name_of(solver)
    started = perf_counter()
    run = Run(Deadline(after_loading(timeout, started - asked)), limit)
    puzzle, model = (problem, lower(problem)) if isinstance(problem, Puzzle) else (None, problem)
    if part:
        model = replace(model, constraints=(*model.constraints, *part))
    found = _Found(puzzle, model, part, name, keep, on_solution)
    exhausted, optimal, reason, timed_out = False, False, None, False
    best = None
    try:
        if model.objective is None:
            exhausted = found.take(assignments_of(solver, model, run), limit, run.deadline)
        else:
            with closing(improving(solver, model, run)) as better:
                for best in better:  # noqa: B007 (the last is wanted)
                    run.deadline.check()
            optimal, exhausted = best is not None, best is None
            if best is not None and limit != 1:
                run.restart(limit)
                exhausted = found.take(as_good_as(best, solver, model, run), limit, run.deadline)
                if not found.count:
                    raise VerificationError(f"{name} lost a solution that it had found before.")
    except STOPS as stop:
        reason, timed_out = why_stopped(stop), isinstance(stop, OutOfTime)
    if best is not None and not found.count:
        found.add(best)
    solutions = tuple(found.assignments) if keep else ()
    stats = _stats(run, started)
    result = Result(
        name, solutions, found.count, exhausted, stats, reason, puzzle, timed_out=timed_out
    )
    if puzzle is not None:
        return result
    assignments = tuple(found.assignments.values()) if keep else ()
    return replace(
        result,
        objective=model.objective.value(best) if model.objective and best is not None else None,
        optimal=optimal,
        assignments=assignments,
        values=replace(model, outputs=()).named(assignments[0]) if assignments else None,
    )


class _Found:
    """The solutions so far, each of which has been verified."""

    def __init__(
        self,
        puzzle: Puzzle | None,
        model: Model,
        part: tuple[Constraint, ...],
        solver: str,
        keep: bool,
        on_solution: Callable[[Any], None] | None,
    ) -> None:
        self.assignments: dict[Any, Assignment] = {}
        self.count = 0
        self._puzzle, self._model, self._solver = puzzle, model, solver
        self._keep, self._on_solution = keep, on_solution
        self._part = part

    def take(
        self, assignments: Generator[Assignment, None, None], limit: int | None, deadline: Deadline
    ) -> bool:
        """Add up to `limit` solutions, and return whether there were no more."""
        try:
            for assignment in assignments:
                self.add(assignment)
                if self.count == limit:
                    return False
                deadline.check()
            return True
        finally:
            assignments.close()

    def add(self, assignment: Assignment) -> None:
        solution = checked_solution(self._puzzle, self._model, assignment, self._solver)
        if self._part and not all(each.holds(assignment) for each in self._part):
            raise VerificationError(
                f"{self._solver} gave a solution from another part of the search."
            )
        if solution in self.assignments:
            raise VerificationError(f"{self._solver} gave the same solution twice.")
        if self._keep or self.count * len(assignment) < _VALUES_KEPT_WHILE_COUNTING:
            self.assignments[solution] = assignment
        if self._on_solution:
            self._on_solution(solution)
        self.count += 1


def check_request(problem: object, limit: int | None) -> None:
    if not isinstance(problem, Puzzle | Model):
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
