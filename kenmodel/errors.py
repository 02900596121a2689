"""The errors that kenmodel raises on purpose. Their text is written for the user."""

import gc


class KenmodelError(Exception):
    """Base of all of kenmodel's own errors."""


class InputError(KenmodelError, ValueError):
    """A file, puzzle, model or option is malformed or past a limit."""

    def __init__(self, cause: str, source: str | None = None, line: int | None = None) -> None:
        super().__init__(cause, source, line)
        self.cause = cause
        self.source = source
        self.line = line

    def __str__(self) -> str:
        if self.source is None:
            place = "" if self.line is None else f"line {self.line}: "
        else:
            place = f"{self.source}: " if self.line is None else f"{self.source}:{self.line}: "
        return place + self.cause


class ExpressionError(InputError, TypeError):
    """An expression is used in a way that cannot mean what it seems to."""


class Unsupported(KenmodelError):
    """The input is sound, but this backend, encoding or format cannot take it."""


class VerificationError(KenmodelError):
    """A solver gave an answer that breaks the rules. The answer is withheld."""


class GaveUp(KenmodelError):
    """A search ended with no verdict. Raised by backends; callers see the status "unknown"."""


class OutOfTime(GaveUp):
    """The deadline passed."""

    def __init__(self, reason: str = "time ran out") -> None:
        super().__init__(reason)


class TooLarge(GaveUp, Unsupported):
    """Building would pass a budget. A solve ends as "unknown"; an export is refused."""


OUT_OF_MEMORY = (MemoryError, SystemError)
"""With no room to unwind, CPython may lose the MemoryError, and then raises the other."""

STOPS = (GaveUp, *OUT_OF_MEMORY)
"""What ends a search with no verdict. Pass each to `why_stopped`, which sorts out real faults."""

FAILURES = (KenmodelError, *OUT_OF_MEMORY)
"""What a command reports in words. A tuple written in an `except` would itself need memory."""

_LOST_ERROR = ("without exception set", "without setting an exception")


def is_out_of_memory(error: Exception) -> bool:
    """Any SystemError but a lost one is a fault of Python or of a library."""
    if isinstance(error, SystemError):
        return str(error).endswith(_LOST_ERROR)
    return isinstance(error, MemoryError)


def why_stopped(stop: Exception) -> str:
    """The `reason` of a result. Call this first when handling a stop, since it frees memory."""
    if isinstance(stop, SystemError) and not is_out_of_memory(stop):
        raise stop
    release_frames(stop)
    if not is_out_of_memory(stop):
        return str(stop)
    gc.collect()  # Python's spare objects would keep the freed pages from the next solver.
    return "memory ran out"


def release_frames(error: BaseException) -> None:
    """Free the variables of the calls that an error cut short, which may hold all the memory.

    With no room left to unwind, Python raises one MemoryError after another, and it is the
    earliest of the chain that holds those calls.
    """
    error.__traceback__ = error.__context__ = error.__cause__ = None
