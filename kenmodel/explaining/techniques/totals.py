"""Techniques that use the known sum, product or parity of whole lines (innies and outies)."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial, reduce
from operator import add, mul
from typing import NamedTuple

from kenmodel.explaining import phrases
from kenmodel.explaining.bands import Band, bands_of
from kenmodel.explaining.board import Board
from kenmodel.explaining.clues import CageClue, LiveRows
from kenmodel.explaining.deduction import Deduction, Premise
from kenmodel.explaining.geometry import union

_MOST_VALUES = 24
_MOST_VALUES_LISTED = 6
_VERBS = {"+": ("adds up to", "add up to"), "×": ("multiplies to", "multiply to")}


class _Measure(NamedTuple):
    """A way to total digits: their sum, product or parity."""

    operation: str
    """The cages of this operation state their own measure."""
    combine: Callable[[int, int], int]
    start: int
    most_unknown: int
    """How many parts of unknown measure a player can weigh at once."""

    def of(self, values: Sequence[int]) -> int:
        return reduce(self.combine, values, self.start)


_SUM = _Measure("add", add, 0, 3)
_SUM_OF_ONE = _SUM._replace(most_unknown=1)
_PRODUCT = _Measure("mul", mul, 1, 2)
_PARITY = _Measure("add", lambda a, b: (a + b) % 2, 0, 1)


class _Part(NamedTuple):
    """A cage's cells within a band, or a lone cell."""

    live: LiveRows
    positions: tuple[int, ...]
    values: dict[int, int]
    """The live rows, by the measure that they give these cells."""

    @property
    def mask(self) -> int:
        return self.live.geometry.mask(self.live.cells[at] for at in self.positions)


class _Equation(NamedTuple):
    """A band's total, as the `settled` total of its stated and known parts, and the unknown."""

    band: Band
    total: int
    settled: int
    stated: list[CageClue]
    known: list[_Part]
    unknown: list[_Part]


Say = Callable[[_Equation, int, Board], str]


def house_sum(board: Board) -> Deduction | None:
    """The rule of 45: in a Killer, the sum of one house settles that of its last open part."""
    return _balance(board, _killer_houses(board), _SUM_OF_ONE, _say_sum)


def shared_house_sum(board: Board) -> Deduction | None:
    """As `house_sum`, where a few open parts share what is left."""
    return _balance(board, _killer_houses(board), _SUM, _say_sum)


def _killer_houses(board: Board) -> list[Band]:
    """The bands of one house, if every cage is a sum and there are houses besides the lines."""
    if _killer_houses not in board.memo:
        geometry = board.geometry
        operations = {clue.rule.operation for clue in board.cages if len(clue.cells) > 1}
        has_more_houses = len(geometry.houses) > len(geometry.rows + geometry.columns)
        bands = bands_of(board) if has_more_houses and operations == {"add"} else []
        board.memo[_killer_houses] = [band for band in bands if len(band.houses) == 1]
    houses: list[Band] = board.memo[_killer_houses]
    return houses


def line_sum(board: Board) -> Deduction | None:
    """Whole lines have a known sum, which leaves little choice to their last few parts."""
    return _balance(board, bands_of(board), _SUM, _say_sum)


def line_product(board: Board) -> Deduction | None:
    """As `line_sum`, for their product, unless 0 is a digit."""
    if 0 in board.puzzle.digits:
        return None
    return _balance(board, bands_of(board), _PRODUCT, _say_product)


def line_parity(board: Board) -> Deduction | None:
    """All parts of some lines but one are known to be odd or even, which settles the last."""
    return _balance(board, bands_of(board), _PARITY, _say_parity)


def _balance(board: Board, bands: list[Band], measure: _Measure, say: Say) -> Deduction | None:
    for band in bands:
        board.deadline.check()
        if not band.houses[0].full or not band.mask & board.open:
            continue
        equation = _equation(board, band, measure)
        if equation and (candidates := union(_unbalanced(equation, measure))):
            parts = equation.known + equation.unknown
            premises = [_premise(board, part, measure, part in equation.unknown) for part in parts]
            clues = (*equation.stated, *filter(None, [part.live.clue for part in parts]))
            mask = band.mask | union(clue.mask for clue in clues)
            return Deduction(
                candidates, mask, partial(say, equation, candidates), 0, tuple(premises), clues
            )
    return None


def _equation(board: Board, band: Band, measure: _Measure) -> _Equation | None:
    """The band's equation, or None if it has too many unknowns."""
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
    return _Equation(band, total, measure.of(settled), stated, known, unknown)


def _parts(board: Board, band: Band, measure: _Measure) -> Iterator[CageClue | _Part]:
    """The band in pieces: cages whose clue states their measure, and parts to be measured."""
    loose = band.mask
    for clue, positions in band.parts:
        if clue.rule.operation == measure.operation and len(positions) == len(clue.cells):
            yield clue
        elif live := board.live_rows(clue):
            key = measure, positions
            if key not in live.memo:
                live.memo[key] = _measured(board, live, live.rows, positions, measure)
            yield _Part(live, positions, live.memo[key])
        else:
            continue
        loose &= ~clue.mask
    for live in map(board.cell_rows, board.geometry.cells_in(loose)):
        yield _Part(live, (0,), _measured(board, live, live.rows, (0,), measure))


def _measured(
    board: Board, live: LiveRows, rows: int, positions: Sequence[int], measure: _Measure
) -> dict[int, int]:
    values, combine = board.puzzle.digits, measure.combine
    return live.table.grouped(
        rows, positions, measure.start, lambda total, _, digit: combine(total, values[digit])
    )


def _unbalanced(equation: _Equation, measure: _Measure) -> Iterator[int]:
    """For each unknown part, the candidates with which the total cannot be met."""
    for part in equation.unknown:
        rest = {equation.settled}
        for other in equation.unknown:
            if other is not part:
                rest = {measure.combine(a, b) for a in rest for b in other.values}
        yield part.live.lost_without(
            union(
                rows
                for value, rows in part.values.items()
                if all(measure.combine(value, others) != equation.total for others in rest)
            )
        )


def _premise(board: Board, part: _Part, measure: _Measure, unknown: bool) -> Premise:
    live = part.live

    def of_other_values() -> int:
        gone = _measured(board, live, live.gone(), part.positions, measure)
        return union(rows for value, rows in gone.items() if value not in part.values)

    return Premise(live, live.gone if unknown else of_other_values)


def _say_sum(equation: _Equation, candidates: int, board: Board) -> str:
    left = equation.total - equation.settled
    return _say_total(equation, "+", left, candidates, board)


def _say_product(equation: _Equation, candidates: int, board: Board) -> str:
    left, remainder = divmod(equation.total, equation.settled or 1)
    share = f"{equation.total}/{equation.settled}" if remainder else left
    return _say_total(equation, "×", share, candidates, board)


def _say_total(equation: _Equation, sign: str, left: object, candidates: int, board: Board) -> str:
    lines = equation.band.houses
    whole = f"{phrases.houses(lines)} {_VERBS[sign][len(lines) > 1]} {equation.total}"
    if equation.stated or equation.known:
        whole += f" and the other cells there make {equation.settled}, which leaves {left} for"
    else:
        whole += ", shared between"
    unknown = phrases.listed(
        f"{_name(board, part, sign)} ({_range(part)})" for part in equation.unknown
    )
    if len(equation.unknown) == 1:
        unknown = _name(board, equation.unknown[0], sign)
    return f"{whole} {unknown}, so {phrases.outcome(board, candidates)}"


def _range(part: _Part) -> str:
    values = sorted(part.values)
    unbroken = values[-1] - values[0] < len(values)
    if len(values) > (3 if unbroken else _MOST_VALUES_LISTED):
        return f"{values[0]} to {values[-1]}"
    return phrases.listed(values, "or")


def _say_parity(equation: _Equation, candidates: int, board: Board) -> str:
    lines, (part,) = equation.band.houses, equation.unknown
    total = sum(board.puzzle.digits) * len(lines)
    parity = ("even", "odd")
    return (
        f"{phrases.houses(lines)} {_VERBS['+'][len(lines) > 1]} {total}, and the other "
        f"cells there have an {parity[equation.settled]} sum, which leaves an "
        f"{parity[equation.total ^ equation.settled]} one for {_name(board, part, '+')}, "
        f"so {phrases.outcome(board, candidates)}"
    )


def _name(board: Board, part: _Part, sign: str) -> str:
    clue = part.live.clue
    if clue and part.mask == clue.mask:
        return clue.name
    geometry = board.geometry
    return sign.join(geometry.names[cell] for cell in geometry.cells_in(part.mask))
