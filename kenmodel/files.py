"""Writing files so that a failure leaves the old contents, never half of the new."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from kenmodel.errors import InputError

StrPath = str | os.PathLike[str]


@contextmanager
def replacing(path: StrPath) -> Iterator[BinaryIO]:
    """Open a file that takes the place of `path` only if the block completes."""
    try:
        if Path(path).exists() and not Path(path).is_file():
            # A device or a pipe must be written to, not replaced.
            with Path(path).open("wb") as stream:
                yield stream
        else:
            with _draft_of(Path(path).resolve()) as stream:
                yield stream
    except BrokenPipeError:
        raise
    except OSError as error:
        raise InputError(f"cannot write: {reason_for(error)}.", os.fspath(path)) from error


@contextmanager
def _draft_of(target: Path) -> Iterator[BinaryIO]:
    # Not `tempfile`, whose files ignore the umask and stay private to their owner.
    draft = target.with_name(f".kenmodel-{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("xb") as stream:
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        if target.exists():
            draft.chmod(target.stat().st_mode)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def write_text(path: StrPath, text: str) -> None:
    """Replace a file with UTF-8 text."""
    with replacing(path) as stream:
        stream.write(text.encode())


def reason_for(error: OSError) -> str:
    """The system's reason for a failure, ready to follow a colon."""
    reason = error.strerror or str(error)
    return reason[:1].lower() + reason[1:]
