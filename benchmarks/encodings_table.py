"""The size and solve time of each encoding.

Run: KENMODEL_CORPUS=FOLDER python benchmarks/encodings_table.py
"""

import os
from statistics import median
from time import process_time

from corpus_files import folder, solvable

import kenmodel
from kenmodel import Puzzle
from kenmodel.compiler.encodings.cnf import CnfEncoding

TIMEOUT = 3
UNTIGHTENED = [
    "sat:cadical195",
    *[f"sat:cadical195,amo={name}" for name in CnfEncoding.CHOICES["amo"] if name != "auto"],
    *[f"sat:cadical195,cages={name}" for name in ("table", "diagram", "adder")],
    "mip:scip",
    "mip:scip,cages=cells",
    "mip:scip,cages=tuples",
]
BACKENDS = ["sat", "mip", *[f"{backend},tighten=no" for backend in UNTIGHTENED]]


def cpu_seconds() -> float:
    times = os.times()
    return process_time() + times.children_user + times.children_system


def measured(backend: str, puzzles: list[Puzzle]) -> list[str]:
    """Median variables, clauses or rows, and milliseconds to solve and look for a second."""
    samples = []
    for puzzle in puzzles:
        started = cpu_seconds()
        try:
            result = kenmodel.solve(puzzle, backend, limit=2, timeout=TIMEOUT)
        except kenmodel.Unsupported:
            return ["", "", "refused"]
        seconds = float("inf") if result.reason else cpu_seconds() - started
        stats = result.stats
        samples.append(
            (stats.get("variables", 0), stats.get("clauses", stats.get("rows", 0)), seconds)
        )
    variables, lines, seconds = map(median, zip(*samples, strict=True))
    time = f"{seconds * 1000:,.0f}" if seconds < float("inf") else f"over {TIMEOUT * 1000:,}"
    return [f"{variables:,.0f}" if variables else "", f"{lines:,.0f}" if lines else "", time]


def main() -> None:
    keen = solvable(9, "keen/sgt-keen")[::18]
    large = [kenmodel.load(folder() / "large/stabijjack/19x19-challenge.txt")]
    for backend in ("sat", "mip"):  # Imports and the cache of tables.
        measured(backend, keen)
    print("| Backend | 9×9: variables | size | ms | 19×19: variables | size | ms |")
    print("|---|" + "--:|" * 6)
    for backend in BACKENDS:
        cells = [f"`{backend}`", *measured(backend, keen), *measured(backend, large)]
        print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
