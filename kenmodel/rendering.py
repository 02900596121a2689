"""`picture` and `render`, which choose by format between the painters and the one-file game."""

import os
import warnings
from collections.abc import Iterable, Mapping, Sequence

from kenmodel._support.files import StrPath, real_path
from kenmodel.drawing.pictures.items import Item, Position, Unsolvable, answered
from kenmodel.drawing.pictures.options import MARGINS, RenderOptions, RenderWarning, format_of
from kenmodel.drawing.pictures.words import Words
from kenmodel.drawing.pictures.writing import (
    Progress,
    answer_key,
    no_progress,
    painted,
    title_of,
    write_together,
)
from kenmodel.errors import GaveUp, InputError
from kenmodel.puzzle import Puzzle, require_puzzle
from kenmodel.puzzle.pencil import Pencilled


def picture(
    puzzle: Puzzle,
    format: str = "svg",
    *,
    show: str = "blank",
    paper: str = "a4",
    timeout: float | None = None,
) -> bytes:
    """One puzzle as SVG or PNG, cut to its size, or as a PDF page to print.

    To show it `"solved"`, or `"both"` side by side, it is solved within `timeout` seconds.
    If no answer is found, KenmodelError is raised; one that is not unique gives a warning.

    >>> picture(load("example-4x4"), "pdf")[:4]
    b'%PDF'
    """
    options = RenderOptions(format, show, paper=paper, timeout=timeout)
    return drawn(_items([puzzle], options), options)


def render(
    puzzles: Puzzle | Iterable[Puzzle],
    path: StrPath,
    *,
    show: str = "blank",
    per_page: int = 1,
    paper: str = "a4",
    title: str = "",
    name_line: bool = False,
    answers: bool | StrPath = False,
    grid: Pencilled | None = None,
    helps: bool = True,
    timeout: float | None = None,
    margins: str = MARGINS,
    gutter: str = "none",
    sheets: int = 1,
    words: Mapping[str, str] | None = None,
) -> None:
    """Write one puzzle to a .svg or .png file, or any number to a .pdf booklet or .html game.

    `answers` is True for the back of the booklet, or the path of a PDF of their own.
    `grid` is a player's entries and pencil marks. `timeout` is for each puzzle.
    `sheets` deals the puzzles out as a class set, and `words` replaces what is printed.
    If anything fails, the files stay as they were.
    """
    format = format_of(path)
    if format is None:
        raise InputError("the file's name must end in .svg, .png, .pdf or .html.", os.fspath(path))
    options = RenderOptions(
        *(format, show, per_page, paper, title, name_line, answers, timeout, helps),
        margins=margins,
        gutter=gutter,
        sheets=sheets,
        words=Words(words),
    )
    listed = list(puzzles) if isinstance(puzzles, Iterable) else [puzzles]
    items = _items(listed, options)
    if grid is not None:
        if len(items) != 1:
            raise InputError("a grid belongs to one puzzle.")
        items = [items[0]._replace(position=Position.on(listed[0], grid))]
    write(items, path, options)


def drawn(items: Sequence[Item], options: RenderOptions, progress: Progress = no_progress) -> bytes:
    """The main file, in the format that the options name."""
    if not items:
        raise InputError("there are no puzzles to draw.")
    return _game(items, options) if options.format == "html" else painted(items, options, progress)


def write(
    items: Sequence[Item], path: StrPath, options: RenderOptions, progress: Progress = no_progress
) -> None:
    """Write the main file, and the answers' if they have one."""
    key = options.answers_file
    if key is not None and real_path(key) == real_path(path):
        raise InputError("the puzzles and their answers need different files.", str(path))
    contents = {path: drawn(items, options, progress)}
    if key is not None:
        contents[key] = answer_key(items, options, progress)
    write_together(contents)
    for complaint in options.words.unused_replacements():
        warnings.warn(complaint, RenderWarning, stacklevel=2)


def _game(items: Sequence[Item], options: RenderOptions) -> bytes:
    from kenmodel.web.page.single_file import game_record, single_file  # It needs the explainer.

    helps, timeout = options.helps, options.timeout
    games = [
        game_record(item.puzzle, item.solution, item.doubt or "unique", helps, timeout)
        | {"position": item.position.record()}
        for item in items
    ]
    return single_file(games, title_of(items, options), helps=helps)


def _items(puzzles: list[Puzzle], options: RenderOptions) -> list[Item]:
    items = []
    for number, puzzle in enumerate(puzzles, 1):
        require_puzzle(puzzle)
        which = f"puzzle {number}: " if len(puzzles) > 1 else ""
        try:
            item = answered(puzzle, options.timeout) if options.needs_answers else Item(puzzle)
        except (Unsolvable, GaveUp) as error:
            raise type(error)(f"{which}{error}") from None
        if item.doubt:
            warnings.warn(which + item.complaint, RenderWarning, stacklevel=3)
        items.append(item)
    return items
