"""Assignment counts for docs/algorithms.md: on the students' files, and over 100 random boards.

Counts do not depend on the machine, but which runs time out does.
"""

import argparse
from collections.abc import Iterable, Sequence
from statistics import fmean, median

from corpus_files import folder

from kenmodel import Puzzle, load, solve
from kenmodel.benchmarking import random_boards

ALGORITHMS = ("bt", "bt+mrv", "fc", "fc+mrv", "mac")
FILES = (
    ("cells", "tuples/johnpapad/kenken6.txt"),
    ("cells", "tuples/chanioxaris/kenken6.txt"),
    ("cells", "tuples/johnpapad/kenken7.txt"),
    ("hidden", "pipes/gianniskalopisis/kenken5.txt"),
    ("hidden", "pipes/gianniskalopisis/kenken7.txt"),
)


def assignments(puzzle: Puzzle, backend: str, timeout: float) -> str:
    result = solve(puzzle, backend, timeout=timeout)
    return "timed out" if result.status == "unknown" else f"{result.stats['assignments']:,}"


def print_table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    print("| " + " | ".join(headings) + " |\n|---" + "|--:" * (len(headings) - 1) + "|")
    for row in rows:
        print("| " + " | ".join(row) + " |", flush=True)


def files_table(timeout: float) -> None:
    """One board a size, from the students' own files."""

    def row(encoding: str, file: str) -> list[str]:
        puzzle = load(folder() / file)
        counts = [assignments(puzzle, f"csp:{a},{encoding}", timeout) for a in ALGORITHMS]
        return [f"{encoding}, {file}", *counts]

    print_table(["Assignments", *ALGORITHMS], (row(*each) for each in FILES))


def spread_table() -> None:
    """How far a mean of ten boards can be trusted. No run is cut short: that would bias it."""

    def row(size: int, options: str) -> list[str]:
        results = [
            solve(puzzle, f"csp:{options},cages") for _, puzzle in random_boards([size], 100)
        ]
        counts = [result.stats["assignments"] for result in results]
        means = [fmean(counts[first : first + 10]) for first in range(0, len(counts), 10)]
        figures = median(counts), fmean(counts), max(counts), min(means), max(means)
        return [f"{size}×{size}, {options}", *[f"{figure:,.0f}" for figure in figures]]

    choices = ("fc+mrv", "mac+mrv")
    print_table(
        ["100 boards", "Median", "Mean", "Worst", "Least mean of ten", "Greatest mean of ten"],
        (row(size, options) for size in (8, 10) for options in choices),
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", choices=["files", "spread"])
    parser.add_argument("--timeout", type=float, default=20, help="seconds a run")
    arguments = parser.parse_args()
    if arguments.table == "files":
        files_table(arguments.timeout)
    else:
        spread_table()


if __name__ == "__main__":
    main()
