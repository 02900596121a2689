"""Exports of models: their text, names and objectives, and the code behind a puzzle's rules."""

import json
import re
from pathlib import Path

import pytest

import kenmodel
from kenmodel import Model
from kenmodel.exporting.targets import TARGETS
from kenmodel.model import all_different, maximum, minimum


@pytest.fixture(autouse=True)
def in_a_fresh_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def body(problem, format, **options):
    kenmodel.export(problem, "export", format, **options)
    return re.sub(r"(?m)^\S \|.*\n", "", Path("export").read_text("ascii"))


def decoded(answer):
    Path("answer").write_text(answer)
    return kenmodel.decode("export", "answer")


def shopping():
    model = Model.of({"bread": range(10_001), "milk": range(10_001)})
    bread, milk = model.terms()
    model = model.with_constraints(3 * bread + 2 * milk >= 7)
    return model.with_objective(minimize=50 * bread + 20 * milk + 1)


@pytest.mark.parametrize(
    ("format", "parts"),
    [
        ("minizinc", ["var 1..400: q_0;", "q_0 * q_0 + q_1 * q_1 = c * c", "[q_0 + 1, q_1]"]),
        ("smtlib", ["QF_NIA", "(<= 1 q_0 400)", "(= (+ (* q_0 q_0) (* q_1 q_1)) (* c c))"]),
        ("xcsp3", ['"q_0"> 1..400 <', "eq(add(mul(q_0,q_0),mul(q_1,q_1)),mul(c,c))"]),
    ],
)
def test_a_file_reads_like_its_source(format, parts):
    model = Model.of({"q": [range(1, 401)] * 2, "c": range(1, 401)})
    (a, b), c = model.terms()
    text = body(model.with_constraints(a * a + b * b == c * c, all_different(a + 1, b)), format)
    assert [part for part in parts if part not in text] == []


@pytest.mark.parametrize("format", ["minizinc", "smtlib", "xcsp3"])
def test_deep_and_shared_expressions_stay_small(format):
    model = Model.of({"x": range(4), "y": range(4)})
    deep, y = model.terms()
    for _ in range(1000):
        deep = maximum(abs(deep - y), minimum(deep, 2))
    lines = body(model.with_constraints(deep == 1), format).splitlines()
    assert len(lines) < 10_000 and max(map(len, lines)) < 1000


@pytest.mark.parametrize("format", ["lp", "mps", "mps-fixed", "opb", "minizinc"])
def test_no_variable_has_the_name_of_another(format):
    model = Model.of({"a": [1, 5], "x2": [3, 7], "b": range(9)})
    a, x2, b = model.terms()
    text = body(model.with_constraints((a + b < x2) | (b == 8)), format)
    assert bool(re.search(r"\bx2\b", text)) == (format == "minizinc")


def test_cnf_says_that_it_has_no_objective():
    with pytest.warns(UserWarning, match="no place for the objective"):
        assert "no place for the objective" in body(shopping(), "cnf")


@pytest.mark.parametrize(
    ("format", "factor"), [("lp", 10**16), ("mps-fixed", 10**12), ("minizinc", 10**10)]
)
def test_an_objective_is_never_rounded(format, factor):
    model = Model.of({"x": range(3)})
    with pytest.raises(kenmodel.Unsupported, match="the objective"):
        body(model.with_objective(maximize=factor * model.terms()[0]), format)


SOLUTIONS = "bread = 3;\nmilk = 0;\n----------\nbread = 0;\nmilk = 4;\n----------\n"
STREAM = [
    {"type": "solution", "output": {"dzn": "bread = 3;\nmilk = 0;\n"}, "sections": ["dzn"]},
    {"type": "solution", "output": {"json": {"bread": 0, "milk": 4}}, "time": 3},
    {"type": "status", "status": "OPTIMAL_SOLUTION"},
]


@pytest.mark.parametrize(
    ("format", "answer", "optimal"),
    [
        ("minizinc", SOLUTIONS + "==========\n", True),
        ("minizinc", SOLUTIONS + "bread = 0;\n", False),
        ("minizinc", "\n".join(map(json.dumps, STREAM)), True),
        ("smtlib", "sat\n((bread 0) (milk 4))\n(objectives ((+ bread 1) 81))", True),
        ("smtlib", "unsupported\nsat\n((bread 0) (milk 4))\nunsupported", False),
        ("lp", "Optimal - objective value 81.0\n1 milk 4 20", True),
        ("lp", "Stopped on time - objective value 81.0\n1 milk 4 20", False),
        ("mps", "Model status\nTime limit reached\nFeasible\nObjective 81\nmilk 4", False),
        ("opb", "s SATISFIABLE\nv x1 x2 0\nv x17 0", False),
        ("xcsp3", "s OPTIMUM FOUND\nv <list> bread milk </list> <values> 0 4 </values>", True),
    ],
)
def test_the_best_solution_is_taken_and_optimal_is_the_solvers_word(format, answer, optimal):
    body(shopping(), format)
    result = decoded(answer)
    assert (result.objective, result.optimal, bool(result.reason)) == (81, optimal, not optimal)
    assert (result.values, result.assignments) == ({"bread": 0, "milk": 4}, ((0, 4),))


def test_a_cut_off_answer_is_not_called_optimal():
    model = shopping()
    body(model.with_objective(maximize=sum(model.terms())), "lp")
    with pytest.raises(kenmodel.InputError, match="cut off"):
        decoded("Optimal - objective value 20000\n0 bread 10000 1")


def test_the_commands_take_a_saved_model(run):
    kenmodel.save(shopping(), "shop.json", "json")
    assert run("export", "shop.json", "-o", "shop.mzn").code == 0
    Path("answer").write_text(SOLUTIONS + "==========\n")
    outcome = run("decode", "shop.mzn", "answer")
    assert outcome.code == 0 and "milk = 4\nObjective 81" in outcome.out
    assert "unverified" in outcome.out


@pytest.mark.parametrize(("most", "verdict"), [(8, "unique"), (9, "ambiguous")])
def test_a_certificate_is_about_optimal_solutions(most, verdict):
    dratify = pytest.importorskip("dratify")
    model = Model.of(dict.fromkeys("xy", range(9)))
    x, y = model.terms()
    model = model.with_constraints(x + y <= most).with_objective(maximize=x * y)
    assert kenmodel.certify(model, "proof") == verdict
    assert "optimal" in Path("proof/README.txt").read_text()
    formula = dratify.parse_dimacs(Path("proof/puzzle.cnf").read_text())
    assert dratify.check_proof(formula, Path("proof/proof.drat").read_text()).ok


def puzzle_under(condition):
    Path("own.py").write_text(
        "import kenmodel\n"
        "class Edited(kenmodel.Rule):\n"
        "    name = 'edited'\n"
        f"    def holds(self, digits): return {condition}\n"
    )
    kenmodel.load_plugin("own.py")
    return kenmodel.loads("edited: r1c1\n. .\n. .")


def test_a_changed_rule_is_never_called_unsolvable():
    text = body(puzzle_under("digits[0] > 2"), "cnf")
    assert decoded("UNSAT").status == "unsatisfiable"
    assert body(puzzle_under("digits[0] > 2  # Too high."), "cnf") == text
    puzzle_under("digits[0] > 1")
    with pytest.raises(kenmodel.InputError, match="rule edited: it has changed"):
        decoded("UNSAT")
    assert decoded("SAT\n2 3 5 8 0").solution == ((2, 1), (1, 2))


def test_a_rule_that_reads_a_file_is_never_called_unsolvable():
    body(puzzle_under("digits[0] > 2 and open('limit')"), "cnf")
    with pytest.raises(kenmodel.InputError, match="reads files"):
        decoded("UNSAT")


@pytest.mark.parametrize("format", TARGETS)
def test_decoding_neither_lowers_nor_compiles(format, monkeypatch):
    body(kenmodel.load("example-4x4"), format, exclude_solution=True)
    monkeypatch.setattr("kenmodel.puzzle.lowering.lower_within", None)
    monkeypatch.setattr("kenmodel.compiler.pipeline.translated", None)
    verdicts = {"minizinc": "=====UNSATISFIABLE=====", "smtlib": "unsat"}
    plain = "s UNSATISFIABLE\nInfeasible - objective value 0"
    assert decoded(verdicts.get(format, plain)).exhausted
