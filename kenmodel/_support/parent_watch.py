"""Makes a child process end when its parent does."""

import os
import signal
import sys
from threading import Thread
from time import sleep

_POLL_SECONDS = 0.2
_SET_PARENT_DEATH_SIGNAL = 1


def end_with_parent(parent: int, *, at_once: bool = False) -> None:
    """Leave Ctrl-C to the parent, and take SIGTERM when it has gone, however it went.

    `at_once` is for a solver that never lets a thread run: Linux then kills us itself. It does so
    when the *thread* that started us ends, so that thread must outlive us.
    """
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if at_once and sys.platform == "linux":
        import ctypes

        ctypes.CDLL(None).prctl(_SET_PARENT_DEATH_SIGNAL, signal.SIGKILL)
    Thread(target=_watch, args=[parent], daemon=True).start()


def _watch(parent: int) -> None:
    if sys.platform == "win32":  # It keeps a dead parent's number.
        import _winapi

        handle = _winapi.OpenProcess(_winapi.SYNCHRONIZE, False, parent)
        _winapi.WaitForSingleObject(handle, _winapi.INFINITE)
    else:
        while os.getppid() == parent:
            sleep(_POLL_SECONDS)
    os.kill(os.getpid(), signal.SIGTERM)
