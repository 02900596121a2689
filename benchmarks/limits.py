"""The worst inputs within the limits, each as a whole process with 2 GiB of address space.

For each backend or command it prints the longest overrun of the time-out, start-up included,
and the largest process. Then it times Ctrl-C. It fails if anything ends in other than an answer
or "unknown", or is over a second late. It needs Linux, where the address space can be limited.
"""

import argparse
import os
import resource
import shutil
import signal
import subprocess
import sys
from collections.abc import Iterator
from functools import reduce
from math import gcd, prod
from operator import or_
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory, TemporaryFile
from time import perf_counter, sleep
from typing import NamedTuple

from processes import ENVIRONMENT

import kenmodel
from kenmodel import Cage, Puzzle
from kenmodel.backends.registry import available

ADDRESS_SPACE = 2 << 30
ALLOWANCE = 1.0
SIZE = 32
CELLS = [(r, c) for r in range(1, SIZE + 1) for c in range(1, SIZE + 1)]
WIDE_DIGITS = [0, 1, -1, 1000, -1000, *Random(0).sample(range(-999, -1), 13), *range(986, 1000)]
VARIANTS = [
    *["sat:glucose4", "sat:kissat404", "sat:cages=diagram", "sat:cages=table", "sat:amo=pairwise"],
    *["cpsat:threads=8", "mip:highs", "mip:cbc", "mip:cages=tuples"],
    *["csp:bt", "csp:hidden", "csp:cages", "csp:min-conflicts+swaps"],
    *[f"external:{name}" for name in ("cadical", "cbc", "minizinc", "z3") if shutil.which(name)],
]
# `kenmodel`, with an operation of the user's.
KENMODEL = [
    *(sys.executable, "-P", "-c"),
    "import math, kenmodel.cli; kenmodel.define_operation('gcd', math.gcd); kenmodel.cli.main()",
]


def worst_inputs() -> dict[str, Puzzle]:
    kenmodel.define_operation("gcd", gcd)
    plain, wide = range(1, SIZE + 1), WIDE_DIGITS

    def whole(sign: str, target: int, **rules: object) -> Puzzle:
        return Puzzle(SIZE, SIZE, [Cage(sign, target, CELLS)], **rules)

    def tiles(height: int, width: int, signs: str, digits: range | list[int]) -> list[Cage]:
        """Cages that one Latin square keeps."""
        rows, columns = (Random(seed).sample(range(SIZE), SIZE) for seed in (1, 2))
        combine = {"+": sum, "x": prod, "?": sum, "|": lambda values: reduce(or_, values)}
        cages = []
        for number, cells in enumerate(kenmodel.boxes(SIZE, SIZE, height, width)):
            sign = signs[number % len(signs)]
            values = [digits[(rows[r - 1] + columns[c - 1]) % SIZE] for r, c in cells]
            cages.append(Cage(sign, combine[sign](values), cells))
        return cages

    large = [*range(70, 70 + SIZE)]
    return {
        "sum": whole("+", SIZE * sum(plain)),
        "product": whole("x", prod(large) ** SIZE, digits=large),  # Nearly 2,000 digits.
        "difference": whole("-", 2 * SIZE - SIZE * sum(plain)),
        "quotient": whole("/", 0, digits=wide, lead="largest"),
        "hidden": whole("?", 10**2000 - 1, digits=wide),
        "power": whole("^", 1),
        "or": whole("|", 63),
        "own": whole("gcd", 1),
        "fours": Puzzle(SIZE, SIZE, tiles(2, 2, "+x", plain)),
        "twins": Puzzle(
            SIZE, SIZE, tiles(2, 4, "+x?|", wide), twin_cages=tiles(4, 1, "x+", wide), digits=wide
        ),
        "empty": Puzzle(SIZE, SIZE, [], uncaged=CELLS),
    }


class Outcome(NamedTuple):
    case: str
    late: float
    cpu_seconds: float
    mebibytes: float
    fault: str

    def __str__(self) -> str:
        costs = f"{self.late:+.2f} s, CPU {self.cpu_seconds:.1f} s, {self.mebibytes:.0f} MiB"
        return f"{self.case}: {costs} {self.fault}"


def measure(folder: Path, arguments: list[str], seconds: float, interrupt: bool = False) -> Outcome:
    """Run a command that has so many seconds, by its time-out or until Ctrl-C."""

    def confine() -> None:
        resource.setrlimit(resource.RLIMIT_AS, (ADDRESS_SPACE, ADDRESS_SPACE))
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        signal.alarm(int(seconds) + 20)

    with TemporaryFile() as errors:
        started = perf_counter()
        process = subprocess.Popen(
            [*KENMODEL, *arguments, *([] if interrupt else ["--timeout", str(seconds)])],
            cwd=folder,
            env=ENVIRONMENT,
            stdout=subprocess.DEVNULL,
            stderr=errors,
            preexec_fn=confine,
            process_group=0,
        )
        if interrupt:
            sleep(seconds)
            os.killpg(process.pid, signal.SIGINT)
        _, status, usage = os.wait4(process.pid, 0)
        late = perf_counter() - started - seconds
        code = process.returncode = os.waitstatus_to_exitcode(status)
        errors.seek(0)
        said = errors.read().decode()
    sound = code == 130 and "Traceback" not in said if interrupt else code in (0, 1, 3) and not said
    fault = "" if sound else f"code {code}: {said[-300:]}"
    cpu_seconds = usage.ru_utime + usage.ru_stime
    return Outcome(" ".join(arguments), late, cpu_seconds, usage.ru_maxrss / 1024, fault)


def timed_commands(
    names: list[str], backends: list[str], every: bool
) -> Iterator[tuple[str, list[list[str]]]]:
    """By default a variant or a further command gets only the puzzles that strain it most."""
    few = names if every else ["sum", "difference"]
    for backend in backends or [*available(), *VARIANTS]:
        chosen = names if backends or ":" not in backend else few
        cases = [[name, "--all"] if name == "empty" else [name] for name in chosen]
        cases += [["empty", "--count"]] if "empty" in chosen else []
        yield backend, [["solve", *case, "-b", backend] for case in cases]
    if not backends:
        yield from (
            (command, [[command, name] for name in few]) for command in ("check", "explain")
        )


INTERRUPTED = [
    *[["solve", "fours", "-b", name] for name in available()],
    ["solve", "fours", "fours", "--jobs", "2"],
    ["compare", "fours"],
    ["check", "fours"],
    ["explain", "fours"],
    ["export", "twins", "-o", "twins.cnf.xz"],
    ["generate", "--size", "16", "--count", "99", "-o", "new.txt"],
    ["bench", "fours", "--journal", "journal"],
]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--timeout", type=float, default=1.5)
    parser.add_argument("--backend", "-b", action="append", default=[], help="only this one")
    parser.add_argument("--puzzle", action="append", default=[], help="only this one")
    parser.add_argument("--every", action="store_true", help="every puzzle on every variant")
    parser.add_argument("--verbose", action="store_true", help="a line for each process")
    options = parser.parse_args()
    puzzles, faults = worst_inputs(), []

    def row(title: str, outcomes: Iterator[Outcome]) -> None:
        seen = []
        for each in outcomes:
            seen.append(each)
            if options.verbose:
                print(f"  {each}", flush=True)
        faults.extend(each for each in seen if each.fault or each.late > ALLOWANCE)
        late, peak = max(x.late for x in seen), max(x.mebibytes for x in seen)
        print(f"| {title} | {len(seen)} | {max(late, 0):.2f} s | {peak:.0f} MiB |", flush=True)

    with TemporaryDirectory() as name:
        folder = Path(name)
        for stem, puzzle in puzzles.items():
            kenmodel.save(puzzle, folder / stem, "json")
        print("| Backend or command | Runs | Worst overrun | Largest process |\n|---|--:|--:|--:|")
        names, every = options.puzzle or list(puzzles), options.every or bool(options.puzzle)
        for title, commands in timed_commands(names, options.backend, every):
            row(f"`{title}`", (measure(folder, each, options.timeout) for each in commands))
        if not (options.backend or options.puzzle):
            row("Ctrl-C", (measure(folder, each, options.timeout, True) for each in INTERRUPTED))
    for each in faults:
        print(f"FAILED {each}")
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main())
