"""How fast drafts are graded, beside other installations of kenmodel, as Markdown.

The drafts are those that the generator grades. Each installation grades them in a process of its
own, a draft at a time and by turns, so that a busy machine slows all alike. Times are CPU times.
"""

import argparse
import json
import subprocess
import sys
from collections.abc import Sequence
from contextlib import ExitStack
from itertools import count
from unittest.mock import patch

from kenmodel import dumps, generate
from kenmodel.explaining import attempt

JOBS = [
    *[("kenken", 9, grade) for grade in ("easy", "medium", "hard", "expert")],
    ("killer", 9, "hard"),
    ("killer", 9, "expert"),
    ("twins", 9, "hard"),
    ("twins", 9, "expert"),
    ("skyscrapers", 6, "hard"),
    ("skyscrapers", 9, "hard"),
    ("sudoku", 6, "easy"),
    ("sudoku", 9, "expert"),
    ("futoshiki", 9, "hard"),
    ("kropki", 9, "hard"),
]
WORKER = """
import gc, json, sys, time
from kenmodel import loads
from kenmodel.explaining import attempt
gc.freeze()
for line in sys.stdin:
    text, up_to = json.loads(line)
    puzzle = loads(text)
    started = time.process_time()
    attempt(puzzle, up_to)
    print(time.process_time() - started, flush=True)
"""


def drafts_of(kind: str, size: int, grade: str, wanted: int, seed: int) -> list[tuple[str, str]]:
    """The first drafts that the generator grades, each with the hardest grade that is allowed."""
    seeds = count(seed)
    with patch("kenmodel.generating.tuning.attempt", wraps=attempt) as spy:
        while spy.call_count < wanted:
            generate(size, grade, kind=kind, seed=next(seeds))
    calls = [call.args for call in spy.call_args_list[:wanted]]
    return [(dumps(puzzle, "json"), up_to) for puzzle, up_to in calls]


def milliseconds(pythons: Sequence[str], drafts: Sequence[tuple[str, str]]) -> list[float]:
    """The mean time of each installation, which starts with empty caches."""
    totals, pipe = [0.0] * len(pythons), subprocess.PIPE
    with ExitStack() as stack:
        workers = [
            stack.enter_context(
                subprocess.Popen([x, "-I", "-c", WORKER], stdin=pipe, stdout=pipe, text=True)
            )
            for x in pythons
        ]
        for draft in drafts:
            for at, worker in enumerate(workers):
                assert worker.stdin and worker.stdout
                print(json.dumps(draft), file=worker.stdin, flush=True)
                totals[at] += float(worker.stdout.readline())
    return [1000 * total / len(drafts) for total in totals]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("others", nargs="*", metavar="PYTHON", help="of another installation")
    parser.add_argument("--count", type=int, default=100, help="drafts of each kind and grade")
    parser.add_argument("--seed", type=int, default=1000)
    arguments = parser.parse_args()
    print("| Drafts | ms each |", *[f"{other} |" for other in arguments.others])
    print("|---|--:|" + "--:|" * len(arguments.others))
    for kind, size, grade in JOBS:
        drafts = drafts_of(kind, size, grade, arguments.count, arguments.seed)
        ours, *theirs = milliseconds([sys.executable, *arguments.others], drafts)
        ratios = [f"{each / ours:.1f}× as long |" for each in theirs]
        print(f"| {kind} {size}×{size} {grade} | {ours:.2f} |", *ratios, flush=True)


if __name__ == "__main__":
    main()
