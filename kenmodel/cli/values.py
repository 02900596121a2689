"""A model's solutions as text: values by name, with lists and grids in their shape."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from kenmodel.cli.output import printable
from kenmodel.model import Model


def solution_lines(model: Model, solution: Sequence[int]) -> Iterator[str]:
    """The outputs of one solution."""
    return value_lines(model.named(solution))


def value_lines(values: Mapping[str, Any]) -> Iterator[str]:
    """A line for each name, and one for each row of a grid.

    >>> print(*value_lines({"x": 3, "grid": ((1, 20), (3, 4))}), sep="\\n")
    x = 3
    grid = [[ 1, 20],
            [ 3,  4]]
    """
    for name, value in values.items():
        yield from _after(f"{printable(name)} = ", _lines(value, 0))


def _lines(value: Any, width: int) -> list[str]:
    if not isinstance(value, tuple):
        return [str(value).rjust(width)]
    if not any(isinstance(each, tuple) for each in value):
        return [f"[{', '.join([str(each).rjust(width) for each in value])}]"]
    width = width or _width(value)
    lines: list[str] = []
    for each in value:
        lines += _lines(each, width)
        lines[-1] += ","
    return _after("[", [*lines[:-1], lines[-1][:-1] + "]"])


def _after(start: str, lines: list[str]) -> list[str]:
    return [start + lines[0], *[" " * len(start) + line for line in lines[1:]]]


def _width(value: Any) -> int:
    return max(map(_width, value), default=0) if isinstance(value, tuple) else len(str(value))
