"""Keen's own solver. Printing with solutions, less printing without, is its CPU time."""

import os
import resource
import shutil
import subprocess

LEVELS = {"easy": "e", "normal": "n", "hard": "h", "extreme": "x", "unreasonable": "u"}
PROGRAM = shutil.which("sgt-keen", path=os.environ["PATH"] + os.pathsep + "/usr/games") or ""


def fresh_ids(size: int, level: str, count: int, seed: str) -> list[str]:
    command = [PROGRAM, "--generate", str(count), f"{size}d{LEVELS[level]}#{seed}"]
    return subprocess.check_output(command, text=True).split()


def seconds_a_puzzle(ids: list[str], repeats: int) -> float:
    """The list is given several times over, since the difference of two times is noisy."""
    text = "\n".join(ids * repeats).encode() + b"\n"
    with_solutions, without = (
        min(_cpu_seconds(["--print", "1x1", *flag], text) for _ in range(3))
        for flag in (["--with-solutions"], [])
    )
    return (with_solutions - without) / (len(ids) * repeats)


def _cpu_seconds(arguments: list[str], text: bytes) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run([PROGRAM, *arguments], input=text, stdout=subprocess.DEVNULL, check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
