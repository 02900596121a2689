"""`kenmodel book`"""

import json
import os
from importlib.resources import files
from typing import Annotated

import typer

from kenmodel._support.files import write_text
from kenmodel._support.wording import counted
from kenmodel.cli.options import Jobs, Timeout, workers
from kenmodel.cli.output import Exit, complain
from kenmodel.cli.progress import watched
from kenmodel.cli.render import DOUBTS
from kenmodel.drawing.pictures.items import Unsolvable
from kenmodel.errors import InputError


def book(
    file: Annotated[
        str | None, typer.Argument(metavar="BOOK.toml", help="What the book holds.")
    ] = None,
    output: Annotated[
        str | None, typer.Option("--output", "-o", metavar="FILE.pdf", help="The PDF to write.")
    ] = None,
    example: Annotated[bool, typer.Option("--example", help="Print a file to start from.")] = False,
    words: Annotated[
        bool, typer.Option("--words", help="Print the book's words, ready to be replaced.")
    ] = False,
    jobs: Jobs = 1,
    timeout: Timeout = None,
) -> Exit:
    """Make a book's whole interior, or a class set, from one short file.

    Example: kenmodel book --example > book.toml; kenmodel book book.toml -o book.pdf
    """
    if example:
        _start(file or output or "-")
        return Exit.DONE
    if file is None or (output is not None) == words:
        raise InputError("name the book's file, and then either -o FILE.pdf or --words.")
    from kenmodel.drawing.book.api import check_outputs, pages_for, publish
    from kenmodel.drawing.book.reading import BookFile
    from kenmodel.drawing.book.selection import select_puzzles

    described = BookFile(file)
    check_outputs(described, output)
    try:
        with workers(jobs, None) as executor:
            selection = select_puzzles(described, executor, timeout, watched)
    except Unsolvable as error:
        complain(f"{error} `kenmodel check` says why.")
        return Exit.FAILED
    if output is None:
        pages_for(described, selection, watched)
        print("[words]", *map(_setting, described.words.in_use().items()), sep="\n")
    else:
        pages = publish(described, selection, output, watched)
        complain(
            f"{output}: {counted(len(selection.items), 'puzzle')} on {counted(pages, 'page')}."
        )
    return max(DOUBTS[item.doubt] for item in selection.items)


def _start(path: str) -> None:
    text = files("kenmodel.drawing.book").joinpath("example.toml").read_text("utf-8")
    if path == "-":
        print(text, end="")
    elif os.path.lexists(path) or not path.lower().endswith(".toml"):
        raise InputError("the example needs a new file, whose name ends in .toml.", path)
    else:
        write_text(path, text)


def _setting(word: tuple[str, str]) -> str:
    """A word as a line of TOML, whose strings are JSON's too."""
    key, text = (json.dumps(each, ensure_ascii=False) for each in word)
    return f"{word[0] if word[0].isidentifier() else key} = {text}"
