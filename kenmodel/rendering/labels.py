"""What a board must show, whether on paper or in the terminal."""

from collections.abc import Iterator, Sequence

from kenmodel.formats import capacity
from kenmodel.puzzle import Cell, Puzzle, cell_name


def neighbours(cell: Cell) -> tuple[Cell, ...]:
    """The cells that share a side with this one, on the grid or off it."""
    r, c = cell
    return (r - 1, c), (r, c - 1), (r, c + 1), (r + 1, c)


def corners_of_pieces(cells: Sequence[Cell]) -> Iterator[Cell]:
    """The first cell of each connected piece."""
    unseen = set(cells)
    for corner in cells:
        if corner in unseen:
            yield corner
            piece = [corner]
            while piece:
                touching = unseen.intersection(neighbours(piece.pop()))
                unseen -= touching
                piece += touching


def signs_on_walls(puzzle: Puzzle) -> list[tuple[Cell, Cell]]:
    """The less-than signs that can be drawn between their two cells, the smaller first."""
    stated = set(puzzle.less_than)
    return [(a, b) for a, b in puzzle.less_than if b in neighbours(a) and (b, a) not in stated]


def has_usual_digits(puzzle: Puzzle) -> bool:
    """Whether the digits go without saying."""
    return puzzle.rows == puzzle.columns and capacity.has_usual_digits(puzzle)


def further_rules(puzzle: Puzzle) -> Iterator[str]:
    """A sentence for each rule that reads the same however the board is drawn."""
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
    drawn = set(signs_on_walls(puzzle))
    for smaller, larger in puzzle.less_than:
        if (smaller, larger) not in drawn:
            yield f"{cell_name(smaller).capitalize()} is less than {cell_name(larger)}."
