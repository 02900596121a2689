"""Keeps the main thread free for Ctrl-C and the deadline while a compiled solver runs."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Event, Semaphore, Thread
from threading import enumerate as all_threads
from time import monotonic
from typing import Any, TypeVar

from kenmodel._support.deadline import Deadline
from kenmodel.errors import GaveUp

T = TypeVar("T")

_THREAD_NAME = "kenmodel-solver"
_POLL_SECONDS = 0.02
_SECONDS_TO_STOP = 0.4
_MAX_ITEMS_AHEAD = 64


def in_thread(work: Callable[[], T], stop: Callable[[], object], deadline: Deadline) -> T:
    """Return `work()`, run in another thread. See `from_thread`."""

    def emit_once(emit: Callable[[T], None]) -> None:
        emit(work())

    (outcome,) = from_thread(emit_once, stop, deadline)
    return outcome


def from_thread(
    work: Callable[[Callable[[T], None]], object], stop: Callable[[], object], deadline: Deadline
) -> Iterator[T]:
    """Yield what `work(emit)` emits from another thread.

    On Ctrl-C, at the deadline, or when the caller has enough, `stop` is called. A solver that
    is slow to stop is left to do so on its own, so `work` must keep alive whatever it uses.
    """
    messages: SimpleQueue[tuple[bool, Any]] = SimpleQueue()
    room, done = Semaphore(_MAX_ITEMS_AHEAD), Event()

    def emit(item: T) -> None:
        room.acquire()
        messages.put((False, item))

    def run() -> None:
        failure = None
        try:
            work(emit)
        except BaseException as error:
            failure = error
        done.set()
        messages.put((True, failure))

    deadline.check()
    try:
        try:
            Thread(target=run, name=_THREAD_NAME, daemon=True).start()
        except RuntimeError:
            done.set()
            raise GaveUp("no thread could be started, perhaps for lack of memory") from None
        while True:
            ended, payload = _next_message(messages, deadline)
            if ended and payload:
                raise payload
            if ended:
                return
            room.release()
            yield payload
    finally:
        give_up = monotonic() + _SECONDS_TO_STOP
        while not done.is_set() and monotonic() < give_up:
            stop()  # More than once, since a solver that has not yet started may miss it.
            room.release(_MAX_ITEMS_AHEAD)
            done.wait(_POLL_SECONDS)


def _next_message(messages: SimpleQueue[T], deadline: Deadline) -> T:
    while True:
        deadline.check()  # Even while messages keep coming: the taker may be dropping them all.
        with suppress(Empty):
            return messages.get(timeout=_POLL_SECONDS)


def solver_still_running() -> bool:
    """Whether a solver that was told to stop has yet to do so."""
    return any(thread.name == _THREAD_NAME for thread in all_threads())
