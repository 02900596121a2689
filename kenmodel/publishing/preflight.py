"""What a print-on-demand service would reject, found in the finished pages."""

from collections.abc import Iterator, Sequence

from kenmodel.publishing.style import LEAST_TYPE
from kenmodel.rendering.paper import GUTTERS, INCH, LEAST_MARGIN, Paper, least_gutter
from kenmodel.rendering.shapes import Figure, Text
from kenmodel.wording import counted

FEWEST_PAGES = 24

_SLACK = 0.005


def objections(paper: Paper, pages: Sequence[Figure]) -> Iterator[str]:
    """Each with its cure."""
    count = counted(len(pages), "page")
    if len(pages) < FEWEST_PAGES:
        yield f"the book has {count}, but a printer needs {FEWEST_PAGES}. Add puzzles."
    if len(pages) > max(GUTTERS):
        yield f"the book has {count}, but a printer binds at most {max(GUTTERS)}. Split it."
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
    if cramped := [number for number, size in smallest.items() if size < LEAST_TYPE - _SLACK]:
        more = f" and {len(cramped) - 1} more" if cramped[1:] else ""
        yield (
            f"page {cramped[0]}{more} would have type as small as "
            f"{int(10 * min(smallest.values())) / 10:g} points, but a printer needs "
            f"{LEAST_TYPE:g}. Lower `per_page`, or choose larger paper."
        )


def _smallest_type(page: Figure) -> float:
    sizes = (shape.size for shape in page.shapes if isinstance(shape, Text) and shape.text.strip())
    return min(sizes, default=LEAST_TYPE)


def _inches(points: float) -> str:
    return f"{points / INCH:.3g} in"
