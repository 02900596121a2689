"""What is written in and under a board, besides its digits."""

from collections.abc import Iterator, Sequence
from string import ascii_lowercase, ascii_uppercase

from kenmodel.puzzle import Cage, Cell, Puzzle
from kenmodel.rendering.labels import (
    corners_of_pieces,
    further_rules,
    has_usual_digits,
    signs_on_walls,
)

_LONGEST_CLUE = 8
_LETTERS = ascii_lowercase + ascii_uppercase


def clues(cages: Sequence[Cage]) -> tuple[dict[Cell, str], list[str]]:
    """The clue in each cage's corner, and footnotes for those too long to stand there.

    Further pieces of a disconnected cage repeat the clue in brackets.
    """
    corners = {}
    footnotes: list[str] = []
    for cage in cages:
        clue = cage.clue
        if len(clue) > _LONGEST_CLUE:
            clue = f"#{len(footnotes) + 1}"
            footnotes.append(f"{clue} is {cage.clue}")
        for corner in corners_of_pieces(cage.cells):
            corners[corner] = clue if corner == cage.cells[0] else f"({clue})"
    return corners, footnotes


def regions_have_walls(puzzle: Puzzle) -> bool:
    """With no cages to draw, the heavy walls are free to show regions that do not overlap."""
    cells = [cell for region in puzzle.regions for cell in region]
    return not puzzle.cages and len(cells) == len(set(cells))


def tags(puzzle: Puzzle) -> dict[Cell, str]:
    """The marks in a cell's lower corner: its regions' letters, and the diagonals."""
    marks = dict.fromkeys(puzzle.cells, "")
    if not regions_have_walls(puzzle):
        for number, region in enumerate(puzzle.regions):
            for cell in region:
                marks[cell] += _LETTERS[number] if number < len(_LETTERS) else f"({number + 1})"
    if puzzle.diagonals:
        for r, c in puzzle.cells:
            marks[r, c] += "╲" * (r == c) + "╱" * (r + c == puzzle.rows + 1)  # noqa: RUF001
    return marks


def signs(puzzle: Puzzle) -> dict[tuple[Cell, Cell], str]:
    """The less-than signs that fit on a wall, by the cells before and after it."""
    on_walls = {}
    for smaller, larger in signs_on_walls(puzzle):
        pointing = "<>" if smaller[0] == larger[0] else "∧∨"  # noqa: RUF001
        on_walls[min(smaller, larger), max(smaller, larger)] = pointing[smaller > larger]
    return on_walls


def rules(puzzle: Puzzle) -> Iterator[str]:
    """A sentence for each rule that the board does not make plain."""
    if not has_usual_digits(puzzle):
        yield f"Digits: {' '.join(map(str, puzzle.digits))}."
    if puzzle.regions:
        region = "within heavy walls" if regions_have_walls(puzzle) else "with the same letter"
        yield f"No digit repeats among cells {region}."
    yield from further_rules(puzzle)
