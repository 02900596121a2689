"""What a user waits for on easy 9×9s: each format of file, drawn output, and one library call.

All times are CPU times, and whatever is compared takes turns. It needs Keen, to make the puzzles,
and a pseudo-terminal.
"""

import argparse
import json
import os
import re
import subprocess
import sys
from collections.abc import Callable
from contextlib import ExitStack, suppress
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory

from peers import keen
from processes import ENVIRONMENT

import kenmodel

LEVELS = "easy", "normal"
WARM_UP = 150
"""Puzzles of each level that the library solves before it is timed."""
BATCH = 10
# Wide enough for the blank board to stand beside the solved one, which is the most to draw.
SCREEN = {"TERM": "xterm-256color", "COLUMNS": "120", "NO_COLOR": ""}
Opener = Callable[[], tuple[int, int]]
LIBRARY_TIMER = """
import sys, time
from kenmodel import loads, solve
for line in sys.stdin:
    started = time.process_time()
    for each in line.split():
        assert solve(loads(each), limit=2).count == 1
    print(time.process_time() - started, flush=True)
"""


def files_of(ids: list[str]) -> dict[str, str]:
    """The same puzzles as we write them, and as people and other programs do."""
    puzzles = [kenmodel.loads(each) for each in ids]
    grids = [kenmodel.dumps(puzzle, "grid") for puzzle in puzzles]
    records = [kenmodel.dumps(puzzle, "json") for puzzle in puzzles]
    grid = "\n".join(grids)
    titled = "\n".join(f"title: Puzzle {number}\n{text}" for number, text in enumerate(grids, 1))
    numbers: dict[str, str] = {}
    return {
        "Keen IDs": "\n".join(ids) + "\n",
        "`grid`": grid,
        "`grid` with titles, colons and CRLF": re.sub(
            r"(?m)^([a-z]+) (?=[0-9])", r"\1: ", titled
        ).replace("\n", "\r\n"),
        "`grid` with × and ÷": re.sub("(?<=[0-9])x", "×", grid).replace("/", "÷"),
        "`grid` with numbers for labels": re.sub(
            r"\b[a-z]+", lambda label: numbers.setdefault(label[0], str(len(numbers) + 1)), grid
        ),
        "`json`": "".join(records),
        "`json`, indented": json.dumps([*map(json.loads, records)], indent=2),
    }


def command_seconds(python: str, path: Path, options: list[str], opener: Opener) -> float:
    command = [python, "-m", "kenmodel", "solve", path.name, "--limit", "2", *options]
    reader, writer = opener()
    process = subprocess.Popen(command, cwd=path.parent, env=ENVIRONMENT | SCREEN, stdout=writer)
    os.close(writer)
    with os.fdopen(reader, "rb") as output, suppress(OSError):  # A terminal ends with an error.
        output.read()
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"{' '.join(command)} failed.")
    return usage.ru_utime + usage.ru_stime


def commands(pythons: dict[str, str], ids: list[str], rounds: int, folder: Path) -> None:
    jobs: dict[str, tuple[Path, list[str], Opener]] = {}
    for number, (name, text) in enumerate(files_of(ids).items()):
        jobs[name] = folder / f"{number}.txt", ["--json"], os.pipe
        jobs[name][0].write_bytes(text.encode())
    jobs["Keen IDs, drawn to a pipe"] = jobs["Keen IDs"][0], [], os.pipe
    jobs["Keen IDs, drawn in colour to a terminal"] = jobs["Keen IDs"][0], [], os.openpty
    times: dict[tuple[str, str], list[float]] = {(x, y): [] for x in jobs for y in pythons}
    for _ in range(rounds):
        for (name, installation), found in times.items():
            found.append(command_seconds(pythons[installation], *jobs[name]))
    print(f"| {len(ids):,} puzzles |", *(f"{each}, s | ÷ Keen IDs |" for each in pythons))
    print("|---|" + "--:|--:|" * len(pythons))
    for name in jobs:
        pairs = [(min(times[name, x]), min(times["Keen IDs", x])) for x in pythons]
        print(f"| {name} |", *(f"{own:.2f} | {own / base:.2f} |" for own, base in pairs))


def library(pythons: dict[str, str], ids: dict[str, list[str]], folder: Path) -> None:
    """No process sees a puzzle twice."""

    def seconds(timer: subprocess.Popen[str], batch: list[str]) -> float:
        assert timer.stdin
        assert timer.stdout
        print(*batch, file=timer.stdin, flush=True)
        return float(timer.stdout.readline())

    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    times: dict[str, list[list[float]]] = {level: [] for level in ids}
    with ExitStack() as stack:
        timers = [
            stack.enter_context(
                subprocess.Popen([python, "-c", LIBRARY_TIMER], cwd=folder, text=True, **pipes)
            )
            for python in pythons.values()
        ]
        for start in range(0, len(ids[LEVELS[0]]), BATCH):
            for level, listed in ids.items():
                taken = [seconds(timer, listed[start : start + BATCH]) for timer in timers]
                if start >= WARM_UP:
                    times[level].append(taken)
    columns = [f"{each}, µs" for each in pythons] + ["other ÷ this"] * (len(pythons) - 1)
    print("\n| `solve(loads(id), limit=2)` |", *(f"{each} |" for each in columns))
    print("|---|" + "--:|" * len(columns))
    for level, batches in times.items():
        count = len(ids[level]) - WARM_UP
        own, *others = (1e6 * sum(column) / count for column in zip(*batches, strict=True))
        print(f"| {level} | {own:.0f} |", *(f"{x:.0f} | {x / own:.2f} |" for x in others))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0, help="of the puzzles")
    parser.add_argument("--rounds", type=int, default=9, help="the best of so many is printed")
    parser.add_argument("--against", metavar="PYTHON", help="that of another installation")
    arguments = parser.parse_args()
    if not keen.PROGRAM:
        sys.exit("sgt-keen is not installed.")
    pythons = {"this": sys.executable}
    if arguments.against:
        pythons["other"] = str(Path(arguments.against).absolute())
    ids = {level: keen.fresh_ids(9, level, 500, f"waiting{arguments.seed}") for level in LEVELS}
    with TemporaryDirectory() as folder:
        commands(pythons, [*chain(*ids.values())], arguments.rounds, Path(folder))
        library(pythons, ids, Path(folder))


if __name__ == "__main__":
    main()
