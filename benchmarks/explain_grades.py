"""Our grades against Keen's levels, and the time to explain, as Markdown.

With no argument it reads Keen's puzzles from the corpus that KENMODEL_CORPUS names. With
`--fresh SGT_KEEN` it has that program make new ones.
"""

import argparse
import os
import subprocess
import sys
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import correlation, median
from time import process_time
from typing import NamedTuple

from kenmodel import Puzzle, explain, load, load_all
from kenmodel.explaining import DIFFICULTIES

SIZES = 6, 9
LEVELS = {"easy": "e", "normal": "n", "hard": "h", "extreme": "x", "unreasonable": "u"}
FRESH_COUNT = 40


class Sample(NamedTuple):
    level: str
    difficulty: str
    split: bool
    seconds: float


def from_corpus(size: int, level: str) -> list[Puzzle]:
    folder = Path(os.environ.get("KENMODEL_CORPUS") or "no-corpus") / "keen" / "sgt-keen"
    if not folder.is_dir():
        sys.exit("Set KENMODEL_CORPUS to a corpus folder, or use --fresh.")
    return list(load_all(folder / f"{size}x{size}-{level}.txt"))


def from_keen(program: str) -> Callable[[int, str], list[Puzzle]]:
    def generate(size: int, level: str) -> list[Puzzle]:
        command = [program, "--generate", str(FRESH_COUNT), f"{size}d{LEVELS[level]}"]
        return [load(line) for line in subprocess.check_output(command, text=True).split()]

    return generate


def measure(level: str, puzzle: Puzzle) -> Sample:
    started = process_time()
    found = explain(puzzle)
    seconds = process_time() - started
    if found.difficulty is None:
        sys.exit(f"A puzzle of Keen's got no grade: {found.summary}")
    return Sample(level, found.difficulty, found.hardest == "case split", seconds)


def ranks(values: Sequence[int]) -> list[float]:
    """Tied values share the mean of their ranks."""
    ordered = sorted(values)
    return [ordered.index(value) + (ordered.count(value) + 1) / 2 for value in values]


def spearman(samples: Sequence[Sample]) -> float:
    theirs = [list(LEVELS).index(sample.level) for sample in samples]
    ours = [DIFFICULTIES.index(sample.difficulty) for sample in samples]
    return correlation(ranks(theirs), ranks(ours))


def print_table(heads: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    for cells in heads, ["---"] * len(heads), *rows:
        print("|", " | ".join(map(str, cells)), "|")
    print()


def level_row(size: int, level: str, samples: Sequence[Sample]) -> list[object]:
    own = [sample for sample in samples if sample.level == level]
    grades = Counter(sample.difficulty for sample in own)
    counts = [grades[grade] or "" for grade in DIFFICULTIES]
    return [f"{size}×{size}", level, *counts, sum(sample.split for sample in own)]


def size_row(size: int, samples: Sequence[Sample]) -> list[object]:
    times = [sample.seconds * 1000 for sample in samples]
    figures = f"{spearman(samples):.2f}", f"{median(times):.0f} ms", f"{max(times):.0f} ms"
    return [f"{size}×{size}", len(samples), *figures]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fresh", metavar="SGT_KEEN", help="the path of Keen's program")
    program = parser.parse_args().fresh
    source = from_keen(program) if program else from_corpus
    results = {
        size: [measure(level, puzzle) for level in LEVELS for puzzle in source(size, level)]
        for size in SIZES
    }
    print_table(
        ["Size", "Puzzles", "Rank correlation", "Median time", "Longest time"],
        [size_row(size, samples) for size, samples in results.items()],
    )
    print_table(
        ["Size", "Keen's level", *DIFFICULTIES, "With a case split"],
        [level_row(size, level, results[size]) for size in SIZES for level in LEVELS],
    )


if __name__ == "__main__":
    main()
