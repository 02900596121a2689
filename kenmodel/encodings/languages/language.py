"""What a file format provides."""

import re
from collections.abc import Callable, Iterable, Iterator, Set
from typing import Any, Literal, NamedTuple

from kenmodel.encodings.booleans import number_values, read_values
from kenmodel.encodings.encoding import Encoding
from kenmodel.errors import InputError
from kenmodel.formats.decoding import decode
from kenmodel.model import Assignment, Model

Status = Literal["solved", "unsatisfiable", "unknown"]

_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*+m")


class Answer(NamedTuple):
    """What another solver says, before it is checked."""

    status: Status
    assignment: Assignment = ()


class Language(NamedTuple):
    """A file format. `write` takes an instance of its encoding, and comment lines for the top.

    `read_answer` takes the model that was encoded, of which it needs only names and domains.
    """

    name: str
    summary: str
    suffixes: tuple[str, ...]
    comment: str
    encoding: type[Encoding[Any]]
    write: Callable[[Any, Iterable[str]], Iterator[str]]
    read_answer: Callable[[list[str], Model], Answer]


def from_booleans(true: Set[int], model: Model) -> Answer:
    """The answer in which the Booleans with these numbers are true."""
    return Answer("solved", read_values(number_values(model.domains), true.__contains__))


def agreed(earlier: Status | None, status: Status, line: int | None) -> Status:
    """The verdict, unless the file has already given another."""
    if earlier not in (None, status):
        raise InputError("this file holds two different verdicts.", line=line)
    return status


def lines_of(data: bytes) -> list[str]:
    """The lines of a solver's output, however a shell or an editor saved it."""
    text = _COLOUR_CODE.sub("", "".join(decode([data])))
    return text.replace("−", "-").replace("–", "-").removesuffix("\n").split("\n")
