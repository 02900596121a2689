"""`kenmodel check`"""

import sys
from collections.abc import Iterator
from typing import Annotated, Any

import typer

from kenmodel._support.deadline import Deadline
from kenmodel._support.wording import counted
from kenmodel.cli import results
from kenmodel.cli.folders import Folder
from kenmodel.cli.options import (
    BackendName,
    From,
    GridFile,
    Json,
    Problem,
    Timeout,
    all_problems,
    for_each_puzzle,
    has_several,
    only_puzzle,
    time_allowed,
)
from kenmodel.cli.output import Exit, json_line, printable
from kenmodel.cli.values import solution_lines
from kenmodel.drawing.scene.split_cages import split_advice
from kenmodel.drawing.terminal import Filling, side_by_side
from kenmodel.errors import InputError, VerificationError
from kenmodel.formats.json.numbers import json_number
from kenmodel.formats.json.records import rule_record
from kenmodel.formats.overwriting import Inputs
from kenmodel.loading import Entry, ProblemEntry, players_grid
from kenmodel.model import Constraint, Model
from kenmodel.puzzle import Cage, Grid, Puzzle, cell_name
from kenmodel.puzzle.pencil import without_pencil_marks
from kenmodel.puzzle.verification import Entries, verify
from kenmodel.solving.checking.check import Check
from kenmodel.solving.checking.check import check as check_puzzle

Report = Check[Grid, Cage]

_CERTIFIED = "The certificate is in {}. Its README.txt says how to check it."
_NOT_CERTIFIED = "No certificate was written: no proof was found within the limits."
_VERDICTS = {
    "unique": "The puzzle is sound: it has exactly one solution.",
    "ambiguous": "The puzzle is ambiguous: it has more than one solution.",
    "unsatisfiable": "The puzzle has no solution.",
    "unknown": "It is unknown whether the puzzle has exactly one solution.",
}
_MODEL_VERDICTS = {
    "unique": "The model has exactly one {}.",
    "ambiguous": "The model has more than one {}. Here are two.",
    "unsatisfiable": "The model has no solution.",
    "unknown": "It is unknown whether the model has exactly one {}.",
}


def check(
    source: Problem,
    grid_file: GridFile = None,
    certificate: Annotated[
        str | None,
        typer.Option(metavar="DIR", help="Write the solution, a CNF and a DRAT proof here."),
    ] = None,
    encoding: Annotated[
        str | None,
        typer.Option(metavar="OPTION,...", help="The certificate's, as in amo=ladder,cages=adder."),
    ] = None,
    backend: BackendName = "auto",
    timeout: Timeout = None,
    format: From = None,
    as_json: Json = False,
) -> Exit:
    """Check that a puzzle or model has exactly one solution, and that a player's grid is right.

    With no solution, it shows the cages at fault and the changes to one clue that mend it.

    Example: kenmodel check example-6x6
    """
    if encoding is not None:
        _check_encoding(encoding, certificate)
    found: Iterator[Entry | ProblemEntry] = all_problems([source], format)
    if grid_file is not None:
        found = iter([Entry(source, only_puzzle(source, format))])
    several, found = has_several(found)
    inputs = Inputs([source, grid_file])
    folders = Folder(certificate, inputs) if certificate and several else None

    def job(name: str, puzzle: Puzzle | Model) -> Exit:
        deadline = Deadline(allowed := time_allowed(timeout))
        report: Check[Any, Any]
        if isinstance(puzzle, Model):
            report = check_puzzle(puzzle, backend=backend, timeout=allowed)
            lines, details = _model_text(puzzle, report), _model_record(puzzle, report)
        else:
            grid = players_grid(grid_file, puzzle)
            report = check_puzzle(puzzle, grid, backend=backend, timeout=allowed)
            lines = _as_text(puzzle, without_pencil_marks(grid) if grid else None, report)
            details = _as_record(report) | ({"wrong": report.wrong} if grid else {})
        if not as_json:
            print(results.heading(name, puzzle), *lines, sep="\n")
            _print_caveat(report, backend)
        record = {"puzzle": name, **details}
        code = _exit_code(report)
        if certificate:
            sys.stdout.flush()
            folder = str(folders.file_for(name, "")) if folders else certificate
            written = _certified(puzzle, report, folder, encoding, inputs, deadline)
            record["certificate"] = folder if written else None
            code = code if written else Exit.OUT_OF_TIME
            if not as_json:
                print(printable(_CERTIFIED.format(folder)) if written else _NOT_CERTIFIED)
        if as_json:
            sys.stdout.write(json_line(record))
        return code

    return for_each_puzzle(found, job)


def _model_record(model: Model, report: Check[tuple[int, ...], Constraint]) -> dict[str, object]:
    return {
        "verdict": report.verdict,
        "solutions": report.solutions,
        **results.output_names(model),
        "objective": json_number(report.objective),
        "optimal": report.optimal,
        "conflict": [*map(model.describe, report.conflict)],
        "reason": report.reason,
    }


def _model_text(model: Model, report: Check[tuple[int, ...], Constraint]) -> Iterator[str]:
    yield _MODEL_VERDICTS[report.verdict].format(
        "optimal solution" if model.objective else "solution"
    )
    for at, solution in enumerate(report.solutions):
        yield from [""] * at
        yield from solution_lines(model, solution)
    if report.objective is not None:
        yield f"{results.objective_text(report.objective, report.optimal)}."
    if report.conflict:
        yield "These constraints cannot all be met:"
        yield from (printable(f"  {model.describe(each)}") for each in report.conflict)
    if report.reason:
        yield f"The check is incomplete: {report.reason}."


def _print_caveat(report: Check[Any, Any], backend: str) -> None:
    if report.verdict == "unique" and backend.strip().lower().startswith("external"):
        print("That there is no other is unverified: it is the outside solver's word.")


def _check_encoding(encoding: str, certificate: str | None) -> None:
    """Refuse a bad one once, before any puzzle is solved."""
    from kenmodel.compiler.encodings.languages.dimacs import DIMACS
    from kenmodel.exporting.export import choose_encoding

    if not certificate:
        raise InputError("--encoding is that of a certificate's CNF. Add --certificate DIR.")
    choose_encoding(DIMACS, encoding, None)


def _certified(
    puzzle: Puzzle | Model,
    report: Check[Any, Any],
    folder: str,
    encoding: str | None,
    inputs: Inputs,
    deadline: Deadline,
) -> bool:
    from kenmodel.exporting.certificate import certify, files_of

    inputs.protect(*files_of(folder))
    if report.verdict == "unknown":
        return False
    verdict = certify(puzzle, folder, timeout=deadline.remaining(), encoding=encoding)
    if verdict not in (report.verdict, "unknown"):
        raise VerificationError(f"the solvers disagree: {report.verdict} or {verdict}.")
    return verdict != "unknown"


def _exit_code(report: Check[Any, Any]) -> Exit:
    """The exit code. An unsolvable puzzle has failed, even if its diagnosis was cut short."""
    if report.reason and report.verdict != "unsatisfiable":
        return Exit.OUT_OF_TIME
    return Exit.DONE if report.verdict == "unique" and not report.wrong else Exit.FAILED


def _as_record(report: Report) -> dict[str, object]:
    return {
        "verdict": report.verdict,
        "solutions": report.solutions,
        "conflict": [cage.cells for cage in report.conflict],
        "conflict_givens": [(*cell, digit) for cell, digit in report.conflict_givens],
        "conflict_less_than": report.conflict_less_than,
        "conflict_rules": [*map(rule_record, report.conflict_rules)],
        "repairs": [{"cells": x.cells, "old": x.old, "new": x.new} for x in report.repairs],
        "reason": report.reason,
    }


def _diagnosis(puzzle: Puzzle, report: Report) -> Iterator[str]:
    clues = [(str(cage), cage.cells) for cage in report.conflict]
    clues += [(f"the given {x} at {cell_name(at)}", (at,)) for at, x in report.conflict_givens]
    clues += [(f"{cell_name(a)} < {cell_name(b)}", (a, b)) for a, b in report.conflict_less_than]
    clues += [(printable(rule.sentence()), rule.cells) for rule in report.conflict_rules]
    if not clues:
        yield "No grid keeps its lines, regions and diagonals, whatever the clues."
        return
    yield from side_by_side(puzzle, [Filling(None, {cell for _, cells in clues for cell in cells})])
    if len(clues) == 1:
        yield "This clue, in brackets, cannot be met:"
    else:
        yield f"These {len(clues)} clues, in brackets, contradict each other:"
    yield from (f"  {text}" for text, _ in clues)
    advice = split_advice(puzzle)
    yield from map(printable, advice)
    if report.repairs:
        yield f"{'If not, any' if advice else 'Any'} one of these changes makes the puzzle unique:"
        yield from (
            printable(f"  {x.old} to {x.new} at {cell_name(x.cells[0])}") for x in report.repairs
        )
    elif not report.reason:
        yield "No new target or operation for a single clue was found to make it unique."


def _ambiguity(puzzle: Puzzle, one: Grid, other: Grid) -> Iterator[str]:
    differing = {(r, c) for r, c in puzzle.cells if one[r - 1][c - 1] != other[r - 1][c - 1]}
    yield from side_by_side(puzzle, [Filling(one, differing), Filling(other, differing)])
    yield f"These two differ in {counted(len(differing), 'cell')}, in brackets."


def _as_text(puzzle: Puzzle, grid: Entries | None, report: Report) -> Iterator[str]:
    yield _VERDICTS[report.verdict]
    if report.verdict == "unsatisfiable":
        yield from _diagnosis(puzzle, report)
    elif report.verdict == "ambiguous" and not grid:  # A player would not want the answers.
        yield from _ambiguity(puzzle, *report.solutions)
    if report.reason:
        yield f"The check is incomplete: {report.reason}."
    if grid:
        yield from _entries(puzzle, grid, report)


def _entries(puzzle: Puzzle, grid: Entries, report: Report) -> Iterator[str]:
    yield from side_by_side(puzzle, [Filling(grid, frozenset(report.wrong))])
    if report.wrong:
        yield f"Wrong, in brackets: {'; '.join(map(cell_name, report.wrong))}."
        yield from (f"  {broken.text}" for broken in verify(puzzle, grid))
        marked = [(r, c) for r, c in report.wrong if grid[r - 1][c - 1] is None]
        yield from (f"  the marks at {cell_name(cell)} leave out its digit" for cell in marked)
    elif empty := sum(entry is None for row in grid for entry in row):
        if report.solutions and not report.reason:
            yield f"The grid is right so far, with {counted(empty, 'cell')} to go."
    else:
        yield "The grid is complete and right."
