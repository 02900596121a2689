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
from kenmodel.cli.options import BackendName, From, Json, Sources, Timeout, all_unread
from kenmodel.cli.output import Exit, Report, failure, json_line, printable
from kenmodel.cli.progress import with_progress
from kenmodel.errors import InputError, KenmodelError
from kenmodel.formats import Unread
from kenmodel.puzzle import Puzzle
from kenmodel.solving.solve import solve as solve_puzzle


def solve(
    sources: Sources,
    backend: BackendName = "auto",
    every: Annotated[bool, typer.Option("--all", help="Find every solution.")] = False,
    limit: Annotated[
        int | None, typer.Option(min=1, metavar="K", help="Find up to K solutions.")
    ] = None,
    count: Annotated[bool, typer.Option("--count", help="Count the solutions.")] = False,
    timeout: Timeout = None,
    jobs: Annotated[
        int,
        typer.Option(
            "--jobs", "-j", min=0, metavar="J", help="Processes to use; 0 for one a core."
        ),
    ] = 1,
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
        except KenmodelError as error:
            return failure(error, name)

    def _solve(self, name: str, puzzle: Puzzle) -> Report:
        with self._solver(name, puzzle) as solver:
            result = solve_puzzle(
                puzzle, solver, limit=self.limit, timeout=self.timeout, keep=not self.count_only
            )
        if self.as_json:
            return Report(results.exit_code(result), json_line(results.as_record(name, result)))
        text = results.as_text(name, puzzle, result, boards=not self.count_only)
        if result.status == "unsatisfiable":
            command = printable(f"kenmodel check {shlex.quote(name)}")
            text += f"To see which cages contradict each other: {command}\n"
        return Report(results.exit_code(result), text + "\n")

    def _solver(self, name: str, puzzle: Puzzle) -> AbstractContextManager[Backend]:
        solver = find_backend(self.backend)
        if not self.trace:
            return nullcontext(solver)
        from kenmodel.cli.trace import tracing

        return tracing(solver, puzzle, name, as_json=self.as_json, delay=self.delay)
