"""Sums, products and parity over whole lines, whose digits are known even if their order is not."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial, reduce
from operator import add, mul
from typing import NamedTuple

from kenmodel.explaining import phrases
from kenmodel.explaining.bands import Band, bands_of
from kenmodel.explaining.board import Board
from kenmodel.explaining.clues import CageClue, WaysLeft
from kenmodel.explaining.deduction import Deduction, Premise
from kenmodel.explaining.geometry import union

_MOST_VALUES = 24
_MOST_VALUES_LISTED = 6
_VERBS = {"+": ("adds up to", "add up to"), "×": ("multiplies to", "multiply to")}


class _Measure(NamedTuple):
    operation: str
    """The cages of this operation state their own measure."""
    combine: Callable[[int, int], int]
    start: int
    most_unknown: int
    """How many parts of unknown measure a player can weigh at once."""

    def of(self, values: Sequence[int]) -> int:
        return reduce(self.combine, values, self.start)


_SUM = _Measure("add", add, 0, 3)
_PRODUCT = _Measure("mul", mul, 1, 2)
_PARITY = _Measure("add", lambda a, b: (a + b) % 2, 0, 1)


class _Part(NamedTuple):
    """A cage's cells within a band, or a lone cell."""

    options: WaysLeft
    positions: tuple[int, ...]
    values: dict[int, int]
    """The ways left, by the measure that they give these cells."""

    @property
    def spots(self) -> int:
        return self.options.geometry.spots(self.options.cells[at] for at in self.positions)


class _Account(NamedTuple):
    """A band's total, set against what is known of its parts."""

    band: Band
    total: int
    settled: int
    stated: list[CageClue]
    known: list[_Part]
    unknown: list[_Part]


Say = Callable[[_Account, int, Board], str]


def line_sum(board: Board) -> Deduction | None:
    """Whole lines have a known sum, which leaves little choice to their last few parts."""
    return _balance(board, _SUM, _say_sum)


def line_product(board: Board) -> Deduction | None:
    """Likewise their product, unless a zero makes it say nothing."""
    return None if 0 in board.puzzle.digits else _balance(board, _PRODUCT, _say_product)


def line_parity(board: Board) -> Deduction | None:
    """All parts of some lines but one are known to be odd or even, which settles the last."""
    return _balance(board, _PARITY, _say_parity)


def _balance(board: Board, measure: _Measure, say: Say) -> Deduction | None:
    for band in bands_of(board):
        board.deadline.check()
        if not band.houses[0].full or not band.spots & board.open:
            continue
        account = _account(board, band, measure)
        if account and (marks := union(_unbalanced(account, measure))):
            parts = account.known + account.unknown
            premises = [_premise(board, part, measure, part in account.unknown) for part in parts]
            clues = (*account.stated, *filter(None, [part.options.clue for part in parts]))
            spots = band.spots | union(clue.spots for clue in clues)
            return Deduction(marks, spots, partial(say, account, marks), 0, tuple(premises), clues)
    return None


def _account(board: Board, band: Band, measure: _Measure) -> _Account | None:
    """None if too much is unknown."""
    stated, known, unknown = [], [], []
    for part in _parts(board, band, measure):
        if isinstance(part, CageClue):
            stated.append(part)
        elif len(part.values) == 1:
            known.append(part)
        else:
            unknown.append(part)
            if len(unknown) > measure.most_unknown or len(part.values) > _MOST_VALUES:
                return None
    settled = [clue.rule.target for clue in stated] + [min(part.values) for part in known]
    total = measure.of(board.puzzle.digits * len(band.houses))
    return _Account(band, total, measure.of(settled), stated, known, unknown)


def _parts(board: Board, band: Band, measure: _Measure) -> Iterator[CageClue | _Part]:
    """The band in pieces: cages whose clue states their measure, and parts to be measured."""
    loose = band.spots
    for clue, positions in band.parts:
        if clue.rule.operation == measure.operation and len(positions) == len(clue.cells):
            yield clue
        elif options := board.options(clue):
            key = measure, positions
            if key not in options.memo:
                options.memo[key] = _measured(board, options, options.ways, positions, measure)
            yield _Part(options, positions, options.memo[key])
        else:
            continue
        loose &= ~clue.spots
    for options in map(board.lone_options, board.geometry.cells_in(loose)):
        yield _Part(options, (0,), _measured(board, options, options.ways, (0,), measure))


def _measured(
    board: Board, options: WaysLeft, ways: int, positions: Sequence[int], measure: _Measure
) -> dict[int, int]:
    values, combine = board.puzzle.digits, measure.combine
    return options.table.grouped(
        ways, positions, measure.start, lambda total, _, digit: combine(total, values[digit])
    )


def _unbalanced(account: _Account, measure: _Measure) -> Iterator[int]:
    """For each unknown part, the marks with which the total cannot be met."""
    for part in account.unknown:
        rest = {account.settled}
        for other in account.unknown:
            if other is not part:
                rest = {measure.combine(a, b) for a in rest for b in other.values}
        yield part.options.lost_without(
            union(
                ways
                for value, ways in part.values.items()
                if all(measure.combine(value, others) != account.total for others in rest)
            )
        )


def _premise(board: Board, part: _Part, measure: _Measure, unknown: bool) -> Premise:
    options = part.options

    def of_other_values() -> int:
        gone = _measured(board, options, options.gone(), part.positions, measure)
        return union(ways for value, ways in gone.items() if value not in part.values)

    return Premise(options, options.gone if unknown else of_other_values)


def _say_sum(account: _Account, marks: int, board: Board) -> str:
    left = account.total - account.settled
    return _say_total(account, "+", left, marks, board)


def _say_product(account: _Account, marks: int, board: Board) -> str:
    left, remainder = divmod(account.total, account.settled or 1)
    share = f"{account.total}/{account.settled}" if remainder else left
    return _say_total(account, "×", share, marks, board)


def _say_total(account: _Account, sign: str, left: object, marks: int, board: Board) -> str:
    lines = account.band.houses
    whole = f"{phrases.houses(lines)} {_VERBS[sign][len(lines) > 1]} {account.total}"
    if account.stated or account.known:
        whole += f" and the other cells there make {account.settled}, which leaves {left} for"
    else:
        whole += ", shared between"
    unknown = phrases.listed(
        f"{_name(board, part, sign)} ({_range(part)})" for part in account.unknown
    )
    if len(account.unknown) == 1:
        unknown = _name(board, account.unknown[0], sign)
    return f"{whole} {unknown}, so {phrases.outcome(board, marks)}"


def _range(part: _Part) -> str:
    values = sorted(part.values)
    unbroken = values[-1] - values[0] < len(values)
    if len(values) > (3 if unbroken else _MOST_VALUES_LISTED):
        return f"{values[0]} to {values[-1]}"
    return phrases.listed(values, "or")


def _say_parity(account: _Account, marks: int, board: Board) -> str:
    lines, (part,) = account.band.houses, account.unknown
    total = sum(board.puzzle.digits) * len(lines)
    parity = ("even", "odd")
    return (
        f"{phrases.houses(lines)} {_VERBS['+'][len(lines) > 1]} {total}, and the other "
        f"cells there have an {parity[account.settled]} sum, which leaves an "
        f"{parity[account.total ^ account.settled]} one for {_name(board, part, '+')}, "
        f"so {phrases.outcome(board, marks)}"
    )


def _name(board: Board, part: _Part, sign: str) -> str:
    clue = part.options.clue
    if clue and part.spots == clue.spots:
        return clue.name
    geometry = board.geometry
    return sign.join(geometry.names[cell] for cell in geometry.cells_in(part.spots))
