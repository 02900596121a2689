"""Turning another solver's answer back into a checked solution."""

import os
from pathlib import Path
from time import perf_counter
from typing import Any

from kenmodel.encodings.booleans import read_values
from kenmodel.errors import InputError, VerificationError
from kenmodel.exporting.header import Header, read_header
from kenmodel.exporting.targets import find_target
from kenmodel.files import StrPath, reason_for
from kenmodel.solving.answers import checked_solution
from kenmodel.solving.result import Result


def decode(exported: StrPath, answer: StrPath) -> Result[Any]:
    """The result in a solver's answer file: a grid for a puzzle, or the outputs of a model.

    A solution is verified. "Unsatisfiable" is the solver's word, which cannot be.
    """
    return decoded(exported, answer)[1]


def decoded(exported: StrPath, answer: StrPath) -> tuple[Header, Result[Any]]:
    """The result, with what the exported file is about."""
    started = perf_counter()
    header = read_header(_lines(exported), os.fspath(exported))
    target = find_target(header.format, exported)
    try:
        said = target.read_answer(_lines(answer))
    except InputError as error:
        raise InputError(error.cause, os.fspath(answer), error.line) from None
    solutions = []
    if said.status == "solved":
        try:
            assignment = read_values(header.booleans, said.true.__contains__)
            solutions.append(
                checked_solution(header.puzzle, header.model, assignment, "the solver")
            )
        except VerificationError as error:
            raise VerificationError(f"{answer}: {error} Is it the answer to {exported}?") from None
    return header, Result(
        "external",
        tuple(solutions),
        len(solutions),
        said.status == "unsatisfiable",
        {"seconds": perf_counter() - started},
        "the solver gave no verdict" if said.status == "unknown" else None,
    )


def _lines(path: StrPath) -> list[str]:
    try:
        data = Path(path).read_bytes()
    except OSError as error:
        raise InputError(f"cannot read: {reason_for(error)}.", os.fspath(path)) from None
    wide = data[:2] in (b"\xff\xfe", b"\xfe\xff")  # As PowerShell's `>` writes.
    return data.decode("utf-16" if wide else "utf-8-sig", "replace").splitlines()
