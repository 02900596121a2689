"""How values from the lowest floors show themselves in Jupyter, knowing nothing of pictures."""

from collections.abc import Callable
from typing import Any

_painters: list[Callable[[Any], str | None]] = []


class Pictured:
    """Shown by the painter that the package installs, which keeps the imports one-way."""

    def _repr_svg_(self) -> str | None:
        return _painters[-1](self)


def paint_with(painter: Callable[[Any], str | None]) -> None:
    """Install the function that gives a value's SVG, or None if it has no picture."""
    _painters.append(painter)
