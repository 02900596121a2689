"""Our grades against the levels of Tatham's Towers and Unequal, and the time to make each kind."""

import argparse
import subprocess
import sys
from itertools import product
from statistics import correlation, median
from time import process_time

from generate_speed import KEEN_LEVELS, keen_seconds

import kenmodel
from kenmodel.explaining import DIFFICULTIES
from kenmodel.generating.kinds import kinds

LEVELS = {("towers", "6"): "ehxu", ("unequal", "6"): "tekxr", ("unequal", "6a"): "tekxr"}
PUZZLES_A_LEVEL = 20
SIZES = (4, 6, 9)


def ranks(values: list[int]) -> list[float]:
    return [sum(x < value for x in values) + values.count(value) / 2 for value in values]


def grades(programs: str) -> None:
    print("| Game | Puzzles | Rank correlation |\n|---|--:|--:|")
    for (game, size), levels in LEVELS.items():
        theirs, ours = [], []
        for rank, level in enumerate(levels):
            command = [f"{programs}/sgt-{game}", "--generate", str(PUZZLES_A_LEVEL)]
            ids = subprocess.check_output([*command, f"{size}d{level}#77"], text=True).split()
            theirs += [rank] * len(ids)
            ours += [
                DIFFICULTIES.index(kenmodel.explain(kenmodel.loads(x)).difficulty) for x in ids
            ]
        print(f"| {game} {size} | {len(ours)} | {correlation(ranks(theirs), ranks(ours)):.2f} |")


def timed(kind: str, size: int, difficulty: str, seed: int) -> tuple[float, bool]:
    """CPU seconds, and whether a puzzle was made."""
    started, is_made = process_time(), True
    try:
        kenmodel.generate(size, difficulty, kind=kind, seed=seed)
    except kenmodel.InputError:
        is_made = False
    return process_time() - started, is_made


def making(seeds: range) -> bool:
    """Print each request's median and slowest time. Returns whether the targets are met."""
    print(f"| Seconds: median (slowest) | {' | '.join(DIFFICULTIES)} |\n|---{'|--:' * 5}|")
    slowest, refused_large = (0.0, ""), 0
    for size, kind in product(SIZES, kinds()):
        row = []
        for grade in DIFFICULTIES:
            times, made = zip(*[timed(kind, size, grade, seed) for seed in seeds], strict=True)
            refused = made.count(False)
            cell = f"{median(times):.2f} ({max(times):.1f})"
            row.append(cell + f", {refused} refused" * bool(refused))
            slowest = max(slowest, (max(times), f"{size}×{size} {grade} {kind}"))
            refused_large += refused * (size == SIZES[-1])
        print(f"| {size}×{size} {kind} | {' | '.join(row)} |", flush=True)
    keen = sum(keen_seconds(level, 100, seeds[0]) for level in KEEN_LEVELS) / 10
    print(f"\nSlowest: {slowest[1]}, {slowest[0]:.1f} s. Keen makes 40 9×9s in {keen:.1f} s.")
    print(f"9×9s refused: {refused_large}")
    return slowest[0] <= keen and not refused_large


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1000, help="the first")
    parser.add_argument("--seeds", type=int, default=5, help="how many, for each request")
    parser.add_argument("--programs", default="/usr/games", help="the folder of Tatham's games")
    arguments = parser.parse_args()
    grades(arguments.programs)
    print()
    return not making(range(arguments.seed, arguments.seed + arguments.seeds))


if __name__ == "__main__":
    sys.exit(main())
