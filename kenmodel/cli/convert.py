"""`kenmodel convert`"""

import sys
from collections.abc import Callable, Iterable
from typing import Annotated

from kenmodel._support.files import replacing
from kenmodel.cli.folders import Folder, needs_folder
from kenmodel.cli.options import (
    From,
    Problems,
    all_problems,
    for_each_puzzle,
    format_option,
    has_several,
    output_option,
)
from kenmodel.cli.output import Exit
from kenmodel.errors import InputError
from kenmodel.formats import Format, dumps, find_format, save
from kenmodel.formats.losses import check_replaceable
from kenmodel.formats.overwriting import Inputs
from kenmodel.loading import ProblemEntry
from kenmodel.model import Model
from kenmodel.puzzle import Puzzle


def convert(
    sources: Problems,
    to: Annotated[str, format_option("--to", "See `kenmodel list`.")],
    output: Annotated[str, output_option()] = "-",
    format: From = None,
) -> Exit:
    """Write puzzles in another format, or models as json.

    Example: kenmodel convert example-6x6 --to keen
    """
    target, inputs = find_format(to), Inputs(sources)
    several, entries = has_several(all_problems(sources, format))
    if needs_folder(output, target, several):
        return _to_folder(entries, target, Folder(output, inputs))
    inputs.protect(output, in_place=True)
    if output == "-":
        return _to_stream(entries, target, sys.stdout.write)
    if output in inputs:
        check_replaceable(output, format, target)
    with replacing(output) as stream:
        if _to_stream(entries, target, lambda text: stream.write(text.encode())):
            # The file may be the very one that holds the puzzles that failed.
            raise InputError("not written, since not every puzzle could be converted.", output)
    return Exit.DONE


def _to_folder(entries: Iterable[ProblemEntry], target: Format, folder: Folder) -> Exit:
    def job(name: str, puzzle: Puzzle | Model) -> Exit:
        save(puzzle, folder.file_for(name, target.suffix), target.name)
        return Exit.DONE

    return for_each_puzzle(entries, job)


def _to_stream(
    entries: Iterable[ProblemEntry], target: Format, write: Callable[[str], object]
) -> Exit:
    separator = ""

    def job(_: str, puzzle: Puzzle | Model) -> Exit:
        nonlocal separator
        write(separator + dumps(puzzle, target.name))
        separator = target.separator
        return Exit.DONE

    return for_each_puzzle(entries, job)
