"""Importing late, from libraries that may be missing or broken."""

from importlib import import_module
from typing import Any

from kenmodel.errors import Unsupported


def import_optional(module: str, attribute: str, consequence: str) -> Any:
    """`from module import attribute`, or else Unsupported, with the consequence and the cause."""
    try:
        return getattr(import_module(module), attribute)
    except (Exception, SystemExit) as error:  # A broken library may raise anything.
        if isinstance(error.__context__, KeyboardInterrupt):  # Compiled modules wrap it.
            raise KeyboardInterrupt from None
        cause = str(error).strip() or type(error).__name__
        raise Unsupported(f"{consequence}: {cause}") from error
