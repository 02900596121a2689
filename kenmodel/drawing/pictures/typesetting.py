"""Sets text as lines and wrapped paragraphs."""

import re
from collections.abc import Iterator
from functools import cache, partial
from itertools import islice

from kenmodel.drawing.pictures.fonts import width_of
from kenmodel.drawing.pictures.shapes import Figure, Point, Stroke, Text

ASCENT = 0.77
"""How far digits and brackets rise above the baseline, at size 1. The rest hangs below it."""
LEADING = 1.35
NARROWEST = 0.8
"""How far type may be condensed."""

_DIGIT_HEIGHT = 0.73


def line(x: float, y: float, text: str, size: float, bold: bool = False) -> Text:
    """Text at its natural width."""
    return Text(x, y, text, size, size * width_of(text, bold), bold)


def centred(middle: Point, text: str, size: float, room: float, bold: bool = False) -> Text:
    """Text round a point, condensed and then shrunk to fit the room."""
    natural = width_of(text, bold)
    size = min(size, room / (NARROWEST * natural)) if natural else size
    width = min(room, size * natural)
    return Text(
        middle[0] - width / 2, middle[1] + _DIGIT_HEIGHT * size / 2, text, size, width, bold
    )


def paragraph(
    text: str,
    size: float,
    width: float,
    *,
    bold: bool = False,
    most_lines: int | None = None,
    align: float = 0,
) -> Figure:
    """Text wrapped to a width. Past the most lines it ends in an ellipsis.

    `align` is 0 for flush left, 0.5 for centred and 1 for flush right.
    """
    lines = list(islice(_wrapped(text, width / size, bold), most_lines and most_lines + 1))
    if most_lines and len(lines) > most_lines:
        lines[-2:] = [lines[-2][:-4] + "…"]
    texts = [line(0, size * (1 + n * LEADING), each, size, bold) for n, each in enumerate(lines)]
    shapes = [each.moved(align * (width - each.width), 0) for each in texts]
    return Figure(width, size * LEADING * len(lines), shapes)


def horizontal_line(width: float, weight: float) -> Figure:
    """A horizontal line of this length and thickness."""
    middle = weight / 2
    return Figure(width, weight, [Stroke([[(middle, middle), (width - middle, middle)]], weight)])


def _wrapped(text: str, room: float, bold: bool) -> Iterator[str]:
    """Break at spaces, and within a word only if it is longer than a line."""
    current, used = "", 0.0
    measured = cache(partial(width_of, bold=bold))
    for word in re.findall(" ?[^ ]+", text):
        for part in [word] if measured(word) <= room else word:
            if current and used + measured(part) > room:
                yield current.rstrip()
                current, used, part = "", 0.0, part.lstrip()
            current += part
            used += measured(part)
    if current:
        yield current
