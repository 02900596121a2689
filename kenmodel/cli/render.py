"""`kenmodel render`"""

import os
import sys
from collections.abc import Callable, Iterable
from contextlib import closing
from typing import Annotated

import typer

from kenmodel.cli.folders import Folder, names_folder
from kenmodel.cli.options import (
    From,
    GridFile,
    Sources,
    Timeout,
    all_entries,
    for_each_puzzle,
    has_several,
)
from kenmodel.cli.output import Exit, complain
from kenmodel.cli.progress import watched, with_bar
from kenmodel.drawing.pictures.fonts import USERS_FONT
from kenmodel.drawing.pictures.items import Item, Position, Unsolvable, answered
from kenmodel.drawing.pictures.options import MARGINS, RenderOptions, format_of
from kenmodel.drawing.pictures.words import Words
from kenmodel.errors import InputError
from kenmodel.formats.overwriting import Inputs
from kenmodel.loading import Entry, players_grid
from kenmodel.puzzle import Puzzle

_BOOKLETS = "Booklets (PDF)"
DOUBTS = {None: Exit.DONE, "ambiguous": Exit.FAILED, "unknown": Exit.OUT_OF_TIME}


def _for_booklets(metavar: str, help: str) -> object:
    return typer.Option(metavar=metavar, help=help, rich_help_panel=_BOOKLETS)


def render(
    sources: Sources,
    output: Annotated[
        str,
        typer.Option(
            "--output",
            "-o",
            metavar="FILE",
            help="A .svg, .png, .pdf or .html file, a folder for a file each, or - for a pipe.",
        ),
    ],
    to: Annotated[
        str | None,
        typer.Option(
            metavar="svg|png|pdf|html", help="The format, if the file's name does not say."
        ),
    ] = None,
    show: Annotated[
        str, typer.Option(metavar="blank|solved|both", help="With both, they stand side by side.")
    ] = "blank",
    title: Annotated[
        str, typer.Option(metavar="TEXT", help="The heading of each page, or of the picture.")
    ] = "",
    per_page: Annotated[int, _for_booklets("1|2|4|6", "Puzzles to a page.")] = 1,
    paper: Annotated[
        str, _for_booklets("SIZE", "a4, a5, letter, or any size, such as 6x9in or 148x210mm.")
    ] = "a4",
    margins: Annotated[
        str, _for_booklets("LENGTHS", "One for all, or up to four: top right bottom left.")
    ] = MARGINS,
    gutter: Annotated[
        str, _for_booklets("auto|LENGTH", "Mirror the margins, with this one at the spine.")
    ] = "none",
    sheets: Annotated[
        int, _for_booklets("N", "Deal the puzzles out as a class set of so many sheets.")
    ] = 1,
    name_line: Annotated[
        bool,
        typer.Option("--name-line", help="Add a name and date line.", rich_help_panel=_BOOKLETS),
    ] = False,
    answers: Annotated[
        bool,
        typer.Option("--answers", help="Add the answers at the back.", rich_help_panel=_BOOKLETS),
    ] = False,
    answers_to: Annotated[
        str | None, _for_booklets("FILE", "Put the answers in a PDF of their own.")
    ] = None,
    words: Annotated[
        list[str] | None,
        typer.Option(
            "--word",
            metavar="KEY=TEXT",
            help="Replace or drop a printed word, as in caption='No. {number}' or credit=.",
        ),
    ] = None,
    grid_file: GridFile = None,
    no_helps: Annotated[
        bool,
        typer.Option("--no-helps", help="Leave hints, checks and the solution out of a game."),
    ] = False,
    timeout: Timeout = None,
    format: From = None,
) -> Exit:
    """Draw puzzles as SVG or PNG, as a PDF worksheet, or as a game in one HTML file.

    Example: kenmodel render example-4x4 example-6x6 -o sheet.pdf --per-page 2 --answers
    """
    kind = _kind(output, to)
    key = answers_to or answers
    options = RenderOptions(
        *(kind, show.lower(), per_page, paper, title, name_line, key, timeout, not no_helps),
        margins=margins,
        gutter=gutter,
        sheets=sheets,
        words=Words(dict(map(_word, words or ()))),
    )
    several, found = has_several(all_entries(sources, format))
    if several and grid_file is not None:
        raise InputError("--grid belongs to one puzzle, but there are several.")
    too_many = several and not options.holds_many
    to_folder = too_many or names_folder(output)
    if too_many and (output == "-" or (format_of(output) and not names_folder(output))):
        raise InputError(
            f"{kind.upper()} holds one puzzle. For several, use -o FOLDER/ --to {kind}, or a PDF."
        )
    if answers_to and (to_folder or output == "-"):
        raise InputError("--answers-to goes with -o FILE. Use --answers instead.")
    if sheets > 1 and to_folder:
        raise InputError("a class set is one PDF, so --sheets goes with -o FILE.")
    inputs = Inputs([*sources, grid_file, os.environ.get(USERS_FONT)])
    inputs.protect(output, answers_to)
    with closing(with_bar(found, "Puzzles", lambda: None)) as entries:
        if to_folder:
            return _to_folder(entries, options, grid_file, Folder(output, inputs))
        return _to_file(entries, options, grid_file, output)


def position_from(grid_file: str | None, puzzle: Puzzle) -> Position:
    """What `--grid` writes on the board."""
    if (grid := players_grid(grid_file, puzzle)) is None:
        return Position()
    try:
        return Position.on(puzzle, grid)
    except InputError as error:
        raise InputError(error.cause, grid_file) from None


def _word(setting: str) -> tuple[str, str]:
    key, equals, text = setting.partition("=")
    if not equals:
        raise InputError(f"--word takes KEY=TEXT, or KEY= to leave it out, not {setting!r}.")
    return key.strip(), text


def _kind(output: str, to: str | None) -> str:
    if output == "-" or names_folder(output):
        kind = (to or "svg").lower()
        if output == "-" and kind in ("png", "pdf") and sys.stdout.isatty():
            raise InputError(f"a terminal cannot show {kind.upper()}. Use -o FILE.")
        return kind
    named = format_of(output)
    if to and named and to.lower() != named:
        raise InputError(f"the name ends in .{named}, but --to says {to}.", output)
    if not (to or named):
        raise InputError("end the name in .svg, .png, .pdf or .html, or use --to.", output)
    return named or str(to).lower()


def _to_folder(
    entries: Iterable[Entry], options: RenderOptions, grid_file: str | None, folder: Folder
) -> Exit:
    from kenmodel.rendering import write

    def take(name: str, item: Item) -> None:
        write([item], folder.file_for(name, f".{options.format}"), options)

    return _for_each_item(entries, options, grid_file, take)[0]


def _to_file(
    entries: Iterable[Entry], options: RenderOptions, grid_file: str | None, output: str
) -> Exit:
    from kenmodel.rendering import drawn, write

    items: list[Item] = []
    code, tried = _for_each_item(entries, options, grid_file, lambda _, item: items.append(item))
    if len(items) < tried:  # A booklet with a gap would be printed before anyone noticed.
        if tried > 1:
            complain(f"{output}: not written, since not every puzzle could be drawn.")
    elif output == "-":
        sys.stdout.buffer.write(drawn(items, options))
    else:
        write(items, output, options, watched)
    return code


def _for_each_item(
    entries: Iterable[Entry],
    options: RenderOptions,
    grid_file: str | None,
    take: Callable[[str, Item], None],
) -> tuple[Exit, int]:
    """Pass on each puzzle that can be drawn. Return the highest code, and how many were tried."""

    def job(name: str, puzzle: Puzzle) -> Exit:
        try:
            item = answered(puzzle, options.timeout) if options.needs_answers else Item(puzzle)
        except Unsolvable as error:
            complain(f"{name}: {error} `kenmodel check` says why.")
            return Exit.FAILED
        if item.doubt:
            complain(f"{name}: {item.complaint}")
        take(name, item._replace(position=position_from(grid_file, puzzle)))
        return DOUBTS[item.doubt]

    codes = [for_each_puzzle([entry], job) for entry in entries]
    return max(codes), len(codes)
