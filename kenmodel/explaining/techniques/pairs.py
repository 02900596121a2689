"""Two cages' combinations tried together."""

from functools import partial

from kenmodel.explaining import phrases
from kenmodel.explaining.board import Board
from kenmodel.explaining.clues import Clue, WaysLeft
from kenmodel.explaining.deduction import Deduction, Premise
from kenmodel.explaining.geometry import members, union

_MOST_WAYS = 120


def two_cages(board: Board) -> Deduction | None:
    """A way to fill one cage fails if it leaves no way to fill another."""
    cages = [
        (clue, options)
        for clue in board.clues
        if clue.spots & board.open
        and (options := board.options(clue))
        and options.ways.bit_count() <= _MOST_WAYS
    ]
    cages.sort(key=lambda cage: cage[1].ways.bit_count())
    for other, theirs in cages:
        board.deadline.check()
        reach = union(board.geometry.peers[cell] for cell in other.cells) | other.spots
        for clue, ours in cages:
            if clue is other or not clue.spots & reach & board.open:
                continue
            if marks := ours.lost_without(_blocking(ours, theirs)):
                premises = Premise(ours, ours.gone), Premise(theirs, theirs.gone)
                sentence = partial(_say_two_cages, clue, other, theirs, marks)
                spots = clue.spots | other.spots
                return Deduction(marks, spots, sentence, 0, premises, (clue, other))
    return None


def _blocking(ours: WaysLeft, theirs: WaysLeft) -> int:
    """Those of our ways that leave them none."""
    key = _blocking, theirs.clue
    if key not in ours.memo or ours.memo[key][0] is not theirs:
        spared = {
            (position, digit): _spared(theirs, cell, digit)
            for position, cell in enumerate(ours.cells)
            for digit in members(ours.usable[position])
        }
        by_ways_left = ours.table.grouped(
            ours.ways, range(len(ours.cells)), theirs.ways, lambda left, *at: left & spared[at]
        )
        ours.memo[key] = theirs, by_ways_left.get(0, 0)
    blocking: int = ours.memo[key][1]
    return blocking


def _spared(options: WaysLeft, cell: int, digit: int) -> int:
    """The ways that are still possible once a cell holds a digit."""
    geometry, ways = options.geometry, options.ways
    for own, holders in zip(options.cells, options.table.holding, strict=True):
        if own == cell:  # Twin cages overlap.
            ways &= holders[digit]
        elif geometry.peers[cell] & geometry.spot[own]:
            ways ^= ways & holders[digit]
    return ways


def _say_two_cages(clue: Clue, other: Clue, theirs: WaysLeft, marks: int, board: Board) -> str:
    combinations = phrases.combinations(board, theirs)
    known = f", which must be {combinations}" if combinations else ""
    return (
        f"{clue.name} has to leave a way to fill {other.name}{known}, "
        f"so {phrases.outcome(board, marks)}"
    )
