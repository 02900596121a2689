"""Standard output and error, whatever their encoding, and whether or not they work."""

import codecs
import errno
import io
import os
import sys
import warnings
from typing import Any, TextIO

from kenmodel.cli.output import printable

_IN_ASCII = str.maketrans("×÷−━┃─│∧∨╲╱…·", "x/-=#-|^v\\/..")  # noqa: RUF001


def prepare() -> None:
    """Make signs and walls print on a terminal that has only ASCII, and warnings plain."""
    # After `>&-` Python has no stream at all. Writing to this stand-in fails, as it should.
    sys.stdout = sys.stdout or os.fdopen(os.open(os.devnull, os.O_RDONLY), "w")
    sys.stderr = sys.stderr or os.fdopen(os.open(os.devnull, os.O_WRONLY), "w")
    codecs.register_error("kenmodel", _as_ascii)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="kenmodel", **_when_redirected(stream))
    warnings.formatwarning = lambda message, *_, **__: f"Warning: {printable(str(message))}\n"


def _when_redirected(stream: TextIO) -> dict[str, Any]:
    """Settings that give `>` the same bytes as `-o` on Windows, not a code page and CR LF."""
    if sys.platform == "win32" and not stream.isatty():
        chosen = os.environ.get("PYTHONIOENCODING")
        return {"newline": "\n", "encoding": stream.encoding if chosen else "utf-8"}
    return {}


def _as_ascii(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    text = error.object[error.start : error.end].translate(_IN_ASCII)
    return "".join(c if c.isascii() else "+" if "─" <= c <= "╿" else "?" for c in text), error.end


def is_closed_pipe(error: OSError) -> bool:
    """Whether the error is a closed pipe, which Windows reports as an invalid argument."""
    invalid = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
    return invalid or isinstance(error, BrokenPipeError)
