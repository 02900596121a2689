"""`book`, and the steps of it that the command runs under progress bars."""

import os
import warnings
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from kenmodel._support.files import StrPath
from kenmodel.drawing.book.interior import interior
from kenmodel.drawing.book.preflight import printing_problems
from kenmodel.drawing.book.reading import BookFile
from kenmodel.drawing.book.selection import Selection, select_puzzles
from kenmodel.drawing.pictures.booklet import booklet
from kenmodel.drawing.pictures.items import Item
from kenmodel.drawing.pictures.options import RenderOptions, RenderWarning, format_of
from kenmodel.drawing.pictures.paper import NoRoom
from kenmodel.drawing.pictures.pdf import pdf
from kenmodel.drawing.pictures.shapes import Figure
from kenmodel.drawing.pictures.writing import Progress, dealt, no_progress, write_together
from kenmodel.drawing.scene.text import plain
from kenmodel.errors import InputError
from kenmodel.formats.overwriting import Inputs

if TYPE_CHECKING:
    from concurrent.futures import Executor

_PUZZLES_TO_A_SHEET = (1, 2, 4, 6)


def book(
    file: StrPath,
    path: StrPath,
    *,
    timeout: float | None = None,
    executor: "Executor | None" = None,
) -> int:
    """Write the PDF that a TOML file describes, and return its number of pages.

    `docs/book.md` lists the keys. A mistake raises InputError, and what a printer would reject
    gives a warning. `timeout` is for solving each puzzle.
    """
    described = BookFile(file)
    check_outputs(described, path)
    return publish(
        described, select_puzzles(described, executor, timeout, no_progress), path, no_progress
    )


def check_outputs(file: BookFile, path: StrPath | None) -> None:
    """Refuse an output that would replace an input or cannot be written, before any long work."""
    inputs = Inputs([file.name, *file.sources])
    with file.errors_at("saved"):
        inputs.protect(file.saved)
    inputs.protect(file.saved, path)
    if path is not None and format_of(path) != "pdf":
        raise InputError("a book's name must end in .pdf.", os.fspath(path))
    for output in filter(None, [file.saved, path]):
        if not os.path.isdir(Path(output).parent):  # noqa: PTH112
            raise InputError("cannot write: there is no such folder.", os.fspath(output))


def publish(file: BookFile, selection: Selection, path: StrPath, progress: Progress) -> int:
    """Lay out the book, write its PDF, and return its number of pages."""
    pages = pages_for(file, selection, progress)
    drawn = progress(iter(pages), "Drawing", len(pages))
    write_together({path: pdf(drawn, plain(file.plan.title), plain(file.plan.author))})
    return len(pages)


def pages_for(file: BookFile, selection: Selection, progress: Progress) -> Sequence[Figure]:
    """The pages of a book or a class set, with a warning for each problem."""
    problems: list[str] = []
    try:
        if file.plan.sheets:
            pages = [*progress(_class_set(file, selection, file.plan.sheets), "Laying out", None)]
        else:
            paper, pages = interior(file.plan, file.words, selection, progress)
            problems += printing_problems(paper, pages)
    except NoRoom as error:
        raise file.error_at(error.cause, "paper") from None
    for complaint in [*problems, *file.words.unused_replacements()]:
        warnings.warn(complaint, RenderWarning, stacklevel=4)
    return pages


def _class_set(file: BookFile, selection: Selection, count: int) -> Iterator[Figure]:
    items = [_titled(x, each.section.title) for each in selection.sections for x in each.items]
    plan, sheets = file.plan, dealt(items, count)
    paper, margins, gutter = plan.page_words
    enough = (most for most in _PUZZLES_TO_A_SHEET if most >= len(sheets[0]))
    options = RenderOptions(
        "pdf",
        per_page=plan.per_page or next(enough, max(_PUZZLES_TO_A_SHEET)),
        paper=paper,
        title=plan.title,
        name_line=True,
        margins=margins,
        gutter=gutter,
        words=file.words,
    )
    return booklet(sheets, options, answers=plan.answers != "none")


def _titled(item: Item, section: str | None) -> Item:
    """Sections share a sheet, so a section's title goes into the caption of each of its puzzles."""
    title = ": ".join(filter(None, map(plain, [section or "", item.puzzle.title])))
    return item._replace(puzzle=replace(item.puzzle, title=title))
