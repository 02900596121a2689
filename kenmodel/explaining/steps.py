"""Turns moves into the public `Step`s, with their sentences."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from kenmodel.explaining import phrases
from kenmodel.explaining.board import Board
from kenmodel.explaining.deduction import Deduction, Move, apply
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

    @property
    def label(self) -> str:
        """The technique as it is printed."""
        return label_of(self.technique, self.cages)


def label_of(technique: str, cages: tuple[Cage, ...]) -> str:
    """A technique's name for a reader, who is told of a clue where there is no cage."""
    return technique if cages else technique.replace("cage", "clue")


def narrate(board: Board, moves: Iterable[Move]) -> Iterator[Step]:
    """Word each move for the board as it then stands, and apply it."""
    cages: dict[Rule, Cage] = {cage: cage for cage in board.puzzle.all_cages}
    further = set(board.puzzle.further_rules)
    for move in moves:
        deduction = move.deduction
        placed, wholes = deduction.placed, _whole_rules(board, deduction)
        rules = dict.fromkeys(clue.rule for clue in deduction.clues)
        displacing = _displacing_rules(board, deduction)
        yield Step(
            "contradiction" if deduction.contradiction else move.technique.name,
            _as_sentence(_words(board, deduction, wholes, displacing)),
            _as_candidates(board, board.geometry.cell_bit[placed[0]] << placed[1] if placed else 0),
            _as_candidates(board, deduction.rules_out & board.candidates),
            tuple(board.geometry.cells[cell] for cell in board.geometry.cells_in(deduction.mask)),
            tuple(cages[x] for x in rules if x in cages),
            _narrate_case(board, move) if deduction.case else (),
            (*[x for x in rules if x in further], *dict.fromkeys([*wholes, *displacing])),
        )
        apply(board, deduction)


def _whole_rules(board: Board, deduction: Deduction) -> list[Rule]:
    """The rules of the whole grid that it relies on: through a part, or for cells to differ."""
    whole_rules = board.puzzle.whole_rules
    if not whole_rules:
        return []
    found = [whole_rules[clue.rule] for clue in deduction.clues if clue.rule in whole_rules]
    within_tables = [(premise.clue.mask, premise.clue.mask) for premise in deduction.premises]
    for these, those in (*deduction.apart, *within_tables):
        found += board.geometry.peers_by_whole_rules(these, those)
    return [*dict.fromkeys(found)]


def _displacing_rules(board: Board, deduction: Deduction) -> dict[Rule, int]:
    """The rules of the whole grid by which a placement takes its digit from further cells."""
    if not (deduction.placed and board.puzzle.whole_rules):
        return {}
    cell, digit = deduction.placed
    return board.geometry.peers_by_whole_rules(board.geometry.cell_bit[cell], board.places(digit))


def _words(
    board: Board, deduction: Deduction, wholes: list[Rule], displacing: dict[Rule, int]
) -> str:
    """The deduction's sentence, naming the rules that the reader cannot see on the grid."""
    words = deduction.sentence(board)
    if unnamed := [f"the {rule.name} rule" for rule in wholes if f"the {rule.name} " not in words]:
        words = f"with {phrases.listed(unnamed)} in mind, {words}"
    for rule, cells in displacing.items():
        assert deduction.placed
        value = board.puzzle.digits[deduction.placed[1]]
        words += f"; the {rule.name} rule then keeps {value} out of {phrases.cells(board, cells)}"
    return words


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
