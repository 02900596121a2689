"""The problems of `problems.py` against CPMpy on one CP-SAT worker, from building to the answer.

Usage: python benchmarks/modelling.py [BACKEND]
"""

import sys
from collections.abc import Callable
from statistics import geometric_mean, median
from time import perf_counter
from typing import Any

import cpmpy as cp
from problems import PROBLEMS, Stated

import kenmodel
from kenmodel import Model, model
from kenmodel.benchmarking.caches import empty_caches

ROUNDS = 5


class Ours:
    def __init__(self, backend: str) -> None:
        self._backend = backend
        self.chosen = ""

    def __getattr__(self, name: str) -> Any:
        return getattr(model, name)

    def variables(self, count: int, low: int, high: int) -> list[Any]:
        self._model = Model.of({"x": [range(low, high + 1)] * count})
        return list(self._model.terms()[0])

    def answer(self, stated: Stated) -> int | None:
        whole = self._model.with_constraints(stated.constraints)
        if stated.minimize is not None:
            whole = whole.with_objective(minimize=stated.minimize)
        result = kenmodel.solve(whole, self._backend, limit=None if stated.every_solution else 1)
        self.chosen = result.backend
        return result.objective if result.optimal else result.count


class Cpmpy:
    all_different, circuit, count = cp.AllDifferent, cp.Circuit, cp.Count
    cumulative = staticmethod(lambda s, d, n, most: cp.Cumulative(s, d, demand=n, capacity=most))
    element, lex_less, maximum, minimum = cp.Element, cp.LexLess, cp.Maximum, cp.Minimum
    table = cp.Table

    def variables(self, count: int, low: int, high: int) -> list[Any]:
        return list(cp.boolvar(count) if (low, high) == (0, 1) else cp.intvar(low, high, count))

    def answer(self, stated: Stated) -> int | None:
        whole = cp.Model(stated.constraints, minimize=stated.minimize)
        if stated.every_solution:
            return whole.solveAll(solver="ortools", num_workers=1)
        is_solved = whole.solve(solver="ortools", num_workers=1)
        return int(is_solved) if stated.minimize is None else whole.objective_value()


def milliseconds(state: Callable[[Any], Stated], tools: list[Any]) -> list[float]:
    """The tools take turns, and must give the same count or optimum."""
    times: list[list[float]] = [[] for _ in tools]
    for _ in range(ROUNDS + 1):
        answers = set()
        for own, tool in zip(times, tools, strict=True):
            empty_caches()  # A user's one solve gains nothing from earlier rounds.
            started = perf_counter()
            answers.add(tool.answer(state(tool)))
            own.append(perf_counter() - started)
        assert len(answers) == 1, answers
    return [1000 * median(own[1:]) for own in times]  # The first round pays for imports.


def main() -> None:
    ours = Ours(sys.argv[1] if sys.argv[1:] else "auto")
    print("| Problem | Backend | ms | CPMpy, ms | Ratio |\n|---|---|--:|--:|--:|")
    ratios = []
    for title, state in PROBLEMS.items():
        own, theirs = milliseconds(state, [ours, Cpmpy()])
        ratios.append(theirs / own)
        print(f"| {title} | `{ours.chosen}` | {own:.1f} | {theirs:.1f} | {ratios[-1]:.1f} |")
    print(f"\nGeometric mean {geometric_mean(ratios):.2f}, least {min(ratios):.2f}.")


if __name__ == "__main__":
    main()
