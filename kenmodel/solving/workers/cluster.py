"""Connects to a Dask cluster, and handles what sets Dask apart from other executors."""

import logging
import re
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from contextlib import contextmanager, suppress
from functools import lru_cache
from threading import Event, Thread
from time import monotonic
from warnings import catch_warnings

from kenmodel._support.deadline import CancelScope
from kenmodel._support.importing import import_optional
from kenmodel.errors import GaveUp, InputError
from kenmodel.solving.workers.build_id import build_id, check_build_id

_SECONDS_TO_CONNECT = 4
_SECONDS_BETWEEN_COUNTS = 5
_POLL_SECONDS = 0.2
_UNKNOWN_WORKERS = 8
# By default a scheduler, which runs any code that it is sent, and the dashboards are open to all.
_PRIVATE = "--host 127.0.0.1 --dashboard-address 127.0.0.1:0"
_LOCAL_ADDRESS = re.compile(r"(?:tcp://)?(?:127\.0\.0\.1|localhost):([0-9]+)")
_SEE_MANUAL = "docs/cluster.md says how to start {} safely."

LOST_SCHEDULER = "the connection to the Dask scheduler was lost"


@contextmanager
def connected(address: str, warn: Callable[[str], None]) -> Iterator[Executor]:
    """An executor on the scheduler at this address, whose workers have our kenmodel."""

    def their_build_id() -> str | None:  # Local, so that it travels by value to any worker.
        try:
            from kenmodel.solving.workers.build_id import build_id
        except ImportError:
            return None
        return build_id()

    need = "--cluster needs Dask, from the extra kenmodel[cluster]"
    client_class = import_optional("distributed", "Client", need)
    for name in ("distributed", "distributed.client"):  # They would log tracebacks.
        logging.getLogger(name).setLevel(logging.CRITICAL)
    local = _LOCAL_ADDRESS.fullmatch(address)
    try:
        with catch_warnings(action="ignore"):  # Of other packages' versions.
            client = client_class(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
    except (OSError, ValueError, TypeError, RuntimeError) as error:
        start = local and f"Start one with: dask scheduler {_PRIVATE} --port {local[1]}"
        raise InputError(
            f"no Dask scheduler answers at {address}: {str(error).rstrip('.')}.\n"
            + (start or _SEE_MANUAL.format("one"))
        ) from None
    with client:
        try:
            theirs = client.run(their_build_id, on_error="ignore")
            stamps = [client.run_on_scheduler(their_build_id), *theirs.values()]
        except Exception as error:  # Dask has no one error for a scheduler that has gone.
            cause = LOST_SCHEDULER if isinstance(error, OSError | AttributeError) else error
            raise GaveUp(f"the cluster failed before any work: {cause}") from None
        for each in stamps:
            check_build_id(build_id(), each)
        if not theirs:
            start = local and f"Start some with: dask worker {address} {_PRIVATE} --nthreads 1"
            warn(f"Waiting for workers. {start or _SEE_MANUAL.format('them')}")
        yield client.get_executor(pure=False)


def has_lost_scheduler(executor: Executor) -> bool:
    """Whether the executor is Dask's and is cut off. Its futures may then never end."""
    return getattr(getattr(executor, "_client", None), "status", "running") != "running"


def workers_of(executor: Executor) -> Callable[[], int]:
    """A function that says how many tasks can run at once. No executor has a public way to."""
    client = getattr(executor, "_client", None)
    if client is None:
        return lambda: getattr(executor, "_max_workers", _UNKNOWN_WORKERS)

    @lru_cache(maxsize=1)
    def count(_period: float) -> int:
        try:
            return 1 if has_lost_scheduler(executor) else max(1, sum(client.nthreads().values()))
        except Exception:  # The scheduler has gone, and the tasks will say so.
            return 1

    return lambda: count(monotonic() // _SECONDS_BETWEEN_COUNTS)


@contextmanager
def following_dask_cancellation(scope: CancelScope) -> Iterator[None]:
    """Dask only marks a running task as cancelled, so on its workers we look for that."""
    done = Event()
    with suppress(KeyError, ValueError):  # This is no worker of Dask's.
        worker = sys.modules["distributed"].get_worker()
        task = worker.state.tasks[worker.get_current_task()]

        def watch() -> None:
            while not done.wait(_POLL_SECONDS):
                if task.state == "cancelled":
                    scope.cancel()

        Thread(target=watch, daemon=True).start()
    try:
        yield
    finally:
        done.set()
