"""Pairwise consistency between the tables of two cages."""

from functools import partial

from kenmodel.explaining import phrases
from kenmodel.explaining.board import Board
from kenmodel.explaining.clues import Clue, LiveRows
from kenmodel.explaining.deduction import Deduction, Premise
from kenmodel.explaining.geometry import members, union

_MOST_ROWS = 120


def two_cages(board: Board) -> Deduction | None:
    """A way to fill one cage fails if it leaves no way to fill another."""
    cages = [
        (clue, live)
        for clue in board.clues
        if clue.mask & board.open
        and (live := board.live_rows(clue))
        and live.rows.bit_count() <= _MOST_ROWS
    ]
    cages.sort(key=lambda cage: cage[1].rows.bit_count())
    for other, theirs in cages:
        board.deadline.check()
        reach = union(board.geometry.peers[cell] for cell in other.cells) | other.mask
        for clue, ours in cages:
            if clue is other or not clue.mask & reach & board.open:
                continue
            if candidates := ours.lost_without(_blocking(ours, theirs)):
                premises = Premise(ours, ours.gone), Premise(theirs, theirs.gone)
                sentence = partial(_say_two_cages, clue, other, theirs, candidates)
                mask = clue.mask | other.mask
                return Deduction(candidates, mask, sentence, 0, premises, (clue, other))
    return None


def _blocking(ours: LiveRows, theirs: LiveRows) -> int:
    """The rows of `ours` that are compatible with no row of `theirs`."""
    key = _blocking, theirs.clue
    if key not in ours.memo or ours.memo[key][0] is not theirs:
        compatible = {
            (position, digit): _compatible(theirs, cell, digit)
            for position, cell in enumerate(ours.cells)
            for digit in members(ours.supported[position])
        }
        by_rows_left = ours.table.grouped(
            ours.rows, range(len(ours.cells)), theirs.rows, lambda left, *at: left & compatible[at]
        )
        ours.memo[key] = theirs, by_rows_left.get(0, 0)
    blocking: int = ours.memo[key][1]
    return blocking


def _compatible(live: LiveRows, cell: int, digit: int) -> int:
    """The live rows that are still possible once a cell holds a digit."""
    geometry, rows = live.geometry, live.rows
    for own, support in zip(live.cells, live.table.supports, strict=True):
        if own == cell:  # Twin cages overlap.
            rows &= support[digit]
        elif geometry.peers[cell] & geometry.cell_bit[own]:
            rows ^= rows & support[digit]
    return rows


def _say_two_cages(clue: Clue, other: Clue, theirs: LiveRows, candidates: int, board: Board) -> str:
    combinations = phrases.combinations(board, theirs)
    known = f", which must be {combinations}" if combinations else ""
    return (
        f"{clue.name} has to leave a way to fill {other.name}{known}, "
        f"so {phrases.outcome(board, candidates)}"
    )
