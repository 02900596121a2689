"""The arguments and options that commands share."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from itertools import chain, count, islice
from time import process_time
from typing import TYPE_CHECKING, Annotated, TypeVar

import typer

from kenmodel._support.deadline import after_loading
from kenmodel.cli import completion
from kenmodel.cli.output import Exit, complain, report
from kenmodel.errors import FAILURES, InputError
from kenmodel.formats.registry import find_readable
from kenmodel.loading import Entry, ProblemEntry, Unread, entries, unread_entries
from kenmodel.puzzle import Puzzle

if TYPE_CHECKING:
    from concurrent.futures import Executor

T = TypeVar("T")

_PUZZLE = typer.Argument(
    metavar="PUZZLE",
    help="A file, a folder, - for standard input, a bundled puzzle's name, a game ID or a picture.",
    autocompletion=completion.puzzles,
)


def backend_option(help: str, default: bool | str = True) -> object:
    """`--backend`"""
    return typer.Option(
        "--backend",
        "-b",
        metavar="NAME[:OPTION,...]",
        help=help,
        show_default=default,
        autocompletion=completion.backends,
    )


def format_option(name: str, help: str, panel: str | None = None) -> object:
    """An option that names a puzzle format."""
    return typer.Option(
        name, metavar="FORMAT", help=help, rich_help_panel=panel, autocompletion=completion.formats
    )


def output_option(panel: str | None = None) -> object:
    """`--output`"""
    help = "A file, a folder for one file a puzzle, or - for standard output."
    return typer.Option("--output", "-o", metavar="FILE", help=help, rich_help_panel=panel)


_PROBLEM = typer.Argument(
    metavar="PUZZLE",
    help=f"{_PUZZLE.help} Or a saved model, or the name of a model in a plug-in.",
    autocompletion=completion.puzzles,
)

Sources = Annotated[list[str], _PUZZLE]
Problems = Annotated[list[str], _PROBLEM]
Problem = Annotated[str, _PROBLEM]
Source = Annotated[str, _PUZZLE]
From = Annotated[
    str | None, format_option("--from", "The puzzle's format, if it is not recognised.")
]
BackendName = Annotated[str, backend_option("See `kenmodel list`.")]
Jobs = Annotated[
    int,
    typer.Option("--jobs", "-j", min=0, metavar="J", help="Processes to use; 0 for one a core."),
]
Cluster = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="A Dask scheduler to run the work on.")
]
Timeout = Annotated[
    float | None,
    typer.Option(min=0, metavar="SECONDS", help="The time for each puzzle, building included."),
]
GridFile = Annotated[
    str | None,
    typer.Option(
        "--grid", metavar="FILE", help="A player's grid: digits, . if empty, {2,5} for marks."
    ),
]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON object a line.")]

_puzzles_timed = count()


def workers(jobs: int, cluster: str | None) -> AbstractContextManager["Executor | None"]:
    """The executor that `--jobs` or `--cluster` asks for. None means this process."""
    if cluster is not None:
        if jobs != 1:
            raise InputError("choose --jobs for this machine or --cluster, not both.")
        from kenmodel.solving.workers.cluster import connected

        return connected(cluster, complain)
    if jobs == 1:
        return nullcontext()
    from kenmodel.solving.workers.pool import LocalPool

    return LocalPool(jobs)


def time_allowed(timeout: float | None) -> float | None:
    """The time for the next puzzle. The first one of a process pays for its start-up."""
    return timeout if next(_puzzles_timed) else after_loading(timeout, process_time())


def all_entries(sources: Iterable[str], format: str | None) -> Iterator[Entry]:
    """Every puzzle of the sources, good or bad, read as it is needed."""
    return map(Unread.read, all_unread(sources, format))


def all_problems(sources: Iterable[str], format: str | None) -> Iterator[ProblemEntry]:
    """Every puzzle or model of the sources, good or bad, read as it is needed."""
    return map(Unread.read_problem, all_unread(sources, format))


def all_unread(sources: Iterable[str], format: str | None) -> Iterator[Unread]:
    """Every entry of the sources, not yet parsed, so that a worker can parse it."""
    if format is not None:
        find_readable(format)  # One complaint, not one a file.
    return (entry for source in sources for entry in unread_entries(source, format))


def has_several(found: Iterator[T]) -> tuple[bool, Iterator[T]]:
    """Whether there is a second entry, and an iterator over all of them."""
    opening = list(islice(found, 2))
    return len(opening) > 1, chain(opening, found)


def for_each_puzzle(
    found: Iterable[tuple[str, T | InputError]], job: Callable[[str, T], Exit]
) -> Exit:
    """Call `job(name, puzzle)` on each puzzle or model, report failures, return the worst code."""
    worst = Exit.DONE
    for name, puzzle in found:
        try:
            if isinstance(puzzle, InputError):
                raise puzzle
            worst = max(worst, job(name, puzzle))
        except FAILURES as error:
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
