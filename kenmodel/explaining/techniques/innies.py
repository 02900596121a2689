"""The rule of 45: a Killer's house, less the cages in it, leaves an innie or an outie."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from kenmodel.explaining import phrases
from kenmodel.explaining.bands import Band, bands_of
from kenmodel.explaining.board import Board
from kenmodel.explaining.clues import CageClue
from kenmodel.explaining.deduction import Deduction, Finding
from kenmodel.explaining.geometry import digits_in, union
from kenmodel.explaining.techniques.singles import placement

_MOST_CELLS = 2


class _Cover(NamedTuple):
    """A house as some whole cages, plus the cells inside that they miss, less those outside."""

    band: Band
    cages: list[CageClue]
    inside: int
    outside: int


def killer_houses(board: Board) -> list[Band]:
    """The bands of one house, if every cage is a sum and there are regions or distinct cages."""
    if killer_houses not in board.memo:
        has_groups = any(x.full or x.kind == "cage" for x in board.geometry.groups)
        operations = (
            {x.rule.operation for x in board.cages if len(x.cells) > 1} if has_groups else ()
        )
        bands = bands_of(board, range(1, 2)) if operations == {"add"} else []
        board.memo[killer_houses] = [band for band in bands if band.houses[0].full]
    houses: list[Band] = board.memo[killer_houses]
    return houses


def house_sum(board: Board) -> Iterator[Finding]:
    """The sum of a Killer's house gives that of one or two cells, inside it or just outside."""
    unplaced = board.open
    for band in board.changed(killer_houses(board), house_sum):
        innies, outies, loose = 0, 0, band.uncaged & unplaced
        for inside, outside in band.crossing:
            if inside & unplaced and outside & unplaced:
                innies |= inside
                outies |= outside
        for cells in innies & unplaced | loose, 0 if loose else outies & unplaced:
            if 0 < cells.bit_count() <= _MOST_CELLS:
                cover = _cover(board, band, cells)
                share = _share(board, cover, cells)
                if lost := _misfits(board, board.candidates, cells, share):
                    yield lost, partial(_describe, board, cover, cells, share, board.candidates)


def _cover(board: Board, band: Band, cells: int) -> _Cover:
    """The cover in which these are the only open cells outside the cages or the house."""
    left_out = cells & band.mask
    cages = [
        clue
        for clue, inside in band.parts
        if len(clue.cells) > 1
        and not inside & left_out
        and (inside & board.open or inside == clue.mask)
    ]
    covered = union([clue.mask for clue in cages])
    return _Cover(band, cages, band.mask & ~covered, covered & ~band.mask)


def _share(board: Board, cover: _Cover, cells: int) -> int:
    """The sum of the cover's open cells."""
    innies = sum(board.puzzle.digits) - sum([clue.rule.target for clue in cover.cages])
    innies += sum(board.values_in(cover.outside & ~cells))
    innies -= sum(board.values_in(cover.inside & ~cells))
    return innies if cells & cover.inside else -innies


def _combinations(board: Board, candidates: int, cells: int, share: int) -> set[tuple[int, ...]]:
    """The digits, lowest first, with which one or two cells can have this sum."""
    geometry, values = board.geometry, board.puzzle.digits
    first, *second = geometry.cells_in(cells)
    digits = digits_in(geometry.digits_at(first, candidates))
    if not second:
        return {(a,) for a in digits if values[a] == share}
    others = digits_in(geometry.digits_at(second[0], candidates))
    may_repeat = not geometry.peers[first] & cells
    return {
        (min(a, b), max(a, b))
        for a in digits
        for b in others
        if values[a] + values[b] == share and (a != b or may_repeat)
    }


def _misfits(board: Board, candidates: int, cells: int, share: int) -> int:
    """The candidates of the cells whose digit is in no combination with this sum."""
    fitting = _combinations(board, candidates, cells, share)
    used = union([1 << digit for digits in fitting for digit in digits])
    return candidates & cells * (board.geometry.all_digits ^ used)


def _describe(board: Board, cover: _Cover, cells: int, share: int, candidates: int) -> Deduction:
    """The deduction on these candidates, which are the board's or, restated, the reader's."""
    geometry = board.geometry
    mask, lost = cover.band.mask | cover.outside, _misfits(board, candidates, cells, share)
    absent = (cover.inside | cover.outside) * geometry.all_digits & ~candidates
    first, *second = geometry.cells_in(cells)
    if not second and (digit := geometry.digits_at(first, candidates ^ lost)):
        absent &= ~(cells * geometry.all_digits)
        sentence = partial(_say, cover, cells, 0)
        found = placement(board, first, digit.bit_length() - 1, mask, sentence, absent)
    else:
        sentence, restated = (
            partial(_say, cover, cells, lost),
            partial(_describe, board, cover, cells, share),
        )
        found = Deduction(lost, mask, sentence, absent, restated=restated)
    return found._replace(clues=tuple(cover.cages), apart=((cells, cells),))


def _say(cover: _Cover, cells: int, lost: int, board: Board) -> str:
    total, targets = sum(board.puzzle.digits), sum(clue.rule.target for clue in cover.cages)
    clauses = [f"{cover.band.houses[0].name} adds up to {total}"]
    if cover.cages:
        cages = phrases.listed(phrases.name(board, clue) for clue in cover.cages)
        clauses.append(f"{cages} {'make' if cover.cages[1:] else 'makes'} {targets}")
    for mask, effect in (
        (cover.outside, "take off {} for {}, outside it"),
        (cover.inside, "add {} for {}"),
    ):
        if placed := mask & ~cells:
            amount = sum(board.values_in(placed))
            clauses.append(effect.format(amount, phrases.added(board, placed)))
    share, names = _share(board, cover, cells), phrases.added(board, cells)
    is_inside = cells & cover.inside
    clauses.append(
        f"that leaves {share} for {names}"
        if is_inside
        else f"the excess of {share} is {names}, outside it"
    )
    if not lost:
        return "; ".join(clauses)
    fitting = phrases.sets(board, sorted(_combinations(board, board.candidates, cells, share)))
    which = f", which must be {fitting}" if fitting else ""
    return f"{'; '.join(clauses)}{which}, so {phrases.outcome(board, lost)}"
