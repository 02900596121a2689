"""The jobs that list, read, generate and write puzzles."""

from dataclasses import replace
from typing import Annotated

from pydantic import Base64Bytes, Field

import kenmodel
from kenmodel import InputError, Puzzle
from kenmodel._support import decoding
from kenmodel._support.wording import counted
from kenmodel.drawing.pictures.items import Item
from kenmodel.drawing.pictures.options import RenderOptions
from kenmodel.drawing.pictures.writing import painted
from kenmodel.formats import FORMATS, bundled
from kenmodel.formats.sources import bundled_path
from kenmodel.generating.feasibility import not_offered
from kenmodel.generating.kinds import CLASSIC, kinds
from kenmodel.loading import puzzles_in
from kenmodel.rules.operations import own_operations
from kenmodel.web.server.fields import PuzzleText, described

PICTURES = ("pdf", "svg", "png")


def catalogue() -> dict[str, object]:
    """What the menu offers, and the grades that it does not."""
    return {
        "formats": [
            {"name": each.name, "summary": each.summary, "suffix": each.suffix}
            for each in FORMATS.values()
        ],
        "kinds": list(kinds()),
        "out_of_reach": [
            {"kind": kind, "size": size, "grades": grades}
            for (kind, size), grades in not_offered().items()
        ],
        "operations": own_operations(),
        "puzzles": _collection(),
    }


def _collection() -> list[dict[str, str]]:
    puzzles = {name: _bundled(name) for name in bundled()}
    return [{"name": k, "title": x.title, "text": kenmodel.dumps(x)} for k, x in puzzles.items()]


def read(
    *, text: str | None = None, name: str = "", number: Annotated[int, Field(ge=1)] = 1
) -> dict[str, object]:
    """A puzzle from the text or else from the bundle, and how many the text holds."""
    if text is None:
        return {"count": 1, **described(_bundled(name))}
    count, wanted = 0, None
    for count, each in enumerate(puzzles_in(text), 1):
        if count == number:
            wanted = each
    if wanted is None:
        cause = f"there is no puzzle {number}: the text holds {counted(count, 'puzzle')}."
        return {"count": count, "error": cause, "line": None}
    if isinstance(wanted, Puzzle):
        return {"count": count, **described(wanted)}
    return {"count": count, "error": wanted.cause, "line": wanted.line}


def _bundled(name: str) -> Puzzle:
    if name not in bundled():
        raise InputError("there is no such bundled puzzle.")
    return kenmodel.load(bundled_path(name))  # By its bare name, a user's file would come first.


def decode(*, file: Base64Bytes) -> dict[str, object]:
    """A file's text, in whatever encoding the readers take."""
    return {"text": "".join(decoding.decode([file]))}


def generate(
    *,
    size: int | tuple[int, int],
    difficulty: str | None = None,
    kind: str = CLASSIC,
    max_cage: int | None = None,
    max_product: int | None = None,
    singles: float | None = None,
    operations: str = "+-x/",
    beyond_pairs: bool = False,
    hidden: bool = False,
    symmetric: bool = False,
    digits: list[int] | None = None,
    boxes: tuple[int, int] | None = None,
    all_clues: bool | None = None,
) -> dict[str, object]:
    """A new puzzle. The fields are those of `kenmodel.generate`."""
    puzzle = kenmodel.generate(
        size,
        difficulty,
        kind=kind,
        max_cage=max_cage,
        max_product=max_product,
        singles=singles,
        operations=operations,
        beyond_pairs=beyond_pairs,
        hidden=hidden,
        symmetric=symmetric,
        digits=digits,
        boxes=boxes,
        all_clues=all_clues,
    )
    return described(replace(puzzle, title=puzzle.title.removesuffix(" no. 1")))


def write(*, puzzle: PuzzleText, format: str) -> bytes:
    """The puzzle as a file in any format, or as a picture."""
    if format in PICTURES:
        return painted([Item(puzzle)], RenderOptions(format))
    return kenmodel.dumps(puzzle, format).encode()
