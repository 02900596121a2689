"""The tables of assignment counts in docs/algorithms.md, as Markdown.

Counts do not depend on the machine, but which runs time out does.
"""

import argparse
from collections.abc import Iterable, Sequence
from statistics import fmean, median

from csp_corpus import folder

from kenmodel import Puzzle, load, solve
from kenmodel.benchmarking import random_boards

SIZES = (4, 6, 8, 10)
ALGORITHMS = ("bt", "bt+mrv", "fc", "fc+mrv", "mac")
FILES = (
    ("cells", "tuples/johnpapad/kenken6.txt"),
    ("cells", "tuples/chanioxaris/kenken6.txt"),
    ("cells", "tuples/johnpapad/kenken7.txt"),
    ("hidden", "pipes/gianniskalopisis/kenken5.txt"),
    ("hidden", "pipes/gianniskalopisis/kenken7.txt"),
)


def mean_assignments(puzzles: Sequence[Puzzle], backend: str, timeout: float) -> str:
    """The mean over the runs that finished, and how many did not."""
    results = [solve(puzzle, backend, timeout=timeout) for puzzle in puzzles]
    counts = [result.stats["assignments"] for result in results if result.status != "unknown"]
    if not counts:
        return "timed out"
    late = len(puzzles) - len(counts)
    return f"{fmean(counts):,.0f}" + (f" ({late} more timed out)" if late else "")


def print_table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    print("| " + " | ".join(headings) + " |\n|---" + "|--:" * (len(headings) - 1) + "|")
    for row in rows:
        print("| " + " | ".join(row) + " |", flush=True)


def boards(size: int, count: int) -> list[Puzzle]:
    return [puzzle for _, puzzle in random_boards([size], count)]


def random_table(timeout: float) -> None:
    """Ten random boards a size, with cage variables."""
    rows = (
        [name, *[mean_assignments(boards(n, 10), f"csp:{name},cages", timeout) for n in SIZES]]
        for name in ("bt", "fc+mrv", "mac+mrv")
    )
    print_table(["Mean assignments", *[f"{n}×{n}" for n in SIZES]], rows)


def files_table(timeout: float) -> None:
    """One board a size, from the students' own files."""

    def row(encoding: str, file: str) -> list[str]:
        puzzle = load(folder() / file)
        counts = [mean_assignments([puzzle], f"csp:{a},{encoding}", timeout) for a in ALGORITHMS]
        return [f"{encoding}, {file}", *counts]

    print_table(["Assignments", *ALGORITHMS], (row(*each) for each in FILES))


def spread_table() -> None:
    """How far a mean of ten boards can be trusted. No run is cut short: that would bias it."""

    def row(size: int, options: str) -> list[str]:
        results = [solve(puzzle, f"csp:{options},cages") for puzzle in boards(size, 100)]
        counts = [result.stats["assignments"] for result in results]
        means = [fmean(counts[first : first + 10]) for first in range(0, len(counts), 10)]
        figures = median(counts), fmean(counts), max(counts), min(means), max(means)
        return [f"{size}×{size}, {options}", *[f"{figure:,.0f}" for figure in figures]]

    choices = ("fc+mrv", "fc,variable_order=dom/wdeg", "mac+mrv")
    print_table(
        ["100 boards", "Median", "Mean", "Worst", "Least mean of ten", "Greatest mean of ten"],
        (row(size, options) for size in SIZES[2:] for options in choices),
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", choices=["random", "files", "spread"])
    parser.add_argument("--timeout", type=float, default=20, help="seconds a run")
    arguments = parser.parse_args()
    match arguments.table:
        case "random":
            random_table(arguments.timeout)
        case "files":
            files_table(arguments.timeout)
        case "spread":
            spread_table()


if __name__ == "__main__":
    main()
