from math import prod
from operator import or_

import pytest
from hypothesis import given, settings
from samples import latin_squares, seeds

from kenmodel import Cage, Puzzle, lower
from kenmodel.compiler.rewrites import rewrite
from kenmodel.compiler.rewrites.diagrams import diagram_of, steps_for_sum
from kenmodel.compiler.rewrites.presolve import tightened
from kenmodel.compiler.rewrites.sums import terms_of
from kenmodel.model import (
    AllDifferent,
    AllOf,
    AnyOf,
    Fold,
    Linear,
    Model,
    Product,
    Table,
    WeightedSum,
)
from kenmodel.model.constraints import KINDS, scope
from kenmodel.testing import brute_force, random_model


def kinds_in(constraints):
    nested = [kinds_in(each.parts) for each in constraints if isinstance(each, AnyOf | AllOf)]
    return {type(each) for each in constraints}.union(*nested)


@settings(max_examples=400)
@given(seeds)
def test_any_set_of_kinds_is_supplied_with_the_same_solutions(random):
    model = random_model(random)
    accepts = {Table} | {kind for kind in sorted(KINDS, key=str) if random.random() < 0.6}
    tighten, rows = random.random() < 0.5, random.choice([0, 0, 3, 100])
    rewritten = rewrite(model, accepts, tighten=tighten, table_rows=rows)
    assert kinds_in(rewritten.constraints) <= accepts
    assert brute_force(rewritten) == brute_force(model)


@settings(max_examples=200)
@given(seeds)
def test_a_diagram_has_one_path_a_solution(random):
    model = random_model(random)
    constraint = model.constraints[0]
    alone = Model(model.names, model.domains, (constraint,), scope(constraint))
    steps = 10**6
    if isinstance(constraint, Linear | WeightedSum):
        terms = terms_of(constraint, model.domains)
        steps = steps_for_sum(terms, constraint.relation, constraint.constant)
    assert diagram_of(constraint, model.domains, steps).path_count() == len(brute_force(alone))


def test_the_diagram_of_a_whole_grid_is_known_to_be_huge_before_it_is_built():
    model = lower(latin_squares(32))
    total = Linear(model.outputs, (1,) * 1024, "=", 32 * 528)
    assert steps_for_sum(terms_of(total, model.domains), "=", total.constant) > 200_000_000


def test_tables_leave_out_what_the_lines_forbid():
    bent = Cage("+", 4, [(1, 1), (1, 2), (2, 1)])
    others = [(r, c) for r in (1, 2, 3) for c in (1, 2, 3) if (r, c) not in bent.cells]
    model = rewrite(lower(Puzzle(3, 3, [bent], uncaged=others)), {Table, AllDifferent})
    assert model.constraints[-1] == Table((0, 1, 3), ((2, 1, 1),), bent)


@pytest.mark.parametrize(("factor", "solvable"), [(1, True), (10**9 + 7, False)])
def test_a_huge_product_becomes_small_exponents(factor, solvable):
    model = Model.of({f"x{i}": [6, 7] for i in range(100)})
    product = Product(model.outputs, prod([6] * 60 + [7] * 40) * factor)
    rewritten = rewrite(model.with_constraints(product), {Table, WeightedSum, Fold, AnyOf})
    sums = [each.constant for each in rewritten.constraints if isinstance(each, WeightedSum)]
    assert sums == [60, 60, 40]
    assert (rewritten.violated((6,) * 60 + (7,) * 40) is None) == solvable


def test_tightening_finds_singles_and_bounds():
    model = Model.of(dict.fromkeys("abc", range(1, 4)))
    model = model.with_constraints(AllDifferent((0, 1, 2)), Linear((0, 1), (1, 1), "<=", 3))
    assert tightened(model).domains == ((1, 2), (1, 2), (3,))


@settings(max_examples=150)
@given(seeds)
def test_a_long_bitwise_or_is_stated_bit_by_bit(random):
    least = random.choice([-4, 0])
    model = Model.of({name: random.sample(range(least, 8), 3) for name in "abcde"})
    target = random.choice([*range(-9, 10), 10**30])
    model = model.with_constraints(Fold(model.outputs, 0, or_, frozenset({target})))
    rewritten = rewrite(model, KINDS - {Product})
    assert Fold not in kinds_in(rewritten.constraints)
    assert brute_force(rewritten) == brute_force(model)
