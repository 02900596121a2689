"""Leaves out the moves that lead nowhere, by tracing each goal back to the marks it needs gone."""

from collections.abc import Iterable, Iterator, Sequence

from kenmodel.explaining.deduction import Move, Premise
from kenmodel.explaining.geometry import members


def useful(moves: Iterable[Move], known: int) -> Iterator[Move]:
    """Each placement, just after those moves that it needs and no earlier placement did.

    `known` is the marks that are gone before the first move.
    """
    waiting: list[Move] = []
    for move in moves:
        waiting.append(move)
        while move.deduction.placed and waiting and waiting[-1] is move:
            for needed in [waiting[at] for at in leading_to_last(waiting, known)[0]]:
                if not needed.deduction.placed and not needed.deduction.rules_out & ~known:
                    break  # A widened move has done its work, so others may be idle too.
                waiting = [other for other in waiting if other is not needed]
                told = _widened(needed, known)
                known |= told.deduction.rules_out
                yield told


def _widened(move: Move, known: int) -> Move:
    widened = move.deduction.widened
    return move._replace(deduction=widened(~known)) if widened else move


def leading_to_last(moves: Sequence[Move], known: int) -> tuple[list[int], int]:
    """Which moves the last rests on, itself included, and the marks that they need gone before."""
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
    needs = move.deduction.absent
    for premise in move.deduction.premises:
        needs |= _behind(premise, move.before, known | (needs | needed_anyway) & ~move.before)
    return needs


def _behind(premise: Premise, before: int, free: int) -> int:
    """Marks whose absence accounts for the ways that are gone: the free ones, and few others."""
    options = premise.options
    listed = options.marks(options.table.domains)
    cage = options.geometry.spots(options.cells) * options.geometry.all_digits
    needs = cage & ~listed | listed & free
    if unexplained := premise.gone() & ~options.using(free):
        absent = [1 << bit for bit in members(listed & ~before & ~free)]
        explains = {mark: options.using(mark) & unexplained for mark in absent}
        for mark in sorted(absent, key=lambda mark: -explains[mark].bit_count()):
            if explains[mark] & unexplained:
                unexplained &= ~explains[mark]
                needs |= mark
    return needs
