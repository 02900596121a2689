"""Builds the command, and turns every expected failure into a message and an exit code."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import wraps
from importlib import import_module
from typing import Annotated, Any

import typer
from typer.core import TyperCommand, TyperGroup

import kenmodel
from kenmodel._support.files import reason_for
from kenmodel.cli import output
from kenmodel.cli.output import Exit
from kenmodel.cli.streams import is_closed_pipe
from kenmodel.errors import FAILURES

COMMANDS = (
    *("solve", "compare", "check", "export", "decode", "convert", "scan"),
    *("generate", "explain", "render", "book", "play", "bench", "list"),
)
"""Each is a function in a module of the same name, except that `list` is `listing`."""


def run() -> int:
    """Carry out the command line, and return the exit code."""
    words = sys.argv[1:]
    while words and words[0].startswith("--plugin"):
        del words[: 1 if "=" in words[0] else 2]
    asked = [name for name in words[:1] if name in COMMANDS]
    try:  # Loading only one command starts faster.
        return _exit_code_of(lambda: build_app(asked or COMMANDS)(prog_name="kenmodel"))
    except SystemExit as leaving:
        return int(leaving.code or 0)


def build_app(commands: Iterable[str] = COMMANDS) -> typer.Typer:
    """The command line with these commands."""
    app = typer.Typer(cls=_Group, no_args_is_help=True, pretty_exceptions_enable=False)
    app.callback()(_top_level)
    for name in commands:
        module = "listing" if name == "list" else name
        function = getattr(import_module(f"kenmodel.cli.{module}"), module)
        needs_arguments = name not in ("list", "bench", "play")
        app.command(name, cls=_Command, no_args_is_help=needs_arguments)(_exiting(function))
    return app


class _Command(TyperCommand):
    def format_help(self, ctx: Any, formatter: Any) -> None:
        with _printing_help(self.get_params(ctx)):
            super().format_help(ctx, formatter)


class _Group(TyperGroup):
    def format_help(self, ctx: Any, formatter: Any) -> None:
        with _printing_help(self.get_params(ctx)):
            super().format_help(ctx, formatter)


@contextmanager
def _printing_help(parameters: Iterable[Any]) -> Iterator[None]:
    """Hide the labels `<bool>` and `<list[str]>`, which typer 0.29 has no setting to omit."""
    for parameter in parameters:
        if getattr(parameter, "is_flag", True):
            parameter.display_type_rich = lambda ctx: None
    try:
        yield
    except SystemExit:  # This is how rich reports a closed pipe.
        raise BrokenPipeError from None


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"kenmodel {kenmodel.__version__}")
        raise typer.Exit


def _top_level(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version."),
    ] = False,
    plugins: Annotated[
        list[str] | None,
        typer.Option(
            "--plugin",
            metavar="FILE.py",
            help="Run this file first, for its rules, operations and backends. May be repeated.",
        ),
    ] = None,
) -> None:
    """KenKen and Calcudoku through one constraint model, on solvers that check each other.

    Example: kenmodel solve example-6x6
    """
    for path in plugins or ():
        kenmodel.load_plugin(path)


def _exiting(command: Callable[..., int | None]) -> Callable[..., None]:
    """Wrap a command so that its result or failure becomes the exit code, unseen by typer."""

    @wraps(command)
    def call(**arguments: object) -> None:
        raise typer.Exit(_exit_code_of(lambda: command(**arguments)))

    return call


def _exit_code_of(work: Callable[[], int | None]) -> int:
    try:
        try:
            return work() or 0
        finally:
            sys.stdout.flush()
    except FAILURES as error:
        return output.report(error)
    except OSError as error:
        output.abandon(sys.stdout)
        if is_closed_pipe(error):
            output.complain("Stopped: the output's pipe was closed.")
            return Exit.PIPE_CLOSED
        output.complain(f"{error.filename or 'standard output'}: {reason_for(error)}.")
        return Exit.BAD_INPUT
