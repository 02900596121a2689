"""One backend on one problem, and measuring it."""

from collections import deque
from dataclasses import replace
from time import process_time
from typing import Any, NamedTuple

from kenmodel.backends.base import Backend, name_of
from kenmodel.backends.registry import find_backend
from kenmodel.backends.shuffling import reseeded, seed_of
from kenmodel.benchmarking.caches import reset_for
from kenmodel.benchmarking.keys import Key
from kenmodel.benchmarking.measurement import Measurement, Outcome
from kenmodel.benchmarking.versions import versions
from kenmodel.model import Model
from kenmodel.puzzle import Puzzle
from kenmodel.solving.compare import Fault, attempt
from kenmodel.solving.result import Result


class Task(NamedTuple):
    """One run to make, as data for a worker. `label` is what the report calls the backend."""

    name: str
    problem: Puzzle | Model
    label: str
    backend: str | Backend
    limit: int | None
    timeout: float
    key: Key
    repeat: int = 0
    """How many runs of this backend on this problem come before it. It is added to the seed."""

    @property
    def shape(self) -> tuple[int, int]:
        problem = self.problem
        return (problem.rows, problem.columns) if isinstance(problem, Puzzle) else (0, 0)


def measure(task: Task) -> Measurement:
    """Make the run. Solutions are verified, and a refusal or a crash is an outcome too."""
    solver = reseeded(find_backend(task.backend), task.repeat)
    reset_for(task.problem, solver)
    started = process_time()
    result, fault = _attempt(task, solver)
    stats = dict(result.stats)
    stats["cpu_seconds"] = process_time() - started + stats.pop("child_cpu_seconds", 0)
    if task.limit is None:
        stats["solutions"] = result.count
    solution = result.solution
    return Measurement(
        task.name,
        *task.shape,
        task.label,
        "wrong" if fault else _outcome(result),
        fault.text if fault else result.reason,
        stats,
        (solution,) if isinstance(task.problem, Model) and solution is not None else solution,
        versions((name_of(solver),)),
        task.timeout,
        result.count,
        result.objective,
        result.optimal,
        _auxiliary(task.problem, result),
        seed_of(solver),
    )


def _attempt(task: Task, solver: Backend) -> tuple[Result[Any], Fault | None]:
    """Solve, with any fault as a result. A count keeps one solution, so that memory stays flat.

    A model with auxiliary variables keeps them all, since only then does a result hold those.
    """
    problem = task.problem
    if task.limit is not None or (isinstance(problem, Model) and auxiliary_variables(problem)):
        return attempt(problem, solver, task.limit, task.timeout)
    latest: deque[Any] = deque(maxlen=1)
    result, fault = attempt(problem, solver, None, task.timeout, False, latest.append)
    return replace(result, solutions=tuple(latest)), fault


def _auxiliary(problem: Puzzle | Model, result: Result[Any]) -> tuple[int, ...]:
    if not (isinstance(problem, Model) and result.assignments):
        return ()
    return tuple([result.assignments[0][v] for v in auxiliary_variables(problem)])


def auxiliary_variables(model: Model) -> list[int]:
    """The model's variables that are not outputs, in order."""
    return sorted(set(range(len(model.names))).difference(model.outputs))


def _outcome(result: Result[Any]) -> Outcome:
    """How the run ended. One that found a solution may still have fallen short of its limit."""
    if result.timed_out:
        return "timed out"
    if result.reason is None and result.status != "unknown":
        return result.status
    return "gave up" if "solve_seconds" in result.stats else "refused"
