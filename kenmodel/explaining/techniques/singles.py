"""Givens, naked and hidden singles, and less-than signs."""

from collections.abc import Callable
from functools import partial

from kenmodel.explaining import phrases
from kenmodel.explaining.board import Board
from kenmodel.explaining.deduction import Deduction
from kenmodel.explaining.geometry import House, members
from kenmodel.explaining.structure import FixedDigit, Sign


def given(board: Board) -> Deduction | None:
    """A cell whose digit is printed. If that is no candidate, it is a contradiction."""
    while board.fixed_placed < len(board.fixed_digits):
        cell, digit, _ = fixed = board.fixed_digits[board.fixed_placed]
        mask = board.geometry.cell_bit[cell]
        if not board.domains[cell] >> digit & 1:
            sentence = partial(_say_misfit, fixed)
            return Deduction(0, mask, sentence, mask << digit, clues=(fixed,), contradiction=True)
        if mask & board.open:
            found = placement(board, cell, digit, mask, partial(_say_given, fixed))
            return found._replace(clues=(fixed,))
        board.fixed_placed += 1
    return None


def naked_single(board: Board) -> Deduction | None:
    """A cell with one candidate left. With none it is a contradiction."""
    if not board.singles:
        return None
    cell_bit = board.singles & -board.singles
    cell = (cell_bit.bit_length() - 1) // board.geometry.size
    left = board.domains[cell]
    absent = cell_bit * (board.geometry.all_digits ^ left)
    if not left:
        return Deduction(0, cell_bit, partial(_say_no_digit, cell_bit), absent, contradiction=True)
    sentence = partial(_say_naked, cell_bit, left)
    return placement(board, cell, left.bit_length() - 1, cell_bit, sentence, absent)


def hidden_single(board: Board) -> Deduction | None:
    """A digit with one place left in a house that must hold it. None is a contradiction."""
    domains = board.domains
    for house in board.changed(board.geometry.full_houses, hidden_single):
        once = twice = placed = 0
        for cell in house.cells:
            digits = domains[cell]
            twice |= once & digits
            once |= digits
            if not digits & (digits - 1):
                placed |= digits
        if hidden := board.geometry.all_digits & ~twice & ~placed:
            return _last_place(board, house, next(members(hidden & ~once or hidden)))
    return None


def inequality(board: Board) -> Deduction | None:
    """A cell is below the most that a larger one can be, and above the least of a smaller."""
    domains = board.domains
    for sign in board.signs:
        low, high = domains[sign.smaller], domains[sign.larger]
        # The top bit of `low` is not below that of `high`, or its bottom bit is not.
        if low >= high & ~low or high & (low ^ low - 1):
            return _bounded(board, sign, low, high)
    return None


def _bounded(board: Board, sign: Sign, low: int, high: int) -> Deduction:
    """Cut the top off the smaller cell's digits if need be, or else the bottom off the larger's."""
    smaller, larger, _ = sign
    cell_bit, all_digits = board.geometry.cell_bit, board.geometry.all_digits
    least, most = low & -low, 1 << high.bit_length() - 1
    if low >= most:
        lost = cell_bit[smaller] * (all_digits & -most)
        absent = cell_bit[larger] * (all_digits & -2 * most)
        sentence = partial(_say_sign, smaller, "less", larger, "most", most, lost)
    else:
        lost, absent = cell_bit[larger] * (2 * least - 1), cell_bit[smaller] * (least - 1)
        sentence = partial(_say_sign, larger, "greater", smaller, "least", least, lost)
    return Deduction(lost, cell_bit[smaller] | cell_bit[larger], sentence, absent, clues=(sign,))


def placement(
    board: Board,
    cell: int,
    digit: int,
    mask: int,
    sentence: Callable[[Board], str],
    absent: int = 0,
) -> Deduction:
    """The deduction that a cell holds a digit."""
    return Deduction(board.displaced_by(cell, digit), mask, sentence, absent, placed=(cell, digit))


def _last_place(board: Board, house: House, digit: int) -> Deduction:
    cell_bit = board.places(digit) & house.mask
    absent = (house.mask ^ cell_bit) << digit
    if not cell_bit:
        sentence = partial(_say_no_place, house, digit)
        return Deduction(0, house.mask, sentence, absent, contradiction=True)
    (cell,) = board.geometry.cells_in(cell_bit)
    sentence = partial(_say_hidden, house, cell_bit, digit)
    return placement(board, cell, digit, house.mask, sentence, absent)


def _say_given(fixed: FixedDigit, board: Board) -> str:
    return f"{board.geometry.names[fixed.cell]} is given as {board.puzzle.digits[fixed.digit]}"


def _say_misfit(fixed: FixedDigit, board: Board) -> str:
    value, name = board.puzzle.digits[fixed.digit], board.geometry.names[fixed.cell]
    return f"the given {value} at {name} does not fit there"


def _say_naked(cell_bit: int, left: int, board: Board) -> str:
    return (
        f"the only digit left for {phrases.cells(board, cell_bit)} is {phrases.digits(board, left)}"
    )


def _say_no_digit(cell_bit: int, board: Board) -> str:
    return f"no digit is left for {phrases.cells(board, cell_bit)}"


def _say_hidden(house: House, cell_bit: int, digit: int, board: Board) -> str:
    value = board.puzzle.digits[digit]
    return f"the only place left for {value} in {house.name} is {phrases.cells(board, cell_bit)}"


def _say_no_place(house: House, digit: int, board: Board) -> str:
    return f"{house.name} has no place left for {board.puzzle.digits[digit]}"


def _say_sign(
    cell: int, relation: str, other: int, end: str, bound: int, candidates: int, board: Board
) -> str:
    names = board.geometry.names
    return (
        f"{names[cell]} is {relation} than {names[other]}, which is at {end} "
        f"{phrases.digits(board, bound)}, so {phrases.outcome(board, candidates)}"
    )
