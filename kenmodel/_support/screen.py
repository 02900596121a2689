"""The terminal's width, and whether it shows colour."""

import os
import sys
from shutil import get_terminal_size
from typing import NamedTuple, TextIO


class Screen(NamedTuple):
    """Where boards are shown. A worker draws for ours, and not for its own."""

    columns: int
    is_terminal: bool
    colour: bool

    @classmethod
    def here(cls) -> "Screen":
        return cls(get_terminal_size().columns, sys.stdout.isatty(), in_colour(sys.stdout))


def in_colour(stream: TextIO) -> bool:
    """Colour is for terminals whose user has not turned it off."""
    if not stream.isatty() or os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb":
        return False
    if sys.platform == "win32":  # An old console prints colour codes as text.
        from rich.console import detect_legacy_windows

        return not detect_legacy_windows()
    return True
