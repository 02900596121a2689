"""Keeps processes that update one file from undoing each other's changes."""

import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from time import sleep

from kenmodel._support.files import StrPath, real_path

_POLL_SECONDS = 0.02


@contextmanager
def locked(path: StrPath) -> Iterator[None]:
    """Wait for the sole right to read and replace a file. No lock outlives its process.

    The file itself cannot bear the lock, since it is replaced. A folder that cannot be locked is
    left for the write to report on. Locks do not nest.
    """
    target = real_path(path)
    with ExitStack() as held:
        with suppress(OSError):
            if sys.platform == "win32":
                flags = os.O_CREAT | os.O_EXCL | os.O_TEMPORARY
                while True:
                    with suppress(FileExistsError):
                        held.callback(os.close, os.open(f"{target}.kenmodel-lock", flags))
                        break
                    sleep(_POLL_SECONDS)
            else:
                import fcntl

                held.callback(os.close, folder := os.open(target.parent, os.O_RDONLY))
                fcntl.flock(folder, fcntl.LOCK_EX)
        yield
