"""Items as the bytes of a file, and those bytes on disk."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import replace
from itertools import chain

from kenmodel.errors import InputError, Unsupported
from kenmodel.files import StrPath, real_path, replacing
from kenmodel.puzzle import Puzzle
from kenmodel.rendering.booklet import answer_pages, numbered, puzzle_pages
from kenmodel.rendering.items import Item
from kenmodel.rendering.options import RenderOptions
from kenmodel.rendering.panel import Panel
from kenmodel.rendering.pdf import pdf, png
from kenmodel.rendering.shapes import Figure
from kenmodel.rendering.svg import svg
from kenmodel.scene.text import plain

Watcher = Callable[[Iterator[Figure]], Iterator[Figure]]
"""Passes the pages on, perhaps under a progress bar."""


def drawn(items: Sequence[Item], options: RenderOptions, watch: Watcher = iter) -> bytes:
    """The main file: a booklet, a game, or the picture of one puzzle."""
    if not items:
        raise InputError("there are no puzzles to draw.")
    title = plain(options.title) or (_label(items[0].puzzle) if len(items) == 1 else "Puzzles")
    if options.format == "html":
        return _game(items, title, options)
    if options.format == "pdf":
        at_back = answer_pages(items, options) if options.answers is True else ()
        pages = numbered(chain(puzzle_pages(items, options), at_back))
        return pdf(watch(pages), title)
    if len(items) > 1:
        raise Unsupported(
            f"{options.format.upper()} holds one puzzle. Write a file for each, or a PDF."
        )
    item = items[0]
    if options.title:
        item = item._replace(puzzle=replace(item.puzzle, title=options.title))
    figure = Panel(item, options.show).picture()
    return png(figure) if options.format == "png" else svg(figure, _label(item.puzzle)).encode()


def write(
    items: Sequence[Item], path: StrPath, options: RenderOptions, watch: Watcher = iter
) -> None:
    """Write the main file, and the answers' if they have one. Neither is replaced alone."""
    key = options.answers_file
    if key is not None and real_path(key) == real_path(path):
        raise InputError("the puzzles and their answers need different files.", str(path))
    contents = {path: drawn(items, options, watch)}
    if key is not None:
        contents[key] = pdf(watch(numbered(answer_pages(items, options))), "Answers")
    with ExitStack() as drafts:
        for target, content in contents.items():
            stream = drafts.enter_context(replacing(target))
            stream.write(content)
            stream.flush()  # A full disk must show before either file is replaced.


def _game(items: Sequence[Item], title: str, options: RenderOptions) -> bytes:
    from kenmodel.game.single_file import game_record, single_file  # It needs the explainer.

    helps, timeout = options.helps, options.timeout
    games = [
        game_record(item.puzzle, item.solution, item.doubt or "unique", helps, timeout)
        | {"position": item.position.record()}
        for item in items
    ]
    return single_file(games, title, helps=helps)


def _label(puzzle: Puzzle) -> str:
    return plain(puzzle.title) or f"A {puzzle.rows}×{puzzle.columns} puzzle"
