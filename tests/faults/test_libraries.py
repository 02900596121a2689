"""A solver library that is missing or broken."""

import json
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from samples import latin_squares, unsolvable

import kenmodel
from kenmodel._support.importing import import_optional

SCRIPT = """
import contextlib, io, json, sys
sys.path.insert(0, "broken")
sys.modules["kenmodel.backends.native._engine"] = None
import kenmodel.cli
for command in sys.argv[1:]:
    sys.argv[1:], out, err = command.split(), io.StringIO(), io.StringIO()
    try:
        with contextlib.redirect_stdout(out), contextlib.redirect_stderr(err):
            kenmodel.cli.main()
    except SystemExit as leaving:
        print(json.dumps([leaving.code, out.getvalue() + err.getvalue()]))
"""
BREAKAGES = {
    "pysat": "raise OSError('wrong architecture')",
    "ortools": "raise SystemExit('wrong protobuf')",
    "constraint": "1 / 0",
}
EXPECTED = {
    "solve example-4x4": (0, "csp:"),
    "compare example-4x4": (0, "Only csp finished"),
    "check example-4x4": (0, "sound"),
    "check unsolvable.txt": (1, "contradict each other"),
    "explain example-4x4": (0, "Naked single"),
    "generate --size 4 --seed 1": (0, "seed 1"),
    "export ambiguous.txt --exclude-solution -o a.cnf": (0, ""),
    "bench example-4x4 --journal journal": (0, "csp:bt"),
    "list": (0, "wrong architecture"),
    "solve example-4x4 -b sat": (2, "the sat backend is not available: wrong architecture"),
    "solve example-4x4 -b mip": (2, "the mip backend is not available: wrong protobuf"),
    "solve example-4x4 -b constraint": (2, "not available: division by zero"),
    "check example-4x4 --certificate proof": (2, "a proof needs python-sat"),
    "export example-4x4 --encoding amo=ladder -o a.cnf": (2, "needs python-sat"),
}


def test_every_command_works_with_no_solver_library_at_all(tmp_path):
    (tmp_path / "broken").mkdir()
    for name, code in BREAKAGES.items():
        (tmp_path / "broken" / f"{name}.py").write_text(code)
    kenmodel.save(unsolvable(), tmp_path / "unsolvable.txt")
    kenmodel.save(latin_squares(3), tmp_path / "ambiguous.txt")
    command = [sys.executable, "-P", "-c", SCRIPT, *EXPECTED]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.stderr == ""
    outcomes = map(json.loads, done.stdout.splitlines())
    for (line, (code, words)), outcome in zip(EXPECTED.items(), outcomes, strict=True):
        assert outcome[0] == code and words in outcome[1], (line, outcome)


def test_ctrl_c_in_an_import_is_not_taken_for_a_broken_library(tmp_path, monkeypatch):
    wrapping = "try:\n raise KeyboardInterrupt\nexcept BaseException:\n raise ImportError"
    (tmp_path / "interrupted.py").write_text(wrapping)
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(KeyboardInterrupt):
        import_optional("interrupted", "Solver", "no solver")


@pytest.fixture
def impatient(tmp_path, monkeypatch):
    """Makes a module that gets Ctrl-C so many times as it loads."""

    def make(presses):
        name = f"pressed_{presses}"
        pressing = "signal.raise_signal(signal.SIGINT)\n" * presses
        (tmp_path / f"{name}.py").write_text(f"import signal\n{pressing}Solver = 1")
        monkeypatch.syspath_prepend(tmp_path)
        return name

    earlier = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield make
    assert signal.signal(signal.SIGINT, earlier) is signal.default_int_handler


@pytest.mark.parametrize(("presses", "loads"), [(1, True), (2, False)])
def test_one_ctrl_c_lets_a_library_finish_loading(impatient, presses, loads):
    name = impatient(presses)
    with pytest.raises(KeyboardInterrupt):
        import_optional(name, "Solver", "no solver")
    assert (name in sys.modules) == loads


def test_a_library_loads_in_any_thread(impatient):
    with ThreadPoolExecutor() as pool:
        assert pool.submit(import_optional, impatient(0), "Solver", "no solver").result() == 1
