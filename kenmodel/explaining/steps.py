"""Turns moves into the public `Step`s, with their sentences."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from kenmodel.explaining.board import Board
from kenmodel.explaining.deduction import Move, apply
from kenmodel.explaining.geometry import members
from kenmodel.puzzle import Cage, Cell
from kenmodel.rules import Rule

Candidate = tuple[int, int, int]
"""A row, a column and a digit."""


@dataclass(frozen=True, slots=True)
class Step:
    """One deduction. It follows from the candidates of `cells` and the clues of `cages` alone."""

    technique: str
    text: str
    """One sentence, in which r2c3 is row 2, column 3."""
    placed: tuple[Candidate, ...]
    removed: tuple[Candidate, ...]
    """The candidates that go, including those that a placed digit displaces."""
    cells: tuple[Cell, ...]
    cages: tuple[Cage, ...]
    case: tuple["Step", ...] = ()
    """For a case split, the steps that lead from the supposed digit to a contradiction."""
    rules: tuple[Rule, ...] = ()
    """Any further rules that it rests on, as it does on `cages`."""


def narrate(board: Board, moves: Iterable[Move]) -> Iterator[Step]:
    """Word each move for the board as it then stands, and apply it."""
    cages: dict[Rule, Cage] = {cage: cage for cage in board.puzzle.all_cages}
    further = set(board.puzzle.further_rules)
    for move in moves:
        deduction = move.deduction
        placed, rules = deduction.placed, dict.fromkeys(clue.rule for clue in deduction.clues)
        yield Step(
            "contradiction" if deduction.contradiction else move.technique.name,
            _as_sentence(deduction.sentence(board)),
            _as_candidates(board, board.geometry.cell_bit[placed[0]] << placed[1] if placed else 0),
            _as_candidates(board, deduction.rules_out & board.candidates),
            tuple(board.geometry.cells[cell] for cell in board.geometry.cells_in(deduction.mask)),
            tuple(cages[x] for x in rules if x in cages),
            _narrate_case(board, move) if deduction.case else (),
            tuple(x for x in rules if x in further),
        )
        apply(board, deduction)


def _narrate_case(board: Board, move: Move) -> tuple[Step, ...]:
    trial = board.restored(move.before)
    trial.place(*divmod(move.deduction.rules_out.bit_length() - 1, board.geometry.size))
    return tuple(narrate(trial, move.deduction.case))


def _as_sentence(words: str) -> str:
    starts_with_cell = words[1:2].isdigit()
    return f"{words if starts_with_cell else words[0].upper() + words[1:]}."


def _as_candidates(board: Board, candidates: int) -> tuple[Candidate, ...]:
    found = [divmod(bit, board.geometry.size) for bit in members(candidates)]
    return tuple((*board.geometry.cells[cell], board.puzzle.digits[digit]) for cell, digit in found)
