import subprocess
import sys

import pytest

from kenmodel import InputError
from kenmodel.backends.registry import find_backend


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("gurobi", "there is no backend 'gurobi'. Choose from auto, "),
        ("sat:fast", "sat has no option 'fast'. It takes: "),
        ("constraint:x", "It takes none"),
        ("mip:cbc,highs", "only one of cbc and highs"),
        ("cpsat:threads=0", "threads must be a whole number from 1"),
        ("cpsat:seed=1,seed=2", "seed is set twice"),
    ],
)
def test_bad_backend_strings(text, message):
    with pytest.raises(InputError, match=message):
        find_backend(text)


def test_letter_case_and_spaces_do_not_matter():
    assert find_backend(" CPSAT: Threads=4, seed=1").threads == 4


def python(script):
    done = subprocess.run([sys.executable, "-P", "-c", script], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_solving_with_sat_never_imports_ortools():
    script = """
import atexit, sys
from kenmodel.cli import main
atexit.register(lambda: print([name for name in ("pysat", "ortools") if name in sys.modules]))
sys.argv = ["kenmodel", "solve", "example-4x4", "--backend", "sat"]
main()
"""
    assert python(script).endswith("['pysat']\n")


def test_a_missing_library_disables_only_its_own_backends():
    script = """
import sys
sys.modules["ortools"] = None
import kenmodel
print([result.backend for result in kenmodel.compare(kenmodel.load("example-4x4")).results])
try:
    kenmodel.solve(kenmodel.load("example-4x4"), "mip")
except kenmodel.Unsupported as error:
    print(error)
"""
    compared, refusal = python(script).splitlines()
    assert "'sat'" in compared and "cpsat" not in compared and "mip" not in compared
    assert refusal.startswith("the mip backend is not available")
