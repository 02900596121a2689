"""CPMpy on CP-SAT."""

from functools import reduce
from operator import mul
from time import monotonic
from typing import Any

import cpmpy as cp
from cpmpy.solvers.solver_interface import ExitStatus

from kenmodel import Cage, Puzzle


def solve(puzzle: Puzzle, timeout: float) -> tuple[list[list[int]] | None, None]:
    end = monotonic() + timeout
    x = cp.intvar(1, puzzle.rows, shape=(puzzle.rows, puzzle.rows))
    model = cp.Model([cp.AllDifferent(line) for line in (*x, *x.T)])
    for cage in puzzle.cages:
        model += _cage(cage, [x[r - 1, c - 1] for r, c in cage.cells])
    solver = cp.SolverLookup.get("ortools", model)
    found: list[list[int]] = []
    while len(found) < 2:
        if not solver.solve(time_limit=max(0.001, end - monotonic()), num_workers=1):
            return found if solver.status().exitstatus == ExitStatus.UNSATISFIABLE else None, None
        found.append([int(value) for value in x.value().flat])
        solver += cp.any(x != x.value())
    return found, None


def _cage(cage: Cage, cells: list[Any]) -> Any:
    if cage.operation in ("add", "given"):
        return cp.sum(cells) == cage.target
    if cage.operation == "mul":
        return reduce(mul, cells) == cage.target
    if cage.operation == "sub" and len(cells) == 2:
        return abs(cells[0] - cells[1]) == cage.target
    splits = [(cell, cells[:i] + cells[i + 1 :]) for i, cell in enumerate(cells)]
    if cage.operation == "sub":
        return cp.any([lead - cp.sum(others) == cage.target for lead, others in splits])
    return cp.any([lead == cage.target * reduce(mul, others) for lead, others in splits])
