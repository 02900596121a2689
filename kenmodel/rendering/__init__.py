"""Pictures of puzzles, and booklets of them. `docs/render.md` is the manual.

A puzzle is laid out once, as plain shapes; `svg` and `pdf` only write those down.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from kenmodel.rendering.api import picture, render

__all__ = ["picture", "render"]

if not TYPE_CHECKING:  # The terminal's boards use `labels`, and must not pay for the rest.

    def __getattr__(name):
        if name in __all__:
            return getattr(import_module(f"{__name__}.api"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
