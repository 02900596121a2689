"""The models of `docs/models.md` against CPMpy on CP-SAT, from building to the answer."""

from collections.abc import Callable
from math import prod
from statistics import median
from time import perf_counter
from typing import Any

import cpmpy as cp

import kenmodel
from kenmodel.model import Model, all_different

ROUNDS = 7
QUEENS = 30
PUZZLE = kenmodel.load("example-9x9")


class Ours:
    different = staticmethod(all_different)

    def variables(self, count: int, low: int, high: int) -> list[Any]:
        self._model = Model.of({f"x{i}": range(low, high + 1) for i in range(count)})
        return list(self._model.terms())

    def solve(self, constraints: list[Any]) -> bool:
        return kenmodel.solve(self._model.with_constraints(constraints)).status == "solved"


class Cpmpy:
    different = staticmethod(cp.AllDifferent)

    def __init__(self, workers: int) -> None:
        self._workers = workers

    def variables(self, count: int, low: int, high: int) -> list[Any]:
        return list(cp.intvar(low, high, shape=count))

    def solve(self, constraints: list[Any]) -> bool:
        return cp.Model(constraints).solve(solver="ortools", num_workers=self._workers)


def queens(tool: Any) -> list[Any]:
    x = tool.variables(QUEENS, 0, QUEENS - 1)
    return [tool.different([q + slope * i for i, q in enumerate(x)]) for slope in (-1, 0, 1)]


def money(tool: Any) -> list[Any]:
    s, e, n, d, m, o, r, y = letters = tool.variables(8, 0, 9)
    send, more = 1000 * s + 100 * e + 10 * n + d, 1000 * m + 100 * o + 10 * r + e
    total = 10000 * m + 1000 * o + 100 * n + 10 * e + y
    return [send + more == total, tool.different(letters), s > 0, m > 0]


def magic_square(tool: Any) -> list[Any]:
    x = tool.variables(16, 1, 16)
    lines = [*_lines(x, 4), x[::5], x[3:13:3]]
    return [tool.different(x), *[sum(line) == 34 for line in lines]]


def kenken(tool: Any) -> list[Any]:
    cells = tool.variables(81, 1, 9)
    rules = [tool.different(line) for line in _lines(cells, 9)]
    for cage in PUZZLE.cages:
        x, t = [cells[9 * r + c - 10] for r, c in cage.cells], cage.target
        if cage.operation == "sub":
            rules.append(abs(x[0] - x[1]) == t)
        elif cage.operation == "div":
            rules.append((x[0] == t * x[1]) | (x[1] == t * x[0]))
        else:
            rules.append((prod if cage.operation == "mul" else sum)(x) == t)
    return rules


def _lines(cells: list[Any], side: int) -> list[list[Any]]:
    return [part for i in range(side) for part in (cells[i * side :][:side], cells[i::side])]


def milliseconds(problem: Callable[[Any], list[Any]], tool: Any) -> float:
    times = []
    for _ in range(ROUNDS + 1):
        started = perf_counter()
        assert tool.solve(problem(tool))
        times.append(perf_counter() - started)
    return 1000 * median(times[1:])  # The first round pays for imports.


def main() -> None:
    print("| Model | `auto` | CPMpy, one worker | CPMpy, two workers |\n|---|--:|--:|--:|")
    for problem in queens, money, magic_square, kenken:
        times = [milliseconds(problem, tool) for tool in (Ours(), Cpmpy(1), Cpmpy(2))]
        print(f"| {problem.__name__} | {' | '.join(f'{each:.1f}' for each in times)} |")


if __name__ == "__main__":
    main()
