"""Measures backends on problems, and checks their answers against each other."""

import gc
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import Executor
from contextlib import closing
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice

from kenmodel.backends.base import Backend, name_of
from kenmodel.backends.registry import available, find_backend
from kenmodel.benchmarking.journal import Journal
from kenmodel.benchmarking.keys import Key, backend_key, joined, problem_key, repeat_key
from kenmodel.benchmarking.measurement import Measurement
from kenmodel.benchmarking.task import Task, measure
from kenmodel.model import Model
from kenmodel.model.spelling import literal
from kenmodel.puzzle import Puzzle
from kenmodel.solving.compare import attempt
from kenmodel.solving.solve import solver_for
from kenmodel.solving.workers.ordering import in_order

Named = tuple[str, Puzzle | Model]


@dataclass(frozen=True)
class Plan:
    """Every backend, by its label, on every problem, with so many seeds."""

    problems: Sequence[Named]
    backends: Mapping[str, str | Backend]
    timeout: float
    limit: int | None = 1
    repeats: int = 1

    @property
    def runs(self) -> int:
        return len(self.problems) * len(self.backends) * self.repeats

    @cached_property
    def tasks(self) -> list[Task]:
        """One for each run. All keys are computed first, since a run may fill a user's caches."""
        parts: dict[tuple[str, str], Key] = {}
        tasks = []
        for name, problem in self.problems:
            own, first = problem_key(name, problem), []
            for label, asked in self.backends.items():
                chosen = name_of(solver_for(problem, asked))
                backend = chosen if asked == "auto" else asked
                if (label, chosen) not in parts:
                    parts[label, chosen] = backend_key(label, backend, self.limit)
                key = joined([own, parts[label, chosen]])
                first.append(Task(name, problem, label, backend, self.limit, self.timeout, key))
            # The backends take turns, so that a slow spell of the machine falls on them all.
            tasks += [
                task._replace(key=repeat_key(task.key, repeat), repeat=repeat)
                for repeat in range(self.repeats)
                for task in first
            ]
        return tasks

    def runs_done(self, journal: Journal) -> int:
        """How many of the runs the journal holds."""
        return sum(journal.find(task) is not None for task in self.tasks)

    def run(
        self,
        journal: Journal,
        executor: Executor | None = None,
        announce: Callable[[str], None] = lambda _: None,
    ) -> Iterator[Measurement]:
        """Yield each run, cross-checked. Only those that the journal lacks are measured."""
        known = [journal.find(task) for task in self.tasks]
        missing = (task for task, run in zip(self.tasks, known, strict=True) if run is None)
        results = in_order(_keyed, missing, executor, on_arrival=lambda done: journal.append(*done))

        def each_run() -> Iterator[Measurement]:
            for task, run in zip(self.tasks, known, strict=True):
                announce(f"{task.label} on {task.name}")
                yield run or next(results)[1]

        try:
            with closing(results):
                runs = each_run()
                for _, problem in self.problems:
                    own = list(islice(runs, len(self.backends) * self.repeats))
                    yield from _cross_checked(own, problem, self._second_opinion(problem, own))
        finally:
            gc.unfreeze()

    def _second_opinion(self, problem: Puzzle | Model, runs: list[Measurement]) -> str | None:
        """Another backend that finds a solution, if only one solver says that there is none."""
        refuters = [self.backends[run.backend] for run in runs if run.outcome == "unsatisfiable"]
        families = {name_of(solver_for(problem, each)).partition(":")[0] for each in refuters}
        if len(families) != 1 or any(run.solution for run in runs):
            return None
        other = next((name for name in available() if name not in families), None)
        if other and attempt(problem, find_backend(other), 1, self.timeout)[0].count:
            return other
        return None


def _keyed(task: Task) -> tuple[Key, Measurement]:
    return task.key, measure(task)


def _cross_checked(
    runs: Sequence[Measurement], problem: Puzzle | Model, second_opinion: str | None
) -> list[Measurement]:
    """One problem's runs, with "wrong" for any that ended short of another's verified solutions."""
    sign = problem.objective.sign if isinstance(problem, Model) and problem.objective else 0
    best = max(runs, key=lambda run: (_found(run) > 0, -sign * (run.objective or 0), _found(run)))
    witness, most = (
        (best.backend, _found(best))
        if _found(best)
        else (second_opinion, int(bool(second_opinion)))
    )

    def checked(claim: Measurement) -> Measurement:
        if claim.optimal and claim.objective != best.objective:
            said, more = f"{literal(claim.objective)} is optimal", literal(best.objective)
        elif not claim.finished or _found(claim) >= most:
            return claim
        elif claim.count:
            said, more = f"there are only {claim.count} solutions", "another"
        else:
            said, more = "there is no solution", "one"
        reason = f"{claim.backend} says that {said}, but {witness} found {more}."
        return replace(claim, outcome="wrong", reason=reason, optimal=False)

    return [*map(checked, runs)]


def _found(run: Measurement) -> int:
    return run.count or int(bool(run.solution))
