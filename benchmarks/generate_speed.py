"""How fast puzzles are made, beside Simon Tatham's Keen. Prints the tables of docs/generate.md.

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

KEEN_LEVELS = {"easy": "e", "normal": "n", "hard": "h", "extreme": "x", "unreasonable": "u"}
GRADES = (None, *DIFFICULTIES)
MOST_TIMES_KEEN = 10
MOST_MILLISECONDS = {12: 1000, 16: 20_000}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=100, help="9×9 puzzles at each level")
    parser.add_argument("--large", type=int, default=9, help="large puzzles at each grade")
    arguments = parser.parse_args()
    keen = shutil.which("sgt-keen") or shutil.which("sgt-keen", path="/usr/games")
    if keen is None:
        sys.exit("sgt-keen was not found. It is in Debian's sgt-puzzles.")
    missed = beside_keen(keen, arguments.count) + large_grids(arguments.large)
    for target in missed:
        print(f"Missed: {target}", file=sys.stderr)
    return bool(missed)


def beside_keen(keen: str, count: int) -> list[str]:
    theirs = {
        level: command_milliseconds([keen, "--generate", str(count), f"9d{letter}#1"]) / count
        for level, letter in KEEN_LEVELS.items()
    }
    command = [sys.executable, "-m", "kenmodel", "generate", "--size", "9", "--to", "keen"]
    command += ["--seed", "1", "--count", str(count)]
    ours = {
        grade: command_milliseconds(command + (["--difficulty", grade] if grade else [])) / count
        for grade in GRADES
    }
    print("| kenmodel, 9×9 | ms a puzzle | Keen, 9×9 | ms a puzzle |\n|---|--:|---|--:|")
    usual = mean(theirs.values())
    rows = zip(ours.items(), {"mean of its levels": usual, **theirs}.items(), strict=True)
    for (grade, our_time), (level, their_time) in rows:
        print(f"| {grade or 'ungraded'} | {our_time:.0f} | {level} | {their_time:.0f} |")
    limits = dict.fromkeys(GRADES, MOST_TIMES_KEEN * usual) | {None: min(theirs.values())}
    return [f"9×9 {g or 'ungraded'} in {limits[g]:.0f} ms" for g in GRADES if ours[g] >= limits[g]]


def large_grids(count: int) -> list[str]:
    print("\n| Median ms |", " | ".join(grade or "ungraded" for grade in GRADES), "|")
    print("|---|" + "--:|" * len(GRADES))
    missed = []
    for size, limit in MOST_MILLISECONDS.items():
        times = [median(milliseconds(size, g, seed) for seed in range(count)) for g in GRADES]
        print(f"| {size}×{size} |", " | ".join(f"{each:.0f}" for each in times), "|")
        if times[0] >= limit:
            missed.append(f"{size}×{size} in {limit} ms")
    return missed


def command_milliseconds(command: list[str]) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return 1000 * (after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime)


def milliseconds(size: int, difficulty: str | None, seed: int) -> float:
    started = process_time()
    generate(size, difficulty, seed=seed)
    return 1000 * (process_time() - started)


if __name__ == "__main__":
    sys.exit(main())
