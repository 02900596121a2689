"""Our grades against the levels of Tatham's Towers and Unequal, and the time to make each kind."""

import subprocess
import sys
from statistics import correlation, median
from time import process_time

import kenmodel
from kenmodel.explaining import DIFFICULTIES
from kenmodel.generating.kinds import kinds

LEVELS = {("towers", "6"): "ehxu", ("unequal", "6"): "tekxr", ("unequal", "6a"): "tekxr"}
PUZZLES_A_LEVEL = 20
SEEDS = range(100, 105)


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


def seconds(size: int, difficulty: str | None, kind: str) -> str:
    times, refused = [], 0
    for seed in SEEDS:
        started = process_time()
        try:
            kenmodel.generate(size, difficulty, kind=kind, seed=seed)
        except kenmodel.InputError:
            refused += 1
        times.append(process_time() - started)
    return f"{median(times):.2f} ({max(times):.1f})" + f", {refused} refused" * bool(refused)


def making() -> None:
    print(f"\n| Seconds | ungraded | {' | '.join(DIFFICULTIES)} |\n|---{'|--:' * 6}|")
    for size, kind in [*((6, kind) for kind in list(kinds())[1:]), (9, "killer"), (9, "sudoku")]:
        row = [seconds(size, grade, kind) for grade in (None, *DIFFICULTIES)]
        print(f"| {size}×{size} {kind} | {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    grades(sys.argv[1] if sys.argv[1:] else "/usr/games")
    making()
