"""The deductions that a rule supplies itself, through `Rule.deductions`."""

from collections.abc import Iterator
from functools import lru_cache, partial

from kenmodel.explaining import phrases
from kenmodel.explaining.board import Board
from kenmodel.explaining.clues import Clue
from kenmodel.explaining.deduction import Deduction, Finding
from kenmodel.explaining.geometry import members, union
from kenmodel.explaining.structure import has_deductions


def own_deduction(board: Board) -> Iterator[Finding]:
    """The first of a rule's own deductions that rules out a candidate."""
    for clue in board.changed(board.rules, own_deduction):
        if found := _deduced(clue, board.candidates & clue.candidates):
            yield found[0], partial(_describe, board, clue, *found)


@lru_cache(maxsize=1 << 15)
def _deduced(clue: Clue, candidates: int) -> tuple[int, str] | None:
    """The candidates that go, and why."""
    rule, values, geometry = clue.rule, clue.context.values, clue.geometry
    if not has_deductions(rule):
        return None
    held = {
        cell: _values_of(domain, values)
        for cell, domain in zip(rule.cells, clue.domains(candidates), strict=True)
    }
    for ruled_out, reason in rule.deductions(held) or ():
        if lost := union(
            geometry.cell_bit[geometry.number[cell]] << values.index(value)
            for cell, value in ruled_out
            if value in held.get(cell, ())
        ):
            return lost, reason
    return None


@lru_cache(maxsize=4096)
def _values_of(digits: int, values: tuple[int, ...]) -> frozenset[int]:
    return frozenset([values[digit] for digit in members(digits)])


def _describe(board: Board, clue: Clue, lost: int, reason: str) -> Deduction:
    """It needs no candidate gone if it holds on an empty grid, and otherwise all that are."""
    at_first = _deduced(clue, clue.candidates)
    holds_at_first = at_first and at_first[1] == reason and not lost & ~at_first[0]
    absent = 0 if holds_at_first else clue.candidates & ~board.candidates
    return Deduction(lost, clue.mask, partial(_say, clue, reason, lost), absent, (), (clue,))


def _say(clue: Clue, reason: str, candidates: int, board: Board) -> str:
    reason = str(reason).strip().rstrip(".") or f"{phrases.name(board, clue)} must hold"
    return f"{reason}, so {phrases.outcome(board, candidates)}"
