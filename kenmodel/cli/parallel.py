"""Spreads work over processes, keeping its order and a flat memory."""

import multiprocessing
import os
import signal
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from itertools import islice
from threading import Thread
from time import monotonic
from typing import TypeVar

from kenmodel.errors import GaveUp
from kenmodel.plugins import Plugin, loaded_plugins, run_plugin

T = TypeVar("T")
R = TypeVar("R")

_MAX_JOBS = 61  # The most that Windows allows.
_BATCHES_PER_JOB = 8
_BATCH_SECONDS = 0.05
_MAX_BATCH = 256
_SECONDS_TO_STOP = 0.3
_POLL_SECONDS = 0.1


def in_parallel(
    function: Callable[[T], R], items: Iterator[T], jobs: int
) -> Generator[R, None, None]:
    """Yield `function(item)` for each item. Quick items travel in batches, slow ones alone.

    Standard output is flushed after each batch, so the taker need not do it for each item.
    """
    jobs = min(jobs or os.cpu_count() or 1, _MAX_JOBS)
    with _starting():  # Forking is unsafe once a solver library has started threads.
        context = multiprocessing.get_context("spawn")
        pool = ProcessPoolExecutor(jobs, context, _prepare_worker, (loaded_plugins(),))
    running: deque[Future[tuple[list[R], float]]] = deque()
    size = 1
    try:
        while True:
            while len(running) < jobs * _BATCHES_PER_JOB and (batch := list(islice(items, size))):
                with _starting():
                    running.append(pool.submit(_work, function, batch))
            if not running:
                break
            while not running[0].done():  # On Windows an endless wait would miss Ctrl-C.
                wait([running[0]], _POLL_SECONDS)
            results, seconds = running.popleft().result()
            fitting = int(len(results) * _BATCH_SECONDS / max(seconds, 1e-6))
            size = max(1, min(fitting, 2 * size, _MAX_BATCH))
            yield from results
            sys.stdout.flush()
    except BaseException as error:
        _stop_workers()
        if isinstance(error, BrokenProcessPool):
            raise GaveUp(
                "a worker process was killed, perhaps for lack of memory. The results so far "
                "are complete and in order; the rest were not done."
            ) from None
        raise
    finally:
        pool.shutdown(cancel_futures=True)


@contextmanager
def _starting() -> Iterator[None]:
    """A new worker inherits that Ctrl-C is held back, or it would print a traceback."""
    if sys.platform != "win32":
        earlier = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    except BrokenProcessPool:
        raise
    except (OSError, RuntimeError) as error:
        raise GaveUp(f"worker processes cannot be started ({error}). Try without --jobs.") from None
    finally:
        if sys.platform != "win32":
            signal.pthread_sigmask(signal.SIG_SETMASK, earlier)


def _stop_workers() -> None:
    workers = multiprocessing.active_children()
    for worker in workers:
        worker.terminate()
    give_up = monotonic() + _SECONDS_TO_STOP
    for worker in workers:
        worker.join(max(0, give_up - monotonic()))
        worker.kill()


def _prepare_worker(plugins: tuple[Plugin, ...]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent decides when we stop.
    Thread(target=_exit_with_parent, daemon=True).start()
    for plugin in plugins:
        run_plugin(plugin)


def _exit_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os.kill(os.getpid(), signal.SIGTERM)


def _work(function: Callable[[T], R], batch: list[T]) -> tuple[list[R], float]:
    started = monotonic()
    try:
        # Unwinding stops a solver's children. Anywhere else it would only print a traceback.
        signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))
        return [function(item) for item in batch], monotonic() - started
    except SystemExit:
        os._exit(1)  # The pool would report it and go on to the next batch.
    finally:
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
