"""Our orders and inferences as a student's, and a plug-in's functions by name."""

import ast
import re
from pathlib import Path

import pytest

import kenmodel
from kenmodel import InputError, solve
from kenmodel.backends.csp import Csp, inference, ordering
from kenmodel.backends.csp.roles import ROLES

MANUAL = (Path(__file__).parents[3] / "docs" / "algorithms.md").read_text("utf-8")
DOCUMENTED = set(re.findall(r"^\| `(\w+)", MANUAL.partition("## Your own functions")[2], re.M))
BOARD = kenmodel.random_board(5, 3, min_cage=2)
MINE = """
from kenmodel.backends.csp import Csp

def Last(state):
    return state.unassigned()[-1]

def falling(state, variable):
    return state.domains[variable][::-1]

def nothing(state, assigned):
    return True

def broken(state):
    return 1 // 0

class Backwards(Csp):
    def __init__(self):
        super().__init__("fc", variable_order=Last)
"""


def counts(backend):
    stats = solve(BOARD, backend, limit=2).stats
    return {name: number for name, number in stats.items() if "seconds" not in name}


@pytest.mark.parametrize("module", [ordering, inference])
def test_ours_use_only_what_the_manual_offers(module):
    nodes = [*ast.walk(ast.parse(Path(module.__file__).read_text("utf-8")))]
    used = {node.attr for node in nodes if isinstance(node, ast.Attribute)}
    of_containers = {"add", "append", "get", "items", "popleft", "remove", "setdefault", "update"}
    assert used - of_containers - {"values"} <= DOCUMENTED
    imports = [node for node in nodes if isinstance(node, ast.ImportFrom)]
    ours = {each.name for x in imports if x.module.startswith("kenmodel") for each in x.names}
    assert ours <= {"Constraint", "State", "Value"}


@pytest.mark.parametrize(
    ("option", "name"),
    [(option, name) for option, role in ROLES.items() for name in role.ours if name != "none"],
)
def test_a_copy_of_ours_in_a_plugin_counts_as_ours_does(option, name):
    function = ROLES[option].ours[name]
    kenmodel.load_plugin(function.__code__.co_filename)
    theirs = counts(f"csp:fc+mrv,backjumping,{option}={function.__name__}")
    assert theirs == counts(f"csp:fc+mrv,backjumping,{option}={name}")


def test_storage_and_failures_last_for_one_search():
    starts = []

    def watching(state):
        if not state.storage:
            starts.append(sum(map(state.failures, state.constraints())))
        state.storage["seen"] = True
        return state.unassigned()[0]

    backend = Csp("fc", variable_order=watching)
    assert counts(backend)["backtracks"] and counts(backend)
    assert starts == [0, 0]


@pytest.fixture
def mine(tmp_path):
    (path := tmp_path / "mine.py").write_text(MINE)
    kenmodel.load_plugin(path)
    return path


def test_a_subclass_needs_no_arguments_and_takes_options(mine):
    assert counts("backwards") == counts("csp:fc,variable_order=last") != counts("csp:fc")
    assert counts("backwards:mac,cages") == counts("csp:mac,cages,variable_order=Last")


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ("variable_order=lats", "dom/wdeg, last, broken, not 'lats'"),
        ("value_order=last", r"must take \(state, variable\)"),
        ("variable_order=broken", "mine.py:14: broken failed: ZeroDivisionError"),
    ],
)
def test_a_slip_is_named(mine, options, complaint):
    with pytest.raises(InputError, match=complaint):
        counts(f"csp:{options}")


def test_a_function_with_one_of_our_names_is_not_passed_over_in_silence(mine):
    mine.write_text(MINE.replace("Last", "mrv"))
    kenmodel.load_plugin(mine)
    with pytest.warns(UserWarning, match="rename it"):
        Csp(variable_order="mrv")


def test_functions_reach_workers_and_an_edit_reaches_the_journal(run, mine):
    backend = "csp:bt+mrv,variable_order=last,value_order=falling,inference=nothing"
    command = "--plugin", mine, "bench", "example-4x4", "-b", backend, "-b", "csp:fc", "--json"
    command += "--journal", "runs.jsonl"
    first = run(*command, "--jobs", 2).records[0]["results"]
    assert "2 of 2 runs done" in run(*command).err
    mine.write_text(MINE.replace("[-1]", "[0]"))
    edited = run(*command)
    assert "1 of 2 runs done" in edited.err
    assert edited.records[0]["results"][0]["stats"]["checks"] != first[0]["stats"]["checks"]
