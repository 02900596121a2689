"""Worker processes on this machine."""

import multiprocessing
import os
import signal
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from time import monotonic
from typing import Any

from kenmodel._support.parent_watch import end_with_parent
from kenmodel.errors import GaveUp

_MOST_JOBS = 61  # The most that Windows allows.
_SECONDS_TO_STOP = 0.3

_is_our_worker = False


class LocalPool(Executor):
    """A process pool that starts on demand, restarts if a worker dies, and can stop mid-task."""

    def __init__(self, jobs: int) -> None:
        self._max_workers = min(jobs or os.cpu_count() or 1, _MOST_JOBS)
        self._pool: ProcessPoolExecutor | None = None

    def submit(self, fn: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        try:
            if self._pool is None:
                with _starting():  # Forking is unsafe once a solver library has started threads.
                    context = multiprocessing.get_context("spawn")
                    jobs, parent = self._max_workers, os.getpid()
                    self._pool = ProcessPoolExecutor(jobs, context, _prepare, (parent,))
            with _starting():
                return self._pool.submit(fn, *args, **kwargs)
        except BrokenExecutor as error:
            self.shutdown()
            lost: Future[Any] = Future()
            lost.set_exception(error)
            return lost

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = True) -> None:
        pool, self._pool = self._pool, None
        if pool is None:
            return
        workers = list((pool._processes or {}).values())
        for worker in workers:
            worker.terminate()
        give_up = monotonic() + _SECONDS_TO_STOP
        for worker in workers:
            worker.join(max(0, give_up - monotonic()))
            worker.kill()
        pool.shutdown()


@contextmanager
def _starting() -> Iterator[None]:
    """Block Ctrl-C while a worker starts. It inherits that, and so prints no traceback."""
    if sys.platform != "win32":
        earlier = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    except BrokenExecutor:
        raise
    except (OSError, RuntimeError) as error:
        raise GaveUp(f"worker processes cannot be started ({error}). Try without --jobs.") from None
    finally:
        if sys.platform != "win32":
            signal.pthread_sigmask(signal.SIG_SETMASK, earlier)


def _prepare(parent: int) -> None:
    global _is_our_worker
    _is_our_worker = True
    end_with_parent(parent)


@contextmanager
def unwinding_on_sigterm() -> Iterator[None]:
    """In a worker's task, turn SIGTERM into an exception, so that a solver's children stop."""
    if not _is_our_worker:
        yield
        return
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))
    try:
        yield
    except SystemExit:
        os._exit(1)  # The pool would report it and go on to the next chunk.
    finally:
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
