"""The techniques from easiest to hardest, and the loop that always takes the easiest."""

from collections.abc import Iterator

from kenmodel.explaining.board import Board
from kenmodel.explaining.deduction import Move, Rung, apply
from kenmodel.explaining.techniques import (
    cages,
    chains,
    crossings,
    overlaps,
    pairs,
    rules,
    singles,
    subsets,
    totals,
)

DIFFICULTIES = ("easy", "medium", "hard", "expert", "extreme")
EASY, MEDIUM, HARD, EXPERT, EXTREME = range(len(DIFFICULTIES))

LADDER = (
    Rung("given", EASY, singles.given),
    Rung("naked single", EASY, singles.naked_single),
    Rung("hidden single", EASY, singles.hidden_single),
    Rung("inequality", EASY, singles.inequality),
    Rung("rule", EASY, rules.own_deduction),
    Rung("cage combinations", EASY, cages.cage_combinations),
    Rung("cage arrangements", MEDIUM, cages.cage_arrangements),
    Rung("cage bounds", MEDIUM, cages.cage_bounds),
    Rung("locked digit", MEDIUM, overlaps.locked_digit),
    Rung("two signs", MEDIUM, overlaps.two_signs),
    Rung("cage into line", HARD, crossings.cage_into_line),
    Rung("line into cage", HARD, crossings.line_into_cage),
    Rung("long arrangements", HARD, cages.long_arrangements),
    Rung("naked subset", HARD, subsets.naked_subset),
    Rung("hidden subset", HARD, subsets.hidden_subset),
    Rung("used-up digit", EXPERT, crossings.used_up),
    Rung("line sum", EXPERT, totals.line_sum),
    Rung("line product", EXPERT, totals.line_product),
    Rung("line parity", EXPERT, totals.line_parity),
    Rung("fish", EXPERT, subsets.fish),
    Rung("chain", EXPERT, chains.chain),
    Rung("two cages", EXTREME, pairs.two_cages),
)
"""A rung may assume that those before it have nothing to say."""


def climb(board: Board, up_to: int = EXTREME) -> Iterator[Move]:
    """Apply the easiest deduction again and again, until there is none or one is a dead end."""
    while move := _easiest(board, up_to if board.open else EASY):
        apply(board, move.deduction)
        yield move
        if move.deduction.dead_end:
            return


def _easiest(board: Board, up_to: int) -> Move | None:
    for rung in LADDER:
        if rung.grade > up_to:
            break
        board.deadline.check()
        if deduction := rung.find(board):
            return Move(rung.technique, rung.grade, deduction, board.marks)
    return None
