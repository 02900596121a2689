"""How to get each variable's value from another solver's answer."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from kenmodel.compiler.encodings.booleans import read_values
from kenmodel.model import Assignment

Key = int | str
"""The number of a Boolean or a column, or else a name."""


class Booleans(NamedTuple):
    """A Boolean for each value, numbered in a row. Exactly one is true."""

    first: int
    values: Sequence[int]


class Column(NamedTuple):
    """The value of a column, or of a Boolean as 0 or 1."""

    number: int


class Identifier(NamedTuple):
    """The value of a named variable."""

    name: str
    least: int
    """What to take if the answer says that any value will do."""


class Sum(NamedTuple):
    """The offset, plus each part times its weight. The parts are bits or digits."""

    offset: int
    parts: tuple[tuple[int, "Reading"], ...]


Reading = Booleans | Column | Identifier | Sum


def from_booleans(numbered: Mapping[int, int]) -> Booleans:
    """The reading of a variable, given the number of each value's Boolean."""
    return Booleans(min(numbered.values()), tuple(numbered))


class VariableMap:
    """A reading for each variable, and the names of any columns that are not x1, x2, …"""

    def __init__(
        self, readings: Iterable[Reading], column_names: Mapping[int, str] | None = None
    ) -> None:
        self.readings = tuple(readings)
        names = column_names or {}
        self.column_names = {n: names[n] for n in names if n in self.keys and names[n] != f"x{n}"}

    @cached_property
    def keys(self) -> dict[Key, int]:
        """All that an answer must give a value, each with one that it can take."""
        return dict(pair for each in self.readings for pair in _keys(each))

    def key_named(self, name: str) -> Key | None:
        """Letter case counts only between names that differ in nothing else."""
        exact, folded = self._by_name
        return exact.get(name) or folded.get(name.lower())

    def assignment(self, values: Mapping[Key, int]) -> Assignment:
        """The variables' values. A Boolean or a column that is left out is 0."""
        return tuple([_value(each, lambda key: values.get(key, 0)) for each in self.readings])

    @cached_property
    def _by_name(self) -> tuple[dict[str, Key], dict[str, Key | None]]:
        exact = {
            key if isinstance(key, str) else self.column_names.get(key, f"x{key}"): key
            for key in self.keys
        }
        folded: dict[str, Key | None] = {}
        for name, key in exact.items():
            folded[name.lower()] = None if name.lower() in folded else key
        return exact, folded


def _keys(reading: Reading) -> Iterator[tuple[Key, int]]:
    match reading:
        case Booleans(first, values):
            yield from ((first + at, 0) for at in range(len(values)))
        case Column(number):
            yield number, 0
        case Identifier(name, least):
            yield name, least
        case Sum(_, parts):
            yield from (pair for _, part in parts for pair in _keys(part))


def _value(reading: Reading, value_of: Callable[[Key], int]) -> int:
    match reading:
        case Booleans(first, values):
            numbered = {value: first + at for at, value in enumerate(values)}
            return read_values([numbered], lambda number: value_of(number) > 0)[0]
        case Sum(offset, parts):
            return offset + sum(weight * _value(part, value_of) for weight, part in parts)
    return value_of(reading[0])
