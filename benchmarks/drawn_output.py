"""The CPU time of `kenmodel solve --limit 2` on 1,000 9×9 Keen IDs: drawn, against `--json`.

It needs a pseudo-terminal, so it does not run on Windows.
"""

import os
import subprocess
from contextlib import suppress
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import sets
from processes import ENVIRONMENT, KENMODEL

PUZZLES, ROUNDS = 1000, 5
OUTPUTS = {
    "`--json`": (["--json"], os.pipe),
    "drawn, to a pipe": ([], os.pipe),
    "drawn in colour, to a terminal": ([], os.openpty),
}
# Wide enough for the blank board to stand beside the solved one, which is the most to draw.
SCREEN = {"TERM": "xterm-256color", "COLUMNS": "120", "NO_COLOR": ""}


def cpu_seconds(command: list[str], reader: int, writer: int) -> float:
    process = subprocess.Popen(command, env=ENVIRONMENT | SCREEN, stdout=writer)
    os.close(writer)
    with open(reader, "rb") as output, suppress(OSError):  # A terminal ends with an error.
        output.read()
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"{' '.join(command)} failed.")
    return usage.ru_utime + usage.ru_stime


def main() -> None:
    lines = sets.texts(sets.keen_9x9() or sets.seeded([9], 200), "keen")
    with TemporaryDirectory() as folder:
        path = Path(folder, "many.txt")
        path.write_text("".join(islice(cycle(lines), PUZZLES)))
        command = [*KENMODEL, str(path), "--limit", "2"]
        rounds = [
            [cpu_seconds([*command, *options], *opened()) for options, opened in OUTPUTS.values()]
            for _ in range(ROUNDS)
        ]
    print("| Output | CPU time | Against `--json` |\n|---|--:|--:|")
    for column, name in enumerate(OUTPUTS):
        seconds = median(each[column] for each in rounds)
        ratio = median(each[column] / each[0] for each in rounds)
        print(f"| {name} | {seconds:.2f} s | {ratio:.2f}× |")


if __name__ == "__main__":
    main()
