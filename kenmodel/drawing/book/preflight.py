"""Checks the finished pages against the limits of a print-on-demand service."""

from collections.abc import Iterator, Sequence

from kenmodel._support.wording import counted
from kenmodel.drawing.book.style import PRINTABLE
from kenmodel.drawing.pictures.paper import INCH, LEAST_MARGIN, Paper, least_gutter
from kenmodel.drawing.pictures.shapes import Figure, Text

FEWEST_PAGES = 24

_SLACK = 0.005
# In inches, to two places:
_TRIM_WIDTHS, _TRIM_HEIGHTS = (4, 8.5), (6, 11.69)
_MOST_PAGES = {(8.24, 11): 828, (8.25, 11): 800, (8.27, 11.69): 780, (8.5, 11.69): 590}
"""For a trim up to so wide and high. One between the usual trims has the lower limit."""


def printing_problems(paper: Paper, pages: Sequence[Figure]) -> Iterator[str]:
    """A message for each limit that the book breaks, with the way to fix it."""
    count = counted(len(pages), "page")
    if len(pages) < FEWEST_PAGES:
        yield f"the book has {count}, but a printer needs {FEWEST_PAGES}. Add puzzles."
    width, height = (round(side / INCH, 2) for side in (paper.width, paper.height))
    (narrowest, widest), (lowest, highest) = _TRIM_WIDTHS, _TRIM_HEIGHTS
    if not (narrowest <= width <= widest and lowest <= height <= highest):
        yield (
            f"the trim is {width:g}×{height:g} in, but a printer needs it {narrowest} to {widest} "
            f"in wide and {lowest} to {highest} in high. Change `paper`."
        )
    limits = (
        most for (wide, high), most in _MOST_PAGES.items() if width <= wide and height <= high
    )
    if len(pages) > (most := next(limits, min(_MOST_PAGES.values()))):
        yield f"the book has {count}, but a printer binds at most {most} of this trim. Split it."
    if (margin := min(paper.top, paper.right, paper.bottom)) < LEAST_MARGIN - _SLACK:
        yield (
            f"a margin is {_inches(margin)}, but a printer needs {_inches(LEAST_MARGIN)}. "
            "Widen `margins`."
        )
    inner = paper.left if paper.mirrored else min(paper.left, paper.right)
    if inner < (least := least_gutter(len(pages))) - _SLACK:
        yield (
            f"the margin at the spine is {_inches(inner)}, but {count} need {_inches(least)}. "
            'Set gutter = "auto".'
        )
    smallest = {number: _smallest_type(page) for number, page in enumerate(pages, 1)}
    if cramped := [number for number, size in smallest.items() if size < PRINTABLE.type - _SLACK]:
        more = f" and {len(cramped) - 1} more" if cramped[1:] else ""
        yield (
            f"page {cramped[0]}{more} would have type as small as "
            f"{int(10 * min(smallest.values())) / 10:g} points, but a printer needs "
            f"{PRINTABLE.type:g}. Lower `per_page`, or choose larger paper."
        )


def _smallest_type(page: Figure) -> float:
    sizes = (shape.size for shape in page.shapes if isinstance(shape, Text) and shape.text.strip())
    return min(sizes, default=PRINTABLE.type)


def _inches(points: float) -> str:
    return f"{points / INCH:.3g} in"
