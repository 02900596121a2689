import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from samples import latin_squares, unsolvable

import kenmodel
from kenmodel.backends.external import PROGRAMS
from kenmodel.backends.registry import available

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs scripts and /proc")


@pytest.fixture
def program(tmp_path, monkeypatch):
    """Makes a stand-in solver from Python code. Temporary files go to `scratch`."""
    (tmp_path / "scratch").mkdir()
    monkeypatch.setenv("TMPDIR", str(tmp_path / "scratch"))

    def make(code):
        path = tmp_path / "My Solver; $x"
        path.write_text(f"#!{sys.executable}\n{code}")
        path.chmod(0o755)
        return f"external:{path}"

    return make


@pytest.mark.parametrize("name", PROGRAMS)
def test_each_program_enumerates_and_refutes_in_a_comparison(name):
    if not shutil.which(name):
        pytest.skip(f"{name} is not installed")
    for puzzle, count in [(latin_squares(2), 2), (unsolvable(), 0)]:
        compared = kenmodel.compare(puzzle, [f"external:{name},tighten=no", "csp"], limit=None)
        assert compared.agree
        assert (compared.results[0].count, compared.results[0].exhausted) == (count, True)


@pytest.mark.parametrize("name", PROGRAMS)
def test_each_program_enumerates_wide_numbers(name):
    if not shutil.which(name):
        pytest.skip(f"{name} is not installed")
    model = kenmodel.Model.of({"x": range(-(10**6), 10**6), "y": range(300)})
    x, y = model.terms()
    model = model.with_constraints(x + y == 900_001, y >= 297)
    result = kenmodel.solve(model, f"external:{name}", limit=None)
    assert sorted(result.solutions) == [(899_702, 299), (899_703, 298), (899_704, 297)]
    assert result.exhausted


def test_it_runs_only_when_named():
    assert "external" not in available()
    with pytest.raises(kenmodel.InputError, match="needs a program"):
        kenmodel.solve(unsolvable(), "external")
    with pytest.raises(kenmodel.Unsupported, match="not installed"):
        kenmodel.solve(unsolvable(), "external:no-such-solver")


@linux_only
def test_a_false_unsatisfiable_is_caught(program):
    liar = program("print('s UNSATISFIABLE')")
    assert not kenmodel.compare(latin_squares(2), [liar, "csp"]).agree
    with pytest.raises(kenmodel.VerificationError):
        kenmodel.check(latin_squares(2), backend=liar)


@linux_only
def test_a_false_solution_is_withheld(program):
    with pytest.raises(kenmodel.VerificationError):
        kenmodel.solve(latin_squares(2), program("print('s SATISFIABLE\\nv 1 3 5 7 0')"))


@linux_only
def test_a_crash_is_unknown(program):
    result = kenmodel.solve(latin_squares(2), program("raise SystemExit('out of memory')"))
    assert result.status == "unknown" and "out of memory" in result.reason


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
    except OSError:
        return False


def eventually(condition):
    give_up = time.monotonic() + 20
    while not condition() and time.monotonic() < give_up:
        time.sleep(0.02)
    return condition()


@linux_only
@pytest.mark.parametrize("ending", [None, "SIGINT", "SIGKILL"])
def test_nothing_is_left_behind(program, tmp_path, ending):
    pids = tmp_path / "pids"
    stubborn = program(f"""
import os, pathlib, signal, subprocess, tempfile, time
signal.signal(signal.SIGTERM, signal.SIG_IGN)
tempfile.mkstemp()
grandchild = subprocess.Popen(["sleep", "60"], process_group=0)
pathlib.Path({str(pids)!r}).write_text(f"{{os.getpid()}} {{grandchild.pid}}")
time.sleep(60)
""")
    command = [sys.executable, "-P", "-m", "kenmodel", "solve", "example-4x4", "-b", stubborn]
    with subprocess.Popen([*command, "--timeout", "60" if ending else "6"]) as parent:
        assert eventually(lambda: pids.exists() and pids.read_text())
        if ending:
            os.kill(parent.pid, getattr(signal, ending))
    assert parent.returncode == {None: 3, "SIGINT": 130, "SIGKILL": -9}[ending]
    assert eventually(lambda: not any(map(is_running, pids.read_text().split())))
    assert eventually(lambda: not list((tmp_path / "scratch").iterdir()))


@linux_only
def test_nothing_is_left_behind_by_a_killed_supervisor(program, tmp_path):
    killer = program(f"""
import os, pathlib, time
pathlib.Path({str(tmp_path / "pid")!r}).write_text(str(os.getpid()))
supervisor = os.getppid()
while len(os.listdir(f"/proc/{{supervisor}}/task")) < 2:  # Until it has reported the start.
    time.sleep(0.01)
os.kill(supervisor, 9)
time.sleep(60)
""")
    assert "killed by signal 9" in kenmodel.solve(latin_squares(2), killer).reason
    assert eventually(lambda: not is_running((tmp_path / "pid").read_text()))
    assert not list((tmp_path / "scratch").iterdir())


@pytest.mark.skipif(not shutil.which("cadical"), reason="cadical is not installed")
def test_its_claim_that_there_are_no_more_is_labelled(run):
    arguments = "example-4x4", "--backend", "external:cadical"
    assert "unverified" not in run("solve", *arguments).out
    assert "Exactly 1 solution (unverified" in run("solve", *arguments, "--all").out
    assert run("solve", *arguments, "--all", "--json").records[0]["verified"] is False
    assert "unverified" in run("compare", *arguments, "--all").out
    assert "unverified" not in run("compare", *arguments, "--all", "-b", "sat").out


@pytest.mark.parametrize("name", ["cadical", "minisat", "clasp", "clasp,arg=--stats=2", "z3"])
def test_a_program_reports_its_conflicts_and_decisions(name):
    if not shutil.which(name.partition(",")[0]):
        pytest.skip(f"{name} is not installed")
    board = kenmodel.random_board(5, min_cage=2, unsolvable=True)
    stats = kenmodel.solve(board, f"external:{name},tighten=no,seed=1").stats
    assert stats["conflicts"] > 0 and stats["decisions"] > 0
    assert kenmodel.solve(latin_squares(1), f"external:{name}").stats["conflicts"] == 0


@linux_only
def test_counts_add_up_over_launches_and_none_is_invented(program):
    backend = program(
        "import os\n"
        "print('c conflicts:   7   3.5 per second\\nc decisions: many')\n"
        "print('s UNSATISFIABLE' if os.path.exists('seen') else 's SATISFIABLE\\nv 1 0')\n"
        "open('seen', 'w')"
    )
    stats = kenmodel.solve(latin_squares(1), backend, limit=None).stats
    assert stats["conflicts"] == 14 and "decisions" not in stats
