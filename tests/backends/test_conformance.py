from random import Random

import pytest
from hypothesis import given, settings
from samples import latin_squares, miscounted_rows, seeds, with_large_cage

import kenmodel
from kenmodel.backends.registry import available
from kenmodel.testing import (
    VARIANTS,
    brute_force,
    check_backend,
    check_solutions,
    random_model,
    random_puzzle,
)

BACKENDS = list(available())


def size_for(backend):
    return 3 if backend.startswith("mip") else 4  # A MIP solver starts afresh for each solution.


def test_our_backends_all_load():
    assert {"sat", "cpsat", "mip", "constraint", "csp"} <= set(BACKENDS)


@pytest.mark.parametrize("backend", BACKENDS)
def test_the_conformance_suite(backend):
    check_backend(backend, examples=10, max_size=size_for(backend))


@pytest.mark.parametrize("backend", BACKENDS)
@pytest.mark.parametrize("variant", [None, *VARIANTS])
@settings(max_examples=6)
@given(random=seeds)
def test_each_variant_has_the_solutions_of_a_brute_force(backend, variant, random):
    variants = [variant] if variant else []
    check_solutions(backend, random_puzzle(random, variants, max_size=size_for(backend)))


@pytest.mark.parametrize("backend", BACKENDS)
@settings(max_examples=35)
@given(random=seeds)
def test_mixed_variants_and_bare_models_have_the_solutions_of_a_brute_force(backend, random):
    check_solutions(backend, random_puzzle(random, max_size=size_for(backend)))
    check_solutions(backend, random_model(random))


def test_random_puzzles_are_unique_ambiguous_and_unsolvable():
    random = Random(0)
    counts = [min(2, len(brute_force(random_puzzle(random)))) for _ in range(100)]
    assert min(map(counts.count, (0, 1, 2))) >= 10


@pytest.mark.parametrize("backend", [*BACKENDS, "cpsat:threads=4"])
def test_there_are_576_latin_squares_of_order_4(backend):
    result = kenmodel.solve(latin_squares(4), backend, limit=None)
    assert (len(set(result.solutions)), result.count, result.exhausted) == (576, 576, True)


@pytest.mark.parametrize(
    "backend",
    [
        "sat:cadical153",
        "sat:cadical195",
        "sat:cadical300",
        "sat:glucose4",
        "sat:maplechrono",
        "sat:minisat22",
        "sat:kissat404",
        "sat:lingeling",
        "mip:highs",
        "mip:cbc",
        "cpsat:threads=2,seed=7",
    ],
)
def test_every_solver_option_enumerates_and_refutes(backend):
    check_solutions(backend, latin_squares(3))
    check_solutions(backend, kenmodel.load("example-4x4"))


@pytest.mark.parametrize("backend", ["auto", "sat", "cpsat"])
@pytest.mark.parametrize(("operation", "cells"), [("+", 20), ("x", 37)])
def test_large_cages(backend, operation, cells):
    puzzle = with_large_cage(operation, cells)
    assert operation == "+" or puzzle.cages[0].target > 2**64
    assert kenmodel.solve(puzzle, backend).status == "solved"


@pytest.mark.parametrize("backend", BACKENDS)
def test_statistics(backend):
    stats = dict(kenmodel.solve(kenmodel.load("example-4x4"), backend).stats)
    build, solve, total = map(stats.pop, ["build_seconds", "solve_seconds", "seconds"])
    assert build > 0 and solve > 0 and total == pytest.approx(build + solve)
    assert stats


@pytest.mark.parametrize("backend", ["auto", "sat", "cpsat", "mip"])
def test_line_totals_refute_a_miscount(backend):
    assert kenmodel.solve(miscounted_rows(), backend).status == "unsatisfiable"


def test_cpsat_does_not_enumerate_the_insides_of_an_option_that_is_off():
    puzzle = kenmodel.loads(
        "digits: -6..-1\nlead: largest\nboxes: 2x3\n"
        "aabccc\naabbbd\neafbgd\neehhgi\neejkli\nmmjkll\n"
        "a 14-\nb -720x\nc 8-\nd 1-\ne 16-\nf = -1\ng -7+\nh 18x\ni 6x\nj 24x\nk 1mod\nl -12x\nm 2-"
    )
    results = kenmodel.compare(puzzle, ["cpsat", "sat"], limit=None, timeout=60).results
    assert results[0].exhausted and set(results[0].solutions) == set(results[1].solutions) != set()
