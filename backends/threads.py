"""Keeps the main thread free for Ctrl-C and the deadline while a compiled solver runs."""

from collections.abc import Callable
from threading import Event, Thread, current_thread
from threading import enumerate as all_threads
from time import monotonic
from typing import TypeVar

from kenmodel.deadline import Deadline

T = TypeVar("T")

_THREAD_NAME = "kenmodel-solver"
_POLL_SECONDS = 0.02
_PATIENCE_SECONDS = 0.4


def in_thread(work: Callable[[], T], stop: Callable[[], object], deadline: Deadline) -> T:
    """Return `work()`, run in another thread. On Ctrl-C or at the deadline, call `stop` and raise.

    A solver that is slow to stop is left to do so on its own, so `work` must keep alive
    whatever it uses.
    """
    outcome: list[T] = []
    failure: list[BaseException] = []
    done = Event()

    def run() -> None:
        try:
            outcome.append(work())
        except BaseException as error:
            failure.append(error)
        finally:
            done.set()

    deadline.check()
    try:
        Thread(target=run, name=_THREAD_NAME, daemon=True).start()
        while not done.wait(_POLL_SECONDS):
            deadline.check()
    finally:
        give_up = monotonic() + _PATIENCE_SECONDS
        while not done.is_set() and monotonic() < give_up:
            stop()  # More than once, since a solver that has not yet started may miss it.
            done.wait(_POLL_SECONDS)
    if failure:
        raise failure[0]
    return outcome[0]


def solver_still_running() -> bool:
    """Whether a solver that was told to stop has yet to do so."""
    return any(each.name == _THREAD_NAME and each is not current_thread() for each in all_threads())
