"""Corrects misread clues with the solver: finds the cheapest choice that has a solution."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from itertools import chain, islice

from kenmodel._support.deadline import Deadline
from kenmodel.model import AllOf, AnyOf, Constraint, Linear, Model, WeightedSum
from kenmodel.puzzle import Cage, Grid, Puzzle
from kenmodel.puzzle.lowering import lower
from kenmodel.scanning.clue_costs import ClueCosts
from kenmodel.solving.portfolio import first_two
from kenmodel.solving.result import Result
from kenmodel.solving.solve import solve

Option = tuple[Cage | None, int]
"""A clue, or None for any at all, and its cost in whole steps."""

_MOST_ALTERNATIVES = 7
_CLOSE, _FOR_UNIQUENESS, _CLOSE_IF_SOLVABLE, _FARTHEST = 1.0, 3.0, 5.0, 6.5
_BUDGETS = (0, 2, 4, 7, 10, 14, 19, 25)
_STEPS_A_UNIT = 2
_ANYTHING_IF_ILLEGIBLE, _ANYTHING_IF_BLURRED = 1.5, 8.0
_QUICK_SECONDS = 0.2


def corrected(blank: Puzzle, cages: Sequence[ClueCosts], deadline: Deadline) -> list[Cage] | None:
    """A clue for each cage, or None if no plausible choice is found to have a solution.

    `blank` has the other rules. The budget of cost is raised until there is a solution, and then
    lowered while there still is.
    """
    digits = None
    for budget in _BUDGETS:
        if digits := _digits_within(budget * _STEPS_A_UNIT, blank, cages, deadline):
            break
    if not digits:
        return None
    while (total := _total_cost(blank, cages, digits)) > 0:
        if not (cheaper := _digits_within(total - 1, blank, cages, deadline)):
            break
        digits = cheaper
    return _made_unique(blank, cages, [_best_fit(blank, each, digits) for each in cages], deadline)


def _options(clues: ClueCosts) -> list[Option]:
    alternatives = islice(clues.within(_FARTHEST).items(), _MOST_ALTERNATIVES)
    options: list[tuple[Cage | None, float]] = [(clues.cage(x), cost) for x, cost in alternatives]
    if clues.is_illegible or (clues.blur or 0) > 0.5:
        options.append(
            (None, _ANYTHING_IF_ILLEGIBLE if clues.is_illegible else _ANYTHING_IF_BLURRED)
        )
    return [
        (cage, max(round(cost * _STEPS_A_UNIT), bool(n))) for n, (cage, cost) in enumerate(options)
    ]


def _digits_within(
    budget: int, blank: Puzzle, cages: Sequence[ClueCosts], deadline: Deadline
) -> Sequence[int] | None:
    """The digits of a solution under some choice of clues that costs at most `budget`."""
    if not deadline.remaining():
        return None
    options = [[x for x in _options(clues) if x[1] <= budget] for clues in cages]
    if not _may_make_the_total(blank, options, budget):
        return None
    model = _model(blank, options, budget)
    return solve(model, timeout=deadline.remaining() / 2).solution


def _may_make_the_total(blank: Puzzle, options: Sequence[Sequence[Option]], budget: int) -> bool:
    """False if all are sums and no choice within the budget adds up. Search is slow to see that."""
    cheapest = {0: 0}
    for choices in options:
        reached: dict[int, int] = {}
        for cage, cost in choices:
            if cage is None or cage.operation not in ("add", "given"):
                return True
            for total, spent in cheapest.items():
                if spent + cost < reached.get(total + cage.target, budget + 1):
                    reached[total + cage.target] = spent + cost
        cheapest = reached
    return blank.rows * sum(blank.digits) in cheapest


def _adds_up(blank: Puzzle, cages: Sequence[Cage]) -> bool:
    return _may_make_the_total(blank, [[(cage, 0)] for cage in cages], 0)


def _model(blank: Puzzle, options: Sequence[Sequence[Option]], budget: int) -> Model:
    """A model in which each doubtful cage has a variable that says which of its options holds."""
    model = _lowered(blank, [choices[0][0] for choices in options if len(choices) == 1])
    doubtful = {f"option{n}": choices for n, choices in enumerate(options) if len(choices) > 1}
    if not doubtful:
        return model
    model = model.with_variables({name: range(len(each)) for name, each in doubtful.items()})
    chosen = model.variables(*doubtful)
    either = [*map(partial(_one_of, blank), chosen, doubtful.values())]
    weights = tuple(tuple(enumerate(cost for _, cost in each)) for each in doubtful.values())
    return model.with_constraints(either, WeightedSum(chosen, weights, "<=", budget))


def _one_of(blank: Puzzle, chosen: int, options: Sequence[Option]) -> AnyOf:
    parts = (
        AllOf((Linear((chosen,), (1,), "=", number), *_constraints_of(blank, cage)))
        for number, (cage, _) in enumerate(options)
    )
    return AnyOf(tuple(parts))


@lru_cache(maxsize=1024)
def _constraints_of(blank: Puzzle, cage: Cage | None) -> list[Constraint]:
    return [each for each in _lowered(blank, [cage]).constraints if cage and each.origin == cage]


def _lowered(blank: Puzzle, cages: Sequence[Cage | None]) -> Model:
    return lower(blank.with_clues(filter(None, cages)))


def _holds(blank: Puzzle, cage: Cage, digits: Sequence[int]) -> bool:
    return cage.holds(
        [digits[(row - 1) * blank.columns + column - 1] for row, column in cage.cells]
    )


def _total_cost(blank: Puzzle, cages: Sequence[ClueCosts], digits: Sequence[int]) -> int:
    return sum(
        min(cost for cage, cost in _options(clues) if not cage or _holds(blank, cage, digits))
        for clues in cages
    )


def _best_fit(blank: Puzzle, clues: ClueCosts, digits: Sequence[int]) -> Cage:
    return next(cage for cage in map(clues.cage, clues.costs) if _holds(blank, cage, digits))


def _made_unique(
    blank: Puzzle, cages: Sequence[ClueCosts], chosen: list[Cage], deadline: Deadline
) -> list[Cage]:
    """Swap in a nearly as likely clue if that leaves one solution, as printed puzzles have."""
    alternatives = sorted(
        (cost, place, clue)
        for place, clues in enumerate(cages)
        for clue, cost in islice(clues.within(_FOR_UNIQUENESS).items(), _MOST_ALTERNATIVES)
    )
    tries = (_swapped(chosen, cages[place].cage(clue)) for _, place, clue in alternatives)
    others = (x for x in tries if x != chosen and _adds_up(blank, x))
    for trial in chain([chosen], others):
        result = quick_solve(blank, trial, deadline)
        if result.reason or result.count == 1:
            return chosen if result.reason else trial
    return chosen


def alternatives_to(clues: ClueCosts, puzzle: Puzzle, deadline: Deadline) -> Iterator[Cage]:
    """Other clues for the cage that look almost as likely, or less so but have a solution too."""
    for clue, cost in islice(clues.within(_CLOSE_IF_SOLVABLE).items(), _MOST_ALTERNATIVES):
        if (alternative := clues.cage(clue)) not in puzzle.cages:
            other = _swapped(puzzle.cages, alternative)
            if cost < _CLOSE or (
                _adds_up(puzzle, other)
                and quick_solve(puzzle, other, deadline).status != "unsatisfiable"
            ):
                yield alternative


def quick_solve(blank: Puzzle, cages: Sequence[Cage], deadline: Deadline) -> Result[Grid]:
    """Up to two solutions with these cages, if they come quickly."""
    return first_two(with_cages(blank, cages), min(_QUICK_SECONDS, deadline.remaining()))


def with_cages(puzzle: Puzzle, cages: Sequence[Cage]) -> Puzzle:
    """The puzzle with these cages, which fill its grid."""
    return replace(puzzle, cages=tuple(cages), uncaged=())


def _swapped(cages: Sequence[Cage], new: Cage) -> list[Cage]:
    return [new if cage.cells == new.cells else cage for cage in cages]
