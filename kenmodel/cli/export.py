"""`kenmodel export`"""

import sys
from contextlib import nullcontext
from pathlib import Path
from typing import Annotated

import typer

from kenmodel._support.files import replacing
from kenmodel.cli import completion
from kenmodel.cli.folders import Folder, names_folder
from kenmodel.cli.options import (
    From,
    Problems,
    all_problems,
    backend_option,
    for_each_puzzle,
    has_several,
    output_option,
)
from kenmodel.cli.output import Exit, duration, printable
from kenmodel.errors import InputError
from kenmodel.exporting.compression import write_lines
from kenmodel.exporting.export import choose_encoding, exported
from kenmodel.exporting.targets import TARGETS, find_target
from kenmodel.formats.overwriting import Inputs
from kenmodel.model import Model
from kenmodel.puzzle import Puzzle

_TO = f"{', '.join(TARGETS)}; add .gz or .xz to compress. By default, the suffix."


def export(
    sources: Problems,
    output: Annotated[str, output_option()],
    to: Annotated[
        str | None, typer.Option(metavar="FORMAT", help=_TO, autocompletion=completion.exports)
    ] = None,
    encoding: Annotated[
        str | None, typer.Option(metavar="OPTION,...", help="Such as amo=ladder,cages=diagram.")
    ] = None,
    backend: Annotated[str | None, backend_option("Write exactly what it solves.")] = None,
    exclude_solution: Annotated[
        bool,
        typer.Option("--exclude-solution", help="Unsatisfiable exactly if the puzzle is unique."),
    ] = False,
    stats: Annotated[bool, typer.Option("--stats", help="Print sizes and build time.")] = False,
    format: From = None,
) -> Exit:
    """Write a puzzle or a model for another solver.

    Example: kenmodel export example-6x6 -o puzzle.cnf
    """
    language, compression = find_target(to, output)
    chosen = choose_encoding(language, encoding, backend)
    several, found = has_several(all_problems(sources, format))
    folder = _folder(output, Inputs(sources), several)

    def job(name: str, problem: Puzzle | Model) -> Exit:
        made = exported(problem, language, chosen, exclude_solution)
        path = folder.file_for(name, language.suffixes[0] + compression) if folder else output
        with nullcontext(sys.stdout.buffer) if path == "-" else replacing(path) as stream:
            write_lines(made.lines, stream, compression)
        if stats:
            line = printable(f"{name if path == '-' else path}: {_as_text(made.stats)}")
            print(line, file=sys.stderr if path == "-" else sys.stdout)
        return Exit.DONE

    return for_each_puzzle(found, job)


def _folder(output: str, inputs: Inputs, several: bool) -> Folder | None:
    if names_folder(output):
        return Folder(output, inputs)
    if several and (output == "-" or Path(output).suffix):
        raise InputError("a file holds one puzzle. For several, use -o FOLDER/ --to FORMAT.")
    inputs.protect(output)
    return Folder(output, inputs) if several else None


def _as_text(stats: dict[str, int | float]) -> str:
    counts = [f"{number:,} {key}" for key, number in stats.items() if key != "build_seconds"]
    return f"{', '.join(counts)}; built in {duration(stats['build_seconds'])}"
