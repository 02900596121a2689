"""Fuzz `decode`: python tests/fuzzing/answers.py FOLDER [-max_total_time=SECONDS]

Needs atheris. The seeds are our exports, with the answers of the solvers that are installed. An
input is a byte that picks an export, then the answer, then perhaps a mark and an export of its own.
"""

import gzip
import lzma
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import atheris

with atheris.instrument_imports(include=["kenmodel"]):
    import kenmodel
    from kenmodel.backends.external import PROGRAMS
    from kenmodel.exporting.decode import decoded
    from kenmodel.exporting.targets import TARGETS
    from kenmodel.model import AnyOf, Fold, Linear, Predicate, Product

MARK = b"<export>"
SCRATCH = TemporaryDirectory()
EXPORT, ANSWER = Path(SCRATCH.name, "export"), Path(SCRATCH.name, "answer.txt")
OTHER_COMMANDS = {
    "mps": [["glpsol", "--freemps", "FILE", "-o", ANSWER.name]],
    "minizinc": [
        ["minizinc", "FILE", "--output-mode", "json"],
        ["minizinc", "FILE", "--json-stream"],
    ],
}
exports = []


def problems():
    yield kenmodel.load("3x3-easy-1"), False
    yield kenmodel.loads("digits: -1 2\n..\n.."), True
    model = kenmodel.Model.of({"x": range(3), "y": [-1, 2]})
    either = AnyOf((Linear((0, 1), (1, 1), "=", 1), Product((0,), 1, (1,))))
    others = Predicate((0, 1), int.__ne__), Fold((0, 1), 0, max, frozenset({1, 2}))
    yield model.with_constraints(either, *others), False
    model = kenmodel.Model.of({"q": [range(-3, 200)] * 2})
    ((x, y),) = model.terms()
    for exclude in (False, True):
        yield model.with_constraints(x + 2 * y <= 9).with_objective(maximize=y + 1), exclude


def answers_to(file, target):
    commands = [
        [program, *each.before, "FILE", *each.after]
        for program, each in PROGRAMS.items()
        if each.language is target
    ]
    for command in commands + OTHER_COMMANDS.get(target.name, []):
        if shutil.which(command[0]):
            words = [file.name if word == "FILE" else word for word in command]
            output = subprocess.run(words, cwd=SCRATCH.name, capture_output=True).stdout
            yield ANSWER.read_bytes() if ANSWER.name in command else output[-3000:]


def seeds():
    for problem, exclude in problems():
        for target in TARGETS.values():
            file = EXPORT.with_suffix(target.suffixes[0])
            kenmodel.export(problem, file, target.name, exclude_solution=exclude)
            text = file.read_bytes()
            header = text[: text.index(b"\n", text.rindex(f"{target.comment} | ".encode())) + 20]
            choice = bytes([len(exports)])
            exports.append(header)
            for answer in answers_to(file, target):
                yield from (choice + answer, choice + answer + MARK + header)
    for pack in (gzip.compress, lzma.compress):
        yield b"\0" + pack(b"s UNSATISFIABLE\n") + MARK + pack(exports[0])
    yield b"\1Model status\nOptimal\n\n# Columns 27\nx1 1\nx2 0\n"


def check(data):
    answer, mark, export = data[1:].partition(MARK)
    EXPORT.write_bytes(export if mark else exports[sum(data[:1]) % len(exports)])
    ANSWER.write_bytes(answer)
    try:
        header, result = decoded(EXPORT, ANSWER)
    except kenmodel.KenmodelError as error:
        assert SCRATCH.name in str(error), "an error names its file"
        return
    assert len(set(result.solutions)) == result.count <= 1 + (header.excluded is not None)
    for solution in result.solutions:
        if header.puzzle:
            assert None not in sum(solution, ()) and kenmodel.verify(header.puzzle, solution) == []
        elif header.model.outputs == tuple(range(len(header.model.names))):
            assert header.model.violated(solution) is None


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    folder.mkdir(exist_ok=True)
    for number, seed in enumerate(seeds()):
        (folder / f"seed-{number}").write_bytes(seed)
    options = ["-timeout=5", "-max_len=8000", f"-artifact_prefix={folder}-"]
    atheris.Setup([sys.argv[0], *options, *sys.argv[1:]], check)
    atheris.Fuzz()
