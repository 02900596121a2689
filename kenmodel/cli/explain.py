"""`kenmodel explain`"""

import shutil
import sys
import textwrap
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Annotated

import typer

import kenmodel
from kenmodel.cli import results
from kenmodel.cli.options import (
    From,
    GridFile,
    Json,
    Sources,
    Timeout,
    all_entries,
    for_each_puzzle,
    only_puzzle,
    time_allowed,
)
from kenmodel.cli.output import Exit, json_line, printable
from kenmodel.drawing.terminal import Filling, side_by_side
from kenmodel.errors import InputError
from kenmodel.formats.json.records import rule_record
from kenmodel.loading import players_grid
from kenmodel.puzzle import Puzzle
from kenmodel.puzzle.pencil import without_pencil_marks
from kenmodel.puzzle.verification import Entries
from kenmodel.rules.cells import read_cell

if TYPE_CHECKING:
    from kenmodel.explaining import Explanation, Step


def explain(
    sources: Sources,
    grid_file: GridFile = None,
    next_only: Annotated[
        bool, typer.Option("--next", help="Give away only the next placement.")
    ] = False,
    cell: Annotated[
        str | None, typer.Option(metavar="r2c3", help="Only the steps that lead to this cell.")
    ] = None,
    timeout: Timeout = None,
    format: From = None,
    as_json: Json = False,
) -> Exit:
    """Solve step by step, as a person would, and grade the puzzle.

    Example: kenmodel explain example-4x4
    """

    goal = None if cell is None else read_cell(cell)

    def job(name: str, puzzle: Puzzle) -> Exit:
        grid = players_grid(grid_file, puzzle)
        found = kenmodel.explain(
            puzzle, grid, next_only=next_only, cell=goal, timeout=time_allowed(timeout)
        )
        if as_json:
            sys.stdout.write(json_line(_as_record(name, found, with_wrong=grid is not None)))
        else:
            entries = without_pencil_marks(grid) if grid else None
            lines = _as_text(puzzle, entries, found, next_only=next_only or bool(goal))
            print(results.heading(name, puzzle), *lines, sep="\n")
        if found.verdict == "unknown":
            return Exit.OUT_OF_TIME
        return Exit.DONE if found.verdict == "unique" and not found.wrong else Exit.FAILED

    if grid_file is None:
        return for_each_puzzle(all_entries(sources, format), job)
    if len(sources) > 1:
        raise InputError("--grid belongs to one puzzle, but several are named.")
    return job(sources[0], only_puzzle(sources[0], format))


def _as_record(name: str, found: "Explanation", *, with_wrong: bool) -> dict[str, object]:
    return {
        "puzzle": name,
        "verdict": found.verdict,
        "difficulty": found.difficulty,
        "hardest": found.hardest,
        "summary": found.summary,
        **({"wrong": found.wrong} if with_wrong else {}),
        "steps": [_step_record(step) for step in found.steps],
    }


def _step_record(step: "Step") -> dict[str, object]:
    return {
        "technique": step.technique,
        "text": step.text,
        "placed": step.placed,
        "removed": step.removed,
        "cells": step.cells,
        "cages": [cage.cells for cage in step.cages],
        "rules": [*map(rule_record, step.rules)],
        "case": [_step_record(each) for each in step.case],
    }


def _as_text(
    puzzle: Puzzle, grid: Entries | None, found: "Explanation", *, next_only: bool
) -> Iterator[str]:
    yield from side_by_side(puzzle, [Filling(grid, frozenset(found.wrong))])
    if found.wrong:
        cells = ", ".join(f"r{row}c{column}" for row, column in found.wrong)
        yield _wrapped(f"Wrong, in brackets: {cells}. The steps treat such cells as empty.")
        if marked := [f"r{r}c{c}" for r, c in found.wrong if grid and grid[r - 1][c - 1] is None]:
            yield _wrapped(f"The marks leave out the right digit at {', '.join(marked)}.")
    elif grid and found.verdict in ("unique", "ambiguous"):
        full = all(None not in row for row in grid)
        yield "The grid is complete and right." if full else "The grid is right so far."
    if found.steps:
        yield "In the steps, r2c3 means row 2, column 3."
    yield from _numbered(found.steps)
    if not next_only and found.verdict != "unsatisfiable" and found.steps:
        yield from side_by_side(puzzle, [Filling(_reached(puzzle, grid, found))])
    yield _wrapped(found.summary)
    if found.verdict == "unsatisfiable":
        yield _wrapped(
            "A clue may be mistyped: 'kenmodel check' finds which, and suggests a repair."
        )


def _numbered(steps: Sequence["Step"]) -> Iterator[str]:
    width = len(str(len(steps)))
    for number, step in enumerate(steps, 1):
        yield _wrapped(_labelled(step), f"{number:>{width}}. ")
        if len(step.case) > 1:  # A lone contradiction is in the sentence already.
            yield from (_wrapped(_labelled(each), " " * (width + 2) + "- ") for each in step.case)


def _labelled(step: "Step") -> str:
    return printable(f"{step.label.capitalize()}: {step.text}")


def _wrapped(text: str, lead: str = "") -> str:
    """The text, wrapped on a terminal only, so that a pipe gets one step a line."""
    if not sys.stdout.isatty():
        return lead + text
    width = max(shutil.get_terminal_size().columns, 2 * len(lead) + 1)
    return textwrap.fill(text, width, initial_indent=lead, subsequent_indent=" " * len(lead))


def _reached(puzzle: Puzzle, grid: Entries | None, found: "Explanation") -> Entries:
    """The player's right entries and the steps' placements."""
    rows = [list(row) for row in grid or [[None] * puzzle.columns] * puzzle.rows]
    for row, column in found.wrong:
        rows[row - 1][column - 1] = None
    for row, column, digit in (mark for step in found.steps for mark in step.placed):
        rows[row - 1][column - 1] = digit
    return rows
