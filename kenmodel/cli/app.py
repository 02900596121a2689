"""Builds the command, and turns every expected failure into a message and an exit code."""

import os
import sys
from collections.abc import Callable, Iterable
from functools import wraps
from importlib import import_module
from typing import Annotated

import typer

import kenmodel
from kenmodel.cli import output
from kenmodel.cli.output import Exit
from kenmodel.errors import KenmodelError
from kenmodel.files import reason_for

COMMANDS = {
    "solve": "solve",
    "compare": "compare",
    "check": "check",
    "export": "export",
    "decode": "decode",
    "convert": "convert",
    "generate": "generate",
    "explain": "explain",
    "bench": "bench",
    "list": "listing",
}
"""Each command's module and function."""


def main() -> None:
    """Run the command line."""
    output.prepare_streams()
    asked = [name for name in sys.argv[1:2] if name in COMMANDS]
    try:
        build_app(asked or COMMANDS)(prog_name="kenmodel")  # Loading only one starts faster.
    except SystemExit as leaving:
        threads = sys.modules.get("kenmodel.backends.threads")
        if threads and threads.solver_still_running() and isinstance(leaving.code, int):
            os._exit(leaving.code)  # Shutting Python down under a running solver can crash it.
        raise


def build_app(commands: Iterable[str] = COMMANDS) -> typer.Typer:
    """The command line with these commands."""
    app = typer.Typer(no_args_is_help=True, pretty_exceptions_enable=False)
    app.callback()(_top_level)
    for name in commands:
        function = getattr(import_module(f"kenmodel.cli.{COMMANDS[name]}"), COMMANDS[name])
        app.command(name, no_args_is_help=name != "list" and name != "bench")(_guarded(function))
    return app


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"kenmodel {kenmodel.__version__}")
        raise typer.Exit


def _top_level(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """KenKen and Calcudoku through one constraint model, on solvers that check each other.

    Try: kenmodel solve example-6x6
    """


def _guarded(command: Callable[..., int | None]) -> Callable[..., None]:
    """A command returns its exit code, or None for 0."""

    @wraps(command)
    def run(**arguments: object) -> None:
        try:
            try:
                code = command(**arguments)
            finally:
                sys.stdout.flush()
        except KenmodelError as error:
            code = output.report(error)
        except KeyboardInterrupt:
            output.complain("Interrupted.")
            code = Exit.INTERRUPTED
        except BrokenPipeError:
            output.abandon_stdout()
            code = Exit.PIPE_CLOSED
        except OSError as error:
            output.abandon_stdout()
            output.complain(f"{error.filename or 'standard output'}: {reason_for(error)}.")
            code = Exit.BAD_INPUT
        raise typer.Exit(code or 0)

    return run
