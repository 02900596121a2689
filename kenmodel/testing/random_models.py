"""Small random models that are no puzzle at all, with every kind of constraint."""

from collections.abc import Callable
from dataclasses import replace
from math import gcd, prod
from operator import or_, xor
from random import Random

from kenmodel.model import (
    AllDifferent,
    AllOf,
    AnyOf,
    Constraint,
    Fold,
    Linear,
    Model,
    Predicate,
    Product,
    Relation,
    Table,
    WeightedSum,
)

_RELATIONS: list[Relation] = ["=", "=", "<=", "!="]


def random_model(random: Random) -> Model:
    """A model of up to five variables, not all of them outputs.

    It has the awkward cases too: zero, negative values, huge numbers, a variable twice in one
    constraint, and constraints on no variable.
    """
    names = "abcde"[: random.randint(1, 5)]
    model = Model.of({name: random.sample(range(-3, 7), random.randint(1, 4)) for name in names})
    outputs = [v for v in model.outputs if random.random() < 0.85]
    witness = [random.choice(domain) for domain in model.domains]
    constraints = []
    for _ in range(random.randint(1, 4)):
        candidates = [random_constraint(random, model, witness, depth=2) for _ in range(3)]
        constraints.append(max(candidates, key=lambda each: each.holds(witness)))
    return replace(model.with_constraints(*constraints), outputs=tuple(outputs))


def random_constraint(random: Random, model: Model, witness: list[int], depth: int) -> Constraint:
    """A constraint that is likely to hold for the witness."""
    count = random.choice([0, 1, 2, 2, 2, 3, 3, 4, 5])
    if random.random() < 0.2:
        variables = tuple(random.choices(range(len(witness)), k=count))
    else:
        variables = tuple(random.sample(range(len(witness)), min(count, len(witness))))
    values = [witness[v] for v in variables]
    relation, slip = random.choice(_RELATIONS), random.choice([0, 0, 0, 0, 1, -2, 10**30])
    match random.randrange(9 if depth else 7):
        case 0:
            return AllDifferent(variables)
        case 1:
            choices = [-2, -1, -1, 0, 1, 1, 3] * 4 + [10**20]
            coefficients = tuple(random.choice(choices) for _ in variables)
            total = sum(map(int.__mul__, coefficients, values))
            return Linear(variables, coefficients, relation, total + slip)
        case 2:
            weights = [{x: random.randint(-3, 5) for x in model.domains[v][1:]} for v in variables]
            total = sum(each.get(x, 0) for each, x in zip(weights, values, strict=True))
            pairs = tuple(tuple(each.items()) for each in weights)
            return WeightedSum(variables, pairs, relation, total + slip)
        case 3:
            cut = random.choice([len(variables), random.randint(0, len(variables))])
            target = prod(values[:cut]) // (prod(values[cut:]) or 1)
            return Product(variables[:cut], target + slip, variables[cut:])
        case 4:
            steps: list[Callable[[int, int], int]] = [or_, xor, gcd, max, _shift_in]
            step = random.choice(steps)
            return Fold(variables, 0, step, frozenset(random.sample(range(-4, 8), 6)))
        case 5:
            return Predicate(variables, random.choice([_is_sorted, _sum_is_even]))
        case 6:
            rows = [tuple(random.randint(-3, 6) for _ in variables) for _ in range(3)]
            rows += [tuple(random.choice(model.domains[v]) for v in variables) for _ in range(6)]
            return Table(variables, tuple(random.sample(rows, random.randint(0, len(rows)))))
        case kind:
            parts = [
                random_constraint(random, model, witness, depth - 1) for _ in range(min(count, 3))
            ]
            return AnyOf(tuple(parts)) if kind == 7 else AllOf(tuple(parts))


def _shift_in(state: int, value: int) -> int:
    return (2 * state + value) % 7


def _is_sorted(*values: int) -> bool:
    return list(values) == sorted(values)


def _sum_is_even(*values: int) -> bool:
    return sum(values) % 2 == 0
