"""`kenmodel export`"""

import sys
from typing import Annotated

import typer

from kenmodel.cli.options import From, Source, only_puzzle
from kenmodel.exporting.export import export as export_puzzle
from kenmodel.exporting.export import exported_lines
from kenmodel.exporting.targets import find_target


def export(
    source: Source,
    output: Annotated[
        str, typer.Option("--output", "-o", metavar="FILE", help="Or - for standard output.")
    ],
    to: Annotated[
        str | None, typer.Option(metavar="FORMAT", help="cnf or mps. By default, the suffix.")
    ] = None,
    backend: Annotated[
        str | None,
        typer.Option("--backend", "-b", metavar="NAME", help="Write exactly what it solves."),
    ] = None,
    format: From = None,
) -> None:
    """Write a puzzle's model for another solver.

    Example: kenmodel export example-6x6 -o puzzle.cnf
    """
    puzzle = only_puzzle(source, format)
    if output == "-":
        lines = exported_lines(puzzle, find_target(to, output), backend)
        sys.stdout.writelines(f"{line}\n" for line in lines)
    else:
        export_puzzle(puzzle, output, to, backend=backend)
