"""The random puzzles and bare models."""

from dataclasses import replace
from itertools import pairwise
from math import prod

import kenmodel
from kenmodel.benchmarking import random_board
from kenmodel.model import AllDifferent, Linear, Model, Product, WeightedSum
from kenmodel.rules.cells import digits_in
from kenmodel.testing import random_model, random_puzzle
from kenmodel.testing.random_puzzles import puzzle_of_size, random_variants

_SHARE_OF_VARIANTS = {5: 0.6, 6: 0.3, 7: 0.15, 8: 0.05, 9: 0.05}  # Large ones are slow in `sat`.


def campaign_puzzle(random, size):
    """A mixture of variants, or at times a large classic board on a well-mixed Latin square."""
    if size < 5 or random.random() < _SHARE_OF_VARIANTS.get(size, 0):
        variants = set(random_variants(random))
        if size in (2, 3):  # No such square has sound diagonals, so the cages would not matter.
            variants.discard("diagonals")
        return puzzle_of_size(random, variants, size)
    board = random_board(size, random.getrandbits(32))
    if random.random() < 0.8:
        return board
    cages = random.sample(board.cages, len(board.cages))
    return replace(board, cages=[replace(cages[0], target=cages[0].target + 1), *cages[1:]])


def stiff_puzzle(random, size):
    """Sums alone, on cages of three or four cells, which propagation does little for."""
    board = random_board(size, random.getrandbits(32), min_cage=3)
    grid = kenmodel.solve(board).solution
    sums = [kenmodel.Cage("+", sum(digits_in(grid, c.cells)), c.cells) for c in board.cages]
    return replace(board, cages=sums)


def variants_of(puzzle):
    """The variants that the puzzle really has. One that was asked for need not have come up."""
    operations = {cage.operation for cage in puzzle.all_cages}
    has = {name: name in operations for name in ("hidden", "mod", "pow", "or")} | {
        "zero": 0 in puzzle.digits,
        "negative": puzzle.digits[0] < 0,
        "digit_list": any(b - a > 1 for a, b in pairwise(puzzle.digits)),
        "uncaged": puzzle.uncaged,
        "givens": puzzle.givens,
        "rectangle": puzzle.rows != puzzle.columns,
        "twins": puzzle.twin_cages,
        "distinct_cages": puzzle.distinct_cages,
        "boxes": any(map(_is_box, puzzle.regions)),
        "regions": not all(map(_is_box, puzzle.regions)),
        "diagonals": puzzle.diagonals,
        "less_than": puzzle.less_than,
        "largest_leads": puzzle.lead == "largest" and operations & {"sub", "div", "hidden"},
        "hidden_pairs": puzzle.hidden == "pairs" and "hidden" in operations,
    }
    return [name for name, present in has.items() if present]


def _is_box(region):
    height, width = (len(set(lines)) for lines in zip(*region, strict=True))
    return min(height, width) > 1 and height * width == len(region)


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
