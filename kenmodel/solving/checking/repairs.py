"""The changes to one clue that leave a puzzle with exactly one solution."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from random import Random

from kenmodel._support.deadline import Deadline
from kenmodel._support.limits import TARGET_BOUND
from kenmodel.errors import GaveUp
from kenmodel.model import AllDifferent, Model, Table
from kenmodel.puzzle import Cage, Cell, Puzzle
from kenmodel.puzzle.lowering import lower
from kenmodel.rules import LessThan, Rule
from kenmodel.solving.checking.clues import marks_of, with_changed, with_only
from kenmodel.solving.portfolio import count_up_to, solve_in_turns

_CLASSIC = ("add", "sub", "mul", "div")
_MAX_FILLINGS = 1000
_MAX_FILLINGS_COMPLETED = 60
_NO_CLUE = "nothing"

Digits = tuple[int, ...]


@dataclass(frozen=True)
class Repair:
    """With the clue `new` in place of `old`, on these cells, `puzzle` is unique."""

    cells: tuple[Cell, ...]
    old: str
    new: str
    puzzle: Puzzle


def unlikeness(repair: Repair) -> float:
    """Orders repairs, the likeliest slip of the hand first."""
    return -SequenceMatcher(None, repair.old, repair.new).ratio()


def fillings_without(puzzle: Puzzle, clue: Rule, deadline: Deadline) -> Sequence[Digits]:
    """The digits that the clue's cells can hold under all the other clues."""
    model, cells = _model_without(puzzle, clue)
    return _solutions(replace(model, outputs=cells), _MAX_FILLINGS, deadline)


def repairs_of(
    puzzle: Puzzle, clue: Rule, fillings: Sequence[Digits], deadline: Deadline
) -> Iterator[Repair]:
    """Try each new clue that exactly one of the fillings fits. None stands for no clue at all."""
    fitted = Counter(_clues_that_fit(puzzle, clue, fillings, deadline))
    cells = tuple(sorted(clue.cells)) if isinstance(clue, LessThan) else clue.cells
    for new in sorted((new for new, count in fitted.items() if count == 1), key=_text):
        repaired = with_changed(puzzle, clue, new)
        if count_up_to(repaired, 2, deadline) == 1:
            yield Repair(cells, clue.clue, _text(new), repaired)


def _text(clue: Rule | None) -> str:
    return clue.clue if clue else _NO_CLUE


def _model_without(puzzle: Puzzle, clue: Rule) -> tuple[Model, tuple[int, ...]]:
    """The model of the other clues, and the variables of this one's cells."""
    others = [each for each in (*puzzle.all_cages, *marks_of(puzzle)) if each != clue]
    model = lower(with_only(puzzle, others))
    cells = tuple(map(puzzle.cells.index, clue.cells))
    if puzzle.distinct_cages and isinstance(clue, Cage):
        model = model.with_constraints(AllDifferent(cells))
    return model, cells


def _solutions(model: Model, limit: int, deadline: Deadline) -> Sequence[Digits]:
    result = solve_in_turns(model, limit, deadline)
    if result.reason:
        raise GaveUp(result.reason)
    return result.solutions


def _clues_that_fit(
    puzzle: Puzzle, clue: Rule, fillings: Sequence[Digits], deadline: Deadline
) -> Iterator[Rule | None]:
    """For each filling, what the clue's kind finds true of a grid with it, in the same place."""
    if isinstance(clue, Cage):
        for digits in fillings:
            deadline.check()
            yield from _cages_that_fit(puzzle, clue, digits)
        return
    model, cells = _model_without(puzzle, clue)
    for digits in fillings[:_MAX_FILLINGS_COMPLETED]:
        deadline.check()
        (solution,) = _solutions(model.with_constraints(Table(cells, (digits,))), 1, deadline)
        true = list(clue.true_of(puzzle.grid(solution), Random(0)))
        in_order = [each for each in true if each.cells == clue.cells]
        in_place = in_order or [each for each in true if {*each.cells} == {*clue.cells}]
        yield from in_place if in_place else [None]


def _cages_that_fit(puzzle: Puzzle, cage: Cage, digits: Digits) -> list[Cage]:
    """Those with another target or another operation, but not both."""
    signed = puzzle.digits[0] < 0 or cage.target < 0
    targets = [
        n for n in cage.operation_spec.targets(digits, puzzle.convention) if n >= 0 or signed
    ]
    cages = {replace(cage, target=n) for n in targets if abs(n) < TARGET_BOUND}
    used = [each.operation_spec for each in puzzle.all_cages]
    for name in {*_CLASSIC, *[each.name for each in used if each.takes(len(digits))]}:
        cages.add(replace(cage, operation=name))
    return [each for each in cages if each.under(puzzle.convention).holds(digits)]
