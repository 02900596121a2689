"""Runs a solver that cannot be interrupted in a child process, which can be killed.

This avoids `multiprocessing`, whose children import the caller's main script again.
"""

import os
import pickle
import signal
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from threading import Thread
from typing import IO, Any, TypeVar

from kenmodel.backends.base import Run
from kenmodel.backends.threads import in_thread
from kenmodel.deadline import NEVER
from kenmodel.errors import GaveUp

T = TypeVar("T")


def in_child(search: Callable[..., Iterator[T]], *arguments: object, run: Run) -> Iterator[T]:
    """Yield what `search(*arguments, run)` yields in a child. All of them must be picklable."""
    child = subprocess.Popen(
        [sys.executable, "-P", "-m", __name__],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env={**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)},
    )
    requests, replies = child.stdin, child.stdout
    assert requests and replies
    try:
        in_thread(lambda: _send(requests, (search, arguments, run.limit)), child.kill, run.deadline)
        while True:
            kind, payload, stats = in_thread(lambda: pickle.load(replies), child.kill, run.deadline)
            run.stats.update(stats)
            if kind == "error":
                raise payload
            if kind == "end":
                return
            if kind == "built":
                run.built()
            else:
                yield payload
    except (EOFError, OSError, pickle.UnpicklingError):
        raise GaveUp(f"the solver's process ended early, with code {child.wait()}") from None
    finally:
        child.kill()
        child.wait()
        replies.close()
        with suppress(OSError):
            requests.close()


def _send(stream: IO[bytes], message: object) -> None:
    pickle.dump(message, stream, pickle.HIGHEST_PROTOCOL)
    stream.flush()


def _serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent decides when we stop.
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # Solvers print banners.
    search, arguments, limit = pickle.load(sys.stdin.buffer)
    _die_with_parent()

    class ReportingRun(Run):
        def report(self, kind: str, payload: Any = None) -> None:
            _send(replies, (kind, payload, self.stats))

        def built(self) -> None:
            self.report("built")

    run = ReportingRun(NEVER, limit)
    try:
        for item in search(*arguments, run):
            run.report("item", item)
        run.report("end")
    except Exception as error:
        run.report("error", error)


def _die_with_parent() -> None:
    if sys.platform == "linux":  # This works even while a solver holds the interpreter's lock.
        import ctypes

        set_parent_death_signal = 1
        ctypes.CDLL(None).prctl(set_parent_death_signal, signal.SIGKILL)

    def exit_when_pipe_closes() -> None:
        os.read(0, 1)
        os._exit(1)

    Thread(target=exit_when_pipe_closes, daemon=True).start()


if __name__ == "__main__":
    _serve()
