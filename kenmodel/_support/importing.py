"""Importing late, from libraries that may be missing or broken."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from typing import Any

from kenmodel.errors import Unsupported


def import_optional(module: str, attribute: str, consequence: str) -> Any:
    """`from module import attribute`, or else Unsupported, with the consequence and the cause."""
    try:
        with _ctrl_c_postponed():
            return getattr(import_module(module), attribute)
    except (Exception, SystemExit) as error:  # A broken library may raise anything.
        if isinstance(error.__context__, KeyboardInterrupt):  # Compiled modules wrap it.
            raise KeyboardInterrupt from None
        cause = str(error).strip() or type(error).__name__
        raise Unsupported(f"{consequence}: {cause}") from error


@contextmanager
def _ctrl_c_postponed() -> Iterator[None]:
    """Raise the first Ctrl-C only at the end; a second comes at once.

    In mid-import, NumPy and pandas either swallow it or can never again be loaded by this
    process. A program with a handler of its own, such as our command, is left to that.
    """
    pressed = False

    def note(*_: object) -> None:
        nonlocal pressed
        pressed = True
        signal.signal(signal.SIGINT, signal.default_int_handler)

    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        with suppress(ValueError):  # Only the main thread may listen, but only it is interrupted.
            signal.signal(signal.SIGINT, note)
    try:
        yield
    finally:
        if signal.getsignal(signal.SIGINT) is note:
            signal.signal(signal.SIGINT, signal.default_int_handler)
        if pressed:
            raise KeyboardInterrupt
