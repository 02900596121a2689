"""The caption over a board, and the credit under it."""

from typing import NamedTuple

from kenmodel.drawing.pictures.fonts import width_of
from kenmodel.drawing.pictures.shapes import Figure, stacked
from kenmodel.drawing.pictures.typesetting import LEADING, line, paragraph
from kenmodel.drawing.pictures.words import Words, filled
from kenmodel.drawing.scene.text import plain
from kenmodel.puzzle import Puzzle

_ASIDE_SIZE = 7.5


class Caption(NamedTuple):
    """The texts round a board, any of which may be empty."""

    lead: str = ""
    """The opening words, which are set in bold."""
    rest: str = ""
    aside: str = ""
    """In small type at the right, such as the page of the answer."""
    credit: str = ""

    def width(self, size: float) -> float:
        """The width of the lead and the rest, on one line."""
        rest = 0.5 + width_of(self.rest) if self.rest else 0
        return size * (width_of(self.lead, True) + rest) + 0.01

    def full_width(self, size: float) -> float:
        """The width of the lead, the rest and the aside, on one line."""
        return self.width(size) + (_ASIDE_SIZE * (0.8 + width_of(self.aside)) if self.aside else 0)

    def figure(self, size: float, width: float, boards_width: float) -> Figure:
        """The caption, typeset. The aside ends over the boards' right edge, or on its own line."""
        lead = line(0, size, self.lead, size, bold=True)
        indent = lead.width + 0.5 * size
        if self.rest and indent < width / 2:
            rest = paragraph(self.rest, size, width - indent, most_lines=2)
            main = Figure(width, rest.height, [lead, *rest.at(indent, 0)])
        else:
            text = f"{self.lead} {self.rest}".strip()
            main = paragraph(text, size, width, bold=True, most_lines=3)
        if not self.aside:
            return main
        if self.full_width(size) > width:
            return stacked([main, paragraph(self.aside, _ASIDE_SIZE, width, most_lines=2)])
        aside = line(0, size, self.aside, _ASIDE_SIZE)
        right = max(boards_width, self.full_width(size))
        return Figure(width, LEADING * size, [*main.shapes, aside.moved(right - aside.width, 0)])


def caption_of(puzzle: Puzzle, number: int | None, words: Words, key: str = "caption") -> Caption:
    """A worksheet's caption. A lone puzzle has no number, and a title replaces "Puzzle" in it."""
    usual = "{title}" if number is None else "{number}. {title}" if plain(puzzle.title) else None
    return captioned(puzzle, number or 1, words, words.template(key, usual))


def captioned(
    puzzle: Puzzle, number: int, words: Words, template: str, grade: str | None = None
) -> Caption:
    """A caption from a template. What comes before `{title}` is the lead, in bold."""
    if not grade and "{grade}" in template:
        grade = _grade(puzzle)
    fields = {
        "number": number,
        "title": plain(puzzle.title),
        "size": f"{puzzle.rows}×{puzzle.columns}",
        "grade": words(grade) if grade else "",
    }
    before, title, after = template.partition("{title}")
    lead, rest = filled(before, fields), filled(title + after, fields)
    credit = words("credit", credit=plain(puzzle.credit)) if puzzle.credit else ""
    return Caption(lead or rest, rest if lead else "", credit=credit)


def _grade(puzzle: Puzzle) -> str | None:
    from kenmodel.explaining import explain  # Few captions need it, and it is slow to load.

    return explain(puzzle).difficulty
