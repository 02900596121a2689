import shutil
import subprocess
from importlib.util import find_spec
from pathlib import Path
from random import Random
from xml.etree import ElementTree

import pytest
from random_expressions import random_case
from samples import latin_squares, unsolvable

import kenmodel
from kenmodel.model import all_different
from kenmodel.testing import VARIANTS, brute_force, random_model, random_puzzle

PUZZLE = kenmodel.loads("title: a --> <b> ---- &\na a\nb c\na 3+\nb 2\nc 1")
LIST = "<list> r1c1 r1c2 r2c1 r2c2 </list>"


@pytest.fixture(scope="session")
def ace_command(tmp_path_factory):
    """Java spends most of a run on loading classes, so a first run archives them for the rest."""
    package = find_spec("pycsp3")  # Not imported, since that takes over the command line.
    if package is None or not shutil.which("java"):
        pytest.skip("ACE needs Java and the pycsp3 package")
    (jar,) = Path(package.origin).parent.glob("solvers/ace/ACE-*.jar")
    folder = tmp_path_factory.mktemp("ace")
    java = ["java", "-XX:+IgnoreUnrecognizedVMOptions", "-XX:TieredStopAtLevel=1", "-Xlog:disable"]
    kenmodel.export(kenmodel.load("example-6x6"), folder / "first.xml")
    first = [*java, "-XX:ArchiveClassesAtExit=ace.jsa", "-jar", jar, "first.xml"]
    subprocess.run(first, capture_output=True, cwd=folder)
    return [*java, f"-XX:SharedArchiveFile={folder / 'ace.jsa'}", "-jar", jar]


@pytest.fixture
def ace(ace_command, tmp_path):
    def solve(problem, **options):
        file, answer = tmp_path / "problem.xml", tmp_path / "answer"
        kenmodel.export(problem, file, **options)
        command = [*ace_command, file]
        answer.write_bytes(subprocess.run(command, capture_output=True, cwd=tmp_path).stdout)
        return kenmodel.decode(file, answer)

    return solve


@pytest.mark.parametrize("name", ["example-9x9", "example-calcudoku", "example-killer"])
def test_ace_finds_the_grid(ace, name):
    puzzle = kenmodel.load(name)
    assert ace(puzzle).solution == kenmodel.solve(puzzle).solution


def test_ace_tells_none_from_one_from_many(ace):
    assert ace(unsolvable()).status == "unsatisfiable"
    unique = ace(kenmodel.load("example-9x9"), exclude_solution=True)
    assert (unique.count, unique.exhausted) == (1, True)
    assert len(set(ace(latin_squares(3), exclude_solution=True).solutions)) == 2


def test_ace_solves_expressions(ace):
    model = kenmodel.Model.of(dict.fromkeys("abcd", range(-9, 21)))
    a, b, c, d = model.terms()
    stated = (a * b + c * d == 780) & all_different(a + 1, c, 7) & (b % 3 + abs(c - d) == 3)
    assert stated.evaluate(model.named(ace(model.with_constraints(stated)).solution))


@pytest.mark.parametrize(
    "seed", [*range(8), *[pytest.param(n, marks=pytest.mark.slow) for n in range(8, 150)]]
)
def test_ace_agrees_with_brute_force(ace, seed):
    random = Random(seed)
    problem = random_model(random) if seed % 3 else random_puzzle(random, VARIANTS[seed % 6 :: 6])
    expected, result = brute_force(problem), ace(problem)
    assert result.solution in expected if expected else result.status == "unsatisfiable"


@pytest.mark.parametrize("seed", [56, 108, 125, 145, 349, 373, 387])
def test_ace_on_expressions_that_meet_its_quirks(ace, seed):
    case = random_case(Random(seed), objective=seed % 2 == 1)
    result = ace(case.model)
    assert result.solution in case.solutions if case.solutions else result.exhausted
    assert (result.objective, result.optimal) == (case.objective, case.objective is not None)


@pytest.fixture
def decoded(tmp_path):
    def decode(text, problem=PUZZLE):
        kenmodel.export(problem, tmp_path / "p.xml")
        ElementTree.parse(tmp_path / "p.xml")  # No title can break out of the comment.
        (tmp_path / "answer").write_text(text)
        return kenmodel.decode(tmp_path / "p.xml", tmp_path / "answer")

    return decode


@pytest.mark.parametrize(
    "text",
    [
        f"s SATISFIABLE\nv <instantiation> {LIST} <values> 1 2x2 1 </values> </instantiation>",
        f"v <instantiation>\nv {LIST}\nv <values> 1 2\nv 2 1 </values>\ns SATISFIABLE",
        f"<instantiation>\n  {LIST}\n  <values> * 2 2 1 </values>\n</instantiation>",
    ],
)
def test_each_way_to_write_an_answer(decoded, text):
    assert decoded(text).solution == ((1, 2), (2, 1))


@pytest.mark.parametrize(
    ("values", "error"),
    [("1 2 2", "r2c2 has no value"), ("1x9999999", "not a value"), ("2 1 1 2", "gave a grid")],
)
def test_a_bad_answer_is_refused(decoded, values, error):
    with pytest.raises(kenmodel.KenmodelError, match=error):
        decoded(f"s SATISFIABLE\nv {LIST} <values> {values} </values>")


def test_a_decoded_answer_is_checked_against_the_expression(decoded):
    model = kenmodel.Model.of({"x1": range(3), "x2": range(3)})
    x, y = model.terms()
    with pytest.raises(kenmodel.VerificationError, match="breaks x1 < x2"):
        decoded("<list> x1 x2 </list> <values> 2 1 </values>", model.with_constraints(x < y))
