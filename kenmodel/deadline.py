"""The moment at which work must stop."""

from math import inf
from time import monotonic

from kenmodel.errors import OutOfTime


class Deadline:
    """A time limit that long loops poll with `check`."""

    __slots__ = ("_end",)

    def __init__(self, seconds: float | None = None) -> None:
        self._end = inf if seconds is None else monotonic() + seconds

    def remaining(self) -> float:
        """Seconds left: never negative, and infinite without a limit."""
        return max(0.0, self._end - monotonic())

    def check(self) -> None:
        """Raise OutOfTime once the limit has passed."""
        if monotonic() >= self._end:
            raise OutOfTime


NEVER = Deadline()
