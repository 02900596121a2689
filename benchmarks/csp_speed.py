"""Total time of csp:mac+mrv and of python-constraint on the corpus's Keen 9×9 puzzles.

The two take turns on each puzzle, looking for one solution. A run of `constraint` that times out
is charged only the time-out, so the ratio is then a lower bound.
"""

import argparse
import sys
from collections import Counter

from corpus_files import solvable

from kenmodel import solve

OURS, THEIRS = "csp:mac+mrv", "constraint"
TARGET = 3


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--every", type=int, default=1, metavar="K", help="take every Kth puzzle")
    parser.add_argument("--timeout", type=float, default=5, help=f"seconds a run of {THEIRS}")
    arguments = parser.parse_args()
    puzzles = solvable(9, "keen/")[:: arguments.every]
    seconds = {OURS: 0.0, THEIRS: 0.0}
    timed_out: Counter[str] = Counter()
    for puzzle in puzzles:
        for backend, timeout in ((OURS, None), (THEIRS, arguments.timeout)):
            result = solve(puzzle, backend, timeout=timeout)
            if result.status == "unsatisfiable":
                sys.exit(f"{backend} found no solution to a puzzle that has one.")
            seconds[backend] += result.stats["seconds"]
            timed_out[backend] += result.status == "unknown"
    for backend, total in seconds.items():
        print(
            f"{backend}: {total:.1f} s for {len(puzzles)} puzzles, {timed_out[backend]} timed out"
        )
    ratio = seconds[THEIRS] / seconds[OURS]
    print(f"{OURS} is {'at least ' if timed_out[THEIRS] else ''}{ratio:.1f}× as fast.")
    return int(ratio < TARGET)


if __name__ == "__main__":
    sys.exit(main())
