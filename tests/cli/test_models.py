"""The commands on saved models, and on those of plug-ins."""

import json
from pathlib import Path

import pytest

from kenmodel import Model, load, load_plugin, save
from kenmodel.backends.csp import Event
from kenmodel.cli.trace import _ModelView
from kenmodel.cli.values import value_lines

PLUGIN = """
from kenmodel import Model
from kenmodel.backends import Backend
from kenmodel.errors import OutOfTime
from kenmodel.model import Predicate, all_different

queens = Model.of({"q": [range(4)] * 4})
(q,) = queens.terms()
lines = [all_different(x + slope * i for i, x in enumerate(q)) for slope in (-1, 0, 1)]
queens = queens.with_constraints(lines)
best = queens.with_objective(maximize=q[0])
huge = queens.with_objective(maximize=q[0] + 10**30)
none = queens.with_constraints(q[0] == 0)
odd = Model.of({"x": range(4)}).with_constraints(Predicate((0,), lambda x: x % 2))
least = Model.of({"x": range(4)})
least = least.with_objective(minimize=least.terms()[0])
_hidden = queens

class Slow(Backend):
    def solutions(self, model, run):
        if 3 in model.domains[0] and not model.violated((3,)):
            yield (3,)
        raise OutOfTime
"""


@pytest.fixture
def mine(run):
    Path("mine.py").write_text(PLUGIN)
    return lambda line: run("--plugin", "mine.py", *line.split())


def test_solve_shows_values_by_name_and_the_optimum(mine):
    code, out, _ = mine("solve best -b native")
    assert code == 0
    assert out.splitlines()[:4] == [
        "best (4 variables, 3 constraints)",
        "q = [2, 0, 3, 1]",
        "Objective 2: proved optimal.",
        "Solved.",
    ]


def test_a_saved_model_is_solved_like_its_source(mine, run):
    assert mine("convert best --to json -o best.json").code == 0
    assert load("best.json") == load("best")
    (record,) = run("solve", "best.json", "-b", "sat", "--json").records
    assert record["outputs"] == ["q[0]", "q[1]", "q[2]", "q[3]"]
    assert (record["solutions"], record["values"]) == ([[2, 0, 3, 1]], {"q": [2, 0, 3, 1]})
    assert (record["objective"], record["optimal"]) == (2, True)


def test_a_large_objective_is_a_string(mine):
    assert mine("solve huge -b csp --json").records[0]["objective"] == str(10**30 + 2)


@pytest.mark.parametrize("options", ["--count", "--limit 5 --split", "--all --jobs 2"])
def test_every_way_to_search_takes_a_model(mine, options):
    records = mine(f"solve queens best odd -b native --json {options}").records
    assert [(x["count"], x["objective"]) for x in records] == [(2, None), (1, 2), (2, None)]


@pytest.mark.parametrize("command", ["solve", "check"])
def test_a_time_out_shows_the_best_so_far(mine, command):
    code, out, _ = mine(f"{command} least -b slow")
    assert code == 3
    assert "x = 3\nObjective 3: the best found, not proved optimal." in out


def test_a_trace_names_the_variables(mine):
    *events, result = mine("solve best --trace").records
    assert {name for each in events for name in each["names"]} == set(result["outputs"])
    assert result["optimal"]


def test_the_live_trace_starts_again_with_each_search():
    picture = _ModelView(Model.of({"q": [range(2)] * 2}), "two")
    opening = [Event("domain", 0, v, (f"q[{v}]",), ((0,), (1,))) for v in range(2)]
    for v, line in enumerate(["q = [1, ·]", "q = [·, 1]"]):
        for event in [*opening, Event("assign", 1, v, (f"q[{v}]",), ((1,),))]:
            picture.follow(event)
        assert picture.lines()[1] == line


def test_compare_shows_the_optima(mine):
    code, out, _ = mine("compare least -b csp -b sat -b slow")
    rows = [line.split()[:5] for line in out.splitlines()]
    assert ["csp", "solved", "1", "0", "yes"] in rows
    assert ["slow", "solved", "1", "3", "no"] in rows
    assert (code, "agree: solved, and the optimum is 0." in out) == (0, True)


def test_check_gives_a_verdict_and_a_conflict(mine):
    found = {name: mine(f"check {name} -b native --json") for name in ("best", "queens", "none")}
    verdicts = [(each.code, each.records[0]["verdict"]) for each in found.values()]
    assert verdicts == [(0, "unique"), (1, "ambiguous"), (1, "unsatisfiable")]
    assert found["best"].records[0]["objective"] == 2
    assert "q[0] == 0" in found["none"].records[0]["conflict"]
    assert "\n  q[0] == 0\n" in mine("check none").out


def test_bench_takes_models_beside_puzzles(mine):
    assert "Objective" in mine("bench best example-4x4 -b sat -o runs.json").out
    runs = json.loads(Path("runs.json").read_text())["runs"]
    assert [(run["objective"], run["optimal"]) for run in runs] == [(2, True), (None, False)]


def test_list_shows_the_models_of_plugins(mine):
    names = [each["name"] for each in mine("list --json").records[0]["models"]]
    assert names == ["queens", "best", "huge", "none", "odd", "least"]
    assert "Did you mean queens?" in mine("solve quens").err


def test_a_file_comes_before_a_model_of_its_name(run):
    Path("mine.py").write_text(PLUGIN)
    load_plugin("mine.py")
    save(Model.of({"mine": [7]}), "queens", "json")
    assert "mine = 7" in run("solve", "queens").out


@pytest.mark.parametrize(
    "line",
    ["explain best", "render best -o a.svg", "play best", "check best --grid grid.txt"],
)
def test_a_command_that_needs_a_puzzle_says_so(mine, line):
    code, _, err = mine(line)
    assert (code, err.partition(".")[0]) == (
        2,
        "best: this is a model, and a puzzle is needed here",
    )


def test_check_certifies_an_optimum(mine):
    assert mine("check best --certificate proof")[0] == 0
    assert Path("proof/README.txt").read_text().startswith("The only optimal solution")


def test_arrays_of_any_shape_are_shown():
    assert list(value_lines({"a\n": (((1, 2), (3, 4)), ((-5,), 6))})) == [
        "a\\n = [[[ 1,  2],",
        "        [ 3,  4]],",
        "       [[-5],",
        "         6]]",
    ]
