import shlex
import subprocess
import sys
from itertools import combinations
from random import Random

import pytest
from pysat.solvers import Solver
from samples import latin_squares, unsolvable

import kenmodel
from kenmodel.compiler.encodings.cnf import CnfEncoding
from kenmodel.exporting import certificate
from kenmodel.model import AllDifferent
from kenmodel.testing import VARIANTS, brute_force, random_model, random_puzzle

dratify = pytest.importorskip("dratify")


def accepted(folder):
    formula = dratify.parse_dimacs((folder / "puzzle.cnf").read_text())
    return dratify.check_proof(formula, (folder / "proof.drat").read_text()).ok


def run_the_stated_command(folder):
    command = shlex.split((folder / "README.txt").read_text().splitlines()[-1])
    done = subprocess.run([sys.executable, *command[1:]], cwd=folder, capture_output=True)
    return done.returncode, done.stdout.strip()


def test_a_certificate_is_accepted_and_a_tampered_one_rejected(tmp_path):
    assert kenmodel.certify(kenmodel.load("example-9x9"), tmp_path) == "unique"
    assert run_the_stated_command(tmp_path) == (0, b"VERIFIED")
    formula = tmp_path / "puzzle.cnf"
    formula.write_text("\n".join(formula.read_text().splitlines()[:-1]))  # Allow the solution.
    assert run_the_stated_command(tmp_path) == (1, b"NOT VERIFIED")


@pytest.mark.parametrize(
    "encoding",
    [f"{key}={value}" for key, values in CnfEncoding.CHOICES.items() for value in values]
    + ["tighten=yes"],
)
def test_every_encoding_gives_a_proof(tmp_path, encoding):
    assert kenmodel.certify(kenmodel.load("example-4x4"), tmp_path, encoding=encoding) == "unique"
    assert accepted(tmp_path)
    assert ("does not cover" in (tmp_path / "README.txt").read_text()) == ("tighten" in encoding)


def test_a_proof_with_steps_missing_is_rejected(tmp_path):
    pigeons = kenmodel.Model.of(dict.fromkeys("abcdef", range(5)))
    pigeons = pigeons.with_constraints(*map(AllDifferent, combinations(range(6), 2)))
    assert kenmodel.certify(pigeons, tmp_path) == "unsatisfiable" and accepted(tmp_path)
    steps = (tmp_path / "proof.drat").read_text().splitlines()
    (tmp_path / "proof.drat").write_text("\n".join(steps[len(steps) // 2 :]))
    assert not accepted(tmp_path)


def test_variants_and_models_replace_each_other_in_one_folder(tmp_path):
    random = Random(2)
    problems = [random_puzzle(random, VARIANTS[start::6]) for start in range(6)]
    for problem in [*problems, unsolvable(), *[random_model(random) for _ in range(6)]]:
        count = min(2, len(brute_force(problem)))
        assert (
            kenmodel.certify(problem, tmp_path) == ["unsatisfiable", "unique", "ambiguous"][count]
        )
        assert len(list(tmp_path.glob("*solution.txt"))) == count
        assert accepted(tmp_path) if count < 2 else not (tmp_path / "proof.drat").exists()


def test_a_time_out_writes_nothing(tmp_path):
    assert kenmodel.certify(unsolvable(), tmp_path / "proof", timeout=0) == "unknown"
    assert not list(tmp_path.iterdir())


def test_other_files_are_never_replaced(tmp_path):
    (tmp_path / "README.txt").write_text("mine")
    with pytest.raises(kenmodel.InputError, match="of its own"):
        kenmodel.certify(latin_squares(2), tmp_path)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


def test_a_proof_that_is_cut_short_is_refused(tmp_path, monkeypatch):
    whole = Solver.get_proof
    monkeypatch.setattr(Solver, "get_proof", lambda self: whole(self)[: whole(self).index("0")])
    monkeypatch.setattr(certificate, "in_child", lambda work, formula, run: work(formula, run))
    with pytest.raises(kenmodel.Unsupported, match="cut short"):
        kenmodel.certify(unsolvable(), tmp_path)
    assert not list(tmp_path.iterdir())
