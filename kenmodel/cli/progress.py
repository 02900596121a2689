"""Progress bars over many puzzles."""

import os
import sys
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager
from time import monotonic
from typing import TypeVar

from kenmodel.cli.options import all_unread
from kenmodel.cli.output import console, printable

T = TypeVar("T")

_QUIET_SECONDS = 0.5


def with_progress(
    done: Iterator[T], sources: list[str], format: str | None, *, hide: bool = False
) -> Generator[T, None, None]:
    """Pass on one item for each puzzle of the sources, under a bar.

    Results that scroll by on the terminal show progress enough.
    """
    hide = hide or sys.stdout.isatty()
    return with_bar(done, "Solving", lambda: _total(sources, format), hide=hide)


def with_bar(
    done: Iterator[T], label: str, total: Callable[[], int | None], *, hide: bool = False
) -> Generator[T, None, None]:
    """Pass on the items, under a bar on standard error if that is a terminal.

    A short run needs no bar, and then the total is never asked for.
    """
    if hide or not sys.stderr.isatty():
        yield from done
        return
    shown_from = monotonic() + _QUIET_SECONDS
    for count, item in enumerate(done, 1):
        yield item
        if monotonic() > shown_from:
            yield from _under_bar(done, label, count, total())


def watched(done: Iterator[T], label: str, total: int | None, /) -> Iterator[T]:
    """`with_bar`, for work that knows its total."""
    return with_bar(done, label, lambda: total)


def _under_bar(done: Iterator[T], label: str, so_far: int, total: int | None) -> Iterator[T]:
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

    columns = label, BarColumn(), MofNCompleteColumn(), TimeRemainingColumn()
    with Progress(
        *columns, console=console(stderr=True), transient=True, redirect_stdout=False
    ) as progress:
        task = progress.add_task("", total=total, completed=so_far)
        for item in done:
            yield item
            progress.advance(task)


@contextmanager
def progress_of_runs(total: int) -> Iterator[Callable[[str], None]]:
    """Yield a function that announces the next run. It draws between runs, never during one."""
    if not sys.stderr.isatty():
        yield lambda _: None
        return
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn

    text = TextColumn("{task.description}", markup=False)
    columns = BarColumn(20), MofNCompleteColumn(), TimeElapsedColumn(), text
    screen = console(stderr=True)
    with Progress(*columns, console=screen, auto_refresh=False, transient=True) as progress:
        task = progress.add_task("", total=total)
        done = iter(range(total))
        yield lambda label: progress.update(
            task, completed=next(done), description=printable(label), refresh=True
        )


def _total(sources: list[str], format: str | None) -> int | None:
    """How many puzzles there are, unless some come through a pipe, which can be read only once."""
    for path in (path for source in sources for path in (source, source.rpartition("#")[0])):
        stored = os.path.isfile(path) or os.path.isdir(path)  # noqa: PTH112, PTH113
        if path == "-" or (os.path.lexists(path) and not stored):
            return None
    return sum(1 for _ in all_unread(sources, format))
