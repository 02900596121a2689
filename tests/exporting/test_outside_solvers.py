import re
import shutil
import subprocess
from random import Random

import pytest
from random_expressions import random_case
from samples import latin_squares, unsolvable

import kenmodel
from kenmodel import Model
from kenmodel.model import circuit, cumulative, element, lex_less, maximum
from kenmodel.testing import VARIANTS, brute_force, random_model, random_puzzle

COMMANDS = [
    ("cnf", "cadical {file}"),
    ("cnf", "minisat {file} {answer}"),
    ("mps", "glpsol --freemps {file} -o {answer}"),
    ("mps-fixed", "glpsol --mps {file} -w {answer}"),
    ("lp", "glpsol --lp {file} -w {answer}"),
    ("mps", "cbc {file} solve solu {answer}"),
    ("mps-fixed", "cbc {file} solve solu {answer}"),
    ("lp", "cbc {file} solve solu {answer}"),
    ("mps", "highs 0"),
    ("mps-fixed", "highs 1"),
    ("lp", "highs 4"),
    ("opb", "clasp {file}"),
    ("mzn", "minizinc {file}"),
    ("smt2", "z3 {file}"),
]
# MiniSat's greeting; Debian's MiniZinc on its own library; MiniZinc on finding no solution.
NOT_ABOUT_THE_FILE = "setting fpu|overrides a global constraint file|model inconsistency"


def run_highs(file, answer, style):
    highspy = pytest.importorskip("highspy")
    highs = highspy.Highs()
    highs.setOptionValue("output_flag", False)
    assert highs.readModel(str(file)) == highspy.HighsStatus.kOk
    highs.run()
    highs.writeSolution(str(answer), style)


@pytest.fixture(params=COMMANDS, ids=lambda each: f"{each[0]}-{each[1].split()[0]}")
def outside(request, tmp_path):
    format, command = request.param[0], request.param[1].split()
    if command[0] != "highs" and not shutil.which(command[0]):
        pytest.skip(f"{command[0]} is not installed")

    def solve(problem, **options):
        file, answer = tmp_path / f"problem.{format[:4].strip('-')}", tmp_path / "answer"
        kenmodel.export(problem, file, format, **options)
        if command[0] == "highs":
            run_highs(file, answer, int(command[1]))
            return kenmodel.decode(file, answer)
        words = [word.format(file=file, answer=answer) for word in command]
        done = subprocess.run(words, capture_output=True, text=True)
        remarks = re.findall(r".*(?:warning|###).*", (done.stdout + done.stderr).lower())
        assert not [x for x in remarks if not re.search(NOT_ABOUT_THE_FILE, x)]
        if "{answer}" not in command:
            answer.write_text(done.stdout)
        return kenmodel.decode(file, answer)

    solve.format = format
    return solve


@pytest.mark.parametrize("name", ["example-6x6", "example-calcudoku"])
def test_the_grid_comes_back(outside, name):
    puzzle = kenmodel.load(name)
    assert outside(puzzle).solution == kenmodel.solve(puzzle, "csp").solution


def test_no_solution_comes_back(outside):
    assert outside(unsolvable()).status == "unsatisfiable"


def test_excluding_the_solution_tells_unique_from_ambiguous(outside):
    unique = outside(kenmodel.load("example-4x4"), exclude_solution=True)
    assert (unique.status, unique.count, unique.exhausted) == ("solved", 1, True)
    assert len(set(outside(latin_squares(3), exclude_solution=True).solutions)) == 2


def test_every_variant_and_bare_models(outside):
    random = Random(1)
    problems = [random_puzzle(random, VARIANTS[start::6]) for start in range(6)]
    for problem in problems + [random_model(random) for _ in range(10)]:
        expected, result = brute_force(problem), outside(problem)
        assert result.solution in expected if expected else result.status == "unsatisfiable"


@pytest.mark.filterwarnings("ignore:DIMACS CNF has no place")
@pytest.mark.parametrize("seed", [1, 2, 3, 4, 5, 6, 10, 15])
def test_random_expressions(outside, seed):
    case = random_case(Random(seed), wide=seed % 4 > 1, objective=seed % 2 == 1)
    excluding = seed % 5 == 0 and bool(case.solutions)
    result = outside(case.model, exclude_solution=excluding)
    assert result.count == min(len(case.solutions), 1 + excluding)
    if outside.format != "cnf" or case.objective is None or excluding:
        assert set(result.solutions) <= set(case.solutions)
        assert (result.objective, result.optimal) == (case.objective, case.objective is not None)


def test_optima_with_a_constant_and_global_constraints(outside):
    if outside.format == "cnf":
        pytest.skip("CNF has no objective")
    model = Model.of({"next": [range(4)] * 4, "start": [range(-2, 5)] * 3})
    after, starts = model.terms()
    miles = [[0, 3, 9, 4], [2, 0, 5, 8], [7, 6, 0, 1], [5, 9, 2, 0]]
    end = maximum(starts[0] + 3, starts[1] + 2, starts[2] + 2)
    model = model.with_constraints(
        circuit(after), cumulative(starts, [3, 2, 2], [2, 1, 1], 2), lex_less(starts[1:], starts)
    )
    result = outside(model.with_objective(maximize=100 - end - sum(map(element, miles, after))))
    assert (result.objective, result.optimal) == (83, True)


@pytest.mark.skipif(not shutil.which("minizinc"), reason="minizinc is not installed")
@pytest.mark.parametrize("options", ["--json-stream", "--output-mode json", "-a -s"])
def test_each_way_that_minizinc_prints(tmp_path, options):
    model, file = Model.of({"time": range(5)}), tmp_path / "problem.mzn"
    kenmodel.export(model.with_objective(maximize=model.terms()[0]), file)
    printed = subprocess.run(["minizinc", *options.split(), file], capture_output=True).stdout
    (tmp_path / "answer").write_bytes(printed)
    result = kenmodel.decode(file, tmp_path / "answer")
    assert (result.values, result.optimal) == ({"time": 4}, True)


def test_awkward_names(outside):
    names = "x2 x1 r1 X2 t1 m1 rhs cost e inflow name max st objective time sat int div domain"
    names = [
        *names.split(),
        "q_3",
        "q[3]",
        "é",
        "变量",
        "#1",
        "",
        "a\nb;--> %",
        "L" * 300,
        "L" * 301,
    ]
    model = Model.of({x: range(n, n + 3) if n % 4 else [n, n + 2] for n, x in enumerate(names)})
    model = model.with_constraints(x > n + 1 for n, x in enumerate(model.terms()))
    assert outside(model).values == {name: n + 2 for n, name in enumerate(names)}
