"""Standard output, standard error and exit codes."""

import codecs
import io
import os
import sys
import warnings
from enum import IntEnum
from typing import TYPE_CHECKING, NamedTuple, TextIO

from kenmodel.errors import GaveUp, KenmodelError, VerificationError

if TYPE_CHECKING:
    from rich.console import Console


class Exit(IntEnum):
    """Over many puzzles, the highest code is returned."""

    DONE = 0
    FAILED = 1
    BAD_INPUT = 2
    OUT_OF_TIME = 3
    WRONG_ANSWER = 4
    INTERRUPTED = 130
    PIPE_CLOSED = 141


_IN_ASCII = str.maketrans("×÷−━┃─│∧∨╲╱…·", "x/-=#-|^v\\/..")  # noqa: RUF001


def prepare_streams() -> None:
    """Make signs and walls print on a terminal that has only ASCII, and warnings plain."""
    codecs.register_error("kenmodel", _as_ascii)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="kenmodel")
    warnings.formatwarning = lambda message, *_, **__: f"Warning: {printable(str(message))}\n"


def _as_ascii(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    text = error.object[error.start : error.end].translate(_IN_ASCII)
    return "".join(c if c.isascii() else "+" if "─" <= c <= "╿" else "?" for c in text), error.end


def printable(text: str) -> str:
    """Users' text with its control characters spelt out, so that it cannot drive the terminal."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else repr(c)[1:-1] for c in text)


def complain(message: str) -> None:
    """Print to standard error."""
    print("\n".join(map(printable, message.split("\n"))), file=sys.stderr)


class Report(NamedTuple):
    """What there is to say about one puzzle, on standard output and on standard error."""

    code: Exit
    text: str = ""
    complaint: str = ""

    def show(self) -> Exit:
        """Print it."""
        sys.stdout.write(self.text)
        if self.complaint:
            sys.stdout.flush()
            complain(self.complaint)
        return self.code


def failure(error: KenmodelError, name: str | None = None) -> Report:
    """An error, after the name of its puzzle unless it names its own file."""
    code = Exit.WRONG_ANSWER if isinstance(error, VerificationError) else Exit.BAD_INPUT
    code = Exit.OUT_OF_TIME if isinstance(error, GaveUp) else code
    nameless = name and not getattr(error, "source", None)
    return Report(code, complaint=f"{name}: {error}" if nameless else str(error))


def report(error: KenmodelError, name: str | None = None) -> Exit:
    """Print an error."""
    return failure(error, name).show()


def json_line(record: object) -> str:
    """One record of `--json`."""
    import json

    return json.dumps(record) + "\n"


def in_colour(stream: TextIO) -> bool:
    """Colour is for terminals whose user has not turned it off."""
    return stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def console(*, stderr: bool = False) -> "Console":
    """A rich console that takes all text literally. Importing rich is slow, so do it late."""
    from rich.console import Console

    stream = sys.stderr if stderr else sys.stdout
    return Console(
        file=stream,
        force_terminal=stream.isatty(),
        color_system="auto" if in_colour(stream) else None,
        width=None if stream.isatty() else 200,
        markup=False,
        highlight=False,
        emoji=False,
    )


def abandon_stdout() -> None:
    """Keep Python from failing again, noisily, when it flushes a dead stream at exit."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def duration(seconds: float) -> str:
    """A time in the unit that suits it."""
    if seconds >= 1:
        return f"{seconds:.2f} s"
    return f"{seconds * 1000:.{2 if seconds < 0.001 else 1 if seconds < 0.1 else 0}f} ms"


def counted(number: int, noun: str) -> str:
    """Such as "1 solution" and "2 solutions"."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
