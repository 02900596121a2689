"""How many of the corpus's puzzles of one size local search solves within its step limit."""

import argparse
from statistics import median

from corpus_files import solvable

from kenmodel import solve


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("backend", nargs="?", default="csp:min-conflicts+swaps")
    parser.add_argument("--size", type=int, default=6)
    parser.add_argument("--every", type=int, default=1, metavar="K", help="take every Kth puzzle")
    arguments = parser.parse_args()
    puzzles = solvable(arguments.size)[:: arguments.every]
    results = [solve(puzzle, arguments.backend) for puzzle in puzzles]
    steps = [result.stats["steps"] for result in results if result.status == "solved"]
    print(f"{arguments.backend} solved {len(steps)} of {len(puzzles)}.")
    if steps:
        print(f"Steps for those: median {median(steps):,.0f}, most {max(steps):,}.")


if __name__ == "__main__":
    main()
