"""What a file format provides."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, Literal, NamedTuple

from kenmodel._support.decoding import decode
from kenmodel.compiler.encodings.encoding import Encoding
from kenmodel.compiler.encodings.languages.variable_map import Key, VariableMap
from kenmodel.errors import InputError
from kenmodel.model import Assignment

Status = Literal["solved", "unsatisfiable", "unknown"]

_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*+m")


class Answer(NamedTuple):
    """What another solver says, before it is checked."""

    status: Status
    assignments: Iterable[Assignment] = ()
    """At least one, if it is solved. They are read as they are asked for."""
    optimal: bool = False
    objective: float | None = None
    """The best value, if the solver states it. Its sign and its last digits may differ."""


class Document(NamedTuple):
    """A file that is ready to be written."""

    variables: VariableMap
    sizes: dict[str, int]
    lines: Callable[[Iterable[str]], Iterator[str]]
    """Takes comment lines for the top."""


class Language(NamedTuple):
    """A file format.

    `write` takes an instance of its encoding, and the variables' names for a format that would
    otherwise number them.
    """

    name: str
    summary: str
    suffixes: tuple[str, ...]
    comment: str
    encoding: type[Encoding[Any]]
    write: Callable[[Any, Sequence[str]], Document]
    read_answer: Callable[[list[str], VariableMap], Answer]
    has_objective: bool = True


def solved(
    pairs: Iterable[tuple[Key | None, int]], variables: VariableMap, optimal: bool = False
) -> Answer:
    """The answer that gives these values. Each key that comes again starts another solution.

    A solver that is stopped may leave its last solution unfinished, and that one is passed over.
    """

    def assignments() -> Iterator[Assignment]:
        values: dict[Key, int] = {}
        is_first = True
        for key, value in pairs:
            if key in values:
                yield _whole(values, variables)
                values, is_first = {}, False
            if key is not None and key in variables.keys:
                values[key] = value
        if is_first or optimal or len(values) == len(variables.keys):
            yield _whole(values, variables)

    return Answer("solved", assignments(), optimal)


def _whole(values: Mapping[Key, int], variables: VariableMap) -> Assignment:
    if (key := next((key for key in variables.keys if key not in values), None)) is not None:
        name = key if isinstance(key, str) else f"variable {key}"
        raise InputError(f"{name} has no value. Is the answer cut off, or to another file?")
    return variables.assignment(values)


def agreed(earlier: Status | None, status: Status, line: int | None) -> Status:
    """The verdict, unless the file has already given another."""
    if earlier not in (None, status):
        raise InputError("this file holds two different verdicts.", line=line)
    return status


def lines_of(data: bytes) -> list[str]:
    """The lines of a solver's output, however a shell or an editor saved it."""
    text = _COLOUR_CODE.sub("", "".join(decode([data])))
    return text.replace("−", "-").replace("–", "-").removesuffix("\n").split("\n")
