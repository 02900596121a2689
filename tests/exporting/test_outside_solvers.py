import shutil
import subprocess
from pathlib import Path
from random import Random

import pytest
from samples import unsolvable

import kenmodel
from kenmodel.formats import bundled
from kenmodel.testing import VARIANTS, brute_force, random_model, random_puzzle

COMMANDS = {
    "cadical": ("cnf", ["cadical", "{file}"]),
    "glpsol -o": ("mps", ["glpsol", "--freemps", "{file}", "-o", "{answer}"]),
    "glpsol -w": ("mps", ["glpsol", "--freemps", "{file}", "-w", "{answer}"]),
    "cbc": ("mps", ["cbc", "{file}", "solve", "solu", "{answer}"]),
}


@pytest.fixture(params=COMMANDS)
def outside(request, tmp_path):
    suffix, command = COMMANDS[request.param]
    if not shutil.which(command[0]):
        pytest.skip(f"{command[0]} is not installed")

    def solve(problem):
        file, answer = tmp_path / f"problem.{suffix}", tmp_path / "answer"
        kenmodel.export(problem, file)
        words = [word.format(file=file, answer=answer) for word in command]
        printed = subprocess.run(words, capture_output=True, text=True).stdout
        assert "warning" not in printed.lower()
        if "{answer}" not in command:
            Path(answer).write_text(printed)
        return kenmodel.decode(file, answer)

    return solve


@pytest.mark.parametrize("name", [name for name in bundled() if name != "example-9x9"])
def test_the_grid_comes_back(outside, name):
    puzzle = kenmodel.load(name)
    assert outside(puzzle).solution == kenmodel.solve(puzzle, "csp").solution


def test_no_solution_comes_back(outside):
    assert outside(unsolvable()).status == "unsatisfiable"


def test_every_variant_and_bare_models(outside):
    random = Random(1)
    problems = [random_puzzle(random, [variant]) for variant in VARIANTS]
    for problem in problems + [random_model(random) for _ in range(30)]:
        expected, result = brute_force(problem), outside(problem)
        assert result.solution in expected if expected else result.status == "unsatisfiable"
