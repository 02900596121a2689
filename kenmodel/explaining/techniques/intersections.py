"""Techniques for the cells that a cage shares with a house or a band."""

from collections.abc import Iterator, Sequence
from functools import partial

from kenmodel.explaining import phrases
from kenmodel.explaining.bands import Band, bands_of
from kenmodel.explaining.board import Board
from kenmodel.explaining.clues import Clue
from kenmodel.explaining.deduction import Deduction, Finding, Premise
from kenmodel.explaining.geometry import House, digits_in, members, union
from kenmodel.explaining.live_rows import LiveRows

_USED_UP_WIDTHS = range(2, 4)


def cage_into_line(board: Board) -> Iterator[Finding]:
    """A cage must have a digit within one house, so the rest of the house cannot."""
    candidates = board.candidates
    for clue in board.changed(board.clues, cage_into_line):
        if clue.mask & board.open and (live := board.live_rows(clue)):
            for house, inside, outside in clue.footprint.intersections:
                for forced in _forced(clue, live, inside)[:1]:
                    if lost := outside * forced & candidates:
                        yield lost, partial(_into_line, clue, live, house, lost)


def line_into_cage(board: Board) -> Iterator[Finding]:
    """A house can have a digit only within one cage, so the cage's other ways fail."""
    candidates = board.open_candidates()
    by_digit = [candidates >> digit for digit in range(board.geometry.size)]
    for clue in board.clues:
        if not (clue.mask & board.open and (live := board.live_rows(clue))):
            continue
        for house, inside, outside in clue.footprint.intersections:
            for digit in digits_in(live.digits) if house.full else ():
                if not by_digit[digit] & outside and by_digit[digit] & inside:
                    lacking = _fewer_than(1, live, live.table.rows, digit, clue.positions(inside))
                    if lost := clue.lost_without(live, lacking):
                        yield lost, partial(_into_cage, clue, live, house, digit, lacking, lost)


def used_up(board: Board) -> Iterator[Finding]:
    """Cages need a digit as often as two or three lines can hold it, so other cells cannot."""
    candidates = board.open_candidates()
    for band in board.changed(bands_of(board, _USED_UP_WIDTHS), used_up):
        if not band.mask & board.open:
            continue
        board.deadline.check()
        once = twice = thrice = demanded = 0
        for clue, inside in band.parts:
            if live := board.live_rows(clue):
                for digits in _forced(clue, live, inside):
                    thrice |= twice & digits
                    twice |= once & digits
                    once |= digits
                    demanded |= inside * digits
        used = twice if len(band.houses) == 2 else thrice
        if lost := band.mask * used & candidates & ~demanded:
            yield lost, partial(_used_up, board, band, lost)


def _forced(clue: Clue, live: LiveRows, inside: int) -> list[int]:
    """The digits that every live row has in these cells; then those it has twice; and so on."""
    key = _forced, inside >> clue.shift
    found: list[int] | None = live.memo.get(key)
    if found is None:
        found = live.memo[key] = []
        positions = clue.positions(inside)
        digits = live.likely_in_all(positions)
        while digits and len(found) < len(positions):
            for digit in digits_in(digits):
                if _fewer_than(len(found) + 1, live, live.rows, digit, positions):
                    digits ^= 1 << digit
            found += [digits] if digits else []
    return found


def _fewer_than(count: int, live: LiveRows, rows: int, digit: int, positions: Sequence[int]) -> int:
    """Those of the rows that have the digit fewer than `count` times at these positions."""
    if count == 1:
        for position in positions:
            rows ^= rows & live.table.supports[position][digit]
        return rows
    at_least = [rows] + [0] * count
    for position in positions:
        for times in range(count, 0, -1):
            at_least[times] |= at_least[times - 1] & live.table.supports[position][digit]
    return rows ^ at_least[count]


def _lacking(live: LiveRows, digits: int, positions: Sequence[int]) -> int:
    """The rows of the table that lack one of the digits at these positions."""
    return union([_fewer_than(1, live, live.table.rows, x, positions) for x in digits_in(digits)])


def _into_line(clue: Clue, live: LiveRows, house: House, lost: int) -> Deduction:
    forced = union(clue.geometry.digits_at(cell, lost) for cell in house.cells)
    premise = Premise(clue, live, partial(_lacking, live, forced, clue.positions(house.mask)))
    sentence = partial(_say_into_line, clue, live, house, forced)
    outside = house.mask & ~clue.mask
    found = Deduction(outside * forced, clue.mask, sentence, 0, (premise,), (clue,))
    return found._replace(restated=partial(_with_combinations, found, clue, live))


def _with_combinations(found: Deduction, clue: Clue, live: LiveRows, candidates: int) -> Deduction:
    """If the sentence lists the cage's combinations, also remove the digits in none of them."""
    seen = clue.rows_under(live.table, candidates)
    is_listed = seen.table.few_combinations(seen.rows)
    unused = clue.candidates ^ clue.mask * seen.digits if is_listed else 0
    return found._replace(rules_out=found.rules_out | unused)


def _into_cage(
    clue: Clue, live: LiveRows, house: House, digit: int, lacking: int, lost: int
) -> Deduction:
    premise = Premise(clue, live, lambda: clue.rows_using(live.table, lost) & ~lacking)
    sentence = partial(_say_into_cage, clue, live, house, digit, lacking, lost)
    absent = (house.mask & ~clue.mask) << digit
    return Deduction(lost, clue.mask | house.mask, sentence, absent, (premise,), (clue,))


def _used_up(board: Board, band: Band, lost: int) -> Deduction:
    digit = min(bit % board.geometry.size for bit in members(lost))
    premises, counts = [], []
    for clue, inside in band.parts:
        live = board.live_rows(clue)
        if live and (count := sum(each >> digit & 1 for each in _forced(clue, live, inside))):
            gone = partial(_fewer_than, count, live, live.table.rows, digit, clue.positions(inside))
            premises.append(Premise(clue, live, gone))
            counts.append(count)
    clues = tuple(premise.clue for premise in premises)
    mask = union(clue.mask for clue in clues)
    sentence = partial(_say_used_up, dict(zip(clues, counts, strict=True)), band, digit)
    return Deduction((band.mask & ~mask) << digit, mask, sentence, 0, tuple(premises), clues)


def _say_into_line(clue: Clue, live: LiveRows, house: House, forced: int, board: Board) -> str:
    geometry, outside = board.geometry, house.mask & ~clue.mask
    forced &= union(board.domain(cell) for cell in geometry.cells_in(outside))
    needed, either = phrases.digits(board, forced), phrases.digits(board, forced, "or")
    name, combinations = phrases.holder(board, clue), phrases.combinations(board, clue, live)
    if clue.mask & ~house.mask:
        reason = f"be {combinations}, with {needed}" if combinations else f"have {needed}"
        rest = f"the rest of that {house.kind}"
        return f"{name} must {reason} in {house.name}, so {rest} has no {either}"
    reason = f"be {combinations}" if combinations else f"contain {needed}"
    return f"{name} must {reason}, so no other cell in {house.name} is {either}"


def _say_into_cage(
    clue: Clue, live: LiveRows, house: House, digit: int, lacking: int, lost: int, board: Board
) -> str:
    value, outcome = board.puzzle.digits[digit], phrases.outcome(board, lost)
    fact = f"{house.name} can have its {value} only in {phrases.holder(board, clue)}"
    if arrangements := phrases.arrangements(board, clue, live, lacking):
        return f"{fact}, which can then only read {arrangements}, so {outcome}"
    places = phrases.cells(board, clue.mask & house.mask & board.places(digit), "or")
    if combinations := phrases.combinations(board, clue, live, lacking):
        return f"{fact}, which must then be {combinations}, with {value} at {places}, so {outcome}"
    return f"{fact}, and in every way that has {value} at {places}, {outcome}"


def _say_used_up(counts: dict[Clue, int], band: Band, digit: int, board: Board) -> str:
    value, placed = board.puzzle.digits[digit], board.places(digit) & band.mask & ~board.open
    users = [
        f"{phrases.number(count)} "
        + (
            f"at {phrases.cells(board, here)}"
            if (here := placed & clue.mask).bit_count() == count
            else f"in {phrases.holder(board, clue)}"
        )
        for clue, count in counts.items()
    ]
    return (
        f"{phrases.houses(band.houses)} hold {phrases.number(len(band.houses))} {value}s, "
        f"and there must be {phrases.listed(users)}, so no other cell there is {value}"
    )
