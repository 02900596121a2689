"""Items as the bytes of a file, and those bytes on disk."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import replace
from typing import Protocol, TypeVar

from kenmodel._support.files import StrPath, replacing
from kenmodel._support.wording import counted
from kenmodel.drawing.pictures.items import Item
from kenmodel.drawing.pictures.options import RenderOptions
from kenmodel.drawing.pictures.panel import Panel
from kenmodel.drawing.pictures.pdf import pdf, png
from kenmodel.drawing.pictures.svg import svg
from kenmodel.drawing.scene.text import plain
from kenmodel.errors import InputError, Unsupported
from kenmodel.puzzle import Puzzle

T = TypeVar("T")


class Watcher(Protocol):
    """Passes things on, perhaps under a progress bar."""

    def __call__(self, things: Iterator[T], label: str, total: int | None, /) -> Iterator[T]: ...


def unwatched(things: Iterator[T], label: str, total: int | None, /) -> Iterator[T]:
    return things


def painted(items: Sequence[Item], options: RenderOptions, watch: Watcher = unwatched) -> bytes:
    """A PDF booklet of the items, or an SVG or PNG picture of the only one."""
    if options.format == "pdf":
        return _booklet(
            items, title_of(items, options), options, watch, answers=options.answers is True
        )
    if len(items) > 1:
        raise Unsupported(
            f"{options.format.upper()} holds one puzzle. Write a file for each, or a PDF."
        )
    item = items[0]
    if options.title:
        item = item._replace(puzzle=replace(item.puzzle, title=options.title))
    figure = Panel(item, options.show, options.words).picture()
    return png(figure) if options.format == "png" else svg(figure, _label(item.puzzle)).encode()


def answer_key(items: Sequence[Item], options: RenderOptions, watch: Watcher) -> bytes:
    """A PDF of the answers alone."""
    return _booklet(items, options.words("answers"), options, watch, puzzles=False, answers=True)


def title_of(items: Sequence[Item], options: RenderOptions) -> str:
    """The document's title: the user's, or else that of its only puzzle."""
    return plain(options.title) or (_label(items[0].puzzle) if len(items) == 1 else "Puzzles")


def write_together(contents: Mapping[StrPath, bytes]) -> None:
    """No file is replaced alone."""
    with ExitStack() as drafts:
        for target, content in contents.items():
            stream = drafts.enter_context(replacing(target))
            stream.write(content)
            stream.flush()  # A full disk must show before any file is replaced.


def dealt(items: Sequence[T], sheets: int) -> list[Sequence[T]]:
    """Like cards, so that from 30 easy puzzles and 30 hard, each of 30 sheets gets one of each."""
    if len(items) % sheets:
        raise InputError(
            f"{counted(len(items), 'puzzle')} cannot be shared evenly among {sheets:,} sheets."
        )
    return [items[first::sheets] for first in range(sheets)]


def _booklet(
    items: Sequence[Item], title: str, options: RenderOptions, watch: Watcher, **parts: bool
) -> bytes:
    from kenmodel.drawing.pictures.booklet import booklet  # Page layout is slow to load.

    pages = booklet(dealt(items, options.sheets), options, **parts)
    return pdf(watch(pages, "Pages", None), title)


def _label(puzzle: Puzzle) -> str:
    return plain(puzzle.title) or f"A {puzzle.rows}×{puzzle.columns} puzzle"
