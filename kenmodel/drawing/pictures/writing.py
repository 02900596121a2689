"""Items as the bytes of a file, and those bytes on disk."""

import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import replace
from typing import Protocol, TypeVar

from kenmodel._support.files import StrPath, real_path, replacing
from kenmodel._support.wording import counted
from kenmodel.drawing.pictures.items import Item
from kenmodel.drawing.pictures.options import RenderOptions, RenderWarning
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


def drawn(items: Sequence[Item], options: RenderOptions, watch: Watcher = unwatched) -> bytes:
    """The main file: a booklet, a game, or the picture of one puzzle."""
    if not items:
        raise InputError("there are no puzzles to draw.")
    title = plain(options.title) or (_label(items[0].puzzle) if len(items) == 1 else "Puzzles")
    if options.format == "html":
        return _game(items, title, options)
    if options.format == "pdf":
        return _booklet(items, title, options, watch, answers=options.answers is True)
    if len(items) > 1:
        raise Unsupported(
            f"{options.format.upper()} holds one puzzle. Write a file for each, or a PDF."
        )
    item = items[0]
    if options.title:
        item = item._replace(puzzle=replace(item.puzzle, title=options.title))
    figure = Panel(item, options.show, options.words).picture()
    return png(figure) if options.format == "png" else svg(figure, _label(item.puzzle)).encode()


def write(
    items: Sequence[Item], path: StrPath, options: RenderOptions, watch: Watcher = unwatched
) -> None:
    """Write the main file, and the answers' if they have one."""
    key = options.answers_file
    if key is not None and real_path(key) == real_path(path):
        raise InputError("the puzzles and their answers need different files.", str(path))
    contents = {path: drawn(items, options, watch)}
    if key is not None:
        title = options.words("answers")
        contents[key] = _booklet(items, title, options, watch, puzzles=False, answers=True)
    write_together(contents)
    for complaint in options.words.complaints():
        warnings.warn(complaint, RenderWarning, stacklevel=2)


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


def _game(items: Sequence[Item], title: str, options: RenderOptions) -> bytes:
    from kenmodel.web.page.single_file import game_record, single_file  # It needs the explainer.

    helps, timeout = options.helps, options.timeout
    games = [
        game_record(item.puzzle, item.solution, item.doubt or "unique", helps, timeout)
        | {"position": item.position.record()}
        for item in items
    ]
    return single_file(games, title, helps=helps)


def _label(puzzle: Puzzle) -> str:
    return plain(puzzle.title) or f"A {puzzle.rows}×{puzzle.columns} puzzle"
