"""Time limits, and cancellation from another thread."""

from contextvars import ContextVar
from math import inf
from threading import Lock
from time import monotonic
from weakref import WeakSet

from kenmodel.errors import InputError, OutOfTime


class Deadline:
    """A time limit that long loops poll with `check`."""

    __slots__ = ("__weakref__", "_end")

    def __init__(self, seconds: float | None = None) -> None:
        if seconds is not None and not seconds >= 0:
            raise InputError(f"the time-out must be 0 seconds or more, not {seconds}.")
        self._end = inf if seconds is None else monotonic() + seconds
        if scope := _scope.get():
            scope.adopt(self)

    def remaining(self) -> float:
        """Seconds left: never negative, and infinite without a limit."""
        return max(0.0, self._end - monotonic())

    def check(self) -> None:
        """Raise OutOfTime once the limit has passed."""
        if monotonic() >= self._end:
            raise OutOfTime


class CancelScope:
    """A block of work that another thread may cancel, which expires each of its deadlines."""

    def __init__(self) -> None:
        self.is_cancelled = False
        self._deadlines: WeakSet[Deadline] = WeakSet()
        self._lock = Lock()

    def __enter__(self) -> "CancelScope":
        self._token = _scope.set(self)
        return self

    def __exit__(self, *_: object) -> None:
        _scope.reset(self._token)

    def adopt(self, deadline: Deadline) -> None:
        with self._lock:
            self._deadlines.add(deadline)
        if self.is_cancelled:
            deadline._end = -inf

    def cancel(self) -> None:
        self.is_cancelled = True
        with self._lock:
            for deadline in self._deadlines:
                deadline._end = -inf


_scope: ContextVar[CancelScope | None] = ContextVar("scope", default=None)
NEVER = Deadline()


def after_loading(timeout: float | None, seconds: float) -> float | None:
    """A time-out less the seconds spent loading libraries, but at least half of it."""
    return timeout and max(timeout - seconds, min(timeout, timeout / 2))
