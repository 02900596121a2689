"""Refuses an in-place conversion that would lose a title, a credit or a comment."""

import re
import warnings
from collections.abc import Iterator
from contextlib import suppress

from kenmodel.errors import InputError, Unsupported
from kenmodel.formats.reading.building import finished
from kenmodel.formats.reading.comments import uncommented
from kenmodel.formats.reading.text import Text
from kenmodel.formats.reading.titles import quote
from kenmodel.formats.recognition import read_text
from kenmodel.formats.registry import Format, find_readable
from kenmodel.formats.sources import pieces_of
from kenmodel.puzzle import Puzzle

# Where `#` and `//` start no comment.
_NO_COMMENT = (
    r'(?:(?<=[:,\[])|^\.KK)\s*+"(?:[^"\\]|\\.)*+"'  # A quoted title or value.
    r'|^(?:title|credit):(?!\s*+")[^#]*+'
    r"|^[^\s#]++#(?=[0-9]\w*+[:%])"  # A game's web address.
    r"|^(?:[0-9]++\s*+#|#\s*+[0-9]++)(?=(?:\s++[0-9]++){2}\s*+(?:$|#|//))"  # A cage of coords.
)


def check_replaceable(path: str, format: str | None, target: Format) -> None:
    """Refuse to convert a file in place if a title, a credit, a comment or other prose would go."""
    loss = None
    with suppress(InputError, Unsupported):  # These are for the conversion itself to report.
        loss = next(_losses(path, format, target), None)
    if loss:
        cause = f"converting in place would lose {loss[0]}. Write somewhere else."
        raise InputError(cause, path, loss[1])


def _losses(path: str, format: str | None, target: Format) -> Iterator[tuple[str, int | None]]:
    """Each thing lost, with its line if that is known."""
    text, kept_comments = Text(pieces_of(path)), list[str]()
    for puzzle in map(finished, read_text(text, find_readable(format) if format else None)):
        if isinstance(puzzle, InputError):
            raise puzzle
        if not isinstance(puzzle, Puzzle):
            continue
        # neknek has the size in a comment, and regions the title.
        kept_comments = kept_comments or [str(puzzle.rows), puzzle.title, quote(puzzle.title)]
        for field in _dropped_fields(puzzle, target):
            yield f"a {field}, which {target.name} cannot hold", None
    for number in text.unkept:
        yield "what this line says besides a puzzle", number
    for number, line in Text(pieces_of(path)).lines(comment_mark="(?!)"):
        bare = re.sub(_NO_COMMENT, " ", line).rstrip()
        comment = bare[len(uncommented(bare)) :].lstrip("#/ \t")
        if comment and comment not in kept_comments and line not in kept_comments:
            yield "this comment", number


def _dropped_fields(puzzle: Puzzle, target: Format) -> list[str]:
    fields = [field for field in ("title", "credit") if getattr(puzzle, field)]
    if not fields:
        return []
    with warnings.catch_warnings(action="ignore"):
        written = finished(next(read_text(Text([target.write(puzzle)]), target)))
    if isinstance(written, InputError):
        raise written
    return [field for field in fields if getattr(written, field) != getattr(puzzle, field)]
