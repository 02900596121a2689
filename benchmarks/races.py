"""kenmodel against other solvers, on one core. The job is to solve and prove unique.

Each is timed from text to grid with its imports done, and all read the text with `kenmodel.loads`.
"""

import argparse
import shutil
from collections.abc import Callable, Iterator
from functools import partial
from math import inf
from statistics import median, quantiles
from time import perf_counter, process_time
from typing import Any

import sets
from peers import cpmpy_cpsat, keen, minizinc_gecode, plain_constraint, plain_cpsat

import kenmodel

SETS = ["tatham", "keen", "large", "random"]
TIMEOUT = 60.0
AUTO = "`auto`"
Solver = Callable[[kenmodel.Puzzle, float], tuple[Any, float | None]]

PEERS: dict[str, Solver] = {
    "plain CP-SAT": plain_cpsat.solve,
    "MiniZinc, Gecode": minizinc_gecode.solve,
    "CPMpy, CP-SAT": cpmpy_cpsat.solve,
    "python-constraint": plain_constraint.solve,
}


def ours(backend: str, puzzle: kenmodel.Puzzle, timeout: float) -> tuple[Any, None]:
    result = kenmodel.solve(puzzle, backend, limit=2, timeout=timeout)
    return None if result.reason else result.solutions, None


class Race:
    """The times of each solver on one set of puzzles."""

    def __init__(self, texts: list[str]) -> None:
        self.texts = texts
        self.times: dict[str, list[float]] = {}
        self.dropped: set[str] = set()
        self._counts: dict[int, int] = {}

    def run(self, backends: list[str], patience: float) -> None:
        """A peer drops out at `patience` times what the best peer took for the whole set."""
        for backend in backends:
            self._enter(f"`{backend}`", partial(ours, backend), inf)
        best = inf
        for name, solver in PEERS.items():
            self._enter(name, solver, patience * best)
            best = min(best, sum(self.times[name]))

    def peers_that_solve(self, number: int) -> Iterator[str]:
        for name, solver in PEERS.items():
            if number < len(self.times[name]) - (name in self.dropped):
                seconds = self.times[name][number]
            else:
                seconds = self._time(name, solver, number, TIMEOUT)
            if seconds < TIMEOUT:
                yield name

    def _enter(self, name: str, solver: Solver, budget: float) -> None:
        solver(kenmodel.load("example-4x4"), TIMEOUT)  # Late imports.
        times = self.times[name] = []
        for number in range(len(self.texts)):
            left = budget - sum(times)
            times.append(self._time(name, solver, number, min(TIMEOUT, left)))
            if times[-1] >= left:
                self.dropped.add(name)
                return

    def _time(self, name: str, solver: Solver, number: int, timeout: float) -> float:
        started = perf_counter()
        puzzle = kenmodel.loads(self.texts[number])
        found, charged = solver(puzzle, timeout)
        seconds = perf_counter() - started
        if found is None:
            return timeout
        for solution in found if name in PEERS else ():
            assert not kenmodel.verify(puzzle, puzzle.grid(solution)), f"{name} is wrong"
        assert self._counts.setdefault(number, len(found)) == len(found), f"{name} disagrees"
        return seconds if charged is None else charged


def table(rounds: list[Race]) -> Iterator[str]:
    """Totals are medians over the rounds. Each ratio is to `auto` in the same round."""
    yield "| Solver | Total | Time-outs | Total ÷ `auto` | Each puzzle ÷ `auto`, quartiles |"
    yield "|---|--:|--:|--:|--:|"
    first = rounds[0]
    for name, times in first.times.items():
        totals = [sum(race.times[name]) for race in rounds]
        ratios = [sum(race.times[name]) / sum(race.times[AUTO]) for race in rounds]
        if any(name in race.dropped for race in rounds):
            yield f"| {name} | stopped in puzzle {len(times)} | | over {min(ratios):.1f} | |"
            continue
        spread = f" ({min(ratios):.1f}–{max(ratios):.1f})" if len(rounds) > 1 else ""
        quartiles = quantiles([a / b for a, b in zip(times, first.times[AUTO], strict=True)])
        yield (
            f"| {name} | {median(totals):.3g} s | {sum(t >= TIMEOUT for t in times)} "
            f"| {median(ratios):.1f}{spread} | {', '.join(f'{q:.0f}' for q in quartiles)} |"
        )


def report(name: str, texts: list[str], backends: list[str], rounds: int, patience: float) -> None:
    print(f"\n{name}: {len(texts)} puzzles\n", flush=True)
    races = [Race(texts) for _ in range(rounds)]
    for race in races:
        race.run(backends, patience)
    print(*table(races), sep="\n", flush=True)
    print(f"\nThe slowest for {AUTO} took {max(races[0].times[AUTO]):.3g} s.")
    for number, seconds in enumerate(races[0].times[AUTO]):
        if seconds >= TIMEOUT:
            able = ", ".join(races[0].peers_that_solve(number)) or "none"
            print(f"It timed out on puzzle {number + 1}. Peers that solve that one: {able}.")


def against_keen(size: int, count: int, seed: int) -> None:
    """Fresh puzzles, each timed once, after a warm-up on 300 others."""

    def ours_a_puzzle(ids: list[str]) -> float:
        started = process_time()
        for each in ids:
            assert kenmodel.solve(kenmodel.loads(each), limit=2).count == 1
        return (process_time() - started) / len(ids)

    ours_a_puzzle(keen.fresh_ids(size, "hard", 300, f"warm{seed}"))
    print(f"\n| {size}×{size}, {count} a level | Keen, µs | `auto`, µs | Keen ÷ `auto` |")
    print("|---|--:|--:|--:|")
    rows = {}
    for level in keen.LEVELS:
        ids = keen.fresh_ids(size, level, count, f"race{seed}")
        rows[level] = keen.seconds_a_puzzle(ids, 3 if size > 6 else 20), ours_a_puzzle(ids)
    theirs, own = (sum(times) / len(rows) for times in zip(*rows.values(), strict=True))
    for level, (a, b) in (rows | {"all five": (theirs, own)}).items():
        print(f"| {level} | {1e6 * a:,.0f} | {1e6 * b:,.0f} | {a / b:.2f} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="*", metavar="SET", help=f"of {SETS}; default all")
    parser.add_argument("--seed", type=int, default=0, help="of the random boards")
    arguments = parser.parse_args()
    wanted = arguments.sets or SETS
    if "tatham" in wanted and keen.PROGRAM:
        for size in 9, 6:
            against_keen(size, 80, arguments.seed)
    if not shutil.which("minizinc"):
        print("MiniZinc is not installed, so it is left out.")
        del PEERS["MiniZinc, Gecode"]
    if "keen" in wanted and (puzzles := sets.keen_9x9()):
        report("Keen 9×9", sets.texts(puzzles, "keen"), ["auto", "sat", "cpsat"], 3, patience=2.5)
    if "large" in wanted and (puzzles := sets.large()):
        report("Large or hard", sets.texts(puzzles, "mathdoku"), ["auto"], 1, patience=1)
    if "random" in wanted:
        puzzles = sets.seeded(range(12, 16), 3, seed=arguments.seed)
        report("Random 12×12 to 15×15", sets.texts(puzzles, "mathdoku"), ["auto"], 1, patience=1)


if __name__ == "__main__":
    main()
