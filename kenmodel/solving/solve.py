"""Limits, timing and verification, written once for every backend."""

from collections.abc import Callable, Generator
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
    Unsupported,
    VerificationError,
    why_stopped,
)
from kenmodel.lowering import lower
from kenmodel.model import Assignment, Constraint, Model
from kenmodel.puzzle import Grid, Puzzle
from kenmodel.rewrites import rewrite
from kenmodel.solving.answers import checked_solution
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
    or repeated one raises VerificationError.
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
    solver = _solver_for(problem, backend)
    name = name_of(solver)
    started = perf_counter()
    run = Run(Deadline(after_loading(timeout, started - asked)), limit)
    puzzle, model = (problem, lower(problem)) if isinstance(problem, Puzzle) else (None, problem)
    if part:
        model = replace(model, constraints=(*model.constraints, *part))
    found: dict[object, None] = {}
    count, exhausted, reason, timed_out = 0, False, None, False
    assignments = _assignments(solver, model, run)
    try:
        for assignment in assignments:
            solution = checked_solution(puzzle, model, assignment, name)
            if part and not all(each.holds(assignment) for each in part):
                raise VerificationError(f"{name} gave a solution from another part of the search.")
            if solution in found:
                raise VerificationError(f"{name} gave the same solution twice.")
            if keep or count * len(model.outputs) < _VALUES_KEPT_WHILE_COUNTING:
                found[solution] = None
            if on_solution:
                on_solution(solution)
            count += 1
            if count == limit:
                break
            run.deadline.check()
        else:
            exhausted = True
    except STOPS as stop:
        reason, timed_out = why_stopped(stop), isinstance(stop, OutOfTime)
    finally:
        assignments.close()
    solutions = tuple(found) if keep else ()
    stats = _stats(run, started)
    return Result(name, solutions, count, exhausted, stats, reason, puzzle, timed_out=timed_out)


def check_request(problem: object, limit: int | None) -> None:
    if not isinstance(problem, Puzzle | Model):
        raise TypeError(f"expected a Puzzle or a Model, not {type(problem).__name__}; see load().")
    if limit is not None and limit < 1:
        raise InputError(f"the limit must be at least 1, not {limit}.")


def _solver_for(problem: Puzzle | Model, backend: str | Backend) -> Backend:
    solver = find_backend(backend)
    if solver.max_domain is None:
        return solver
    domains = [problem.digits] if isinstance(problem, Puzzle) else problem.domains
    if (size := max(map(len, domains), default=0)) <= solver.max_domain:
        return solver
    if backend == "auto":
        return find_backend(automatic_choice(size))
    name = (
        "a cell" if isinstance(problem, Puzzle) else problem.names[[*map(len, domains)].index(size)]
    )
    limit = f"{solver.name} takes at most {solver.max_domain} values a variable"
    raise Unsupported(f"{limit}, and {name} has {size:,}.")


def _assignments(solver: Backend, model: Model, run: Run) -> Generator[Assignment, None, None]:
    run.deadline.check()
    if not model.domains:  # Solvers disagree on what a model with no variables means.
        if model.violated(()) is None:
            yield ()
    elif all(model.domains):
        yield from solver.solutions(prepared(model, solver, run.deadline), run)


def prepared(model: Model, solver: Backend, deadline: Deadline) -> Model:
    """The model as the backend receives it."""
    return rewrite(
        model,
        solver.accepts,
        tighten=solver.tighten,
        table_rows=solver.table_rows,
        deadline=deadline,
    )


def _stats(run: Run, started: float) -> dict[str, int | float]:
    ended = run.clock()
    built = ended if run.built_at is None else run.built_at
    return {
        "seconds": ended - started,
        "build_seconds": built - started,
        "solve_seconds": ended - built,
        **run.stats,
    }
