"""`kenmodel solve` as a whole process: start-up, large cages, long files and `--jobs`.

It needs `os.wait4` for the memory, so it does not run on Windows.
"""

import os
import subprocess
import sys
from itertools import cycle, islice
from math import prod
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import NamedTuple

import sets

import kenmodel
from kenmodel import Cage, Puzzle

KENMODEL = [str(Path(sys.executable).with_name("kenmodel")), "solve"]
EMPTY_TYPER = "import typer; typer.run(lambda: None)"
# On Linux a child's peak starts from its parent's, so a small process stands between.
MEASURER = """
import os, subprocess, sys
_, status, usage = os.wait4(subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL).pid, 0)
print(usage.ru_maxrss / (1 << 20 if sys.platform == "darwin" else 1 << 10))
sys.exit(status != 0)
"""
# As users have it: bytecode is cached, and output is buffered.
UNUSUAL = "PYTHONDONTWRITEBYTECODE", "PYTHONUNBUFFERED"
ENVIRONMENT = {key: value for key, value in os.environ.items() if key not in UNUSUAL}


class Cost(NamedTuple):
    seconds: float
    mebibytes: float


def run(command: list[str]) -> tuple[float, bytes]:
    started = perf_counter()
    printed = subprocess.run(command, env=ENVIRONMENT, stdout=subprocess.PIPE, check=True).stdout
    return perf_counter() - started, printed


def cost(*arguments: object) -> Cost:
    seconds, printed = run([sys.executable, "-S", "-c", MEASURER, *KENMODEL, *map(str, arguments)])
    return Cost(seconds, float(printed))


def start_up() -> None:
    commands = [*KENMODEL, "example-9x9"], [sys.executable, "-c", EMPTY_TYPER]
    pairs = [[run(command)[0] for command in commands] for _ in range(21)][1:]
    solve, empty = (1000 * median(times) for times in zip(*pairs, strict=True))
    low, middle, high = quantiles([ours / theirs for ours, theirs in pairs])
    print(f"One 9×9: {solve:.0f} ms. An empty typer program: {empty:.0f} ms.")
    print(f"Ratio {middle:.2f}, quartiles {low:.2f}–{high:.2f}.\n")


def with_large_cage(sign: str, cells: int) -> Puzzle:
    """A seeded 9×9 whose first cages are merged into one of at least so many cells."""
    (board,) = sets.seeded([9], 1)
    grid, cages, merged = kenmodel.solve(board).solution, list(board.cages), []
    while len(merged) < cells:
        merged += cages.pop(0).cells
    target = (sum if sign == "+" else prod)(grid[r - 1][c - 1] for r, c in merged)
    return Puzzle(9, 9, [Cage(sign, target, merged), *cages])


def large_cages(folder: Path) -> None:
    print("| Cage in a 9×9 | `auto` | `sat` | `cpsat` |\n|---|--:|--:|--:|")
    for puzzle in with_large_cage("+", 20), with_large_cage("x", 36):
        kenmodel.save(puzzle, folder / "cage.txt")
        costs = [cost(folder / "cage.txt", "-b", name) for name in ("auto", "sat", "cpsat")]
        cage = puzzle.cages[0]
        name = f"{len(cage.cells)} cells, {cage.operation}, {cage.target.bit_length()}-bit target"
        print(f"| {name} |", " | ".join(f"{s:.2f} s, {m:.0f} MiB" for s, m in costs), "|")


def long_files(folder: Path) -> None:
    """The puzzles repeat, which is no help: nothing is kept from one to the next."""
    lines = sets.texts(sets.keen_9x9() or sets.seeded([9], 200), "keen")
    print("\n| Puzzles | Jobs | Time | Largest process |\n|--:|--:|--:|--:|")
    for count, jobs in (10_000, 1), (100_000, 1), (100_000, 2):
        (folder / "many.txt").write_text("".join(islice(cycle(lines), count)))
        seconds, mebibytes = cost(folder / "many.txt", "--limit", 2, "--json", "--jobs", jobs)
        print(f"| {count:,} | {jobs} | {seconds:.1f} s | {mebibytes:.0f} MiB |", flush=True)


def main() -> None:
    start_up()
    with TemporaryDirectory() as folder:
        large_cages(Path(folder))
        long_files(Path(folder))


if __name__ == "__main__":
    main()
