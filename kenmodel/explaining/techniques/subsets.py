"""Naked and hidden subsets, and fish (X-wing, swordfish, jellyfish): all are Hall sets."""

from collections.abc import Sequence
from functools import partial

from kenmodel.explaining import phrases
from kenmodel.explaining.board import Board
from kenmodel.explaining.deduction import Deduction
from kenmodel.explaining.geometry import House, members, union

_LARGEST = 4  # Up to 9×9 a larger set always has a smaller counterpart that does the same.


def naked_subset(board: Board) -> Deduction | None:
    """Some cells of a house have only as many digits between them, which no other cell has."""
    geometry = board.geometry
    for house in board.changed(geometry.houses, naked_subset):
        choices = {cell: board.domains[cell] for cell in _open_cells(board, house)}
        if found := _locked_set(choices, len(choices) // 2 if house.full else len(choices)):
            mask, digits = geometry.mask(found[0]), found[1]
            absent = mask * (geometry.all_digits ^ digits)
            sentence = partial(_say_naked, house, mask, digits)
            return Deduction((house.mask ^ mask) * digits, mask, sentence, absent)
    return None


def hidden_subset(board: Board) -> Deduction | None:
    """Some digits have only as many places in a house, which have room for no others."""
    geometry = board.geometry
    for house in board.changed(geometry.full_houses, hidden_subset):
        places = {d: board.candidates >> d & house.mask & board.open for d in range(geometry.size)}
        choices = {digit: mask for digit, mask in places.items() if mask}
        if found := _locked_set(choices, len(choices) // 2):
            digits, mask = union(1 << digit for digit in found[0]), found[1]
            candidates = mask * (geometry.all_digits ^ digits)
            sentence = partial(_say_hidden, house, mask, digits)
            return Deduction(candidates, house.mask, sentence, (house.mask ^ mask) * digits)
    return None


def fish(board: Board) -> Deduction | None:
    """Some rows have a digit only in as many columns, so no other row has it there; or across."""
    rows, columns = board.geometry.rows, board.geometry.columns
    for digit in range(board.geometry.size):
        board.deadline.check()
        for lines, across in (rows, columns), (columns, rows):
            if lines[0].full and (found := _fish(board, digit, lines, across)):
                return found
    return None


def _fish(board: Board, digit: int, lines: list[House], across: list[House]) -> Deduction | None:
    places = board.places(digit) & board.open
    choices = {
        number: union(1 << at for at, other in enumerate(across) if inside & other.mask)
        for number, line in enumerate(lines)
        if (inside := places & line.mask)
    }
    found = _locked_set(choices, len(choices) // 2 if across[0].full else len(choices))
    if not found:
        return None
    base, cover = [lines[at] for at in found[0]], [across[at] for at in members(found[1])]
    inner, outer = union(line.mask for line in base), union(line.mask for line in cover)
    sentence = partial(_say_fish, base, cover, digit)
    return Deduction((outer & ~inner) << digit, inner, sentence, (inner & ~outer) << digit)


def _open_cells(board: Board, house: House) -> list[int]:
    return [cell for cell in house.cells if board.geometry.cell_bit[cell] & board.open]


def _locked_set(choices: dict[int, int], largest: int) -> tuple[list[int], int] | None:
    """The smallest Hall set that rules something out: n keys with n choices between them."""

    def extend(keys: list[int], taken: int, rest: list[int], size: int) -> list[int] | None:
        if len(keys) == size:
            wanted = any(choices[key] & taken for key in choices if key not in keys)
            return keys if wanted and taken.bit_count() == size else None
        fitting = [key for key in rest if (taken | choices[key]).bit_count() <= size]
        for at in range(len(fitting) + len(keys) - size + 1):
            key = fitting[at]
            if found := extend([*keys, key], taken | choices[key], fitting[at + 1 :], size):
                return found
        return None

    for size in range(2, min(largest, _LARGEST) + 1):
        if keys := extend([], 0, list(choices), size):
            return keys, union(choices[key] for key in keys)
    return None


def _say_naked(house: House, mask: int, digits: int, board: Board) -> str:
    return (
        f"{phrases.cells(board, mask)} must hold {phrases.digits(board, digits)} between them, "
        f"so no other cell in {house.name} is {phrases.digits(board, digits, 'or')}"
    )


def _say_hidden(house: House, mask: int, digits: int, board: Board) -> str:
    return (
        f"{house.name} has room for {phrases.digits(board, digits)} only in "
        f"{phrases.cells(board, mask)}, so those cells hold nothing else"
    )


def _say_fish(base: Sequence[House], cover: Sequence[House], digit: int, board: Board) -> str:
    value = board.puzzle.digits[digit]
    return (
        f"{phrases.houses(base)} can have their {value}s only in {phrases.houses(cover)}, "
        f"so no other {base[0].kind} has {value} in those {cover[0].kind}s"
    )
