"""Progress bars over many puzzles."""

import os
import sys
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager
from threading import Timer
from typing import TYPE_CHECKING, TypeVar

from kenmodel.cli.options import all_unread
from kenmodel.cli.output import console, printable

if TYPE_CHECKING:
    from rich.progress import Progress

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
    done: Iterator[T],
    label: str,
    total: Callable[[], int | None],
    *,
    hide: bool = False,
    scrolling: bool = False,
) -> Generator[T, None, None]:
    """Pass on the items, under a bar on standard error if that is a terminal.

    A short run needs no bar, and then the total is never asked for. If the items are `scrolling`
    by on the terminal, the bar stands only during a long wait for one.
    """
    if hide or not sys.stderr.isatty():
        yield from done
        return
    bar = _LateBar(label)
    bar.start(0)
    try:
        for so_far, item in enumerate(done, 1):
            if scrolling:
                bar.stop()
                yield item
                bar.start(so_far)
            else:
                bar.update(so_far, total)
                yield item
    finally:
        bar.stop()


def watched(done: Iterator[T], label: str, total: int | None, /) -> Iterator[T]:
    """`with_bar`, for work that knows its total."""
    return with_bar(done, label, lambda: total)


class _LateBar:
    """A bar that appears a moment after it is started, even if no item has come by then."""

    def __init__(self, label: str) -> None:
        self._label = label
        self._progress: Progress | None = None

    def start(self, so_far: int) -> None:
        self._so_far, self._has_total = so_far, False
        self._timer = Timer(_QUIET_SECONDS, self._show)
        self._timer.daemon = True
        self._timer.start()

    def update(self, so_far: int, total: Callable[[], int | None]) -> None:
        self._so_far = so_far
        if progress := self._progress:
            known = None if self._has_total else total()  # None leaves it as it is.
            progress.update(progress.task_ids[0], completed=so_far, total=known)
            self._has_total = True

    def stop(self) -> None:
        self._timer.cancel()
        self._timer.join()
        if self._progress:
            self._progress.stop()
            self._progress = None

    def _show(self) -> None:
        from rich import progress as parts

        counts = parts.MofNCompleteColumn(), parts.TimeElapsedColumn(), parts.TimeRemainingColumn()
        progress = parts.Progress(
            self._label,
            parts.BarColumn(),
            *counts,
            console=console(stderr=True),
            transient=True,
            redirect_stdout=False,
        )
        progress.add_task("", total=None, completed=self._so_far)
        progress.start()
        self._progress = progress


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
