"""Pairwise consistency between the tables of two cages."""

from collections.abc import Iterator
from functools import partial

from kenmodel.explaining import phrases
from kenmodel.explaining.board import Board
from kenmodel.explaining.clues import Clue
from kenmodel.explaining.deduction import Deduction, Finding, Premise
from kenmodel.explaining.geometry import union
from kenmodel.explaining.live_rows import LiveRows

_MOST_ROWS = 120


def two_cages(board: Board) -> Iterator[Finding]:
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
        excluded = _excluded_by(other, theirs)
        reach = union(excluded)
        for clue, ours in cages:
            if clue is not other and (clashing := ours.usable << clue.shift & reach):
                blocking = _blocking(clue, ours, clashing, excluded)
                if lost := clue.lost_without(ours, blocking):
                    yield lost, partial(_describe, clue, ours, other, theirs, lost)


def _excluded_by(clue: Clue, live: LiveRows) -> list[int]:
    """For each live row, the candidates that it rules out. Twin cages overlap."""
    geometry = clue.geometry
    return [
        union(
            [
                geometry.peers[cell] << digit
                | geometry.cell_bit[cell] * (geometry.all_digits ^ 1 << digit)
                for cell, digit in zip(clue.cells, row, strict=True)
            ]
        )
        for row in live.table.listed(live.rows)
    ]


def _blocking(clue: Clue, live: LiveRows, clashing: int, excluded: list[int]) -> int:
    """The live rows that use a candidate from each of the excluded sets."""
    sets = {each & clashing for each in excluded}
    rows = 0 if 0 in sets else live.rows
    for candidates in sets if rows else ():
        rows &= clue.rows_using(live.table, candidates)
        if not rows:
            break
    return rows


def _describe(clue: Clue, ours: LiveRows, other: Clue, theirs: LiveRows, lost: int) -> Deduction:
    premises = Premise(clue, ours, ours.gone), Premise(other, theirs, theirs.gone)
    sentence = partial(_say_two_cages, clue, other, theirs, lost)
    mask, apart = clue.mask | other.mask, ((clue.mask, other.mask),)
    return Deduction(lost, mask, sentence, 0, premises, (clue, other), apart=apart)


def _say_two_cages(clue: Clue, other: Clue, theirs: LiveRows, candidates: int, board: Board) -> str:
    known = ""
    if arrangements := phrases.arrangements(board, other, theirs):
        known = f", which can only read {arrangements}"
    elif combinations := phrases.combinations(board, other, theirs):
        known = f", which must be {combinations}"
    return (
        f"the digits in {phrases.holder(board, clue)} must leave a way to fill "
        f"{phrases.holder(board, other)}{known}, so {phrases.outcome(board, candidates)}"
    )
