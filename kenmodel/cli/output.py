"""Standard output, standard error and exit codes."""

import os
import sys
from contextlib import suppress
from enum import IntEnum
from typing import TYPE_CHECKING, NamedTuple, TextIO

from kenmodel._support.screen import in_colour
from kenmodel.errors import STOPS, Unsupported, VerificationError, why_stopped

if TYPE_CHECKING:
    from rich.console import Console


class Exit(IntEnum):
    """The exit codes. Over many puzzles, the highest is returned."""

    DONE = 0
    FAILED = 1
    BAD_INPUT = 2
    OUT_OF_TIME = 3
    WRONG_ANSWER = 4
    INTERRUPTED = 130
    PIPE_CLOSED = 141


def printable(text: str) -> str:
    """Users' text with its control characters spelt out, so that it cannot drive the terminal."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else repr(c)[1:-1] for c in text)


def complain(message: str) -> None:
    """Print to standard error. If that fails, the exit code must do."""
    try:
        print("\n".join(map(printable, message.split("\n"))), file=sys.stderr, flush=True)
    except OSError:
        abandon(sys.stderr)


class Printout(NamedTuple):
    """What there is to say about one puzzle, on standard output and on standard error."""

    code: Exit
    text: str = ""
    complaint: str = ""

    def show(self) -> Exit:
        """Print both texts, and return the exit code."""
        sys.stdout.write(self.text)
        if self.complaint:
            sys.stdout.flush()
            complain(self.complaint)
        return self.code


def failure(error: Exception, name: str | None = None) -> Printout:
    """An error, after the name of its puzzle unless it names its own file."""
    text = why_stopped(error)
    code = Exit.WRONG_ANSWER if isinstance(error, VerificationError) else Exit.BAD_INPUT
    if isinstance(error, STOPS):
        code = code if isinstance(error, Unsupported) else Exit.OUT_OF_TIME
        text = f"{text.removesuffix('.')}."
    nameless = name and not getattr(error, "source", None)
    return Printout(code, complaint=f"{name}: {text}" if nameless else text)


def report(error: Exception, name: str | None = None) -> Exit:
    """Print an error."""
    return failure(error, name).show()


def json_line(record: object) -> str:
    """One record of `--json`."""
    import json

    return json.dumps(record) + "\n"


def console(*, stderr: bool = False) -> "Console":
    """A rich console that takes all text literally. Importing rich is slow, so do it late."""
    from rich.console import Console

    class Raising(Console):
        def on_broken_pipe(self) -> None:
            raise BrokenPipeError  # rich would exit with 1, which means "no solution".

    stream = sys.stderr if stderr else sys.stdout
    return Raising(
        file=stream,
        force_terminal=stream.isatty(),
        color_system="auto" if in_colour(stream) else None,
        width=None if stream.isatty() else 200,
        markup=False,
        highlight=False,
        emoji=False,
    )


def abandon(stream: TextIO) -> None:
    """Keep Python from failing again, noisily, when it flushes a dead stream at exit."""
    with suppress(OSError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def duration(seconds: float) -> str:
    """A time in the unit that suits it."""
    if seconds >= 1:
        return f"{seconds:.2f} s"
    return f"{seconds * 1000:.{2 if seconds < 0.001 else 1 if seconds < 0.1 else 0}f} ms"
