"""`kenmodel solve`"""

import sys
from contextlib import AbstractContextManager, nullcontext
from typing import Annotated

import typer

from kenmodel.backends import Backend
from kenmodel.backends.registry import find_backend
from kenmodel.cli import results
from kenmodel.cli.options import (
    BackendName,
    From,
    Json,
    Sources,
    Timeout,
    all_entries,
    for_each_puzzle,
)
from kenmodel.cli.output import Exit, json_line
from kenmodel.errors import InputError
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
    wanted = None if every or count else limit or 1
    solver = find_backend("csp" if trace and backend == "auto" else backend)

    def job(name: str, puzzle: Puzzle) -> Exit:
        watching: AbstractContextManager[Backend] = nullcontext(solver)
        if trace:
            from kenmodel.cli.trace import tracing

            watching = tracing(solver, puzzle, name, as_json=as_json, delay=delay)
        with watching as watched:
            result = solve_puzzle(puzzle, watched, limit=wanted, timeout=timeout, keep=not count)
        if as_json:
            sys.stdout.write(json_line(results.as_record(name, result)))
        else:
            print(results.as_text(name, puzzle, result, boards=not count))
        return results.exit_code(result)

    return for_each_puzzle(all_entries(sources, format), job)
