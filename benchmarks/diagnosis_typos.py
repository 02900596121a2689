"""Alters one target in each of 100 solvable corpus puzzles, and checks and times the diagnosis.

Run: KENMODEL_CORPUS=FOLDER python benchmarks/diagnosis_typos.py
"""

from collections import defaultdict
from dataclasses import replace
from random import Random
from statistics import median
from time import perf_counter
from typing import NamedTuple

from corpus_files import solvable
from kenmodel.solving.checking.clues import with_changed, with_only

import kenmodel
from kenmodel import Puzzle

PUZZLES_BY_SIZE = {4: 10, 6: 20, 7: 10, 9: 60}


class Trial(NamedTuple):
    seconds: float
    cages: int
    has_typo: bool
    minimal: bool
    restored: bool


def trial(puzzle: Puzzle, random: Random) -> Trial | None:
    """None if the altered puzzle still has a solution."""
    right = random.choice(puzzle.cages)
    targets = [right.target + step for step in (-2, -1, 1, 2) if right.target + step > 0]
    typo = replace(right, target=random.choice(targets))
    broken = with_changed(puzzle, right, typo)
    started = perf_counter()
    report = kenmodel.check(broken)
    seconds = perf_counter() - started
    if report.solutions:
        return None

    def status(dropped: object) -> str:
        rest = with_only(broken, [cage for cage in report.conflict if cage != dropped])
        return kenmodel.solve(rest, "cpsat", timeout=10).status

    minimal = status(None) == "unsatisfiable" and set(map(status, report.conflict)) == {"solved"}
    restored = puzzle in [repair.puzzle for repair in report.repairs]
    return Trial(seconds, len(report.conflict), typo in report.conflict, minimal, restored)


def main() -> None:
    random = Random(0)
    trials = defaultdict(list)
    for size, count in PUZZLES_BY_SIZE.items():
        for puzzle in random.sample(solvable(size), count):
            if outcome := trial(puzzle, random):
                trials[size].append(outcome)
    print(
        "| Size | Altered | Unsolvable | Typo in conflict | Minimal | Original among repairs "
        "| Median cages | Median s | Longest s |"
    )
    print("|---|" + "--:|" * 8)
    for size, outcomes in trials.items():
        seconds, cages, *tallies = zip(*outcomes, strict=True)
        cells = [f"{size}×{size}", PUZZLES_BY_SIZE[size], len(outcomes), *map(sum, tallies)]
        cells += [f"{median(cages):g}", f"{median(seconds):.3f}", f"{max(seconds):.2f}"]
        print(f"| {' | '.join(map(str, cells))} |")


if __name__ == "__main__":
    main()
