"""The changes to one clue that leave a puzzle with exactly one solution."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from functools import reduce
from itertools import permutations
from math import prod
from operator import or_

from kenmodel.checking.clues import Clue, Given, Sign, marks_of, with_changed, with_only
from kenmodel.checking.oracle import count_up_to, patiently
from kenmodel.deadline import Deadline
from kenmodel.errors import GaveUp
from kenmodel.limits import TARGET_BOUND
from kenmodel.lowering import lower
from kenmodel.model import AllDifferent
from kenmodel.puzzle import Cage, Cell, Puzzle
from kenmodel.verification import makes_target

_CLASSIC = ("add", "sub", "mul", "div")
_MAX_FILLINGS = 1000
_MAX_BITS = 2 * TARGET_BOUND.bit_length()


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


def fillings_without(puzzle: Puzzle, clue: Clue, deadline: Deadline) -> Sequence[tuple[int, ...]]:
    """The digits that the clue's cells can hold under all the other clues."""
    others = [each for each in (*puzzle.all_cages, *marks_of(puzzle)) if each != clue]
    model = lower(with_only(puzzle, others))
    cells = tuple(map(puzzle.cells.index, clue.cells))
    if puzzle.distinct_cages and isinstance(clue, Cage):
        model = model.with_constraints(AllDifferent(cells))
    result = patiently(replace(model, outputs=cells), _MAX_FILLINGS, deadline)
    if result.reason:
        raise GaveUp(result.reason)
    return result.solutions


def repairs_of(
    puzzle: Puzzle, clue: Clue, fillings: Sequence[tuple[int, ...]], deadline: Deadline
) -> Iterator[Repair]:
    """Try each new clue that exactly one of the fillings fits."""
    fitted: dict[Clue, int] = {}
    for digits in fillings:
        deadline.check()
        for new in _clues_that_fit(puzzle, clue, digits):
            fitted[new] = fitted.get(new, 0) + 1
    for new in sorted((new for new, count in fitted.items() if count == 1), key=lambda x: x.clue):
        repaired = with_changed(puzzle, clue, new)
        if count_up_to(repaired, 2, deadline) == 1:
            yield Repair(clue.cells, clue.clue, new.clue, repaired)


def _clues_that_fit(puzzle: Puzzle, clue: Clue, digits: tuple[int, ...]) -> Sequence[Clue]:
    """For a cage, those with another target or another operation, but not both."""
    if isinstance(clue, Given):
        return [Given(clue.cell, digits[0])]
    if isinstance(clue, Sign):
        return [Sign(clue.larger, clue.smaller)]
    signed = puzzle.digits[0] < 0 or clue.target < 0
    targets = [n for n in _possible_targets(clue, digits) if n >= 0 or signed]
    cages = {replace(clue, target=n) for n in targets if abs(n) < TARGET_BOUND}
    for name in {*_CLASSIC, *[cage.operation for cage in puzzle.all_cages]} - {"given"}:
        if name in _CLASSIC or _takes(puzzle, name, len(digits)):
            cages.add(replace(clue, operation=name))
    return [cage for cage in cages if makes_target(puzzle, cage, digits)]


def _takes(puzzle: Puzzle, operation: str, cell_count: int) -> bool:
    example = next(cage for cage in puzzle.all_cages if cage.operation == operation)
    # A user's function may take only as many digits as its cages have.
    return operation in ("hidden", "or", "pow") or len(example.cells) == cell_count


def _possible_targets(cage: Cage, digits: tuple[int, ...]) -> set[int]:
    total, product = sum(digits), prod(digits)
    targets = {0, total, product, reduce(or_, digits)}
    targets |= {2 * lead - total for lead in digits}
    targets |= {lead * lead // product for lead in digits if product}
    if cage.operation == "pow":
        targets |= _towers(digits)
    else:
        targets |= cage.rule.targets(digits)
    return targets


def _towers(digits: tuple[int, ...]) -> set[int]:
    """The values of low towers. Above a 0 or a 1, further storeys make little difference."""
    towers = {-1, 1}
    for height in range(1, 5):
        for *bases, value in permutations(digits[:8], height):
            for base in reversed(bases):
                value = base**value if 0 <= value < _MAX_BITS // (base.bit_length() or 1) else 1
            towers.add(value)
    return towers
