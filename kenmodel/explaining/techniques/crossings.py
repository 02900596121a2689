"""Where cages and lines cross."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from kenmodel.explaining import phrases
from kenmodel.explaining.bands import Band, bands_of
from kenmodel.explaining.board import Board
from kenmodel.explaining.clues import Clue, WaysLeft
from kenmodel.explaining.deduction import Deduction, Premise
from kenmodel.explaining.geometry import House, members, union

Positions = tuple[int, ...]

_WIDEST_USED_UP = 3


class _Taker(NamedTuple):
    """A cage that must have each digit at least `count_of[digit]` times in some of its cells."""

    clue: Clue
    options: WaysLeft
    positions: Positions
    count_of: list[int]


def cage_into_line(board: Board) -> Deduction | None:
    """A cage must have a digit within one house, so the rest of the house cannot."""
    for clue, options, house, positions in _crossings(
        board, board.changed(board.clues, cage_into_line)
    ):
        outside = house.spots & ~clue.spots
        forced = union(
            1 << digit
            for digit in members(union(options.usable[at] for at in positions))
            if board.marks >> digit & outside
            and not options.ways & ~options.table.with_digit(digit, positions)
        )
        if forced:
            premise = Premise(options, partial(_lacking, options, forced, positions))
            sentence = partial(_say_into_line, clue, options, house, forced)
            found = Deduction(outside * forced, clue.spots, sentence, 0, (premise,), (clue,))
            return found._replace(widened=partial(_with_combinations, found, clue, options))
    return None


def line_into_cage(board: Board) -> Deduction | None:
    """A house can have a digit only within one cage, so the cage's other ways fail."""
    for clue, options, house, positions in _crossings(board, board.clues):
        outside = house.spots & ~clue.spots
        for digit in range(board.geometry.size) if house.full else ():
            if board.marks >> digit & outside:
                continue
            lacking = _lacking(options, 1 << digit, positions)
            if marks := options.lost_without(lacking):
                premise = Premise(options, partial(_using_except, options, marks, lacking))
                sentence = partial(_say_into_cage, clue, house, digit, marks)
                spots = clue.spots | house.spots
                return Deduction(marks, spots, sentence, outside << digit, (premise,), (clue,))
    return None


def used_up(board: Board) -> Deduction | None:
    """Cages need a digit as often as two or three lines can hold it, so other cells cannot."""
    for band in bands_of(board):
        if not 1 < len(band.houses) <= _WIDEST_USED_UP or not band.spots & board.open:
            continue
        board.deadline.check()
        cages = [
            _Taker(clue, options, positions, _least_counts(options, positions))
            for clue, positions in band.parts
            if (options := board.options(clue))
        ]
        for digit, counts in enumerate(zip(*[cage.count_of for cage in cages], strict=True)):
            if sum(counts) >= len(band.houses):
                found = _shut_out(band, digit, [cage for cage in cages if cage.count_of[digit]])
                if found.rules_out & board.marks:
                    return found
    return None


def _crossings(
    board: Board, clues: Iterable[Clue]
) -> Iterator[tuple[Clue, WaysLeft, House, Positions]]:
    for clue in clues:
        if clue.spots & board.open and (options := board.options(clue)):
            for house, positions in clue.crossings:
                yield clue, options, house, positions


def _with_combinations(found: Deduction, clue: Clue, options: WaysLeft, marks: int) -> Deduction:
    """Where the sentence lists the cage's combinations, the reader can rub out other digits."""
    seen = options.under(marks)
    unused = clue.marks & ~(clue.spots * union(seen.usable)) if seen.few_combinations() else 0
    return found._replace(rules_out=found.rules_out | unused)


def _shut_out(band: Band, digit: int, takers: Sequence[_Taker]) -> Deduction:
    clues = tuple(taker.clue for taker in takers)
    spots = union(clue.spots for clue in clues)
    premises = tuple(
        Premise(options, partial(_fewer_than, count_of[digit], options, digit, positions))
        for _, options, positions, count_of in takers
    )
    sentence = partial(_say_used_up, clues, band.houses, digit)
    return Deduction((band.spots & ~spots) << digit, spots, sentence, 0, premises, clues)


def _least_counts(options: WaysLeft, positions: tuple[int, ...]) -> list[int]:
    """For each digit, how often every way left has it in these cells."""
    key = _least_counts, positions
    if key not in options.memo:
        counts = options.memo[key] = [0] * options.geometry.size
        for digit in members(union(options.usable[position] for position in positions)):
            while not options.ways & _fewer_than(counts[digit] + 1, options, digit, positions):
                counts[digit] += 1
    known: list[int] = options.memo[key]
    return known


def _fewer_than(count: int, options: WaysLeft, digit: int, positions: Sequence[int]) -> int:
    """The ways of the table that have the digit fewer than `count` times in these cells."""
    at_least = [options.table.ways] + [0] * count
    for position in positions:
        for times in range(count, 0, -1):
            at_least[times] |= at_least[times - 1] & options.table.holding[position][digit]
    return at_least[0] ^ at_least[count]


def _lacking(options: WaysLeft, digits: int, positions: Sequence[int]) -> int:
    """The ways of the table that lack one of the digits in these cells."""
    table = options.table
    return union(table.ways ^ table.with_digit(digit, positions) for digit in members(digits))


def _using_except(options: WaysLeft, marks: int, ways: int) -> int:
    return options.using(marks) & ~ways


def _say_into_line(clue: Clue, options: WaysLeft, house: House, forced: int, board: Board) -> str:
    geometry, outside = board.geometry, house.spots & ~clue.spots
    forced &= union(board.candidates[cell] for cell in geometry.cells_in(outside))
    needed, either = phrases.digits(board, forced), phrases.digits(board, forced, "or")
    combinations = phrases.combinations(board, options)
    if clue.spots & ~house.spots:
        reason = f"must have {needed} in {house.name}"
        reason = (
            f"must be {combinations}, with {needed} in {house.name}" if combinations else reason
        )
        return f"{clue.name} {reason}, so the rest of that {house.kind} has no {either}"
    reason = f"be {combinations}" if combinations else f"contain {needed}"
    return f"{clue.name} must {reason}, so no other cell in {house.name} is {either}"


def _say_into_cage(clue: Clue, house: House, digit: int, marks: int, board: Board) -> str:
    return (
        f"{house.name} can have its {board.puzzle.digits[digit]} only in {clue.name}, "
        f"so {phrases.outcome(board, marks)}"
    )


def _say_used_up(clues: Sequence[Clue], lines: Sequence[House], digit: int, board: Board) -> str:
    value = board.puzzle.digits[digit]
    share = "both" if len(lines) == 2 else f"all {phrases.number(len(lines))}"
    return (
        f"{phrases.listed(clue.name for clue in clues)} {'use' if clues[1:] else 'uses'} up "
        f"{share} {value}s of {phrases.houses(lines)}, so no other cell there is {value}"
    )
