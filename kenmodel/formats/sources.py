"""Where text comes from: files, folders, standard input and the bundled puzzles."""

# `os.path` keeps a name as the user spelt it, and answers False where `Path` would raise.
# ruff: noqa: PTH110, PTH112, PTH113, PTH118, PTH208

import os
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from kenmodel.errors import InputError
from kenmodel.files import reason_for
from kenmodel.formats.decoding import decode, with_plain_line_ends

STANDARD_INPUT = "-"

_BLOCK_BYTES = 1 << 16


def bundled() -> list[str]:
    """The names of the puzzles that come with kenmodel."""
    return sorted((path.stem for path in _bundled_folder().glob("*.txt")), key=_natural_order)


def bundled_path(name: str) -> str:
    """The file of a bundled puzzle."""
    return str(_bundled_folder() / f"{name}.txt")


def pieces_of(path: str) -> Iterator[str]:
    """The text of a file, or of standard input, as it arrives."""
    try:
        if path != STANDARD_INPUT:
            with Path(path).open("rb") as stream:
                yield from decode(_blocks(stream))
        elif sys.stdin is None:
            raise InputError("cannot read: standard input is closed.")
        elif hasattr(sys.stdin, "buffer"):
            yield from decode(_blocks(sys.stdin.buffer))
        else:  # Notebooks and tests put a stream of text in its place.
            yield from map(with_plain_line_ends, iter(lambda: sys.stdin.read(_BLOCK_BYTES), ""))
    except (OSError, ValueError) as error:
        raise cannot_read(error) from None


def files_in(folder: str) -> Iterator[tuple[str, InputError | None]]:
    """Each file below the folder that is not hidden, and each folder that cannot be listed."""
    seen = set()
    waiting = [folder]
    while waiting:
        path = waiting.pop()
        if not os.path.isdir(path):
            # A pipe or a device could block for ever. A dead link is reported when opened.
            if os.path.isfile(path) or not os.path.exists(path):
                yield path, None
        elif (real := os.path.realpath(path)) not in seen:  # Links can run in a circle.
            seen.add(real)
            try:
                names = [name for name in os.listdir(path) if not name.startswith(".")]
            except OSError as error:
                yield path, cannot_read(error)
            else:
                names.sort(key=_natural_order, reverse=True)
                waiting += [os.path.join(path, name) for name in names]


def cannot_read(error: Exception) -> InputError:
    """The system's refusal, in the user's terms."""
    if isinstance(error, InputError):
        return error
    return InputError(f"cannot read: {reason_for(error) if isinstance(error, OSError) else error}.")


def _blocks(stream: BinaryIO) -> Iterator[bytes]:
    read = getattr(stream, "read1", stream.read)  # `read` would wait for a pipe to fill a block.
    return iter(lambda: read(_BLOCK_BYTES), b"")


def _bundled_folder() -> Path:
    from kenmodel import puzzles

    return Path(puzzles.__file__).parent


def _natural_order(name: str) -> tuple[list[int | str], str]:
    """A key that puts 9 before 10."""
    parts = re.split(r"([0-9]+)", name.casefold())
    return [int(part) if index % 2 else part for index, part in enumerate(parts)], name
