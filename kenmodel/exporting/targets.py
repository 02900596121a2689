"""The table of export formats."""

from collections.abc import Callable, Iterator
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

from kenmodel.encodings import cnf, linear
from kenmodel.errors import InputError
from kenmodel.exporting import dimacs, mip_answers, mps
from kenmodel.exporting.answer import Answer
from kenmodel.files import StrPath


class Target(NamedTuple):
    """An export format: the encoding that it writes, and the backend that solves the same."""

    name: str
    summary: str
    suffixes: tuple[str, ...]
    comment: str
    encoding: ModuleType
    backend: str
    write: Callable[[Any], Iterator[str]]
    read_answer: Callable[[list[str]], Answer]


TARGETS = {
    target.name: target
    for target in (
        Target(
            "cnf",
            "DIMACS CNF",
            (".cnf", ".dimacs"),
            "c",
            cnf,
            "sat",
            dimacs.write,
            dimacs.read_answer,
        ),
        Target(
            "mps", "free MPS", (".mps",), "*", linear, "mip", mps.write, mip_answers.read_answer
        ),
    )
}


def find_target(name: str | None, path: StrPath) -> Target:
    """The format with this name, or else the one that the file's suffix stands for."""
    for target in TARGETS.values():
        if (f".{name}" if name else Path(path).suffix).lower() in target.suffixes:
            return target
    fault = f"there is no export format {name!r}" if name else "the suffix names no export format"
    raise InputError(f"{fault}. Choose from {', '.join(TARGETS)}.", None if name else str(path))
