"""The arguments and options that commands share."""

from collections.abc import Callable, Iterable, Iterator
from typing import Annotated

import typer

from kenmodel.cli.output import Exit, report
from kenmodel.errors import InputError, KenmodelError
from kenmodel.formats import Entry, Unread, entries, find_format, unread_entries
from kenmodel.puzzle import Puzzle

_SOURCES = "A file, a folder, - for standard input, a bundled puzzle's name, or a Keen ID."

Sources = Annotated[list[str], typer.Argument(metavar="PUZZLE", help=_SOURCES)]
Source = Annotated[str, typer.Argument(metavar="PUZZLE", help=_SOURCES)]
From = Annotated[
    str | None,
    typer.Option("--from", metavar="FORMAT", help="The puzzle's format, if it is not recognised."),
]
BackendName = Annotated[
    str,
    typer.Option("--backend", "-b", metavar="NAME[:OPTION,...]", help="See `kenmodel list`."),
]
Timeout = Annotated[
    float | None,
    typer.Option(min=0, metavar="SECONDS", help="The time for each puzzle, building included."),
]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON object a line.")]


def all_entries(sources: Iterable[str], format: str | None) -> Iterator[Entry]:
    """Every puzzle of the sources, good or bad, read as it is needed."""
    return map(Unread.read, all_unread(sources, format))


def all_unread(sources: Iterable[str], format: str | None) -> Iterator[Unread]:
    """The same, left for the taker to read."""
    if format is not None:
        find_format(format)  # One complaint, not one a file.
    return (entry for source in sources for entry in unread_entries(source, format))


def for_each_puzzle(found: Iterable[Entry], job: Callable[[str, Puzzle], Exit]) -> Exit:
    """Call `job(name, puzzle)` on each puzzle, report those that fail, return the highest code."""
    worst = Exit.DONE
    for name, puzzle in found:
        try:
            if isinstance(puzzle, InputError):
                raise puzzle
            worst = max(worst, job(name, puzzle))
        except KenmodelError as error:
            worst = max(worst, report(error, name))
    return worst


def only_puzzle(source: str, format: str | None) -> Puzzle:
    """The puzzle of a source that must hold exactly one."""
    found = entries(source, format)
    first = next(found)
    if next(found, None) is not None:
        raise InputError(f"there are several puzzles here. Pick one, such as {first.name}", source)
    if isinstance(first.puzzle, InputError):
        raise first.puzzle
    return first.puzzle
