"""`bench` and `read_journals`, which check a request and return a Report."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Executor
from math import isfinite
from pathlib import Path
from warnings import warn

from kenmodel._support.files import StrPath
from kenmodel._support.wording import counted
from kenmodel.backends.base import Backend, name_of
from kenmodel.backends.registry import find_backend
from kenmodel.benchmarking.journal import Journal, runs_in
from kenmodel.benchmarking.measurement import Measurement
from kenmodel.benchmarking.plan import Named, Plan
from kenmodel.benchmarking.report import Report
from kenmodel.benchmarking.versions import versions
from kenmodel.errors import InputError
from kenmodel.formats import FormatWarning
from kenmodel.model import Model
from kenmodel.puzzle import Puzzle
from kenmodel.solving.solve import check_request, solver_for

_LINES_NAMED = 10

_MAX_REPEATS = 10_000
TEXTBOOK = ("csp:bt", "csp:fc+mrv", "csp:mac+mrv")

Problems = Puzzle | Model | Iterable[Puzzle | Model | Named] | Mapping[str, Puzzle | Model]
Backends = str | Backend | Iterable[str | Backend] | Mapping[str, str | Backend]


def bench(
    problems: Problems,
    backends: Backends = TEXTBOOK,
    *,
    limit: int | None = 1,
    timeout: float = 10,
    repeats: int = 1,
    journal: StrPath | None = None,
    fresh: bool = False,
    executor: Executor | None = None,
) -> Report:
    """Measure each backend looking for `limit` solutions of each problem, or counting them all.

    Problems and backends may each come in a dict, whose keys then name them. Each backend runs on
    each problem with `repeats` different seeds. A journal keeps every run as it ends, and supplies
    those that it holds. With `fresh` these runs are made again, and its others stay.

    >>> report = bench(random_boards([4], 3), {"FC": "csp:fc", "MAC": "csp:mac"})
    >>> report.table(summary="solved").rows
    [['4×4', '3/3', '3/3']]
    """
    plan = plan_for(problems, backends, limit, timeout, repeats)
    opened = Journal(None if journal is None else Path(journal), versions_for(plan))
    if fresh:
        opened.forget(task.key for task in plan.tasks)
    return run_plan(plan, opened, executor)


def read_journals(*paths: StrPath, merge_into: StrPath | None = None) -> Report:
    """The report of the runs in some journals. Nothing is solved.

    A run that was made again after its code changed counts once, as it was last made. A damaged
    line is left out, with a warning.
    """
    entries = runs_in(*map(Path, paths), on_damage=_warn_of_damage).values()
    if not entries:
        raise InputError("there are no runs to report on.")
    latest = {key.slot: run for key, run in entries}.values()
    used = {k: v for run in latest for k, v in run.versions.items()}
    if merge_into is not None:
        merged = Journal(Path(merge_into), used)
        for entry in entries:
            merged.append(*entry)
    by_name: dict[str, list[Measurement]] = {}
    for run in latest:
        by_name.setdefault(run.puzzle, []).append(run)
    return Report({}, used, [run for runs in by_name.values() for run in runs])


def _warn_of_damage(path: Path, lines: list[int]) -> None:
    listed = ", ".join(map(str, lines[:_LINES_NAMED])) + ", …" * (len(lines) > _LINES_NAMED)
    message = f"{path}: the report leaves out {counted(len(lines), 'damaged line')} ({listed})."
    warn(message, FormatWarning, stacklevel=4)


def plan_for(
    problems: Problems, backends: Backends, limit: int | None, timeout: float, repeats: int
) -> Plan:
    """Check the arguments of `bench`, and name each problem and backend."""
    if not (isinstance(timeout, int | float) and isfinite(timeout) and timeout >= 0):
        raise InputError(f"the time-out must be a number of seconds, not {timeout}.")
    if limit is not None and (type(limit) is not int or limit < 1):
        raise InputError(f"the limit must be at least 1, not {limit}.")
    if type(repeats) is not int or not 1 <= repeats <= _MAX_REPEATS:
        raise InputError(f"the repeats must be from 1 to {_MAX_REPEATS:,}, not {repeats}.")
    named = list(_named(problems))
    labelled = labels_for(backends, [problem for _, problem in named])
    if not (named and labelled):
        raise InputError("a benchmark needs a problem and a backend.")
    return Plan(named, labelled, timeout, limit, repeats)


def versions_for(plan: Plan) -> dict[str, str]:
    """The versions of the software that the plan uses."""
    used = dict.fromkeys(name_of(find_backend(task.backend)) for task in plan.tasks)
    return dict(versions(tuple(used)))


def run_plan(
    plan: Plan,
    journal: Journal,
    executor: Executor | None,
    announce: Callable[[str], None] = lambda _: None,
) -> Report:
    """Make the plan's runs. `announce` is given a description of each before it starts."""
    unusual = {"limit": plan.limit or "all", "repeats": plan.repeats}
    settings = {"timeout": plan.timeout} | {k: v for k, v in unusual.items() if v != 1}
    return Report(settings, journal.versions, list(plan.run(journal, executor, announce)))


def labels_for(
    backends: Backends, problems: Sequence[Puzzle | Model] = ()
) -> dict[str, str | Backend]:
    """The backends by their labels. A bad one is refused here, before anything is measured."""
    if isinstance(backends, Mapping):
        return {str(label): _resolved(backend, problems) for label, backend in backends.items()}
    labelled: dict[str, str | Backend] = {}
    for asked in [backends] if isinstance(backends, str | Backend) else backends:
        backend = _resolved(asked, problems)
        label = backend if isinstance(backend, str) else name_of(backend)
        if labelled.setdefault(label, backend) != backend:
            raise InputError(
                f"two backends are called {label!r}. Give a dict, with a label for each."
            )
    return labelled


def _resolved(backend: str | Backend, problems: Sequence[Puzzle | Model]) -> str | Backend:
    """The backend, checked by building it. A name stays a name, for each worker to look up.

    `auto` becomes the name of its choice, unless that differs from one problem to another.
    """
    if not isinstance(backend, str | Backend):
        raise InputError(f"a backend is a name or an instance of Backend, not {backend!r}.")
    built = find_backend(backend)
    if not isinstance(backend, str):
        return built
    chosen = {solver_for(problem, backend).name for problem in problems} or {built.name}
    return chosen.pop() if len(chosen) == 1 else "auto"


def _named(problems: Problems) -> Iterator[Named]:
    listed = [problems] if isinstance(problems, Puzzle | Model) else problems
    taken = set()
    for number, each in enumerate(listed.items() if isinstance(listed, Mapping) else listed, 1):
        name, problem = each if isinstance(each, tuple) and len(each) == 2 else (None, each)
        check_request(problem, None)
        if name is None:
            title = getattr(problem, "title", "")
            name = title if title and title not in taken else f"{title or 'problem'} {number}"
        taken.add(name)
        yield str(name), problem
