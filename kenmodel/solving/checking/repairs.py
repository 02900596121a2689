"""The changes to one clue that leave a puzzle with exactly one solution."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from random import Random

from kenmodel._support.deadline import Deadline
from kenmodel.errors import GaveUp
from kenmodel.model import AllDifferent, Model, Table
from kenmodel.puzzle import Cell, Puzzle
from kenmodel.puzzle.lowering import lower
from kenmodel.rules import Rule
from kenmodel.solving.portfolio import count_up_to, solve_in_turns

_MAX_ASSIGNMENTS = 1000
_MAX_ASSIGNMENTS_COMPLETED = 60
_NO_CLUE = "nothing"

Digits = tuple[int, ...]


@dataclass(frozen=True)
class Repair:
    """With the clue `new` in place of `old`, on these cells, `puzzle` is unique."""

    cells: tuple[Cell, ...]
    old: str
    new: str
    puzzle: Puzzle


def dissimilarity(repair: Repair) -> float:
    """Orders repairs, the likeliest typing error first."""
    return -SequenceMatcher(None, repair.old, repair.new).ratio()


def assignments_without(puzzle: Puzzle, clue: Rule, deadline: Deadline) -> Sequence[Digits]:
    """The digits that the clue's cells can hold under all the other clues."""
    model, cells = _model_without(puzzle, clue)
    return _solutions(replace(model, outputs=cells), _MAX_ASSIGNMENTS, deadline)


def repairs_of(
    puzzle: Puzzle, clue: Rule, assignments: Sequence[Digits], deadline: Deadline
) -> Iterator[Repair]:
    """Try each new clue that exactly one of the assignments fits. None stands for no clue."""
    fitted = Counter(_clues_that_fit(puzzle, clue, assignments, deadline))
    for new in sorted((new for new, count in fitted.items() if count == 1), key=_text):
        repaired = puzzle.with_changed(clue, new)
        if count_up_to(repaired, 2, deadline) == 1:
            yield Repair(clue.clue_cells, clue.clue, _text(new), repaired)


def _text(clue: Rule | None) -> str:
    return clue.clue if clue else _NO_CLUE


def _model_without(puzzle: Puzzle, clue: Rule) -> tuple[Model, tuple[int, ...]]:
    """The model of the other clues, and the variables of this one's cells."""
    model = lower(puzzle.with_clues(each for each in puzzle.clues if each != clue))
    cells = tuple(map(puzzle.cells.index, clue.cells))
    # A cage that forbids repeats does so whatever its clue should have been.
    if any(not rule.is_clue and rule.origin == clue for rule in puzzle.all_rules):
        model = model.with_constraints(AllDifferent(cells))
    return model, cells


def _solutions(model: Model, limit: int, deadline: Deadline) -> Sequence[Digits]:
    result = solve_in_turns(model, limit, deadline)
    if result.reason:
        raise GaveUp(result.reason)
    return result.solutions


def _clues_that_fit(
    puzzle: Puzzle, clue: Rule, assignments: Sequence[Digits], deadline: Deadline
) -> Iterator[Rule | None]:
    """For each assignment, the clues of the same kind and place that it obeys."""
    model = None
    for number, digits in enumerate(assignments):
        deadline.check()
        signed = puzzle.digits[0] < 0
        known = clue.corrections(digits, signed, puzzle.convention, puzzle.stated_rules)
        if known is not None:
            yield from known
            continue
        if number == _MAX_ASSIGNMENTS_COMPLETED:
            return
        if model is None:
            model, cells = _model_without(puzzle, clue)
        (solution,) = _solutions(model.with_constraints(Table(cells, (digits,))), 1, deadline)
        true = list(clue.true_of(puzzle.grid(solution), Random(0)))
        in_order = [each for each in true if each.cells == clue.cells]
        in_place = in_order or [each for each in true if {*each.cells} == {*clue.cells}]
        yield from in_place if in_place else [None]
