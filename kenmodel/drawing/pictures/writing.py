"""Paints items as the bytes of an SVG, PNG or PDF file, and writes such files."""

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


class Progress(Protocol):
    """Yields the things that it is given, perhaps under a progress bar."""

    def __call__(self, things: Iterator[T], label: str, total: int | None, /) -> Iterator[T]: ...


def no_progress(things: Iterator[T], label: str, total: int | None, /) -> Iterator[T]:
    return things


def painted(
    items: Sequence[Item], options: RenderOptions, progress: Progress = no_progress
) -> bytes:
    """A PDF booklet of the items, or an SVG or PNG picture of the only one."""
    if options.format == "pdf":
        return _booklet(
            items, title_of(items, options), options, progress, answers=options.answers is True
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


def answer_key(items: Sequence[Item], options: RenderOptions, progress: Progress) -> bytes:
    """A PDF of the answers alone."""
    return _booklet(items, options.words("answers"), options, progress, puzzles=False, answers=True)


def title_of(items: Sequence[Item], options: RenderOptions) -> str:
    """The document's title: the user's, or else that of its only puzzle."""
    return plain(options.title) or (_label(items[0].puzzle) if len(items) == 1 else "Puzzles")


def write_together(contents: Mapping[StrPath, bytes]) -> None:
    """Write the files, and replace none of them unless all could be written."""
    with ExitStack() as drafts:
        for target, content in contents.items():
            stream = drafts.enter_context(replacing(target))
            stream.write(content)
            stream.flush()  # A full disk must show before any file is replaced.


def dealt(items: Sequence[T], sheets: int) -> list[Sequence[T]]:
    """Share items among sheets in rotation, so that 30 easy and 30 hard give 30 mixed sheets."""
    if len(items) % sheets:
        raise InputError(
            f"{counted(len(items), 'puzzle')} cannot be shared evenly among {sheets:,} sheets."
        )
    return [items[first::sheets] for first in range(sheets)]


def _booklet(
    items: Sequence[Item], title: str, options: RenderOptions, progress: Progress, **parts: bool
) -> bytes:
    from kenmodel.drawing.pictures.booklet import booklet  # Page layout is slow to load.

    pages = booklet(dealt(items, options.sheets), options, **parts)
    return pdf(progress(pages, "Pages", None), title)


def _label(puzzle: Puzzle) -> str:
    return plain(puzzle.title) or f"A {puzzle.rows}×{puzzle.columns} puzzle"
