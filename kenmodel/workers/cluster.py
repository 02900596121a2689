"""Dask: the only module that knows it from any other executor."""

import logging
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from contextlib import contextmanager, suppress
from functools import lru_cache
from threading import Event, Thread
from time import monotonic
from warnings import catch_warnings

from kenmodel.deadline import Errand
from kenmodel.errors import InputError
from kenmodel.importing import import_optional
from kenmodel.workers.stamp import check_stamp, stamp

_SECONDS_TO_CONNECT = 4
_SECONDS_BETWEEN_COUNTS = 5
_POLL_SECONDS = 0.2
_UNKNOWN_WORKERS = 8


@contextmanager
def connected(address: str, warn: Callable[[str], None]) -> Iterator[Executor]:
    """An executor on the scheduler at this address, whose workers have our kenmodel."""

    def their_stamp() -> str | None:  # Local, so that it travels by value to any worker.
        try:
            from kenmodel.workers.stamp import stamp
        except ImportError:
            return None
        return stamp()

    need = "--cluster needs Dask, from the extra kenmodel[cluster]"
    client_class = import_optional("distributed", "Client", need)
    logging.getLogger("distributed").setLevel(logging.CRITICAL)  # It would log tracebacks.
    try:
        with catch_warnings(action="ignore"):  # Of other packages' versions.
            client = client_class(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
    except (OSError, ValueError, TypeError, RuntimeError) as error:
        raise InputError(
            f"no Dask scheduler answers at {address}: {str(error).rstrip('.')}. "
            "Start one with: dask scheduler"
        ) from None
    with client:
        theirs = client.run(their_stamp, on_error="ignore")
        for each in [client.run_on_scheduler(their_stamp), *theirs.values()]:
            check_stamp(stamp(), each)
        if not theirs:
            warn(f"Waiting for workers. Start some with: dask worker {address} --nthreads 1")
        yield client.get_executor(pure=False)


def workers_of(executor: Executor) -> Callable[[], int]:
    """A function that says how many tasks can run at once. No executor has a public way to."""
    client = getattr(executor, "_client", None)
    if client is None:
        return lambda: getattr(executor, "_max_workers", _UNKNOWN_WORKERS)

    @lru_cache(maxsize=1)
    def count(_period: float) -> int:
        try:
            return max(1, sum(client.nthreads().values()))
        except (OSError, RuntimeError):  # The tasks will say that the scheduler has gone.
            return 1

    return lambda: count(monotonic() // _SECONDS_BETWEEN_COUNTS)


@contextmanager
def called_off_when_cancelled(errand: Errand) -> Iterator[None]:
    """Dask only marks a running task as cancelled, so on its workers we look for that."""
    done = Event()
    with suppress(KeyError, ValueError):  # This is no worker of Dask's.
        worker = sys.modules["distributed"].get_worker()
        task = worker.state.tasks[worker.get_current_task()]

        def watch() -> None:
            while not done.wait(_POLL_SECONDS):
                if task.state == "cancelled":
                    errand.call_off()

        Thread(target=watch, daemon=True).start()
    try:
        yield
    finally:
        done.set()
