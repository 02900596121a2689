"""`kenmodel check`"""

import sys
from collections.abc import Iterator
from typing import Annotated

import typer

from kenmodel.cli import results
from kenmodel.cli.drawing import Board, side_by_side
from kenmodel.cli.options import (
    BackendName,
    From,
    Json,
    Source,
    Timeout,
    all_entries,
    for_each_puzzle,
    only_puzzle,
)
from kenmodel.cli.output import Exit, counted, json_line
from kenmodel.formats import load_grid
from kenmodel.puzzle import Puzzle, cell_name
from kenmodel.solving.check import Check
from kenmodel.solving.check import check as check_puzzle
from kenmodel.verification import Entries, verify

_VERDICTS = {
    "unique": "The puzzle is sound: it has exactly one solution.",
    "ambiguous": "The puzzle is ambiguous: it has more than one solution.",
    "unsatisfiable": "The puzzle has no solution.",
    "unknown": "It is unknown whether the puzzle has exactly one solution.",
}


def check(
    source: Source,
    grid_file: Annotated[
        str | None,
        typer.Option("--grid", metavar="FILE", help="A player's grid, with . for an empty cell."),
    ] = None,
    backend: BackendName = "auto",
    timeout: Timeout = None,
    format: From = None,
    as_json: Json = False,
) -> Exit:
    """Check that a puzzle has exactly one solution, and that a player's grid is right.

    Example: kenmodel check example-6x6
    """

    def job(name: str, puzzle: Puzzle) -> Exit:
        grid = None if grid_file is None else load_grid(grid_file, puzzle)
        report = check_puzzle(puzzle, grid, backend=backend, timeout=timeout)
        if as_json:
            record: dict[str, object] = {"puzzle": name, "verdict": report.verdict, "conflict": []}
            sys.stdout.write(json_line(record | ({"wrong": report.wrong} if grid else {})))
        else:
            print(results.heading(name, puzzle), *_as_text(puzzle, grid, report), sep="\n")
        if report.reason:
            return Exit.OUT_OF_TIME
        return Exit.DONE if report.verdict == "unique" and not report.wrong else Exit.FAILED

    if grid_file is not None:
        return job(source, only_puzzle(source, format))
    return for_each_puzzle(all_entries([source], format), job)


def _as_text(puzzle: Puzzle, grid: Entries | None, report: Check) -> Iterator[str]:
    if grid:
        yield from side_by_side(puzzle, [Board(grid, frozenset(report.wrong))])
    yield _VERDICTS[report.verdict]
    if report.reason:
        yield f"The check is incomplete: {report.reason}."
    if grid is None:
        return
    if report.wrong:
        yield f"Wrong, in brackets: {'; '.join(map(cell_name, report.wrong))}."
        yield from (f"  {broken.text}" for broken in verify(puzzle, grid))
    elif empty := sum(entry is None for row in grid for entry in row):
        if report.solutions and not report.reason:
            yield f"The grid is right so far, with {counted(empty, 'cell')} to go."
    else:
        yield "The grid is complete and right."
