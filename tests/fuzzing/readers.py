"""Fuzz the readers: python tests/fuzzing/readers.py FOLDER [-max_total_time=SECONDS]

Needs atheris. An input is a byte that picks the reader, and then the file.
"""

import json
import sys
import warnings
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

import atheris

with atheris.instrument_imports(include=["kenmodel"]):
    from kenmodel.benchmarking.journal import Journal
    from kenmodel.benchmarking.keys import Key
    from kenmodel.benchmarking.measurement import Measurement
    from kenmodel.benchmarking.task import Task
    from kenmodel.errors import InputError, Unsupported
    from kenmodel.formats import FORMATS, bundled, dumps, to_json
    from kenmodel.loading import entries, load, load_grid, loads
    from kenmodel.puzzle.verification import verify
    from kenmodel.solving.solve import solve

    for name in [*(each.module for each in FORMATS.values()), "json.stream"]:  # Imported late.
        import_module(f"kenmodel.formats.{name}")

SCRATCH = TemporaryDirectory()
FILE = Path(SCRATCH.name, "input")
READERS = [*[None] * 8, *FORMATS, "player", "journal"]
PUZZLE = load("3x3-easy-1")
TASK = Task("p", PUZZLE, "sat", "sat", 1, 10, Key("work", "slot"))


def seeds():
    names = [name for name in bundled() if name.startswith(("3x3-e", "4x4-hard", "example"))]
    small = [puzzle for puzzle in map(load, names) if puzzle.rows <= 6] + [loads("2:_b_,a4a2")]
    for format in FORMATS.values():
        for batch in [*small, *[small[-3:], small[:2]] * format.many]:
            with suppress(Unsupported):
                text = dumps(batch, format.name)
                yield from ((None, text), (format.name, f"Monday\n# easy\n{text}"))
    yield None, json.dumps([to_json(PUZZLE), to_json(small[-1])], indent=1)
    yield from (("player", text) for text in ("1 2 .\n. . 1\n3 1 2", "12.\n..1\n312", "1,,3\n" * 3))
    FILE.unlink(missing_ok=True)
    run = Measurement("p", 3, 3, "sat", "solved", None, {"seconds": 1}, solve(PUZZLE).solution)
    Journal(FILE, {"kenmodel": "1"}).append(TASK.key, run)
    yield "journal", FILE.read_text()


def check_puzzles(data, format):
    found = [entry.puzzle for entry in entries(FILE, format)]
    assert found
    last_line = len(data) + 1
    for outcome in found:
        if isinstance(outcome, InputError):
            assert outcome.source == str(FILE) and 1 <= outcome.line <= last_line
            continue
        other = list(FORMATS)[len(data) % len(FORMATS)]
        for written in ("grid", other):
            with suppress(Unsupported):
                again = loads(dumps(outcome, written))
                assert again == outcome
                if written in ("grid", "json"):
                    assert (again.title, again.credit) == (outcome.title, outcome.credit)


def check_grid():
    grid = load_grid(FILE, PUZZLE)
    verify(PUZZLE, grid)  # It raises on a grid of the wrong shape.
    FILE.write_text("\n".join(" ".join(map(str, row)).replace("None", ".") for row in grid))
    return load_grid(FILE, PUZZLE) == grid


def check_journal():
    run = Journal(FILE, {"kenmodel": "1"}).find(TASK)
    assert not (run and run.solution) or run.solution == solve(PUZZLE).solution
    return Journal(FILE, {"kenmodel": "1"}).find(TASK) == run


def check(data):
    reader = READERS[sum(data[:1]) % len(READERS)]
    FILE.write_bytes(data[1:])
    if reader not in ("player", "journal"):
        check_puzzles(data[1:], reader)
        return
    try:
        assert check_grid() if reader == "player" else check_journal()
    except InputError as error:
        assert error.source == str(FILE)
        assert FILE.read_bytes() == data[1:], "it is the first reading that fails"


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    folder = Path(sys.argv[1])
    folder.mkdir(exist_ok=True)
    for number, (reader, text) in enumerate(seeds()):
        (folder / f"seed-{number}").write_bytes(bytes([READERS.index(reader)]) + text.encode())
    options = ["-timeout=5", "-max_len=4000", f"-artifact_prefix={folder}-"]
    atheris.Setup([sys.argv[0], *options, *sys.argv[1:]], check)
    atheris.Fuzz()
