"""Turning another solver's answer back into a checked solution."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from time import perf_counter
from typing import Any

from kenmodel.encodings.languages.language import Answer, lines_of
from kenmodel.errors import InputError, VerificationError
from kenmodel.exporting.compression import blocks_of
from kenmodel.exporting.header import Header, read_header
from kenmodel.exporting.targets import TARGETS
from kenmodel.files import StrPath
from kenmodel.formats.reading.comments import uncommented
from kenmodel.model import Table
from kenmodel.solving.answers import checked_solution
from kenmodel.solving.result import Result
from kenmodel.solving.solve import solve

_MAX_ANSWER_BYTES = 1 << 26
_MAX_ANSWER_LINES = 4_000_000


def decode(exported: StrPath, answer: StrPath) -> Result[Any]:
    """The result in a solver's answer file: grids for a puzzle, or the outputs of a model.

    A solution is verified; `exhausted` is only the solver's word. A solution that the export
    excluded comes first, so the result is about the problem itself.
    """
    return decoded(exported, answer)[1]


def decoded(exported: StrPath, answer: StrPath) -> tuple[Header, Result[Any]]:
    """The result, with what the exported file is about."""
    started = perf_counter()
    with _blaming(exported):
        header = read_header(exported)
    solutions = _excluded(header, os.fspath(exported))
    try:
        with _blaming(answer):
            said = _read_answer(header, answer)
        if said.status == "solved":
            found = checked_solution(header.puzzle, header.model, said.assignment, "the solver")
            if found in solutions:
                raise VerificationError("the solver gave the solution that the file excludes.")
            solutions.append(found)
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


@contextmanager
def _blaming(path: StrPath) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(error.cause, os.fspath(path), error.line) from None


def _read_answer(header: Header, path: StrPath) -> Answer:
    blocks = []
    size = line_count = 0
    for block in blocks_of(path):
        blocks.append(block)
        size += len(block)
        line_count += max(block.count(end) if end in block else 0 for end in (b"\n", b"\r"))
        if size > _MAX_ANSWER_BYTES:
            raise InputError(f"the answer is past the limit of {_MAX_ANSWER_BYTES >> 20} MiB.")
        if line_count > _MAX_ANSWER_LINES:
            raise InputError(f"the answer is past the limit of {_MAX_ANSWER_LINES:,} lines.")
    lines = list(map(uncommented, lines_of(b"".join(blocks))))
    return TARGETS[header.format].read_answer(lines, replace(header.model, domains=header.domains))


def _excluded(header: Header, source: str) -> list[Any]:
    """The excluded solution, if any. It comes from a file, so it too is verified."""
    if header.excluded is None:
        return []
    if header.puzzle:
        return [checked_solution(header.puzzle, header.model, header.excluded, source)]
    pinned = header.model.with_constraints(Table(header.model.outputs, (header.excluded,)))
    if not solve(pinned).count:  # The file holds no values for the other variables.
        raise VerificationError(f"{source}: what the file excludes is not a solution.")
    return [header.excluded]
