"""A journal reuses a run only while all the code behind it is the same."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import kenmodel
from kenmodel import Model, bench, read_journals
from kenmodel._support.fingerprints import fingerprint
from kenmodel.backends.csp import Csp
from kenmodel.model import AnyOf, Fold, Predicate, Table

USES = {
    "a constant": "def f(x): return x > N",
    "a global": "LIMIT = N\ndef f(x): return x > LIMIT",
    "a helper": "def g(): return N\ndef f(x): return x > g()",
    "a closure": "def make(n): return lambda x: x > n\nf = make(N)",
    "a default": "def f(x, n=N): return x > n",
    "a keyword": "def f(x, *, n=N): return x > n",
    "a comprehension": "L = {'a': [N]}\ndef f(x): return [x > L[k][0] for k in 'a']",
    "a set": "S = {'a', 'b', (N, 'c')}\ndef f(x): return x in S",
    "a partial": "import functools, operator\nf = functools.partial(operator.lt, N)",
    "a cache": "from functools import cache\n@cache\ndef g(): return N\ndef f(x): return g()",
    "recursion": "def g(x): return f(x - N)\ndef f(x): return x < 0 or g(x)",
    "an attribute": "def f(x): return x > f.n\nf.n = N",
    "a method": "class C:\n def m(self, x): return self.n\nc = C(); c.n = N; f = c.m",
    "a built-in method": "f = {N, 7}.__contains__",
    "a base": "class B:\n @property\n def n(self): return N\nclass f(B): pass",
    "a made class": "import abc\nf = abc.ABCMeta('f', (), {'n': N, '__module__': 'abc'})",
    "a dataclass": "import dataclasses as d\n@d.dataclass\nclass C:\n n: int = N\nf = C()",
    "a named tuple": "import typing\nclass C(typing.NamedTuple):\n n: int\nf = C(N)",
    "an enum": "import enum\nclass E(enum.Enum):\n A = N\ndef f(x): return E.A.value",
    "a pattern": "import re\nP = re.compile('N')\ndef f(x): return P.match(x)",
    "an array": "import numpy\nA = numpy.arange(5000); A[2500] = N\ndef f(x): return A[x]",
    "a module": "import types\nm = types.ModuleType('m'); m.n = N\ndef f(x): return m.n",
    "a huge number": "B = 10**5000 + N\ndef f(x): return B",
}
PLUGIN = """
import kenmodel
from kenmodel.backends import Backend
from kenmodel.backends.registry import find_backend

LEAST, SHIFT, GIVES_UP = 0, 0, False

class Big(kenmodel.Rule):
    name = "big"
    def holds(self, digits):
        return digits[0] > LEAST

kenmodel.define_operation("plus", lambda a, b: a + b + SHIFT)

class Inner(Backend):
    def solutions(self, model, run):
        if GIVES_UP:
            raise kenmodel.Unsupported("no")
        return find_backend("csp").solutions(model, run)

class Outer(Backend):
    def solutions(self, model, run):
        return find_backend("inner").solutions(model, run)
"""


def defined(source):
    scope = {"__name__": "notebook"}
    exec(source, scope)
    return scope["f"]


@pytest.mark.parametrize("use", USES)
def test_a_fingerprint_follows_all_that_code_uses(use):
    first, moved, edited = (
        fingerprint(defined(above + USES[use].replace("N", n).replace(f"{n}amed", "Named")))
        for above, n in [("", "1"), ("# A comment.\nunused = 5\n", "1"), ("", "2")]
    )
    assert first == moved != edited
    assert None not in (first, edited)


@pytest.mark.parametrize(
    "source",
    [
        "def f(): return open('n').read()",
        "read = open\ndef f(): return read('n')",
        "import os\ndef f(): return os.environ['N']",
        "from pathlib import Path\nP = Path('n')\ndef f(): return P.stat()",
        "def f():\n import subprocess",
        "def f(): return globals()['n']",
        "def f(): return eval('n')",
        "import sys\ndef f(): return sys.argv",
        "G = (x for x in [1])\ndef f(): return next(G)",
    ],
)
def test_what_cannot_be_followed_has_no_fingerprint(source):
    assert fingerprint(defined(source)) is None


def test_a_module_that_is_imported_late_counts(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    (tmp_path / "late_helper.py").write_text("n = 1")
    function = defined("def f():\n from late_helper import n\n return n")
    first = fingerprint(function)
    sys.modules["late_helper"].n = 2
    assert first and fingerprint(function) not in (first, None)
    del sys.modules["late_helper"]


def models(n):
    model = Model.of({"x": range(3), "y": range(3)})
    x, y = model.terms()
    return {
        "predicate": model.with_constraints(Predicate((0, 1), lambda a, b: a + b == n)),
        "fold": model.with_constraints(Fold((0, 1), 0, lambda s, v: s + v * n, frozenset({8}))),
        "table": model.with_constraints(AnyOf((Table((0, 1), ((5, 5),) * 99 + ((n, n),)),))),
        "expression": model.with_constraints(x * y == n),
        "lowered": kenmodel.lower(kenmodel.Puzzle(2, 2, [kenmodel.Cage("+", n + 4, CELLS)])),
    }


CELLS = [(1, 1), (1, 2), (2, 1), (2, 2)]


def test_an_edited_model_is_run_again(tmp_path):
    def outcomes(n, backends):
        return bench(models(n), backends, journal=tmp_path / "j").runs

    first = outcomes(9, "csp")
    assert {run["outcome"] for run in first} == {"unsatisfiable"}
    assert outcomes(9, "csp") == first
    assert {run["outcome"] for run in outcomes(2, ["csp", "sat"])} == {"solved"}


def test_an_edited_heuristic_is_run_again_and_reported_once(tmp_path):
    def runs(place):
        backend = Csp(variable_order=lambda state: state.unassigned()[place])
        return bench(kenmodel.load("example-4x4"), {"mine": backend}, journal=tmp_path / "j").runs

    assert runs(0) == runs(0) != runs(-1) == read_journals(tmp_path / "j").runs


def test_code_that_reads_a_file_is_run_each_time(tmp_path):
    file = tmp_path / "n"
    model = Model.of({"x": range(3)})
    model = model.with_constraints(Predicate((0,), lambda x: x == int(file.read_text())))
    for text, outcome in [("7", "unsatisfiable"), ("2", "solved")]:
        file.write_text(text)
        assert bench(model, "csp", journal=tmp_path / "j").runs[0]["outcome"] == outcome
    assert len(read_journals(tmp_path / "j").runs) == 1


def test_only_the_runs_that_an_edit_touches_are_repeated(tmp_path):
    (tmp_path / "p.txt").write_text("big: r1c1\na a\nb b\n\na 3+\nb 3+\n")
    (tmp_path / "q.txt").write_text("a a\nb b\n\na 3plus\nb 3+\n")
    command = [sys.executable, "-P", "-m", "kenmodel", "--plugin", "mine.py", "bench", "p.txt"]
    command += ["q.txt", "example-4x4", "-b", "csp", "-b", "outer", "--journal", "j"]
    settings = ["0, 0, False", "2, 0, False", "2, 1, False", "2, 1, True"]
    for seed, (setting, reused) in enumerate(zip(settings, [0, 4, 4, 3], strict=True)):
        (tmp_path / "mine.py").write_text(PLUGIN.replace(settings[0], setting))
        environment = os.environ | {"PYTHONHASHSEED": str(seed)}
        done = subprocess.run(
            command, cwd=tmp_path, env=environment, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stderr
        assert f"Resuming: {reused} of 6" in done.stderr or not reused


@pytest.mark.skipif(not shutil.which("cadical"), reason="needs cadical")
def test_an_outside_program_is_reused_unless_it_is_a_script(run):
    Path("wrapper").write_text('#!/bin/sh\nexec cadical "$@"\n')
    Path("wrapper").chmod(0o755)
    line = "bench example-4x4 -b external:cadical -b external:./wrapper --journal j"
    run(*line.split())
    assert "Resuming: 1 of 2" in run(*line.split()).err
