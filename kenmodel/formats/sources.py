"""Where text comes from: files, folders, standard input and the bundled puzzles."""

# `os.path` keeps a name as the user spelt it, and answers False where `Path` would raise.
# ruff: noqa: PTH110, PTH112, PTH113, PTH118, PTH208

import os
import re
import sys
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from types import SimpleNamespace
from typing import BinaryIO, cast

from kenmodel._support.decoding import decode
from kenmodel._support.files import reason_for
from kenmodel.errors import InputError
from kenmodel.formats.pictures import opens_a_picture, unless_picture

STANDARD_INPUT = "-"

_BLOCK_BYTES = 1 << 16


def bundled() -> list[str]:
    """The names of the puzzles that come with kenmodel."""
    return sorted((path.stem for path in _bundled_folder().glob("*.txt")), key=_natural_order)


def bundled_path(name: str) -> str:
    """The file of a bundled puzzle."""
    return str(_bundled_folder() / f"{name}.txt")


@contextmanager
def opened(path: str) -> Iterator[BinaryIO]:
    """A file, or standard input. A failure to open or to read it raises InputError."""
    try:
        if path != STANDARD_INPUT:
            with Path(path).open("rb") as stream:
                yield stream
        elif sys.stdin is None:
            raise InputError("cannot read: standard input is closed.")
        elif hasattr(sys.stdin, "buffer"):
            yield sys.stdin.buffer
        else:  # Notebooks and tests put a stream of text in its place.
            yield cast(BinaryIO, SimpleNamespace(read=lambda size: sys.stdin.read(size).encode()))
    except InputError:
        raise
    except (OSError, ValueError) as error:
        raise _cannot_read(error) from None


def blocks_of(path: str) -> Generator[bytes, None, None]:
    """The bytes of a file, or of standard input, as they arrive."""
    with opened(path) as stream:
        read = getattr(stream, "read1", stream.read)  # `read` waits for a pipe to fill a block.
        yield from iter(lambda: read(_BLOCK_BYTES), b"")


def pieces_of(path: str) -> Generator[str, None, None]:
    """The decoded text of a file, or of standard input, as it arrives."""
    with closing(blocks_of(path)) as blocks:
        yield from text_of(blocks)


def text_of(blocks: Iterable[bytes]) -> Iterator[str]:
    """The decoded text. If the bytes are a picture, the first piece raises PictureFound."""
    yield from decode(unless_picture(blocks))


def is_picture(path: str) -> bool:
    with closing(blocks_of(path)) as blocks:
        return opens_a_picture(next(blocks, b""))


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
                yield path, _cannot_read(error)
            else:
                names.sort(key=_natural_order, reverse=True)
                waiting += [os.path.join(path, name) for name in names]


def _cannot_read(error: Exception) -> InputError:
    return InputError(f"cannot read: {reason_for(error) if isinstance(error, OSError) else error}.")


def _bundled_folder() -> Path:
    from kenmodel import puzzles

    return Path(puzzles.__file__).parent


def _natural_order(name: str) -> tuple[list[int | str], str]:
    """A key that puts 9 before 10."""
    parts = re.split(r"([0-9]+)", name.casefold())
    return [int(part) if index % 2 else part for index, part in enumerate(parts)], name
