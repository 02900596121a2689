"""`kenmodel scan`"""

import os
import sys
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path
from typing import Annotated

import typer

from kenmodel._support.files import replacing
from kenmodel.cli.folders import Folder, needs_folder
from kenmodel.cli.options import Json, format_option, output_option
from kenmodel.cli.output import Exit, complain, json_line, report
from kenmodel.cli.progress import with_bar
from kenmodel.errors import FAILURES, InputError
from kenmodel.formats import Format, dumps, find_format, save, to_json
from kenmodel.formats.overwriting import Inputs
from kenmodel.formats.pictures import picture_in
from kenmodel.formats.sources import blocks_of, files_in, is_picture
from kenmodel.scanning.api import USUAL_SECONDS, scans_in
from kenmodel.scanning.result import Scan

_CODES = {"unique": Exit.DONE, "unknown": Exit.OUT_OF_TIME}
_SHOWN_AS = {".png": "PNG", ".jpg": "JPEG", ".jpeg": "JPEG", ".pdf": "PDF"}
_PICTURES = (*_SHOWN_AS, ".webp", ".heic", ".heif")
_MOST_SHOWN = 50
_SIGNATURE = "kenmodel scan --show"


def scan(
    pictures: Annotated[
        list[str],
        typer.Argument(metavar="PICTURE", help="PNG, JPEG, WebP, HEIC or PDF; a folder; or -."),
    ],
    output: Annotated[str, output_option()] = "-",
    to: Annotated[str, format_option("--to", "See `kenmodel list`.")] = "grid",
    show: Annotated[
        str | None,
        typer.Option(metavar="FILE", help="Draw the reading beside the picture: .png, .jpg, .pdf."),
    ] = None,
    timeout: Annotated[
        float, typer.Option(min=0, metavar="SECONDS", help="The solver's time for each puzzle.")
    ] = USUAL_SECONDS,
    as_json: Json = False,
) -> Exit:
    """Read puzzles from photographs, screenshots and PDFs. Every doubt is named.

    Example: kenmodel scan today.jpg -o today.txt --show proof.png
    """
    target = find_format(to)
    Inputs(pictures).protect(output, show)
    _check_outputs(output, show)
    code, scans, printing = Exit.DONE, dict[str, Scan](), output == "-" and not as_json
    found = (each for path in _files(pictures) for each in _scans(path, timeout))
    with closing(with_bar(found, "Reading", lambda: None, hide=sys.stdout.isatty())) as shown:
        for name, each in shown:
            if isinstance(each, Exception):
                code = max(code, report(each, name))
                continue
            if as_json:
                forms = {"text": dumps(each.puzzle, target.name), "record": to_json(each.puzzle)}
                sys.stdout.write(json_line({"puzzle": name, **forms, **each._record()}))
            elif printing:
                needs_folder(output, target, bool(scans))
                sys.stdout.write(target.separator * bool(scans) + dumps(each.puzzle, target.name))
            sys.stdout.flush()
            for complaint in each._complaints:
                complain(f"{name}: {complaint}")
            code = max(code, _CODES.get(each.verdict, Exit.FAILED))
            is_shown = show is not None and len(scans) < _MOST_SHOWN
            scans[name] = each if is_shown else replace(each, _straightened=None)
    if scans and output != "-":
        _save(scans, output, target, pictures)
    if scans and show is not None:
        _show([*scans.values()], show)
    return code


def _check_outputs(output: str, show: str | None) -> None:
    """Refuse outputs that would replace a picture, as `scan --show *.jpg` would."""
    if output.lower().endswith(_PICTURES):
        raise InputError("-o is for the puzzle's text. For a picture, use --show.", output)
    if show is not None and Path(show).suffix.lower() not in _SHOWN_AS:
        raise InputError("the name for --show must end in .png, .jpg or .pdf.", show)
    if show is not None and os.path.isfile(show) and is_picture(show):  # noqa: PTH113
        content = picture_in(blocks_of(show))
        if not any(_SIGNATURE.encode(each) in content for each in ("ascii", "utf-16-be")):
            raise InputError("--show would replace this picture. Give it a new name.", show)


def _files(pictures: list[str]) -> Iterator[str]:
    """The named files, and the pictures in each named folder."""
    for name in dict.fromkeys(pictures):
        within = [path for path, _ in files_in(name)] if os.path.isdir(name) else []  # noqa: PTH112
        yield from [path for path in within if path.lower().endswith(_PICTURES)] or [name]


def _scans(path: str, timeout: float) -> Iterator[tuple[str, Scan | Exception]]:
    """Each puzzle in the picture, or its error, under the name that other commands give it."""
    try:
        found = scans_in(picture_in(blocks_of(path)), timeout)
        opening = [*islice(found, 2)]
        for number, each in enumerate(chain(opening, found), 1):
            yield path + f"#{number}" * (len(opening) > 1), each
    except FAILURES as error:
        yield path, error


def _save(scans: dict[str, Scan], output: str, target: Format, pictures: list[str]) -> None:
    if needs_folder(output, target, len(scans) > 1):
        folder = Folder(output, Inputs(pictures))
        for name, each in scans.items():
            save(each.puzzle, folder.file_for(name, target.suffix), target.name)
    else:
        save([each.puzzle for each in scans.values()], output, target.name)


def _show(scans: list[Scan], path: str) -> None:
    from kenmodel.drawing.pictures.scans import comparison

    with replacing(path) as stream:
        stream.write(
            comparison(scans[:_MOST_SHOWN], _SHOWN_AS[Path(path).suffix.lower()], _SIGNATURE)
        )
    if len(scans) > _MOST_SHOWN:
        complain(f"{path}: only the first {_MOST_SHOWN} puzzles are shown.")
