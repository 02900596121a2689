"""What is written in and under a board, besides its digits."""

from collections.abc import Iterator, Sequence
from string import ascii_lowercase, ascii_uppercase

from kenmodel.puzzle import Cage, Cell, Puzzle, cell_name

_LONGEST_CLUE = 8
_LETTERS = ascii_lowercase + ascii_uppercase


def neighbours(cell: Cell) -> tuple[Cell, ...]:
    """The cells that share a side with this one, on the grid or off it."""
    r, c = cell
    return (r - 1, c), (r, c - 1), (r, c + 1), (r + 1, c)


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
        for corner in _corners_of_pieces(cage):
            corners[corner] = clue if corner == cage.cells[0] else f"({clue})"
    return corners, footnotes


def _corners_of_pieces(cage: Cage) -> Iterator[Cell]:
    unseen = set(cage.cells)
    for corner in cage.cells:
        if corner in unseen:
            yield corner
            piece = [corner]
            while piece:
                touching = unseen.intersection(neighbours(piece.pop()))
                unseen -= touching
                piece += touching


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
    for smaller, larger in puzzle.less_than:
        if _fits_on_wall(puzzle, smaller, larger):
            pointing = "<>" if smaller[0] == larger[0] else "∧∨"  # noqa: RUF001
            on_walls[min(smaller, larger), max(smaller, larger)] = pointing[smaller > larger]
    return on_walls


def _fits_on_wall(puzzle: Puzzle, smaller: Cell, larger: Cell) -> bool:
    return larger in neighbours(smaller) and (larger, smaller) not in puzzle.less_than


def rules(puzzle: Puzzle) -> Iterator[str]:
    """A sentence for each rule that the board does not make plain."""
    if puzzle.digits != tuple(range(1, puzzle.rows + 1)) or puzzle.rows != puzzle.columns:
        yield f"Digits: {' '.join(map(str, puzzle.digits))}."
    if puzzle.regions:
        region = "within heavy walls" if regions_have_walls(puzzle) else "with the same letter"
        yield f"No digit repeats among cells {region}."
    if puzzle.diagonals:
        yield "No digit repeats on a diagonal."
    if puzzle.distinct_cages:
        yield "No digit repeats in a cage."
    if puzzle.twin_cages:
        yield "Twins: both layouts have the same solution."
    if puzzle.lead == "largest":
        yield "The largest digit leads − and ÷."
    if puzzle.hidden == "pairs":
        yield "A hidden operation is − or ÷ only on two cells."
    for smaller, larger in puzzle.less_than:
        if not _fits_on_wall(puzzle, smaller, larger):
            yield f"{cell_name(smaller).capitalize()} is less than {cell_name(larger)}."
