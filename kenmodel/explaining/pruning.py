"""Drops the moves that no placement depends on, by tracing dependencies backwards."""

from collections.abc import Iterable, Iterator, Sequence

from kenmodel.explaining.deduction import Move, Premise
from kenmodel.explaining.geometry import members


def useful(moves: Iterable[Move], known: int) -> Iterator[Move]:
    """Each placement, just after those moves that it needs and no earlier placement did.

    `known` is the candidates that are gone before the first move.
    """
    waiting: list[Move] = []
    for move in moves:
        waiting.append(move)
        while move.deduction.placed and waiting and waiting[-1] is move:
            for needed in [waiting[at] for at in leading_to_last(waiting, known)[0]]:
                if not needed.deduction.placed and not needed.deduction.rules_out & ~known:
                    break  # A restated move has done its work, so others may be idle too.
                waiting = [other for other in waiting if other is not needed]
                shown = _restated(needed, known)
                known |= shown.deduction.rules_out
                yield shown


def _restated(move: Move, known: int) -> Move:
    restated = move.deduction.restated
    return move._replace(deduction=restated(~known)) if restated else move


def leading_to_last(moves: Sequence[Move], known: int) -> tuple[list[int], int]:
    """The indices of the last move and those it depends on, and the candidates they need gone."""
    kept = [len(moves) - 1]
    needed = _needs(moves[-1], known, 0)
    for at in reversed(range(len(moves) - 1)):
        if not (wanted := needed & ~known):
            break
        move = moves[at]
        if wanted & move.deduction.rules_out & move.before:
            kept.append(at)
            needed &= ~move.deduction.rules_out
            needed |= _needs(move, known, needed)
    return kept[::-1], needed


def _needs(move: Move, known: int, needed_anyway: int) -> int:
    """The candidates that must be gone for the move to hold."""
    needs = move.deduction.absent
    for premise in move.deduction.premises:
        needs |= _candidates_behind(
            premise, move.before, known | (needs | needed_anyway) & ~move.before
        )
    return needs


def _candidates_behind(premise: Premise, before: int, free: int) -> int:
    """Candidates whose removal kills the premise's rows: the `free` ones, then a greedy cover."""
    clue, table = premise.clue, premise.live.table
    listed = clue.spread(table.domains)
    needs = clue.candidates & ~listed | listed & free
    if unexplained := premise.gone() & ~clue.rows_using(table, free):
        absent = [1 << bit for bit in members(listed & ~before & ~free)]
        explains = {each: clue.rows_using(table, each) & unexplained for each in absent}
        for candidate in sorted(absent, key=lambda candidate: -explains[candidate].bit_count()):
            if explains[candidate] & unexplained:
                unexplained &= ~explains[candidate]
                needs |= candidate
    return needs
