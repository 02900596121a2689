"""Atomic writes: a failure leaves a file's old contents, never half of the new."""

import errno
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib.machinery import all_suffixes
from pathlib import Path
from typing import BinaryIO

from kenmodel.errors import InputError

StrPath = str | os.PathLike[str]

_temporary_files: set[Path] = set()

plugin_files: set[Path] = set()
"""The real path of each plug-in's file, and of each file that its code has read."""


@contextmanager
def replacing(path: StrPath) -> Iterator[BinaryIO]:
    """Open a file that takes the place of `path` only if the block completes."""
    protect_code(path)
    try:
        if Path(path).exists() and not Path(path).is_file():
            # A device or a pipe must be written to, not replaced.
            with Path(path).open("wb") as stream:
                yield stream
        else:
            with _temporary_for(real_path(path)) as stream:
                yield stream
                protect_code(path)  # The block may have made a plug-in read it.
    except BrokenPipeError:
        raise
    except OSError as error:
        raise InputError(f"cannot write: {reason_for(error)}.", os.fspath(path)) from error


def is_code(path: StrPath) -> bool:
    """Whether this process runs on the file: a plug-in, its data, or any imported module."""
    if not os.path.isfile(path):  # noqa: PTH113
        return False
    file, used = real_path(path), [*map(str, plugin_files.copy())]
    if file.name.endswith(tuple(all_suffixes())):
        modules = sys.modules.copy().values()
        used += filter(None, (getattr(each, "__dict__", {}).get("__file__") for each in modules))
    return any(os.path.isfile(each) and file.samefile(each) for each in used)  # noqa: PTH113


def protect_code(path: StrPath) -> None:
    """Refuse to write over a file that this process runs on."""
    if is_code(path):
        cause = "this is a plug-in, or a file that the running code reads. Write somewhere else."
        raise InputError(cause, os.fspath(path))


@contextmanager
def _temporary_for(target: Path) -> Iterator[BinaryIO]:
    if target.exists() and not os.access(target, os.W_OK):  # POSIX would replace it regardless.
        raise PermissionError(errno.EACCES, "it is read-only")
    # Not `tempfile`, whose files ignore the umask and stay private to their owner.
    temporary = target.with_name(f".kenmodel-{os.urandom(6).hex()}.tmp")
    _temporary_files.add(temporary)
    try:
        with temporary.open("xb") as stream:
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        if target.exists():
            temporary.chmod(target.stat().st_mode)
        temporary.replace(target)
    finally:
        with suppress(OSError):
            temporary.unlink()
        _temporary_files.discard(temporary)


def remove_temporary_files() -> None:
    """Remove every unfinished file, for a process that must end without unwinding."""
    for temporary in _temporary_files.copy():
        with suppress(OSError):
            temporary.unlink()


def real_path(path: StrPath) -> Path:
    """Like `Path.resolve`, which raises RuntimeError on a circle of links."""
    return Path(os.path.realpath(path))


def write_text(path: StrPath, text: str) -> None:
    """Replace a file with UTF-8 text."""
    with replacing(path) as stream:
        stream.write(text.encode())


def reason_for(error: OSError) -> str:
    """The system's reason for a failure, ready to follow a colon."""
    reason = error.strerror or str(error)
    return reason[:1].lower() + reason[1:]
