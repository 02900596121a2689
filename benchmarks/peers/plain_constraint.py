"""python-constraint."""

from itertools import islice
from math import prod
from time import monotonic
from typing import Any

import constraint

from kenmodel import Cage, Puzzle


def solve(puzzle: Puzzle, timeout: float) -> tuple[list[list[int]] | None, None]:
    side = range(1, puzzle.rows + 1)
    problem = constraint.Problem()
    problem.addVariables(puzzle.cells, side)
    for i in side:
        problem.addConstraint(constraint.AllDifferentConstraint(), [(i, j) for j in side])
        problem.addConstraint(constraint.AllDifferentConstraint(), [(j, i) for j in side])
    for cage in puzzle.cages:
        problem.addConstraint(_cage(cage), cage.cells)
    problem.addConstraint(_Clock(monotonic() + timeout), puzzle.cells)
    try:
        found = list(islice(problem.getSolutionIter(), 2))
    except TimeoutError:
        return None, None
    return [[solution[cell] for cell in puzzle.cells] for solution in found], None


def _cage(cage: Cage) -> Any:
    if cage.operation in ("add", "given"):
        return constraint.ExactSumConstraint(cage.target)
    if cage.operation == "mul":
        return constraint.ExactProdConstraint(cage.target)
    if cage.operation == "sub":
        return lambda *digits: 2 * max(digits) - sum(digits) == cage.target
    return lambda *digits: max(digits) ** 2 == cage.target * prod(digits)


class _Clock(constraint.Constraint):
    """The library has no time limit of its own."""

    def __init__(self, end: float) -> None:
        self._end = end

    def __call__(self, *_: Any, **__: Any) -> bool:
        if monotonic() > self._end:
            raise TimeoutError
        return True
