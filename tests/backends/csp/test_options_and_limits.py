import subprocess
import sys
from math import factorial
from pathlib import Path

import pytest
from samples import latin_squares, with_large_cage

from kenmodel import Cage, InputError, Puzzle, solve
from kenmodel.backends import csp
from kenmodel.backends.csp import Csp
from kenmodel.backends.registry import find_backend
from kenmodel.model import Model

WHOLE_GRID = [(r, c) for r in range(1, 33) for c in range(1, 33)]


def test_the_public_names():
    assert csp.__all__ == ["Constraint", "Csp", "Event", "State"]


def test_plain_csp_is_mac_with_mrv_on_cells():
    backend = find_backend("csp")
    assert (backend.algorithm, backend.encoding) == ("mac+mrv", "cells")


def test_an_instance_is_named_by_the_text_that_asks_for_it():
    backend = Csp("FC", "Hidden", variable_order="dom/wdeg", backjumping=True, seed=3)
    assert backend.name == "csp:fc,hidden,variable_order=dom/wdeg,backjumping,seed=3"
    assert repr(find_backend(backend.name.upper())) == repr(backend)


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ("fc,mac", "only one of fc and mac"),
        ("dfs", "no option 'dfs'"),
        ("inference=magic", "inference must be one of none, fc, ac3, residual"),
        ("mac,steps=5", "steps limits only min-conflicts"),
        ("min-conflicts,backjumping", "does not backtrack"),
        ("min-conflicts+swaps,cages", "cannot take the cages encoding"),
    ],
)
def test_bad_options_are_named(options, complaint):
    with pytest.raises(InputError, match=complaint):
        find_backend(f"csp:{options}")


@pytest.mark.parametrize(
    "arguments", [{"algorithm": "dfs"}, {"encoding": None}, {"value_order": 3}, {"steps": -1}]
)
def test_bad_arguments_are_named(arguments):
    with pytest.raises(InputError, match=f"{next(iter(arguments))} must be"):
        Csp(**arguments)


@pytest.mark.parametrize("encoding", ["hidden", "cages"])
def test_an_encoding_gives_up_on_a_cage_by_name(encoding):
    puzzle = Puzzle(32, 32, [Cage("+", 32 * 528, WHOLE_GRID)])
    result = solve(puzzle, f"csp:{encoding}")
    assert result.status == "unknown"
    assert result.reason.startswith(f"the {encoding} encoding cannot list the tuples of the 16896+")


@pytest.mark.parametrize("operation", ["+", "x"])
def test_a_cage_of_twenty_cells(operation):
    assert solve(with_large_cage(operation, 20), "csp").status == "solved"


@pytest.mark.parametrize("options", ["bt", "fc,cages,backjumping"])
def test_a_32x32_is_deeper_than_the_recursion_limit(options):
    givens = [Cage("=", (r + c) % 32 + 1, [(r, c)]) for r, c in WHOLE_GRID[::-1]]
    result = solve(Puzzle(32, 32, givens), f"csp:{options}")
    assert result.stats["assignments"] == 1024 > sys.getrecursionlimit()


@pytest.mark.parametrize("options", ["mac+mrv", "fc,value_order=lcv", "min-conflicts+swaps"])
@pytest.mark.parametrize(
    "clue", [("+", 32 * 528), ("x", factorial(32) ** 32), ("?", 7)], ids=lambda clue: clue[0]
)
def test_one_cage_over_a_32x32_heeds_the_deadline(options, clue):
    result = solve(Puzzle(32, 32, [Cage(*clue, WHOLE_GRID)]), f"csp:{options}", timeout=0.2)
    assert result.reason == "time ran out"


def test_counts_survive_a_time_out(ticking):
    result = solve(latin_squares(6), "csp:bt", limit=None, timeout=2, keep=False)
    assert not result.exhausted and result.stats["assignments"] > result.count


def test_one_instance_serves_many_models():
    backend = Csp(variable_order="dom/wdeg")
    first = solve(latin_squares(3), backend, limit=None)
    solve(Model.of({"x": range(3)}), backend)
    assert solve(latin_squares(3), backend, limit=None).stats["checks"] == first.stats["checks"]


def test_it_owes_nothing_to_the_rewrites():
    script = (
        "import sys, kenmodel.backends.csp; sys.exit('kenmodel.compiler.rewrites' in sys.modules)"
    )
    here = Path(__file__).parent
    assert subprocess.run([sys.executable, "-c", script], cwd=here, check=False).returncode == 0
