"""Turning another solver's answer back into a checked solution."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from math import isclose
from time import perf_counter
from typing import Any

from kenmodel._support.files import StrPath
from kenmodel.compiler.encodings.languages.language import Answer, lines_of
from kenmodel.errors import InputError, VerificationError
from kenmodel.exporting.compression import blocks_of
from kenmodel.exporting.header import Header, read_header
from kenmodel.exporting.own_code import check_unchanged, fingerprints_of
from kenmodel.exporting.stored_maps import was_added
from kenmodel.exporting.targets import TARGETS
from kenmodel.formats.reading.comments import uncommented
from kenmodel.model import Assignment, Table
from kenmodel.solving.answers import checked_solution
from kenmodel.solving.optimizing import objective_of
from kenmodel.solving.result import Result
from kenmodel.solving.solve import solve

_MAX_ANSWER_BYTES = 1 << 26
_MAX_ANSWER_LINES = 4_000_000


def decode(exported: StrPath, answer: StrPath) -> Result[Any]:
    """The result in a solver's answer file: grids for a puzzle, or the outputs of a model.

    A solution is verified; `exhausted` and `optimal` are only the solver's word. A solution that
    the export excluded comes first, so the result is about the problem itself.
    """
    return decoded(exported, answer)[1]


def decoded(exported: StrPath, answer: StrPath) -> tuple[Header, Result[Any]]:
    """The result, with what the exported file is about."""
    started = perf_counter()
    with _blaming(exported):
        header = read_header(exported)
    source, model = os.fspath(exported), header.model
    code = fingerprints_of(header.puzzle) if header.puzzle else {}
    found = _excluded(header, source)
    try:
        with _blaming(answer):
            said = _read_answer(header, answer)
            if said.status == "solved":
                _add_best(header, said, found)
    except VerificationError as error:
        raise VerificationError(f"{answer}: {error} Is it the answer to {exported}?") from None
    if said.status == "unsatisfiable":
        check_unchanged(header.code, code, source)
    assignments = () if header.puzzle else tuple(found.values())
    optimal = bool(model.objective) and (
        header.excluded is not None or (said.optimal and _is_optimizing(header))
    )
    return header, Result(
        "external",
        tuple(found),
        len(found),
        said.status == "unsatisfiable",
        {"seconds": perf_counter() - started},
        _reason(header, said),
        objective=objective_of(model, assignments[0]) if assignments else None,
        optimal=optimal,
        assignments=assignments,
        values=_values(header, assignments[0]) if assignments else None,
    )


def _is_optimizing(header: Header) -> bool:
    """Whether the file itself has an objective."""
    has_place = TARGETS[header.format].has_objective
    return bool(header.model.objective) and has_place and header.excluded is None


def _reason(header: Header, said: Answer) -> str | None:
    if said.status == "solved" and _is_optimizing(header) and not said.optimal:
        return "the solver did not say that this is optimal"
    return "the solver gave no verdict" if said.status == "unknown" else None


def _values(header: Header, assignment: Assignment) -> dict[str, Any]:
    values = header.model.values(assignment)
    return {k: values[k] for k in values if header.version > 1 or not was_added(k)}


def _add_best(header: Header, said: Answer, found: dict[Any, Assignment]) -> None:
    """Verify and add the first solution or, if there is an objective, the best."""
    model, objective = header.model, header.model.objective

    def cost(assignment: Assignment) -> int:
        checked_solution(header.puzzle, model, assignment, "the solver")
        return objective.sign * (objective.value(assignment) or 0) if objective else 0

    best = min(said.assignments, key=cost) if objective else next(iter(said.assignments))
    solution = checked_solution(header.puzzle, model, best, "the solver")
    if solution in found:
        raise VerificationError("the solver gave the solution that the file excludes.")
    if any(cost(each) != cost(best) for each in found.values()):
        raise VerificationError("the solver's solution and the excluded one are not equally good.")
    # An answer that leaves out its zeros can be cut off, and still be a solution.
    stated = said.objective if _is_optimizing(header) else None
    if stated is not None and not isclose(abs(stated), abs(cost(best)), rel_tol=1e-7, abs_tol=0.5):
        raise InputError(
            f"the solver states the objective {stated:g}, which its values do not give. "
            "Is the answer cut off, or to another file?"
        )
    found[solution] = best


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
    return TARGETS[header.format].read_answer(lines, header.variables)


def _excluded(header: Header, source: str) -> dict[Any, Assignment]:
    """The excluded solution, if any. It comes from a file, so it too is verified."""
    model, assignment = header.model, header.excluded
    if assignment is None:
        return {}
    if header.version == 1 and model.outputs != tuple(range(len(model.names))):
        # The file holds no values for the other variables.
        completed = solve(model.with_constraints(Table(model.outputs, (assignment,))))
        if not completed.count:
            raise VerificationError(f"{source}: what the file excludes is not a solution.")
        assignment = completed.assignments[0]
    return {checked_solution(header.puzzle, model, assignment, source): assignment}
