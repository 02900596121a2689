"""`kenmodel solve`"""

import shlex
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, nullcontext
from typing import Annotated, NamedTuple

import typer

from kenmodel.backends import Backend
from kenmodel.backends.registry import find_backend
from kenmodel.cli import results
from kenmodel.cli.options import (
    BackendName,
    From,
    Jobs,
    Json,
    Sources,
    Timeout,
    all_unread,
    time_allowed,
)
from kenmodel.cli.output import Exit, Report, failure, printable
from kenmodel.cli.progress import with_progress
from kenmodel.cli.solutions import Boards, JsonGrids
from kenmodel.errors import FAILURES, InputError
from kenmodel.formats import Unread
from kenmodel.puzzle import Puzzle
from kenmodel.solving.solve import search


def solve(
    sources: Sources,
    backend: BackendName = "auto",
    every: Annotated[bool, typer.Option("--all", help="Find every solution.")] = False,
    limit: Annotated[
        int | None, typer.Option(min=1, metavar="K", help="Find up to K solutions.")
    ] = None,
    count: Annotated[bool, typer.Option("--count", help="Count the solutions.")] = False,
    timeout: Timeout = None,
    jobs: Jobs = 1,
    trace: Annotated[bool, typer.Option("--trace", help="Watch a csp search.")] = False,
    delay: Annotated[
        float | None,
        typer.Option(min=0, metavar="SECONDS", help="The pause after each step of a live trace."),
    ] = None,
    format: From = None,
    as_json: Json = False,
) -> Exit:
    """Solve puzzles. By default, find one solution and claim nothing about others.

    Example: kenmodel solve example-6x6 --backend sat
    """
    if every + count + (limit is not None) > 1:
        raise InputError("choose one of --all, --limit and --count.")
    if trace and jobs != 1:
        raise InputError("--trace follows one search at a time, so it cannot take --jobs.")
    if trace:
        backend = "csp" if backend == "auto" else backend
        as_json = as_json or not sys.stdout.isatty()  # Events are JSON there, so the result is too.
    find_backend(backend)  # One complaint about a bad name, not one a puzzle.
    job = _Job(
        backend, None if every or count else limit or 1, timeout, count, as_json, trace, delay
    )
    unread = all_unread(sources, format)
    if jobs == 1:
        reports = (job.report(entry) for entry in unread)
    else:
        from kenmodel.cli.parallel import in_parallel

        reports = in_parallel(job.report, unread, jobs)
    with closing(reports), closing(with_progress(reports, sources, format, hide=trace)) as shown:
        return max(_printed(shown, flush=jobs == 1))


def _printed(reports: Iterator[Report], *, flush: bool) -> Iterator[Exit]:
    for report in reports:
        yield report.show()
        if flush:
            sys.stdout.flush()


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

    def report(self, unread: Unread) -> Report:
        name, puzzle = unread.read()
        try:
            return failure(puzzle) if isinstance(puzzle, InputError) else self._solve(name, puzzle)
        except FAILURES as error:
            return failure(error, name)

    def _solve(self, name: str, puzzle: Puzzle) -> Report:
        shown = JsonGrids() if self.as_json else Boards(puzzle)
        keep = not self.count_only
        with self._solver(name, puzzle) as solver:
            timeout = time_allowed(self.timeout)
            result = search(puzzle, solver, self.limit, timeout, keep, shown.add if keep else None)
        if isinstance(shown, JsonGrids):
            return Report(results.exit_code(result), shown.line(results.as_record(name, result)))
        lines = [results.heading(name, puzzle), *(shown.pages() if keep else ())]
        lines += results.summary(result)
        if result.status == "unsatisfiable":
            command = printable(f"kenmodel check {_quoted(name)}")
            lines.append(f"To see which cages contradict each other: {command}")
        return Report(results.exit_code(result), "\n".join([*lines, "", ""]))

    def _solver(self, name: str, puzzle: Puzzle) -> AbstractContextManager[Backend]:
        solver = find_backend(self.backend)
        if not self.trace:
            return nullcontext(solver)
        from kenmodel.cli.trace import tracing

        return tracing(solver, puzzle, name, as_json=self.as_json, delay=self.delay)
