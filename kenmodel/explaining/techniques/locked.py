"""The medium techniques that use no cage: locked candidates, and pairs of signs."""

from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from itertools import combinations
from typing import NamedTuple

from kenmodel.explaining import phrases
from kenmodel.explaining.board import Board
from kenmodel.explaining.deduction import Deduction, Finding
from kenmodel.explaining.geometry import Geometry, House, digits_in, union
from kenmodel.explaining.structure import Sign

_MOST_PLACES_IN_NO_HOUSE = 3


def locked_digit(board: Board) -> Iterator[Finding]:
    """A cell cannot have a digit if it is a peer of every place for that digit in some house."""
    geometry = board.geometry
    if not geometry.groups:  # Among lines alone, only the house's own cells are.
        return
    open_candidates = board.open_candidates()
    by_digit = [open_candidates >> digit for digit in range(geometry.size)]
    for house in board.changed(geometry.full_houses, locked_digit):
        for digit, anywhere in enumerate(by_digit):
            places = anywhere & house.mask
            if places and (seeing := anywhere & _seeing(geometry, places) & ~house.mask):
                yield seeing << digit, partial(_locked, board, house, digit, places, seeing)


@lru_cache(maxsize=1 << 13)
def _seeing(geometry: Geometry, places: int) -> int:
    """The cells that are peers of all these: through one house, or any way if they are few."""
    if places.bit_count() > _MOST_PLACES_IN_NO_HOUSE:
        houses = geometry.houses_at[(places.bit_length() - 1) // geometry.size]
        return union([house.mask for house in houses if house.mask & places == places])
    seeing = geometry.all_cells
    while places:
        last = places.bit_length() - 1
        seeing &= geometry.peers[last // geometry.size]
        places ^= 1 << last
    return seeing


def _locked(board: Board, house: House, digit: int, places: int, seeing: int) -> Deduction:
    for other in board.geometry.houses:
        if other.mask & places == places and other.mask & seeing:
            sentence = partial(_say_locked, house, other, digit)
            lost, absent = other.mask & ~house.mask, house.mask & ~other.mask
            return Deduction(lost << digit, house.mask, sentence, absent << digit)
    sentence = partial(_say_seen, house, digit, places, seeing)
    absent = (house.mask ^ places) << digit
    return Deduction(seeing << digit, house.mask, sentence, absent, apart=((places, seeing),))


def two_signs(board: Board) -> Iterator[Finding]:
    """A cell less than two that differ is less than their second highest candidate; or greater."""
    geometry = board.geometry
    for fork in board.changed(_forks(board), two_signs):
        digits = digits_in(board.domain(fork.ends[0]) | board.domain(fork.ends[1]))
        if len(digits) > 1:
            bound = digits[-2] if fork.is_below else digits[1]
            beyond = geometry.all_digits & (-1 << bound if fork.is_below else (2 << bound) - 1)
            if board.domain(fork.cell) & beyond:
                lost = geometry.cell_bit[fork.cell] * beyond
                yield lost, partial(_forked, board, fork, digits, bound, beyond)


class _Fork(NamedTuple):
    """A cell that two signs put below, or above, two cells that differ."""

    cell: int
    ends: tuple[int, int]
    is_below: bool
    signs: tuple[Sign, Sign]
    candidates: int


def _forks(board: Board) -> list[_Fork]:
    if _Fork not in board.memo:
        board.memo[_Fork], geometry = [], board.geometry
        for is_below in True, False:
            by_cell: dict[int, dict[int, Sign]] = {}
            for sign in board.signs:
                cell, end = sign[:2] if is_below else sign[1::-1]
                by_cell.setdefault(cell, {})[end] = sign
            board.memo[_Fork] += [
                _Fork(cell, (a, b), is_below, (x, y), x.candidates | y.candidates)
                for cell, signs in sorted(by_cell.items())
                for (a, x), (b, y) in combinations(signs.items(), 2)
                if geometry.peers[a] & geometry.cell_bit[b]
            ]
    forks: list[_Fork] = board.memo[_Fork]
    return forks


def _forked(board: Board, fork: _Fork, digits: Sequence[int], bound: int, beyond: int) -> Deduction:
    cell_bit, both = board.geometry.cell_bit[fork.cell], board.geometry.mask(fork.ends)
    sentence = partial(_say_signs, fork, bound, cell_bit * beyond)
    absent = both * (beyond ^ 1 << bound ^ 1 << digits[-1 if fork.is_below else 0])
    return Deduction(
        cell_bit * beyond, both | cell_bit, sentence, absent, (), fork.signs, apart=((both, both),)
    )


def _say_locked(house: House, other: House, digit: int, board: Board) -> str:
    value = board.puzzle.digits[digit]
    return (
        f"{house.name} can have its {value} only where it meets {other.name}, "
        f"so the rest of that {other.kind} has no {value}"
    )


def _say_seen(house: House, digit: int, places: int, seeing: int, board: Board) -> str:
    value = board.puzzle.digits[digit]
    return (
        f"{house.name} can have its {value} only at {phrases.cells(board, places, 'or')}, "
        f"each of which would keep {value} out of "
        f"{phrases.cells(board, seeing & board.places(digit))}"
    )


def _say_signs(fork: _Fork, bound: int, candidates: int, board: Board) -> str:
    relation, end = ("less", "most") if fork.is_below else ("greater", "least")
    both = phrases.cells(board, board.geometry.mask(fork.ends))
    return (
        f"{board.geometry.names[fork.cell]} is {relation} than both {both}, which differ, "
        f"so that one of them is at {end} {board.puzzle.digits[bound]}; "
        f"so {phrases.outcome(board, candidates)}"
    )
