"""The rule of 45: a Killer's house, less the cages in it, leaves an innie or an outie."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from kenmodel.explaining import phrases
from kenmodel.explaining.bands import Band, bands_of
from kenmodel.explaining.board import Board
from kenmodel.explaining.clues import CageClue
from kenmodel.explaining.deduction import Deduction, Finding
from kenmodel.explaining.geometry import digits_in, members, union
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
        innies, outies, loose = 0, 0, band.mask & unplaced
        for clue, inside in band.parts:
            loose &= ~inside
            if inside & unplaced and (outside := (clue.mask ^ inside) & unplaced):
                innies |= inside & unplaced
                outies |= outside
        for cells in innies | loose, 0 if loose else outies:
            if 0 < cells.bit_count() <= _MOST_CELLS:
                cover = _cover(board, band, cells)
                if lost := _misfits(board, cells, _share(board, cover, cells)):
                    yield lost, partial(_describe, board, cover, cells, lost)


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
    innies += _placed(board, cover.outside & ~cells) - _placed(board, cover.inside & ~cells)
    return innies if cells & cover.inside else -innies


def _placed(board: Board, mask: int) -> int:
    values, size = board.puzzle.digits, board.geometry.size
    held = board.candidates & mask * board.geometry.all_digits
    return sum([values[bit % size] for bit in members(held)])


def _misfits(board: Board, cells: int, share: int) -> int:
    """The candidates of one or two cells whose digit is in no combination with this sum."""
    geometry, values = board.geometry, board.puzzle.digits
    first, *second = geometry.cells_in(cells)
    if second:
        may_repeat = not geometry.peers[first] & cells
        fitting = [
            1 << a | 1 << b
            for a in digits_in(board.domain(first))
            for b in digits_in(board.domain(second[0]))
            if values[a] + values[b] == share and (a != b or may_repeat)
        ]
    else:
        fitting = [1 << a for a in digits_in(board.domain(first)) if values[a] == share]
    return board.candidates & cells * (geometry.all_digits ^ union(fitting))


def _describe(board: Board, cover: _Cover, cells: int, lost: int) -> Deduction:
    geometry, share = board.geometry, _share(board, cover, cells)
    mask, left = cover.band.mask | cover.outside, board.candidates & ~lost
    absent = (cover.inside | cover.outside) * geometry.all_digits & ~board.candidates
    first, *second = geometry.cells_in(cells)
    if not second and (digit := geometry.digits_at(first, left)):
        sentence = partial(_say, cover, cells, share, 0)
        absent &= ~(cells * geometry.all_digits)
        found = placement(board, first, digit.bit_length() - 1, mask, sentence, absent)
    else:
        found = Deduction(lost, mask, partial(_say, cover, cells, share, lost), absent)
    return found._replace(clues=tuple(cover.cages), apart=((cells, cells),))


def _say(cover: _Cover, cells: int, share: int, lost: int, board: Board) -> str:
    total, targets = sum(board.puzzle.digits), sum(clue.rule.target for clue in cover.cages)
    clauses = [f"{cover.band.houses[0].name} adds up to {total}"]
    if cover.cages:
        cages = phrases.listed(phrases.name(board, clue) for clue in cover.cages)
        clauses.append(f"{cages} {'make' if cover.cages[1:] else 'makes'} {targets}")
    if placed := cover.inside & ~cells:
        clauses.append(f"{phrases.added(board, placed)} adds {_placed(board, placed)}")
    if placed := cover.outside & ~cells:
        clauses.append(
            f"{phrases.added(board, placed)}, outside it, takes off {_placed(board, placed)}"
        )
    leaves = f"that leaves {share} for {phrases.added(board, cells)}"
    if not cells & cover.inside:
        leaves = f"the {share} too many must be {phrases.added(board, cells)}, outside it"
    outcome = phrases.outcome(board, lost) if lost else f"{phrases.cells(board, cells)} is {share}"
    return f"{'; '.join(clauses)}; {leaves}, so {outcome}"
