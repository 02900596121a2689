"""The table of techniques, and the loops that apply them: step by step, or only for a grade."""

from collections.abc import Iterator
from typing import NamedTuple

from kenmodel._support.deadline import NEVER
from kenmodel.errors import InputError
from kenmodel.explaining.board import Board
from kenmodel.explaining.deduction import Move, Technique, apply
from kenmodel.explaining.structure import has_deductions
from kenmodel.explaining.techniques import (
    cage_pairs,
    cages,
    chains,
    innies,
    intersections,
    locked,
    rules,
    singles,
    subsets,
    totals,
)
from kenmodel.puzzle import Cell, Puzzle
from kenmodel.rules.rule import is_built_in

DIFFICULTIES = ("easy", "medium", "hard", "expert", "extreme")
EASY, MEDIUM, HARD, EXPERT, EXTREME = range(len(DIFFICULTIES))

TECHNIQUES = (
    Technique("given", EASY, "Its clue is its digit.", singles.given),
    Technique("naked single", EASY, "Which digit is left for it?", singles.naked_single),
    Technique(
        "hidden single", EASY, "Which digit has only one place left there?", singles.hidden_single
    ),
    Technique("inequality", EASY, "What does the sign rule out?", singles.inequality),
    Technique("rule", EASY, "What does the clue rule out at a glance?", rules.own_deduction),
    Technique(
        "cage combinations",
        EASY,
        "Which digits are in none of its combinations?",
        cages.cage_combinations,
    ),
    Technique("house sum", EASY, "What must all its cells add up to?", innies.house_sum),
    Technique(
        "cage arrangements",
        MEDIUM,
        "In which orders can its digits stand?",
        cages.cage_arrangements,
    ),
    Technique(
        "cage bounds", MEDIUM, "Which digits would put the target out of reach?", cages.cage_bounds
    ),
    Technique(
        "locked digit",
        MEDIUM,
        "Which digit must be there, and so cannot be nearby?",
        locked.locked_digit,
    ),
    Technique("two signs", MEDIUM, "What do two signs rule out together?", locked.two_signs),
    Technique(
        "shared house sum",
        MEDIUM,
        "How can its open cells share what is left of its sum?",
        totals.shared_house_sum,
    ),
    Technique(
        "cage into line",
        HARD,
        "Which digits must it put into a row or column?",
        intersections.cage_into_line,
    ),
    Technique(
        "line into cage",
        HARD,
        "Which digit of a row or column has no place outside it?",
        intersections.line_into_cage,
    ),
    Technique(
        "long arrangements", HARD, "In which orders can its digits stand?", cages.long_arrangements
    ),
    Technique(
        "naked subset",
        HARD,
        "Which cells share just as many digits as there are of them?",
        subsets.naked_subset,
    ),
    Technique(
        "hidden subset",
        HARD,
        "Which digits fit just as many cells as there are of them?",
        subsets.hidden_subset,
    ),
    Technique(
        "used-up digit",
        EXPERT,
        "Which digit do the clues use up between them?",
        intersections.used_up,
    ),
    Technique("line sum", EXPERT, "What must whole rows or columns add up to?", totals.line_sum),
    Technique(
        "line product", EXPERT, "What must whole rows or columns multiply to?", totals.line_product
    ),
    Technique(
        "line parity",
        EXPERT,
        "Must the total of whole rows or columns be odd or even?",
        totals.line_parity,
    ),
    Technique(
        "fish", EXPERT, "Which digit keeps to the same few places in several lines?", subsets.fish
    ),
    Technique(
        "chain",
        EXPERT,
        "Where does either choice in a cell with two candidates lead?",
        chains.chain,
    ),
    Technique(
        "two cages",
        EXTREME,
        "Which ways to fill one leave no way to fill the other?",
        cage_pairs.two_cages,
    ),
)
"""From easiest to hardest. Each may assume that those before it find nothing."""

# It needs what a solver knows, so `case_splits.py` applies it, and `deduce` finds none.
CASE_SPLIT = Technique(
    "case split",
    EXTREME,
    "Suppose a digit, and follow it until something breaks.",
    lambda _: iter(()),
)

QUESTIONS = {technique.name: technique.question for technique in (*TECHNIQUES, CASE_SPLIT)}


def deduce(board: Board, up_to: int = EXTREME) -> Iterator[Move]:
    """Apply and yield the easiest deduction, until there is none or one is a contradiction."""
    while move := _easiest(board, up_to if board.open else EASY):
        apply(board, move.deduction)
        yield move
        if move.deduction.contradiction:
            return


def _easiest(board: Board, up_to: int) -> Move | None:
    for technique in TECHNIQUES:
        if technique.grade > up_to:
            break
        if board.deadline is not NEVER:  # Spares grading the cost of reading the clock.
            board.deadline.check()
        for _, describe in technique.find(board):
            return Move(technique, describe(), board.candidates)
    return None


def exhaust(board: Board, up_to: int) -> int | None:
    """Take the board as far as `deduce` would, and return the hardest grade that it needed.

    It builds no deductions, and applies all that a technique finds at once. The order does not
    matter, since what a technique rules out stays ruled out once there are fewer candidates.
    Returns None if there is a contradiction.
    """
    # A user's deductions need not have that property, so they are met in the order of `deduce`.
    in_order = any(has_deductions(x.rule) and not is_built_in(type(x.rule)) for x in board.rules)
    allowed = [x for x in TECHNIQUES if x.grade <= up_to and x.find is not singles.naked_single]
    hardest = EASY
    while board.place_singles():
        lost = 0
        for _, grade, _, find in allowed:
            if grade > EASY and not board.open:
                break
            for candidates, _ in find(board):
                lost |= candidates
                if in_order or grade >= EXPERT:  # Easier techniques may spare the rest of the scan.
                    break
            if lost:
                break
        if not lost:
            return hardest
        hardest = max(hardest, grade)
        board.remove(lost)
    return None


class Attempt(NamedTuple):
    """How far the techniques up to some grade get."""

    difficulty: str | None
    """The grade if they solved the puzzle, which proves that it has exactly one solution."""
    open_cells: tuple[Cell, ...]
    """The cells that were undecided when they got stuck or met a contradiction."""


def attempt(puzzle: Puzzle, up_to: str) -> Attempt:
    """Solve with the techniques of grades up to `up_to`, with no case split and no solver.

    A puzzle that has one solution and is not solved at "expert" is "extreme".
    """
    if up_to not in DIFFICULTIES:
        raise InputError(f"the difficulty must be one of {', '.join(DIFFICULTIES)}, not {up_to!r}.")
    board = Board(puzzle)
    grade = exhaust(board, DIFFICULTIES.index(up_to))
    return Attempt(None if board.open or grade is None else DIFFICULTIES[grade], board.open_cells())
