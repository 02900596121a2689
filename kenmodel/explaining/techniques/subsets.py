"""Naked and hidden subsets, and fish (X-wing, swordfish, jellyfish): all are Hall sets."""

from collections.abc import Iterator, Sequence
from functools import lru_cache, partial

from kenmodel.explaining import phrases
from kenmodel.explaining.board import Board
from kenmodel.explaining.deduction import Deduction, Finding
from kenmodel.explaining.geometry import House, members, union

_LARGEST = 4  # Up to 9×9 a larger set always has a smaller counterpart that does the same.


def naked_subset(board: Board) -> Iterator[Finding]:
    """Some cells of a house have only as many digits between them, which no other cell has."""
    geometry, candidates = board.geometry, board.open_candidates()
    size, all_digits = geometry.size, geometry.all_digits
    for house in board.changed(geometry.houses, naked_subset):
        choices = tuple([candidates >> cell * size & all_digits for cell in house.cells])
        if found := _locked_set(choices, house.full):
            mask, digits = geometry.mask(house.cells[at] for at in members(found[0])), found[1]
            lost, absent = (house.mask ^ mask) * digits, mask * (all_digits ^ digits)
            sentence = partial(_say_naked, house, mask, digits)
            yield lost, partial(Deduction, lost, mask, sentence, absent)


def hidden_subset(board: Board) -> Iterator[Finding]:
    """Some digits have only as many places in a house, which have room for no others."""
    geometry, candidates = board.geometry, board.open_candidates()
    for house in board.changed(geometry.full_houses, hidden_subset):
        choices = tuple([candidates >> digit & house.mask for digit in range(geometry.size)])
        if found := _locked_set(choices, True):
            digits, mask = found
            lost, absent = mask * (geometry.all_digits ^ digits), (house.mask ^ mask) * digits
            sentence = partial(_say_hidden, house, mask, digits)
            yield lost, partial(Deduction, lost, house.mask, sentence, absent)


def fish(board: Board) -> Iterator[Finding]:
    """Some rows have a digit only in as many columns, so no other row has it there; or across."""
    geometry, candidates = board.geometry, board.open_candidates()
    for lines, across in (geometry.rows, geometry.columns), (geometry.columns, geometry.rows):
        starts, first = [line.cells[0] * geometry.size for line in lines], lines[0]
        for digit in range(geometry.size) if first.full else ():
            board.deadline.check()
            choices = tuple([candidates >> start + digit & first.mask for start in starts])
            if found := _locked_set(choices, across[0].full):
                base = [lines[at] for at in members(found[0])]
                cover = [line for line in across if line.mask & found[1]]
                inner, outer = union(x.mask for x in base), union(x.mask for x in cover)
                lost, absent = (outer & ~inner) << digit, (inner & ~outer) << digit
                sentence = partial(_say_fish, base, cover, digit)
                yield lost, partial(Deduction, lost, inner, sentence, absent)


@lru_cache(maxsize=4096)
def _locked_set(choices: tuple[int, ...], has_dual: bool) -> tuple[int, int] | None:
    """The smallest Hall set that rules something out: n positions, and their n choices.

    Positions with no choice are left out. If the search `has_dual`, that finds the larger sets.
    """
    count = len(choices) - choices.count(0)
    largest = min(count // 2 if has_dual else count - 1, _LARGEST)
    if largest < 2:
        return None
    sets, locked = [(0, 0)], []
    for at, own in enumerate(choices):
        if 0 < own.bit_count() <= largest:
            for positions, taken in sets[:]:
                if (size := (taken := taken | own).bit_count()) <= largest:
                    positions |= 1 << at
                    if positions.bit_count() < size:
                        sets.append((positions, taken))
                    else:
                        locked.append((size, positions, taken))
    for _, positions, taken in sorted(locked):
        if any(own & taken for at, own in enumerate(choices) if not positions >> at & 1):
            return positions, taken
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
