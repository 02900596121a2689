"""The deductions that a rule supplies itself, through `Rule.deductions`."""

from functools import lru_cache, partial

from kenmodel.explaining import phrases
from kenmodel.explaining.board import Board
from kenmodel.explaining.clues import Clue
from kenmodel.explaining.deduction import Deduction
from kenmodel.explaining.geometry import members, union
from kenmodel.explaining.structure import has_deductions
from kenmodel.rules import Rule


def own_deduction(board: Board) -> Deduction | None:
    """The first of a rule's own deductions that rules out a candidate."""
    for clue in board.changed(board.rules, own_deduction):
        domains = tuple([board.domains[cell] for cell in clue.cells])
        if found := _deduced(clue.rule, clue.revision, board.puzzle.digits, domains):
            lost, reason = found
            mask = map(board.geometry.cell_bit.__getitem__, clue.cells)
            candidates = union(
                cell_bit * digits for cell_bit, digits in zip(mask, lost, strict=True)
            )
            sentence = partial(_say, reason, candidates)
            return Deduction(
                candidates, clue.mask, sentence, _needed(board, clue, found), (), (clue,)
            )
    return None


@lru_cache(maxsize=1 << 15)
def _deduced(
    rule: Rule, _revision: str | None, values: tuple[int, ...], domains: tuple[int, ...]
) -> tuple[tuple[int, ...], str] | None:
    """The digits that each of the rule's cells loses, and why."""
    if not has_deductions(rule):
        return None
    candidates = {
        cell: frozenset([values[digit] for digit in members(domain)])
        for cell, domain in zip(rule.cells, domains, strict=True)
    }
    for ruled_out, reason in rule.deductions(candidates) or ():
        lost = dict.fromkeys(rule.cells, 0)
        for cell, value in ruled_out:
            if value in candidates.get(cell, ()):
                lost[cell] |= 1 << values.index(value)
        if any(lost.values()):
            return tuple(lost.values()), reason
    return None


def _needed(board: Board, clue: Clue, found: tuple[tuple[int, ...], str]) -> int:
    """The candidates that must be gone: none if it holds on an empty grid, else all the clue's."""
    empty = (board.geometry.all_digits,) * len(clue.cells)
    at_first = _deduced(clue.rule, clue.revision, board.puzzle.digits, empty)
    if at_first and at_first[1] == found[1] and not any(map(_more, found[0], at_first[0])):
        return 0
    return clue.candidates & ~board.candidates


def _more(digits: int, others: int) -> int:
    return digits & ~others


def _say(reason: str, candidates: int, board: Board) -> str:
    return f"{reason}, so {phrases.outcome(board, candidates)}"
