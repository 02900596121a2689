import gzip
import lzma
import os
import subprocess
import sys
from pathlib import Path

import pytest
from samples import latin_squares, unsolvable

import kenmodel
from kenmodel.exporting.targets import TARGETS


@pytest.mark.parametrize(("suffix", "module"), [(".gz", gzip), (".xz", lzma)])
def test_compressed_files_are_reproducible_and_decoded(run, suffix, module):
    for name in ("a.cnf", f"a.cnf{suffix}", f"b.cnf{suffix}"):
        assert run("export", "example-4x4", "-o", name).code == 0
    packed = Path(f"a.cnf{suffix}").read_bytes()
    assert packed == Path(f"b.cnf{suffix}").read_bytes()
    assert module.decompress(packed) == Path("a.cnf").read_bytes()
    Path("answer").write_text("s UNSATISFIABLE\n")
    outcome = run("decode", f"a.cnf{suffix}", "answer")
    assert outcome.code == 1 and "No solution (unverified" in outcome.out
    Path("cut").write_bytes(packed[:200])
    assert "damaged or cut off" in run("decode", "cut", "answer").err


def test_every_format_is_the_same_in_another_process(tmp_path):
    script = f"""
import hashlib, kenmodel
for name in ("example-calcudoku", "example-hidden", "example-twins"):
    for format in {list(TARGETS)}:
        kenmodel.export(kenmodel.load(name), "out", format, exclude_solution=True)
        print(hashlib.sha256(open("out", "rb").read()).hexdigest())
"""
    first, second = (
        subprocess.check_output(
            [sys.executable, "-c", script], cwd=tmp_path, env=os.environ | {"PYTHONHASHSEED": seed}
        )
        for seed in "12"
    )
    assert first == second and len(set(first.split())) == 3 * len(TARGETS)


def test_many_puzzles_become_a_folder(run):
    kenmodel.save([latin_squares(2), latin_squares(3)], "two.txt")
    assert "-o FOLDER" in run("export", "two.txt", "-o", "one.cnf").err
    outcome = run("export", "two.txt", "-o", "out", "--to", "lp.gz", "--stats")
    assert sorted(path.name for path in Path("out").iterdir()) == ["two-1.lp.gz", "two-2.lp.gz"]
    assert outcome.out.count(" rows, ") == 2


def test_the_same_words_give_the_same_formula(run):
    words = "amo=ladder,cages=diagram"
    outcome = run("export", "example-6x6", "-o", "-", "--to", "cnf", "--encoding", words, "--stats")
    stats = kenmodel.solve(kenmodel.load("example-6x6"), f"sat:{words},tighten=no").stats
    assert f"p cnf {stats['variables']} {stats['clauses']}\n" in outcome.out
    assert f"{stats['clauses']:,} clauses" in outcome.err
    assert "must be one of" in run("export", "example-6x6", "-o", "p.lp", "--encoding", words).err


def test_excluding_the_solution(run):
    assert run("export", "example-4x4", "-o", "p.cnf", "--exclude-solution").code == 0
    Path("answer").write_text("s UNSATISFIABLE\n")
    outcome = run("decode", "p.cnf", "answer")
    assert outcome.code == 0 and "unique (unverified" in outcome.out
    (record,) = run("decode", "p.cnf", "answer", "--json").records
    assert (record["status"], record["verdict"], record["verified"]) == ("solved", "unique", False)
    digits = [digit for row in record["solutions"][0] for digit in row]
    Path("answer").write_text(f"SAT\n{' '.join(str(4 * i + x) for i, x in enumerate(digits))} 0")
    assert run("decode", "p.cnf", "answer").code == 4


def test_an_unsolvable_puzzle_has_nothing_to_exclude(run):
    kenmodel.save(unsolvable(), "bad.txt")
    outcome = run("export", "bad.txt", "-o", "p.cnf", "--exclude-solution")
    assert outcome.code == 2 and "no solution to exclude" in outcome.err
    assert not Path("p.cnf").exists()


@pytest.mark.parametrize("format", TARGETS)
@pytest.mark.parametrize("junk", [b"", b"\x00\xff" * 50, b"\x1f\x8bx", b"sat\n((r1c1 1)", b"SAT\n"])
def test_junk_is_refused(run, format, junk):
    run("export", "example-4x4", "-o", "file", "--to", format)
    Path("answer").write_bytes(junk)
    assert run("decode", "file", "answer").code == 2
    assert run("decode", "answer", "file").code == 2


def test_a_seeded_backend_s_formula_is_not_passed_off_as_exported(run):
    outcome = run("export", "example-4x4", "-o", "p.cnf", "--backend", "sat:seed=3")
    assert outcome.code == 2 and "Drop the seed" in outcome.err
