"""`kenmodel solve`"""

import shlex
import sys
from contextlib import AbstractContextManager, closing, nullcontext
from typing import TYPE_CHECKING, Annotated, NamedTuple

import typer

from kenmodel._support.screen import Screen
from kenmodel.backends import Backend
from kenmodel.backends.registry import find_backend
from kenmodel.cli import results
from kenmodel.cli.options import (
    BackendName,
    Cluster,
    From,
    Jobs,
    Json,
    Problems,
    Timeout,
    all_unread,
    time_allowed,
    workers,
)
from kenmodel.cli.output import Exit, Printout, failure, printable
from kenmodel.cli.progress import with_progress
from kenmodel.cli.solutions import JsonSolutions, pages_for
from kenmodel.errors import FAILURES, InputError
from kenmodel.loading import Unread
from kenmodel.model import Model
from kenmodel.plugins import loaded_plugins
from kenmodel.puzzle import Puzzle
from kenmodel.solving.solve import search, solver_for

if TYPE_CHECKING:
    from concurrent.futures import Executor


def solve(
    sources: Problems,
    backend: BackendName = "auto",
    every: Annotated[bool, typer.Option("--all", help="Find every solution.")] = False,
    limit: Annotated[
        int | None, typer.Option(min=1, metavar="K", help="Find up to K solutions.")
    ] = None,
    count: Annotated[bool, typer.Option("--count", help="Count the solutions.")] = False,
    timeout: Timeout = None,
    jobs: Jobs = 1,
    cluster: Cluster = None,
    split: Annotated[
        bool, typer.Option("--split", help="Cut each puzzle into parts, and spread those instead.")
    ] = False,
    trace: Annotated[bool, typer.Option("--trace", help="Watch a csp search.")] = False,
    delay: Annotated[
        float | None,
        typer.Option(min=0, metavar="SECONDS", help="The pause after each step of a live trace."),
    ] = None,
    format: From = None,
    as_json: Json = False,
) -> Exit:
    """Solve puzzles or models. By default, find one solution and claim nothing about others.

    Example: kenmodel solve example-6x6 --backend sat
    """
    if every + count + (limit is not None) > 1:
        raise InputError("choose one of --all, --limit and --count.")
    if trace and (jobs != 1 or cluster or split):
        raise InputError(
            "--trace follows one search, so it cannot take --jobs, --cluster or --split."
        )
    if trace:
        backend = "csp" if backend == "auto" else backend
        as_json = as_json or not sys.stdout.isatty()  # Events are JSON there, so the result is too.
    find_backend(backend)  # One complaint about a bad name, not one a puzzle.
    wanted = None if every or count else limit or 1
    job = _Job(backend, wanted, timeout, count, as_json, trace, delay, split, Screen.here())
    unread = all_unread(sources, format)
    with workers(jobs, cluster) as executor:
        if executor and not split:
            from kenmodel.solving.workers.ordering import in_order

            reports = in_order(job._replace(in_worker=True).report, unread, executor)
        else:
            reports = (job.report(entry, executor) for entry in unread)
        shown = with_progress(reports, sources, format, hide=trace)
        with closing(reports), closing(shown):
            return max(map(_printed, shown))


def _printed(report: Printout) -> Exit:
    code = report.show()
    sys.stdout.flush()
    return code


def _clues_called(puzzle: Puzzle) -> str:
    return "cages" if puzzle.cages else "clues"


def _plugin_options() -> str:
    paths = dict.fromkeys(plugin.path for plugin in loaded_plugins())
    return "".join(f"--plugin {_quoted(path)} " for path in paths)


def _quoted(argument: str) -> str:
    return f'"{argument}"' if sys.platform == "win32" else shlex.quote(argument)


class _Job(NamedTuple):
    """What to do with each puzzle. It is plain data, so that other processes can take it."""

    backend: str
    limit: int | None
    timeout: float | None
    count_only: bool
    as_json: bool
    trace: bool
    delay: float | None
    split: bool
    screen: Screen
    in_worker: bool = False

    def report(self, unread: Unread, executor: "Executor | None" = None) -> Printout:
        name, problem = unread.read_problem()
        try:
            if isinstance(problem, InputError):
                return failure(problem)
            return self._solve(name, problem, executor)
        except FAILURES as error:
            return failure(error, name)

    def _solve(self, name: str, problem: Puzzle | Model, executor: "Executor | None") -> Printout:
        shown = JsonSolutions(problem) if self.as_json else pages_for(problem, self.screen)
        keep = not self.count_only
        with self._solver(name, problem) as solver:
            timeout = self.timeout if self.in_worker else time_allowed(self.timeout)
            on_solution = shown.add if keep else None
            if self.split:
                from kenmodel.solving.parallel import search_in_parts

                request = problem, self.backend, self.limit, timeout, keep, on_solution
                result = search_in_parts(*request, executor)
            else:
                result = search(problem, solver, self.limit, timeout, keep, on_solution)
        if isinstance(shown, JsonSolutions):
            record = results.as_record(name, result, problem)
            return Printout(results.exit_code(result), shown.line(record))
        lines = [results.heading(name, problem), *(shown.pages() if keep else ())]
        lines += results.summary(result)
        if result.status == "unsatisfiable":
            command = printable(f"kenmodel {_plugin_options()}check {_quoted(name)}")
            parts = "constraints" if isinstance(problem, Model) else _clues_called(problem)
            lines.append(f"To see which {parts} contradict each other: {command}")
        return Printout(results.exit_code(result), "\n".join([*lines, "", ""]))

    def _solver(self, name: str, problem: Puzzle | Model) -> AbstractContextManager[Backend]:
        solver = solver_for(problem, self.backend)
        if not self.trace:
            return nullcontext(solver)
        from kenmodel.cli.trace import tracing

        return tracing(solver, problem, name, as_json=self.as_json, delay=self.delay)
