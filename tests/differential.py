"""Compares the solution sets of `native` and `sat` on random models.

The tests run a few hundred. For a long run: python tests/differential.py 100000
"""

import argparse
import sys
from collections import Counter
from dataclasses import replace
from math import prod
from random import Random

import kenmodel
from kenmodel.benchmarking import random_board
from kenmodel.model import AllDifferent, Linear, Model, Product, WeightedSum
from kenmodel.testing import random_model, random_puzzle

MOST_SOLUTIONS = 600


def medium_model(random):
    """A bare model, a lowered variant, or something larger than a brute force can take."""
    kind = random.random()
    if kind < 0.4:
        return random_model(random)
    if kind < 0.8:
        return kenmodel.lower(random_puzzle(random, max_size=random.choice([4, 5])))
    if kind < 0.9:
        return _long_sums(random)
    board = random_board(
        random.randint(5, 7), random.getrandbits(32), max_cage=random.randint(3, 7)
    )
    model = kenmodel.lower(board)
    return replace(model, outputs=model.outputs[: random.choice([8, 49, 49])])


def _long_sums(random):
    """Too many variables to tabulate, so the sum propagator and its explanations do the work."""
    count = random.randint(17, 19)
    model = Model.of({f"x{i}": random.sample(range(-2, 5), 2 + (i < 3)) for i in range(count)})
    witness = [random.choice(domain) for domain in model.domains]
    constraints = [AllDifferent((0, 1))]
    for relation in ("=", "=", "=", "<="):
        factors = [random.randint(-4, 4) for _ in witness]
        total = sum(map(int.__mul__, factors, witness))
        if random.random() < 0.5:
            constraints.append(Linear(model.outputs, factors, relation, total))
        else:
            weights = [[(x, f * x) for x in d] for f, d in zip(factors, model.domains, strict=True)]
            constraints.append(WeightedSum(model.outputs, weights, relation, total))
    if random.random() < 0.3:
        constraints.append(Product(model.outputs, prod(witness)))
    return model.with_constraints(*constraints)


def disagreement(model, tally=None):
    """What is wrong, if anything. Past MOST_SOLUTIONS, both must at least get that far."""
    comparison = kenmodel.compare(model, ["native", "sat"], limit=MOST_SOLUTIONS, timeout=None)
    native, sat = comparison.results
    if tally is not None:
        tally["whole sets" if native.exhausted else f"first {MOST_SOLUTIONS} only"] += 1
        tally["solutions"] += native.count
    if comparison.faults or native.reason or sat.reason or native.count != sat.count:
        return f"{comparison.faults or (native.reason, sat.reason)}\n{model}"
    return None


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("count", type=int)
    parser.add_argument("--first-seed", type=int, default=0)
    arguments = parser.parse_args()
    tally = Counter()
    for seed in range(arguments.first_seed, arguments.first_seed + arguments.count):
        if fault := disagreement(medium_model(Random(seed)), tally):
            sys.exit(f"seed {seed}: {fault}")
    print(f"No disagreement on {arguments.count:,} models: {dict(tally)}")


if __name__ == "__main__":
    main()
