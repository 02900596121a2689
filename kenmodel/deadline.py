"""The moment at which work must stop."""

from math import inf
from time import monotonic

from kenmodel.errors import InputError, OutOfTime


class Deadline:
    """A time limit that long loops poll with `check`."""

    __slots__ = ("_end",)

    def __init__(self, seconds: float | None = None) -> None:
        if seconds is not None and not seconds >= 0:
            raise InputError(f"the time-out must be 0 seconds or more, not {seconds}.")
        self._end = inf if seconds is None else monotonic() + seconds

    def remaining(self) -> float:
        """Seconds left: never negative, and infinite without a limit."""
        return max(0.0, self._end - monotonic())

    def check(self) -> None:
        """Raise OutOfTime once the limit has passed."""
        if monotonic() >= self._end:
            raise OutOfTime


NEVER = Deadline()


def after_loading(timeout: float | None, seconds: float) -> float | None:
    """What loading libraries leaves of a time-out: never less than half, however slow it was."""
    return timeout and max(timeout - seconds, min(timeout, timeout / 2))
