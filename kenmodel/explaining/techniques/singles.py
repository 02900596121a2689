"""Givens, naked and hidden singles, and less-than signs."""

from collections.abc import Callable
from functools import partial

from kenmodel.explaining import phrases
from kenmodel.explaining.board import Board
from kenmodel.explaining.clues import CageClue
from kenmodel.explaining.deduction import Deduction
from kenmodel.explaining.geometry import House, members


def given(board: Board) -> Deduction | None:
    """A cell whose digit is printed."""
    for clue in board.cages:
        if len(clue.cells) > 1:
            break
        if clue.spots & board.open and clue.rule.target in board.puzzle.digits:
            cell, digit = clue.cells[0], board.puzzle.digits.index(clue.rule.target)
            if board.candidates[cell] >> digit & 1:
                sentence = partial(_say_given, clue)
                return placement(board, cell, digit, clue.spots, sentence)._replace(clues=(clue,))
    return None


def naked_single(board: Board) -> Deduction | None:
    """A cell with one candidate left. With none it is a dead end."""
    if not board.ripe:
        return None
    spot = board.ripe & -board.ripe
    cell = (spot.bit_length() - 1) // board.geometry.size
    left = board.candidates[cell]
    absent = spot * (board.geometry.all_digits ^ left)
    if not left:
        return Deduction(0, spot, partial(_say_no_digit, spot), absent, dead_end=True)
    sentence = partial(_say_naked, spot, left)
    return placement(board, cell, left.bit_length() - 1, spot, sentence, absent)


def hidden_single(board: Board) -> Deduction | None:
    """A digit with one place left in a house that must hold it. With none it is a dead end."""
    candidates = board.candidates
    for house in board.changed(board.geometry.full_houses, hidden_single):
        once = twice = placed = 0
        for cell in house.cells:
            digits = candidates[cell]
            twice |= once & digits
            once |= digits
            if not digits & (digits - 1):
                placed |= digits
        if scarce := board.geometry.all_digits & ~twice & ~placed:
            return _last_place(board, house, next(members(scarce & ~once or scarce)))
    return None


def inequality(board: Board) -> Deduction | None:
    """A cell is below the most that a larger one can be, and above the least of a smaller."""
    spot, all_digits = board.geometry.spot, board.geometry.all_digits
    for smaller, larger in board.signs:
        low, high = board.candidates[smaller], board.candidates[larger]
        least, most = low & -low, 1 << high.bit_length() - 1
        spots = spot[smaller] | spot[larger]
        if low >= most:
            marks, absent = spot[smaller] * (all_digits & -most), all_digits & -2 * most
            sentence = partial(_say_sign, smaller, "less", larger, "most", most, marks)
            return Deduction(marks, spots, sentence, spot[larger] * absent)
        if high & 2 * least - 1:
            marks = spot[larger] * (2 * least - 1)
            sentence = partial(_say_sign, larger, "greater", smaller, "least", least, marks)
            return Deduction(marks, spots, sentence, spot[smaller] * (least - 1))
    return None


def placement(
    board: Board,
    cell: int,
    digit: int,
    spots: int,
    sentence: Callable[[Board], str],
    absent: int = 0,
) -> Deduction:
    """The deduction that a cell holds a digit."""
    return Deduction(board.displaced_by(cell, digit), spots, sentence, absent, placed=(cell, digit))


def _last_place(board: Board, house: House, digit: int) -> Deduction:
    spot = board.places(digit) & house.spots
    absent = (house.spots ^ spot) << digit
    if not spot:
        sentence = partial(_say_no_place, house, digit)
        return Deduction(0, house.spots, sentence, absent, dead_end=True)
    (cell,) = board.geometry.cells_in(spot)
    sentence = partial(_say_hidden, house, spot, digit)
    return placement(board, cell, digit, house.spots, sentence, absent)


def _say_given(clue: CageClue, board: Board) -> str:
    return f"{phrases.cells(board, clue.spots)} is given as {clue.rule.target}"


def _say_naked(spot: int, left: int, board: Board) -> str:
    return f"the only digit left for {phrases.cells(board, spot)} is {phrases.digits(board, left)}"


def _say_no_digit(spot: int, board: Board) -> str:
    return f"no digit is left for {phrases.cells(board, spot)}"


def _say_hidden(house: House, spot: int, digit: int, board: Board) -> str:
    value = board.puzzle.digits[digit]
    return f"the only place left for {value} in {house.name} is {phrases.cells(board, spot)}"


def _say_no_place(house: House, digit: int, board: Board) -> str:
    return f"{house.name} has no place left for {board.puzzle.digits[digit]}"


def _say_sign(
    cell: int, relation: str, other: int, end: str, bound: int, marks: int, board: Board
) -> str:
    names = board.geometry.names
    return (
        f"{names[cell]} is {relation} than {names[other]}, which is at {end} "
        f"{phrases.digits(board, bound)}, so {phrases.outcome(board, marks)}"
    )
