"""The solver's part: the cheapest choice of clues that has a solution."""

from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from itertools import chain, islice

from kenmodel._support.deadline import Deadline
from kenmodel.model import AllOf, AnyOf, Constraint, Linear, Model, WeightedSum
from kenmodel.puzzle import Cage, Grid, Puzzle
from kenmodel.puzzle.lowering import lower
from kenmodel.scanning.clues import Clues
from kenmodel.solving.checking.clues import with_only
from kenmodel.solving.portfolio import first_two
from kenmodel.solving.result import Result
from kenmodel.solving.solve import solve

Option = tuple[Cage | None, int]
"""A clue, or None for any at all, and its cost in whole steps."""

_MOST_RIVALS = 7
_RIVAL, _FOR_UNIQUENESS, _RIVAL_IF_SOLVABLE, _FARTHEST_RIVAL = 1.0, 3.0, 5.0, 6.5
_BUDGETS = (0, 2, 4, 7, 10, 14, 19, 25)
_STEPS_A_UNIT = 2
_ANYTHING_IF_ILLEGIBLE, _ANYTHING_IF_MURKY = 1.5, 8.0
_GLANCE_SECONDS = 0.2


def settled(size: int, cages: Sequence[Clues], deadline: Deadline) -> list[Cage] | None:
    """None if no choice that the picture allows is found to have a solution."""
    digits = None
    for budget in _BUDGETS:
        if digits := _digits_within(budget * _STEPS_A_UNIT, size, cages, deadline):
            break
    if not digits:
        return None
    while (spent := _spent(size, cages, digits)) > 0:
        if not (cheaper := _digits_within(spent - 1, size, cages, deadline)):
            break
        digits = cheaper
    return _made_unique(size, cages, [_best_fit(size, each, digits) for each in cages], deadline)


def _options(clues: Clues) -> list[Option]:
    rivals = islice(clues.within(_FARTHEST_RIVAL).items(), _MOST_RIVALS)
    options: list[tuple[Cage | None, float]] = [(clues.cage(x), cost) for x, cost in rivals]
    if clues.is_illegible or (clues.murk or 0) > 0.5:
        options.append((None, _ANYTHING_IF_ILLEGIBLE if clues.is_illegible else _ANYTHING_IF_MURKY))
    return [
        (cage, max(round(cost * _STEPS_A_UNIT), bool(n))) for n, (cage, cost) in enumerate(options)
    ]


def _digits_within(
    budget: int, size: int, cages: Sequence[Clues], deadline: Deadline
) -> Sequence[int] | None:
    if not deadline.remaining():
        return None
    options = [[x for x in _options(clues) if x[1] <= budget] for clues in cages]
    model = _model(size, options, budget)
    return solve(model, timeout=deadline.remaining() / 2).solution


def _model(size: int, options: Sequence[Sequence[Option]], budget: int) -> Model:
    """Each doubtful cage has a variable that says which of its options holds."""
    model = _lowered(size, [choices[0][0] for choices in options if len(choices) == 1])
    doubtful = {f"option{n}": choices for n, choices in enumerate(options) if len(choices) > 1}
    if not doubtful:
        return model
    model = model.with_variables({name: range(len(each)) for name, each in doubtful.items()})
    chosen = model.variables(*doubtful)
    either = [*map(partial(_one_of, size), chosen, doubtful.values())]
    weights = tuple(tuple(enumerate(cost for _, cost in each)) for each in doubtful.values())
    return model.with_constraints(either, WeightedSum(chosen, weights, "<=", budget))


def _one_of(size: int, chosen: int, options: Sequence[Option]) -> AnyOf:
    parts = (
        AllOf((Linear((chosen,), (1,), "=", number), *_needs(size, cage)))
        for number, (cage, _) in enumerate(options)
    )
    return AnyOf(tuple(parts))


@lru_cache(maxsize=1024)
def _needs(size: int, cage: Cage | None) -> list[Constraint]:
    return [each for each in _lowered(size, [cage]).constraints if isinstance(each.origin, Cage)]


def _lowered(size: int, cages: Sequence[Cage | None]) -> Model:
    return lower(with_only(Puzzle(size, size), filter(None, cages)))


def _holds(size: int, cage: Cage, digits: Sequence[int]) -> bool:
    return cage.holds([digits[(row - 1) * size + column - 1] for row, column in cage.cells])


def _spent(size: int, cages: Sequence[Clues], digits: Sequence[int]) -> int:
    return sum(
        min(cost for cage, cost in _options(clues) if not cage or _holds(size, cage, digits))
        for clues in cages
    )


def _best_fit(size: int, clues: Clues, digits: Sequence[int]) -> Cage:
    return next(cage for cage in map(clues.cage, clues.costs) if _holds(size, cage, digits))


def _made_unique(
    size: int, cages: Sequence[Clues], chosen: list[Cage], deadline: Deadline
) -> list[Cage]:
    """Printed puzzles have one solution, so a close rival that leaves one is the better reading."""
    rivals = sorted(
        (cost, place, clue)
        for place, clues in enumerate(cages)
        for clue, cost in islice(clues.within(_FOR_UNIQUENESS).items(), _MOST_RIVALS)
    )
    tries = (_swapped(chosen, cages[place].cage(clue)) for _, place, clue in rivals)
    for trial in chain([chosen], (each for each in tries if each != chosen)):
        result = _glance(size, trial, deadline)
        if result.reason or result.count == 1:
            return chosen if result.reason else trial
    return chosen


def rivals_of(clues: Clues, puzzle: Puzzle, deadline: Deadline) -> Iterator[Cage]:
    """Clues that look almost as likely, or less so but would leave a solution too."""
    for clue, cost in islice(clues.within(_RIVAL_IF_SOLVABLE).items(), _MOST_RIVALS):
        if (rival := clues.cage(clue)) not in puzzle.cages:
            other = _swapped(puzzle.cages, rival)
            if cost < _RIVAL or _glance(puzzle.rows, other, deadline).status != "unsatisfiable":
                yield rival


def _glance(size: int, cages: Sequence[Cage], deadline: Deadline) -> Result[Grid]:
    return first_two(Puzzle(size, size, cages), min(_GLANCE_SECONDS, deadline.remaining()))


def _swapped(cages: Sequence[Cage], new: Cage) -> list[Cage]:
    return [new if cage.cells == new.cells else cage for cage in cages]
