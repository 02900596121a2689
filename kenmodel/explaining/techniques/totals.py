"""Techniques that use the known sum, product or parity of whole lines (innies and outies)."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial, reduce
from itertools import groupby
from math import prod
from operator import add, mul, sub, xor
from typing import NamedTuple, cast

from kenmodel.explaining import phrases
from kenmodel.explaining.bands import Band, bands_of
from kenmodel.explaining.board import Board
from kenmodel.explaining.clues import CageClue
from kenmodel.explaining.deduction import Deduction, Finding, Premise
from kenmodel.explaining.geometry import digits_in, union
from kenmodel.explaining.live_rows import LiveRows
from kenmodel.explaining.techniques.innies import killer_houses

_MOST_VALUES = 24


@dataclass(frozen=True, slots=True, eq=False)
class _Measure:
    """A way to total digits: their sum, product or parity."""

    operation: str
    """The cages of this operation state their own measure."""
    combine: Callable[[int, int], int]
    rest: Callable[[int, int], int | None]
    """What must be combined with the second number to make the first, if anything can be."""
    start: int
    most_unknown: int
    """How many parts of unknown measure a player can weigh at once."""

    def of(self, values: Iterable[int]) -> int:
        return reduce(self.combine, values, self.start)


_SUM = _Measure("add", add, sub, 0, 3)
_PRODUCT = _Measure("mul", mul, lambda a, b: a // b if b and not a % b else None, 1, 2)
_PARITY = _Measure("add", lambda a, b: (a + b) % 2, xor, 0, 1)


class _Part(NamedTuple):
    """A cage's cells within a band, or one cell whose cage has no table."""

    mask: int
    values: dict[int, int]
    """By the measure that they give these cells: the cage's live rows, or the cell's candidates."""
    cage: tuple[CageClue, LiveRows] | None


class _Equation(NamedTuple):
    """A band's total, as that of its stated cages, its placed digits and its other parts."""

    band: Band
    measure: _Measure
    total: int
    settled: int
    """The measure of all but the unknown parts."""
    stated: list[CageClue]
    placed: int
    known: list[_Part]
    unknown: list[_Part]


def shared_house_sum(board: Board) -> Iterator[Finding]:
    """In a Killer, up to three parts share what is left of one house's sum."""
    return _balance(board, board.changed(killer_houses(board), shared_house_sum), _SUM, board.open)


def line_sum(board: Board) -> Iterator[Finding]:
    """Whole lines have a known sum, which leaves little choice to their last few parts."""
    return _balance(board, _changed_bands(board, line_sum), _SUM, board.open)


def line_product(board: Board) -> Iterator[Finding]:
    """As `line_sum`, for their product, unless 0 is a digit."""
    bands = () if 0 in board.puzzle.digits else _changed_bands(board, line_product)
    return _balance(board, bands, _PRODUCT, board.open)


def line_parity(board: Board) -> Iterator[Finding]:
    """All parts of some lines but one are known to be odd or even, which settles the last."""
    geometry, candidates = board.geometry, board.candidates
    odd = geometry.all_cells * sum(x % 2 << digit for digit, x in enumerate(board.puzzle.digits))
    either = geometry.mask_of(candidates & odd) & geometry.mask_of(candidates & ~odd)
    return _balance(board, _changed_bands(board, line_parity), _PARITY, either)


def _changed_bands(board: Board, technique: object) -> Iterator[Band]:
    return board.changed(bands_of(board, range(1, board.geometry.size + 1)), technique)


def _balance(
    board: Board, bands: Iterable[Band], measure: _Measure, undecided: int
) -> Iterator[Finding]:
    """`undecided` is the mask of the cells whose own measure is unknown."""
    for band in bands:
        if (
            band.mask & undecided
            and _fewest_unknown(band, undecided) <= measure.most_unknown
            and band.houses[0].full
            and (equation := _equation(board, band, measure))
        ):
            for part in equation.unknown:
                fitting = _fitting(equation, part)
                lost = union([x for value, x in part.values.items() if value not in fitting])
                if lost and part.cage:
                    lost = part.cage[0].lost_without(part.cage[1], lost)
                if lost:
                    yield lost, partial(_describe, board, equation, part, lost)


def _fewest_unknown(band: Band, undecided: int) -> int:
    """A quick lower bound: a part with just one undecided cell is unknown."""
    counts = [(inside & undecided).bit_count() for inside, _ in band.crossing]
    return counts.count(1) + (band.uncaged & undecided).bit_count()


def _equation(board: Board, band: Band, measure: _Measure) -> _Equation | None:
    """The band's equation, or None if it has too many unknowns."""
    board.deadline.check()
    stated, known, unknown, placed = [], [], [], band.mask
    for part in _parts(board, band, measure):
        placed ^= part.mask
        if isinstance(part, CageClue):
            stated.append(part)
        elif len(part.values) == 1:
            known.append(part)
        else:
            unknown.append(part)
            if len(unknown) > measure.most_unknown or len(part.values) > _MOST_VALUES:
                return None
    if not unknown:
        return None
    values = [clue.rule.target for clue in stated] + [min(part.values) for part in known]
    total = measure.of(board.puzzle.digits * len(band.houses))
    settled = measure.of(values + board.values_in(placed))
    return _Equation(band, measure, total, settled, stated, placed, known, unknown)


def _parts(board: Board, band: Band, measure: _Measure) -> Iterator[CageClue | _Part]:
    """The band in pieces: cages whose clue states their measure, and open parts to be measured."""
    loose = band.mask & board.open
    for clue, inside in band.parts:
        if inside == clue.mask and clue.rule.operation == measure.operation:
            yield clue
        elif inside & loose and (live := board.live_rows(clue)):
            key = measure, inside >> clue.shift
            if key not in live.memo:
                live.memo[key] = _measured(clue, live, live.rows, inside, measure)
            yield _Part(inside, live.memo[key], (clue, live))
        else:
            continue
        loose &= ~inside
    for cell in board.geometry.cells_in(loose):
        cell_bit, values = board.geometry.cell_bit[cell], dict[int, int]()
        for digit in digits_in(board.domain(cell)):
            value = measure.of([board.puzzle.digits[digit]])
            values[value] = values.get(value, 0) | cell_bit << digit
        yield _Part(cell_bit, values, None)


def _measured(
    clue: CageClue, live: LiveRows, rows: int, inside: int, measure: _Measure
) -> dict[int, int]:
    """The rows, by the measure of these cells. The cage's other cells give it if they are fewer."""
    values, combine, outside = clue.context.values, measure.combine, clue.mask ^ inside
    if clue.rule.operation == measure.operation and outside.bit_count() < inside.bit_count():
        total, others = (
            measure.of([clue.rule.target]),
            _measured(clue, live, rows, outside, measure),
        )
        return {cast(int, measure.rest(total, value)): own for value, own in others.items()}
    return live.table.grouped(
        rows, clue.positions(inside), measure.start, lambda x, digit: combine(x, values[digit])
    )


def _fitting(equation: _Equation, part: _Part) -> list[int]:
    """The measures of an unknown part with which the total can be met."""
    measure, others = equation.measure, {equation.settled}
    for other in equation.unknown:
        if other is not part:
            others = {measure.combine(a, b) for a in others for b in other.values}
    return [value for value in part.values if measure.rest(equation.total, value) in others]


def _describe(board: Board, equation: _Equation, part: _Part, lost: int) -> Deduction:
    parts = equation.known + equation.unknown
    premises = tuple(
        _premise(*each.cage, each, equation.measure, each is part) for each in parts if each.cage
    )
    clues = (*equation.stated, *[premise.clue for premise in premises])
    mask = equation.band.mask | union(clue.mask for clue in clues)
    uncaged = equation.placed | union(each.mask for each in parts if not each.cage)
    absent = uncaged * board.geometry.all_digits & ~board.candidates
    sentence = partial(_say, equation, part, lost)
    return Deduction(lost, mask, sentence, absent, premises, clues)


def _premise(
    clue: CageClue, live: LiveRows, part: _Part, measure: _Measure, loses: bool
) -> Premise:
    def of_other_values() -> int:
        gone = _measured(clue, live, live.gone(), part.mask, measure)
        return union(rows for value, rows in gone.items() if value not in part.values)

    return Premise(clue, live, live.gone if loses else of_other_values)


def _say(equation: _Equation, part: _Part, lost: int, board: Board) -> str:
    """The total, then every term that is known, then what is left and how it can be shared."""
    measure, lines = equation.measure, equation.band.houses
    sign = "×" if measure is _PRODUCT else "+"
    equation = equation._replace(unknown=[_as_read(board, x, measure) for x in equation.unknown])
    part = next(each for each in equation.unknown if each.mask == part.mask)
    terms = [(clue.rule.target, phrases.name(board, clue)) for clue in equation.stated]
    terms += [(min(each.values), _name(board, each, sign)) for each in equation.known]
    if placed := equation.placed:
        terms.append((measure.of(board.values_in(placed)), phrases.added(board, placed, sign)))
    left = measure.rest(equation.total, equation.settled)
    if measure is _PARITY:
        taken, share = _by_parity(terms), ("an even sum", "an odd sum")[left == 1]
    else:
        removal = f"divide{' the whole' * (len(lines) > 1)} by" if sign == "×" else "take away"
        taken = [f"{removal} {phrases.listed(f'{n} for {x}' for n, x in terms)}"] if terms else []
        share = f"{equation.total}/{equation.settled}" if left is None else str(left)
    is_shared = len(equation.unknown) > 1
    fitting = _fitting(equation, part) if is_shared else []
    sharers = phrases.listed(
        _name(board, each, sign) + f" ({_runs(each.values)})" * is_shared
        for each in equation.unknown
    )
    return "; ".join(
        [
            f"{phrases.houses(lines)} {_total(board, len(lines), sign)}",
            *taken,
            f"that leaves {share} for {sharers}",
            f"so {_conclusion(board, part, sign, fitting, lost)}",
        ]
    )


def _as_read(board: Board, part: _Part, measure: _Measure) -> _Part:
    """The part with only the measures that are left by the time that the step is shown."""
    if part.cage:
        clue, live = part.cage
        rows = clue.rows_under(live.table, board.candidates).rows
        values = _measured(clue, live, rows, part.mask, measure)
    else:
        values = {value: x for value, x in part.values.items() if x & board.candidates}
    return part._replace(values=values or part.values)


def _total(board: Board, lines: int, sign: str) -> str:
    """The product of several lines is too long to read, and a reader cancels its factors."""
    digits = board.puzzle.digits
    if sign == "+":
        return f"{'add' if lines > 1 else 'adds'} up to {sum(digits) * lines}"
    return f"multiply to {prod(digits)} each" if lines > 1 else f"multiplies to {prod(digits)}"


def _by_parity(terms: list[tuple[int, str]]) -> list[str]:
    return [
        f"the sum is {word} for {phrases.listed(names)}"
        for parity, word in enumerate(("even", "odd"))
        if (names := [name for value, name in terms if value % 2 == parity])
    ]


def _conclusion(board: Board, part: _Part, sign: str, fitting: list[int], lost: int) -> str:
    """What the part must make, if that is still to be said, and what follows in its cage."""
    geometry, lost = board.geometry, lost & board.candidates
    own = lost & part.mask * geometry.all_digits if part.mask.bit_count() == 1 else 0
    clauses = [phrases.outcome(board, own)] if own else []
    if fitting and not own:
        clauses.append(f"{phrases.added(board, part.mask, sign)} is {_runs(fitting)}")
    if lost ^ own:
        clauses.append(f"to fill that cage, {phrases.outcome(board, lost ^ own)}")
    return ", and then, ".join(clauses)


def _runs(values: Iterable[int]) -> str:
    """Such as "3, 5 to 9 or 12"."""
    words: list[object] = []
    for _, run in groupby(enumerate(sorted(values)), lambda pair: pair[1] - pair[0]):
        numbers = [value for _, value in run]
        words += [f"{numbers[0]} to {numbers[-1]}"] if len(numbers) > 3 else numbers
    return phrases.listed(words, "or")


def _name(board: Board, part: _Part, sign: str) -> str:
    cells = phrases.added(board, part.mask, sign)
    if not part.cage:
        return cells
    cage = phrases.name(board, part.cage[0])
    return cage if part.mask == part.cage[0].mask else f"{cells} in {cage}"
