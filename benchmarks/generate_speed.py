"""How fast KenKen are made, beside Simon Tatham's Keen. Prints tables of docs/performance.md.

Times are CPU times on one core. At 9×9 both programs run as commands, start-up included.
"""

import argparse
import resource
import shutil
import subprocess
import sys
from statistics import mean, median
from time import process_time

from kenmodel import generate
from kenmodel.explaining import DIFFICULTIES

KEEN_LEVELS = {"easy": "e", "normal": "n", "hard": "h", "extreme": "x"}
GRADES = (None, *DIFFICULTIES)
TIMES_AS_FAST = 5
MOST_MILLISECONDS = {12: 1000, 16: 20_000}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1000)
    parser.add_argument("--count", type=int, default=200, help="9×9 puzzles at each level")
    parser.add_argument("--large", type=int, default=9, help="large puzzles at each grade")
    arguments = parser.parse_args()
    missed = beside_keen(arguments.count, arguments.seed)
    if arguments.large:
        missed += large_grids(range(arguments.seed, arguments.seed + arguments.large))
    for target in missed:
        print(f"Missed: {target}", file=sys.stderr)
    return bool(missed)


def beside_keen(count: int, seed: int) -> list[str]:
    command = [sys.executable, "-m", "kenmodel", "generate", "--size", "9", "--to", "keen"]
    command += ["--seed", str(seed), "--count", str(count), "--difficulty"]
    print("| kenmodel, 9×9 | ms a puzzle | Keen, 9×9 | ms a puzzle |\n|---|--:|---|--:|")
    ours, theirs = [], []
    for grade, level in zip(DIFFICULTIES, KEEN_LEVELS, strict=False):
        ours.append(1000 * command_seconds([*command, grade]) / count)
        theirs.append(1000 * keen_seconds(level, count, seed) / count)
        print(f"| {grade} | {ours[-1]:.0f} | {level} | {theirs[-1]:.0f} |", flush=True)
    ratio = mean(theirs) / mean(ours)
    print(f"| mean, {ratio:.1f}× as fast | {mean(ours):.0f} | mean | {mean(theirs):.0f} |")
    return [f"{TIMES_AS_FAST}× as fast as Keen"] * (ratio < TIMES_AS_FAST)


def large_grids(seeds: range) -> list[str]:
    print("\n| Median ms |", " | ".join(grade or "ungraded" for grade in GRADES), "|")
    print("|---|" + "--:|" * len(GRADES))
    missed = []
    for size, limit in MOST_MILLISECONDS.items():
        times = [median(milliseconds(size, grade, seed) for seed in seeds) for grade in GRADES]
        print(f"| {size}×{size} |", " | ".join(f"{each:.0f}" for each in times), "|")
        if times[0] >= limit:
            missed.append(f"{size}×{size} in {limit} ms")
    return missed


def keen_seconds(level: str, count: int, seed: int) -> float:
    keen = shutil.which("sgt-keen") or shutil.which("sgt-keen", path="/usr/games")
    if keen is None:
        sys.exit("sgt-keen was not found. It is in Debian's sgt-puzzles.")
    return command_seconds([keen, "--generate", str(count), f"9d{KEEN_LEVELS[level]}#{seed}"])


def command_seconds(command: list[str]) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def milliseconds(size: int, difficulty: str | None, seed: int) -> float:
    started = process_time()
    generate(size, difficulty, seed=seed)
    return 1000 * (process_time() - started)


if __name__ == "__main__":
    sys.exit(main())
