"""Techniques for the cells that a cage shares with a house or a band."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from kenmodel.explaining import phrases
from kenmodel.explaining.bands import Band, bands_of
from kenmodel.explaining.board import Board
from kenmodel.explaining.clues import Clue, LiveRows
from kenmodel.explaining.deduction import Deduction, Premise
from kenmodel.explaining.geometry import House, members, union

Positions = tuple[int, ...]

_WIDEST_USED_UP = 3


class _Demand(NamedTuple):
    """A cage that must have each digit at least `count_of[digit]` times in some of its cells."""

    clue: Clue
    live: LiveRows
    positions: Positions
    count_of: list[int]


def cage_into_line(board: Board) -> Deduction | None:
    """A cage must have a digit within one house, so the rest of the house cannot."""
    for clue, live, house, positions in _intersections(
        board, board.changed(board.clues, cage_into_line)
    ):
        outside = house.mask & ~clue.mask
        forced = union(
            1 << digit
            for digit in members(union(live.supported[at] for at in positions))
            if board.candidates >> digit & outside
            and not live.rows & ~live.table.having(digit, positions)
        )
        if forced:
            premise = Premise(live, partial(_lacking, live, forced, positions))
            sentence = partial(_say_into_line, clue, live, house, forced)
            found = Deduction(outside * forced, clue.mask, sentence, 0, (premise,), (clue,))
            return found._replace(restated=partial(_with_combinations, found, clue, live))
    return None


def line_into_cage(board: Board) -> Deduction | None:
    """A house can have a digit only within one cage, so the cage's other ways fail."""
    for clue, live, house, positions in _intersections(board, board.clues):
        outside = house.mask & ~clue.mask
        for digit in range(board.geometry.size) if house.full else ():
            if board.candidates >> digit & outside:
                continue
            lacking = _lacking(live, 1 << digit, positions)
            if candidates := live.lost_without(lacking):
                premise = Premise(live, partial(_using_except, live, candidates, lacking))
                sentence = partial(_say_into_cage, clue, house, digit, candidates)
                mask = clue.mask | house.mask
                return Deduction(candidates, mask, sentence, outside << digit, (premise,), (clue,))
    return None


def used_up(board: Board) -> Deduction | None:
    """Cages need a digit as often as two or three lines can hold it, so other cells cannot."""
    for band in bands_of(board):
        if not 1 < len(band.houses) <= _WIDEST_USED_UP or not band.mask & board.open:
            continue
        board.deadline.check()
        cages = [
            _Demand(clue, live, positions, _least_counts(live, positions))
            for clue, positions in band.parts
            if (live := board.live_rows(clue))
        ]
        for digit, counts in enumerate(zip(*[cage.count_of for cage in cages], strict=True)):
            if sum(counts) >= len(band.houses):
                found = _used_up(band, digit, [cage for cage in cages if cage.count_of[digit]])
                if found.rules_out & board.candidates:
                    return found
    return None


def _intersections(
    board: Board, clues: Iterable[Clue]
) -> Iterator[tuple[Clue, LiveRows, House, Positions]]:
    for clue in clues:
        if clue.mask & board.open and (live := board.live_rows(clue)):
            for house, positions in clue.intersections:
                yield clue, live, house, positions


def _with_combinations(found: Deduction, clue: Clue, live: LiveRows, candidates: int) -> Deduction:
    """If the sentence lists the cage's combinations, also remove the digits in none of them."""
    seen = live.under(candidates)
    unused = (
        clue.candidates & ~(clue.mask * union(seen.supported)) if seen.few_combinations() else 0
    )
    return found._replace(rules_out=found.rules_out | unused)


def _used_up(band: Band, digit: int, demands: Sequence[_Demand]) -> Deduction:
    clues = tuple(demand.clue for demand in demands)
    mask = union(clue.mask for clue in clues)
    premises = tuple(
        Premise(live, partial(_fewer_than, count_of[digit], live, digit, positions))
        for _, live, positions, count_of in demands
    )
    sentence = partial(_say_used_up, clues, band.houses, digit)
    return Deduction((band.mask & ~mask) << digit, mask, sentence, 0, premises, clues)


def _least_counts(live: LiveRows, positions: tuple[int, ...]) -> list[int]:
    """For each digit, the fewest times that a live row has it at these positions."""
    key = _least_counts, positions
    if key not in live.memo:
        counts = live.memo[key] = [0] * live.geometry.size
        for digit in members(union(live.supported[position] for position in positions)):
            while not live.rows & _fewer_than(counts[digit] + 1, live, digit, positions):
                counts[digit] += 1
    known: list[int] = live.memo[key]
    return known


def _fewer_than(count: int, live: LiveRows, digit: int, positions: Sequence[int]) -> int:
    """The rows of the table that have the digit fewer than `count` times at these positions."""
    at_least = [live.table.rows] + [0] * count
    for position in positions:
        for times in range(count, 0, -1):
            at_least[times] |= at_least[times - 1] & live.table.supports[position][digit]
    return at_least[0] ^ at_least[count]


def _lacking(live: LiveRows, digits: int, positions: Sequence[int]) -> int:
    """The rows of the table that lack one of the digits at these positions."""
    table = live.table
    return union(table.rows ^ table.having(digit, positions) for digit in members(digits))


def _using_except(live: LiveRows, candidates: int, rows: int) -> int:
    return live.using(candidates) & ~rows


def _say_into_line(clue: Clue, live: LiveRows, house: House, forced: int, board: Board) -> str:
    geometry, outside = board.geometry, house.mask & ~clue.mask
    forced &= union(board.domains[cell] for cell in geometry.cells_in(outside))
    needed, either = phrases.digits(board, forced), phrases.digits(board, forced, "or")
    combinations = phrases.combinations(board, live)
    if clue.mask & ~house.mask:
        reason = f"must have {needed} in {house.name}"
        reason = (
            f"must be {combinations}, with {needed} in {house.name}" if combinations else reason
        )
        return f"{clue.name} {reason}, so the rest of that {house.kind} has no {either}"
    reason = f"be {combinations}" if combinations else f"contain {needed}"
    return f"{clue.name} must {reason}, so no other cell in {house.name} is {either}"


def _say_into_cage(clue: Clue, house: House, digit: int, candidates: int, board: Board) -> str:
    return (
        f"{house.name} can have its {board.puzzle.digits[digit]} only in {clue.name}, "
        f"so {phrases.outcome(board, candidates)}"
    )


def _say_used_up(clues: Sequence[Clue], lines: Sequence[House], digit: int, board: Board) -> str:
    value = board.puzzle.digits[digit]
    share = "both" if len(lines) == 2 else f"all {phrases.number(len(lines))}"
    return (
        f"{phrases.listed(clue.name for clue in clues)} {'use' if clues[1:] else 'uses'} up "
        f"{share} {value}s of {phrases.houses(lines)}, so no other cell there is {value}"
    )
