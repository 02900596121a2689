"""MiniZinc on Gecode. Only Gecode's own solve time is charged: no start-up and no compiling."""

import re
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from kenmodel import Cage, Puzzle

_GRID = """include "alldifferent.mzn";
array[1..n, 1..n] of var 1..n: x;
constraint forall(i in 1..n)(alldifferent(x[i, ..]) /\\ alldifferent(x[.., i]));
solve satisfy;
output ["grid \\(x)"];
"""


def solve(puzzle: Puzzle, timeout: float) -> tuple[list[list[int]] | None, float]:
    cages = "".join(f"constraint {_cage(cage)};\n" for cage in puzzle.cages)
    with TemporaryDirectory() as folder:
        model = Path(folder, "kenken.mzn")
        model.write_text(f"int: n = {puzzle.rows};\n{_GRID}{cages}")
        options = ["-n", "2", "--statistics", "--solver-time-limit", str(int(timeout * 1000))]
        command = ["minizinc", "--solver", "gecode", *options, str(model)]
        printed = subprocess.run(command, capture_output=True, text=True).stdout
    found = [[*map(int, row.split(","))] for row in re.findall(r"grid \[(.*)\]", printed)]
    if len(found) < 2 and "==========" not in printed and "UNSATISFIABLE" not in printed:
        return None, timeout
    seconds = re.search(r"solveTime=(\S+)", printed)
    return found, float(seconds[1]) if seconds else 0.0


def _cage(cage: Cage) -> str:
    cells = [f"x[{r}, {c}]" for r, c in cage.cells]
    if cage.operation in ("add", "given", "mul"):
        return f"{(' * ' if cage.operation == 'mul' else ' + ').join(cells)} = {cage.target}"
    if cage.operation == "sub" and len(cells) == 2:
        return f"abs({cells[0]} - {cells[1]}) = {cage.target}"
    sign = " + " if cage.operation == "sub" else " * "
    return " \\/ ".join(
        f"{lead} = {sign.join([str(cage.target), *cells[:i], *cells[i + 1 :]])}"
        for i, lead in enumerate(cells)
    )
