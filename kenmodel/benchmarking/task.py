"""One backend on one problem, and measuring it."""

import gc
from contextlib import suppress
from time import process_time
from typing import Any, NamedTuple

from kenmodel.backends.base import Backend, name_of
from kenmodel.backends.registry import find_backend
from kenmodel.benchmarking.keys import Key
from kenmodel.benchmarking.measurement import Measurement, Outcome
from kenmodel.benchmarking.versions import versions
from kenmodel.errors import InputError
from kenmodel.model import Model
from kenmodel.puzzle import Cage, Puzzle
from kenmodel.solving.compare import attempt
from kenmodel.solving.result import Result

_WARM_UP_SECONDS = 2
_warm: set[str] = set()


class Task(NamedTuple):
    """One run to make, as data for a worker. `label` is what the report calls the backend."""

    name: str
    problem: Puzzle | Model
    label: str
    backend: str | Backend
    limit: int
    timeout: float
    key: Key

    @property
    def shape(self) -> tuple[int, int]:
        problem = self.problem
        return (problem.rows, problem.columns) if isinstance(problem, Puzzle) else (0, 0)


def measure(task: Task) -> Measurement:
    """Make the run. Solutions are verified, and a refusal or a crash is an outcome too."""
    solver = find_backend(task.backend)
    _warm_up(solver)
    gc.collect()  # The last run's garbage must not be charged to this one.
    gc.freeze()  # Or each collection would walk every puzzle and result of the plan.
    started = process_time()
    result, fault = attempt(task.problem, solver, task.limit, task.timeout)
    stats = dict(result.stats)
    stats["cpu_seconds"] = process_time() - started + stats.pop("child_cpu_seconds", 0)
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
    )


def _auxiliary(problem: Puzzle | Model, result: Result[Any]) -> tuple[int, ...]:
    if not (isinstance(problem, Model) and result.assignments):
        return ()
    return tuple([result.assignments[0][v] for v in auxiliary_variables(problem)])


def auxiliary_variables(model: Model) -> list[int]:
    """The model's variables that are not outputs, in order."""
    return sorted(set(range(len(model.names))).difference(model.outputs))


def _warm_up(solver: Backend) -> None:
    """Pay for late imports now, and not in the first measurement."""
    if name_of(solver) not in _warm:
        _warm.add(name_of(solver))
        with suppress(InputError):
            attempt(Puzzle(1, 1, [Cage("given", 1, [(1, 1)])]), solver, 1, _WARM_UP_SECONDS)


def _outcome(result: Result[Any]) -> Outcome:
    """How the run ended. One that found a solution may still have fallen short of its limit."""
    if result.timed_out:
        return "timed out"
    if result.reason is None and result.status != "unknown":
        return result.status
    return "gave up" if "solve_seconds" in result.stats else "refused"
