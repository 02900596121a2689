"""The medium techniques that use no cage: locked candidates, and pairs of signs."""

from functools import partial
from itertools import combinations

from kenmodel.explaining import phrases
from kenmodel.explaining.board import Board
from kenmodel.explaining.deduction import Deduction
from kenmodel.explaining.geometry import House, members


def locked_digit(board: Board) -> Deduction | None:
    """A house can have a digit only where it meets another, whose other cells then cannot."""
    geometry = board.geometry
    for region in geometry.regions:
        for line in geometry.rows + geometry.columns:
            shared = region.mask & line.mask & board.open
            if shared.bit_count() < 2:
                continue
            for house, other in (region, line), (line, region):
                rest, beyond = house.mask & ~other.mask, other.mask & ~house.mask
                for digit in range(geometry.size) if house.full else ():
                    places = board.candidates >> digit
                    if places & beyond and not places & rest:
                        sentence = partial(_say_locked, house, other, digit)
                        return Deduction(beyond << digit, house.mask, sentence, rest << digit)
    return None


def two_signs(board: Board) -> Deduction | None:
    """A cell less than two that differ is less than their second highest candidate; or greater."""
    geometry = board.geometry
    for is_below in True, False:
        signs = {sign[:2] if is_below else sign[1::-1]: sign for sign in board.signs}
        for (cell, a), (same, b) in combinations(sorted(signs), 2):
            if cell != same or not geometry.peers[a] & geometry.cell_bit[b]:
                continue
            digits = [*members(board.domains[a] | board.domains[b])]
            if len(digits) < 2:
                continue
            bound = digits[-2] if is_below else digits[1]
            lost = geometry.all_digits & (-1 << bound if is_below else (2 << bound) - 1)
            if board.domains[cell] & lost:
                candidates, both = geometry.cell_bit[cell] * lost, geometry.mask((a, b))
                sentence = partial(_say_signs, cell, both, is_below, bound, candidates)
                absent = both * (lost ^ 1 << bound) & ~board.candidates
                absent &= ~(both << digits[-1 if is_below else 0])
                mask, cited = both | geometry.cell_bit[cell], (signs[cell, a], signs[cell, b])
                return Deduction(candidates, mask, sentence, absent, clues=cited)
    return None


def _say_locked(house: House, other: House, digit: int, board: Board) -> str:
    value = board.puzzle.digits[digit]
    return (
        f"{house.name} can have its {value} only where it meets {other.name}, "
        f"so the rest of that {other.kind} has no {value}"
    )


def _say_signs(
    cell: int, both: int, is_below: bool, bound: int, candidates: int, board: Board
) -> str:
    relation, end = ("less", "most") if is_below else ("greater", "least")
    return (
        f"{board.geometry.names[cell]} is {relation} than both {phrases.cells(board, both)}, which "
        f"differ, so that one of them is at {end} {board.puzzle.digits[bound]}; "
        f"so {phrases.outcome(board, candidates)}"
    )
