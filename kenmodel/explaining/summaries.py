"""The sentence that ends an explanation."""

from kenmodel.explaining import phrases
from kenmodel.explaining.board import Board
from kenmodel.explaining.path import Path

_MOST_CELLS_NAMED = 8


def graded(difficulty: str, hardest: str) -> str:
    """The grade, and the technique that sets it."""
    return f'The puzzle is {difficulty}: its hardest step is "{hardest}".'


def unknown(reason: object) -> str:
    """Why the work ended early."""
    return f"The explanation is incomplete, and the grade unknown: {reason}."


def unsolvable(path: Path) -> str:
    """The contradiction, if the steps reached one."""
    cause = "every way to go on from here fails"
    if path.failed:
        cause = f"the steps show that {path.moves[-1].deduction.sentence(path.board)}"
    return f"The puzzle has no solution, and so no grade: {cause}."


def ambiguous(board: Board, possible: int) -> str:
    """The cells that have several of the marks that solutions use."""
    geometry, lead = board.geometry, "The puzzle has more than one solution, and so no grade"
    choices = {cell: geometry.digits_at(cell, possible) for cell in geometry.cells_in(board.open)}
    free = [cell for cell, digits in choices.items() if digits.bit_count() > 1]
    if not free:
        return f"{lead}, though only one fits the entries."
    which = f"{len(free)} cells"
    if len(free) <= _MOST_CELLS_NAMED:
        which = phrases.cells(board, geometry.spots(free))
    example = f"{geometry.names[free[0]]} can be {phrases.digits(board, choices[free[0]], 'or')}"
    return f"{lead}: nothing decides {which}; for instance, {example}."
