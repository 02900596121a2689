"""Givens, naked and hidden singles, and less-than signs."""

from collections.abc import Callable, Iterator
from functools import partial

from kenmodel.explaining import phrases
from kenmodel.explaining.board import Board
from kenmodel.explaining.deduction import Deduction, Finding
from kenmodel.explaining.geometry import Congruent, House, members
from kenmodel.explaining.structure import FixedDigit, Sign


def given(board: Board) -> Iterator[Finding]:
    """A cell whose digit is printed. If that is no candidate, it is a contradiction."""
    geometry = board.geometry
    for at in range(board.fixed_placed, len(board.fixed_digits)):
        fixed = board.fixed_digits[at]
        mask = geometry.cell_bit[fixed.cell]
        if mask & board.open or not board.candidates >> fixed.digit & mask:
            yield mask * (geometry.all_digits ^ 1 << fixed.digit), partial(_given, board, fixed)
        elif at == board.fixed_placed:
            board.fixed_placed += 1


def _given(board: Board, fixed: FixedDigit) -> Deduction:
    cell, digit, _ = fixed
    mask = board.geometry.cell_bit[cell]
    if not board.domain(cell) >> digit & 1:
        sentence = partial(_say_misfit, fixed)
        return Deduction(0, mask, sentence, mask << digit, clues=(fixed,), contradiction=True)
    return placement(board, cell, digit, mask, partial(_say_given, fixed))._replace(clues=(fixed,))


def naked_single(board: Board) -> Iterator[Finding]:
    """A cell with one candidate left. With none it is a contradiction."""
    if cells := board.empty() or board.singles():
        yield 0, partial(_last_digit, board, cells & -cells)  # `place_singles` grades these.


def _last_digit(board: Board, cell_bit: int) -> Deduction:
    (cell,) = board.geometry.cells_in(cell_bit)
    left = board.domain(cell)
    absent = cell_bit * (board.geometry.all_digits ^ left)
    if not left:
        return Deduction(0, cell_bit, partial(_say_no_digit, cell_bit), absent, contradiction=True)
    sentence = partial(_say_naked, cell_bit, left)
    return placement(board, cell, left.bit_length() - 1, cell_bit, sentence, absent)


def hidden_single(board: Board) -> Iterator[Finding]:
    """A digit with one place left in a house that must hold it. None is a contradiction."""
    geometry, candidates, open_candidates = (
        board.geometry,
        board.candidates,
        board.open_candidates(),
    )
    for houses in geometry.congruent_houses:
        once = twice = 0  # Each house's digits gather in its first cell.
        for offset in houses.offsets:
            digits = candidates >> offset
            twice |= once & digits
            once |= digits
        if missing := houses.first_cells & ~once:
            yield candidates, partial(_no_place, board, houses, missing)
        elif hidden := houses.spread(houses.first_cells & ~twice) & open_candidates:
            cells = geometry.mask_of(hidden)
            clash = cells.bit_count() < hidden.bit_count()  # A cell is the last place of two.
            lost = candidates if clash else cells * geometry.all_digits ^ hidden
            yield lost, partial(_last_place, board, houses, hidden)


def inequality(board: Board) -> Iterator[Finding]:
    """A cell is below the most that a larger one can be, and above the least of a smaller."""
    geometry, candidates = board.geometry, board.candidates
    size, all_digits = geometry.size, geometry.all_digits
    for sign in board.changed(board.signs, inequality):
        smaller, larger = sign.smaller * size, sign.larger * size
        low, high = candidates >> smaller & all_digits, candidates >> larger & all_digits
        too_high, too_low = low & -1 << high.bit_length() - 1, high & (low ^ low - 1)
        if too_high or too_low:
            yield too_high << smaller | too_low << larger, partial(_bounded, board, sign, low, high)


def _bounded(board: Board, sign: Sign, low: int, high: int) -> Deduction:
    """Cut the top off the smaller cell's digits if need be, or else the bottom off the larger's."""
    smaller, larger = sign.smaller, sign.larger
    cell_bit, all_digits = board.geometry.cell_bit, board.geometry.all_digits
    least, most = low & -low, 1 << high.bit_length() - 1
    if low >= most:
        lost = cell_bit[smaller] * (all_digits & -most)
        absent = cell_bit[larger] * (all_digits & -2 * most)
        sentence = partial(_say_sign, sign, smaller, "less", larger, "most", most, lost)
    else:
        lost, absent = cell_bit[larger] * (2 * least - 1), cell_bit[smaller] * (least - 1)
        sentence = partial(_say_sign, sign, larger, "greater", smaller, "least", least, lost)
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


def _no_place(board: Board, houses: Congruent, missing: int) -> Deduction:
    first, digit = divmod(next(members(missing)), board.geometry.size)
    house = houses.by_first_cell[first]
    sentence = partial(_say_no_place, house, digit)
    return Deduction(0, house.mask, sentence, house.mask << digit, contradiction=True)


def _last_place(board: Board, houses: Congruent, hidden: int) -> Deduction:
    cell, digit = divmod(next(members(hidden)), board.geometry.size)
    cell_bit, places = board.geometry.cell_bit[cell], board.places(digit)
    house = next(x for x in houses.by_first_cell.values() if x.mask & places == cell_bit)
    sentence = partial(_say_hidden, house, cell_bit, digit)
    return placement(board, cell, digit, house.mask, sentence, (house.mask ^ cell_bit) << digit)


def _say_given(fixed: FixedDigit, board: Board) -> str:
    value, name = board.puzzle.digits[fixed.digit], board.geometry.names[fixed.cell]
    return f"{phrases.by_rule(fixed.rule)}{name} is given as {value}"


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
    sign: Sign,
    cell: int,
    relation: str,
    other: int,
    end: str,
    bound: int,
    candidates: int,
    board: Board,
) -> str:
    names = board.geometry.names
    return (
        f"{phrases.by_rule(sign.rule)}{names[cell]} is {relation} than {names[other]}, "
        f"which is at {end} {phrases.digits(board, bound)}, so {phrases.outcome(board, candidates)}"
    )
