"""Exports and solvers' answers as people have them, and as they must not be."""

import gzip
import json
import lzma
import random
import re
from dataclasses import replace
from pathlib import Path

import pytest
from saving import misread, variations

import kenmodel
from kenmodel.exporting.targets import TARGETS

PUZZLE = kenmodel.loads("digits: -1 2\ngivens: r1c1=-1\n..\n..")
SOLVED = ("solved", (((-1, 2), (2, -1)),))
BITS = list(enumerate([1, 0, 0, 1, 0, 1, 1, 0], 1))
CELLS = {"r1c1": -1, "r1c2": 2, "r2c1": 2, "r2c2": -1}
LITERALS = [f"{'' if bit else '-'}{n}" for n, bit in BITS]

# The format, the text around the values, the values, and the verdict "no solution".
DIALECTS = {
    "cadical": (
        "cnf",
        "c hello\ns SATISFIABLE\n{}v 0\n",
        [f"v {x}" for x in LITERALS],
        "s UNSATISFIABLE",
    ),
    "minisat": ("cnf", "SAT\n{}0\n", LITERALS, "UNSAT"),
    "clasp": (
        "opb",
        "c Answer: 1\n{}s SATISFIABLE\n",
        [f"v {'' if bit else '-'}x{n}" for n, bit in BITS],
        "s UNSATISFIABLE",
    ),
    "glpsol -w": (
        "mps",
        "c Status: INTEGER OPTIMAL\ns mip 9 8 o 0\ni 1 1\n{}e o f\n",
        [f"j {n} {bit}" for n, bit in BITS],
        "s mip 9 8 n 0",
    ),
    "glpsol -o": (
        "lp",
        "Status:     INTEGER OPTIMAL\n{}End of output\n",
        [f"  {n} x{n}   *   {bit}   0   1" for n, bit in BITS],
        "Status:     INTEGER EMPTY",
    ),
    "cbc": (
        "mps-fixed",
        "Optimal - objective value 0.00000000\n{}",
        [f"  {n - 1} x{n}   1   0" for n, bit in BITS if bit],
        "Infeasible - objective value 0.00000000",
    ),
    "highs": (
        "mps",
        "Model status\nOptimal\n\n# Columns 8\n{}",
        [f"x{n} {bit}" for n, bit in BITS],
        "Model status\nInfeasible",
    ),
    "minizinc": (
        "minizinc",
        "{}----------\n",
        [f"{name} = {value};" for name, value in CELLS.items()],
        "=====UNSATISFIABLE=====",
    ),
    "ace": (
        "xcsp3",
        "s SATISFIABLE\nv <instantiation> <list> r1c1 r1c2 r2c1 r2c2 </list>\n"
        "{}v </instantiation>\n",
        ["v <values> -1 2 2 -1 </values>"],
        "s UNSATISFIABLE",
    ),
    "z3": (
        "smtlib",
        "sat\n({})\n",
        [f"({name} {'(- 1)' if value < 0 else value})" for name, value in CELLS.items()],
        'unsat\n(error "line 9: model is not available")',
    ),
}
MINUS_SIGNS = {sign: lambda text, sign=sign: re.sub("(?<!-)-(?!-)", sign, text) for sign in "−–"}


@pytest.fixture(autouse=True)
def in_a_fresh_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def exported(format="cnf"):
    kenmodel.export(PUZZLE, "export", format)
    return Path("export").read_text()


def answer_in(dialect, seed=None):
    _, frame, values, _ = DIALECTS[dialect]
    values = random.Random(seed).sample(values, len(values)) if seed else values
    return frame.format("".join(f"{line}\n" for line in values))


def decoded(name, data):
    Path(name).write_bytes(data.encode() if isinstance(data, str) else data)
    result = kenmodel.decode("export", "answer")
    return result.status, result.solutions


@pytest.mark.parametrize("dialect", DIALECTS)
@pytest.mark.slow
def test_answers_saved_in_every_way(dialect):
    format, _, _, refutation = DIALECTS[dialect]
    exported(format)
    spellings = [
        {"any order": lambda _: answer_in(dialect, seed=1)},
        MINUS_SIGNS,
        {"spaces": lambda text: re.sub("([()])", r" \1 ", text)},
    ]
    ways = variations(answer_in(dialect), spellings)
    assert misread(ways, lambda data: decoded("answer", data), SOLVED) == {}
    ways = variations(refutation + "\n", pairs=False)
    assert misread(ways, lambda data: decoded("answer", data), ("unsatisfiable", ())) == {}


@pytest.mark.parametrize("format", TARGETS)
def test_exports_saved_in_every_way(format):
    text = exported(format)
    dialect = next(name for name, each in DIALECTS.items() if each[0] == format)
    Path("answer").write_text(answer_in(dialect))
    ways = variations(text, [MINUS_SIGNS], without=["capitals"], pairs=format == "cnf")
    assert misread(ways, lambda data: decoded("export", data), SOLVED) == {}
    with pytest.raises(kenmodel.InputError, match=r"export:\d: the comments .* are damaged"):
        decoded("export", text.upper())


@pytest.mark.parametrize(
    ("dialect", "above"),
    [
        ("cbc", "Status: checked by Ann"),
        ("minizinc", "# =====UNSATISFIABLE====="),
        ("minizinc", "% r1c1 = 2"),
        ("minisat", "2020"),
        ("z3", "; (r1c1 2)"),
    ],
)
def test_a_title_or_comment_is_no_part_of_the_answer(dialect, above):
    exported(DIALECTS[dialect][0])
    assert decoded("answer", f"{above}\n{answer_in(dialect)}") == SOLVED


@pytest.mark.parametrize("dialect", sorted(set(DIALECTS) - {"minizinc"}))
def test_two_verdicts_are_refused(dialect):
    format, _, _, refutation = DIALECTS[dialect]
    exported(format)
    with pytest.raises(kenmodel.InputError, match="two different verdicts"):
        decoded("answer", f"{refutation}\n{answer_in(dialect)}")


def test_the_answer_on_standard_input(run, monkeypatch):
    exported()
    Path("answer").write_text(answer_in("cadical"))
    with Path("answer").open() as stream:
        monkeypatch.setattr("sys.stdin", stream)
        assert run("decode", "export", "-").code == 0


@pytest.mark.parametrize(
    ("name", "start", "repeated", "count", "cause"),
    [
        ("answer", b"", b"\0", 65 << 20, "limit of 64 MiB"),
        ("answer", b"", b"\n", 5 << 20, "limit of 4,000,000 lines"),
        ("export", b"", b"\n", 1 << 20, "not a file from `kenmodel export`"),
        ("export", b"", b"c | " + b"1" * 60 + b"\n", 1 << 20, "limit of 32 MiB"),
        ("export", b"c | ", b"[", 1 << 20, "damaged"),
    ],
    ids=range(5),
)
def test_compression_bombs(name, start, repeated, count, cause):
    exported()
    with pytest.raises(kenmodel.InputError, match=f"^{name}:.*{cause}"):
        decoded(name, gzip.compress(start + repeated * count, 1))


def test_a_header_of_many_blocks():
    puzzle = replace(PUZZLE, title="A long title. " * 40_000)
    kenmodel.export(puzzle, "export", "cnf.gz")
    assert decoded("answer", answer_in("cadical")) == SOLVED


def test_a_damaged_xz_file():
    exported()
    with pytest.raises(kenmodel.InputError, match="answer: the compressed data is damaged"):
        decoded("answer", lzma.compress(b"UNSAT")[:-20])


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"version": 3}, "newer kenmodel"),
        ({"format": "xcsp"}, "newer kenmodel"),
        ({"excluded": [1]}, "damaged"),
        ({"variables": []}, "damaged"),
        ({"puzzle": {"version": 1}}, "lacks the key 'rows'"),
    ],
)
def test_a_damaged_header(change, cause):
    data = json.loads("".join(re.findall(r"^c \| (.*)", exported(), re.MULTILINE))) | change
    with pytest.raises(kenmodel.InputError, match=f"^export:1: .*{cause}"):
        decoded("export", "c | " + json.dumps(data, separators=(",", ":")))


def test_a_damaged_diagram_in_a_stored_model():
    fold = {"kind": "Fold", "variables": [0, 0], "layers": [[[[1, []]]], [[[1, 0]]], [[]]]}
    model = {"domains": {"x": [1]}, "constraints": [fold], "outputs": [0]}
    data = {"version": 1, "format": "cnf", "model": model, "variables": [["x", 1, [1]]]}
    Path("answer").write_text("SAT\n1 0")
    with pytest.raises(kenmodel.InputError, match=r"layers.* must be a whole number"):
        decoded("export", "c | " + json.dumps(data, separators=(",", ":")))
