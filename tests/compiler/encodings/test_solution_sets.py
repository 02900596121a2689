from itertools import product
from random import Random

import pytest
from pysat.solvers import Solver
from samples import latin_squares

import kenmodel
from kenmodel.compiler.encodings.cnf import CnfEncoding, encoder
from kenmodel.compiler.encodings.linear import LinearEncoding
from kenmodel.testing import VARIANTS, brute_force, check_solutions, random_model, random_puzzle

AMO, CAGES = CnfEncoding.CHOICES["amo"], CnfEncoding.CHOICES["cages"]


def problems(seed, count, max_size):
    random = Random(seed)
    for _ in range(count):
        yield random_puzzle(random, random.sample(VARIANTS, 2), max_size=max_size)
        yield random_model(random)


@pytest.mark.parametrize(("amo", "cages"), list(product(AMO, CAGES)))
def test_every_cnf_has_exactly_the_solutions(amo, cages):
    for number, problem in enumerate(problems(amo + cages, 6, 4)):
        tighten = "yes" if number % 3 == 2 else "no"
        check_solutions(f"sat:amo={amo},cages={cages},tighten={tighten}", problem)


@pytest.mark.parametrize("cages", LinearEncoding.CHOICES["cages"])
def test_every_linear_program_has_exactly_the_solutions(cages):
    for problem in problems(cages, 12, 3):
        check_solutions(f"mip:cages={cages},tighten=no", problem)


@pytest.mark.parametrize("amo", AMO)
@pytest.mark.parametrize("size", [1, 2, 5, 13, 32])
def test_a_variable_takes_exactly_one_value(amo, size):
    model = kenmodel.Model.of({"x": range(size)})
    assert kenmodel.solve(model, f"sat:amo={amo}", limit=None).count == size


def test_the_options_change_the_formula():
    puzzle = kenmodel.load("example-6x6")
    options = [f"cages={x}" for x in ("table", "diagram", "adder")]
    options += [f"amo={x}" for x in ("product", "sequential", "ladder", "bitwise", "totalizer")]
    clauses = {kenmodel.solve(puzzle, f"sat:{x},tighten=no").stats["clauses"] for x in options}
    assert len(clauses) == len(options)


@pytest.mark.parametrize("opening", ["c p show ", "c ind "])
def test_the_projected_count_is_the_number_of_solutions(tmp_path, opening):
    for problem in problems(0, 10, 3):
        kenmodel.export(problem, tmp_path / "p.cnf", encoding="amo=sequential,cages=adder")
        lines = (tmp_path / "p.cnf").read_text().splitlines()
        named = [line.removeprefix(opening) for line in lines if line.startswith(opening)]
        shown = {int(word) for line in named for word in line.split()}
        clauses = [[*map(int, line.split()[:-1])] for line in lines if line[0] not in "cp"]
        count = 0
        with Solver("minisat22", clauses) as solver:
            while solver.solve():
                count += 1
                solver.add_clause([-x for x in solver.get_model() if abs(x) in shown])
        assert count == len(brute_force(problem))


def test_a_formula_past_its_limit_is_unknown_and_not_exported(monkeypatch, tmp_path):
    monkeypatch.setattr(encoder, "_MAX_CLAUSES", 100)
    result = kenmodel.solve(latin_squares(4), "sat")
    assert result.status == "unknown" and "limit of 100 clauses" in result.reason
    with pytest.raises(kenmodel.Unsupported):
        kenmodel.export(latin_squares(4), tmp_path / "p.cnf")
    assert not list(tmp_path.iterdir())
