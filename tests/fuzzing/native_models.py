"""Models at and past each of the engine's limits."""

from dataclasses import fields, replace
from itertools import combinations
from math import prod

from kenmodel.model import AllDifferent, AnyOf, Linear, Model, Product, Table, WeightedSum
from kenmodel.testing.random_models import random_constraint

EDGES = [
    sign * (2**power + step)
    for power in (15, 30, 31, 45, 61, 63, 64)
    for step in (-1, 0, 1)
    for sign in (1, -1)
]
_VALUES = [-(10**9), -(2**29), -65536, -2, -1, 0, 1, 2, 3, 46341, 2**29, 10**9 - 1, 10**9]
_RELATIONS = ["=", "=", "<=", "!="]


def extreme_model(random, most_assignments):
    """Its domains shrink as they go, so that a brute force can still try every assignment."""
    domains = []
    for _ in range(random.choice([1, 2, 3, 4, 5, 6, 8, 16, 17, 64, 65])):
        room = most_assignments // (prod(map(len, domains)) or 1)
        same = domains and random.random() < 0.4
        domains.append((domains[-1] if same else _domain(random))[:room])
    random.shuffle(domains)
    model = Model.of({f"x{i}": domain for i, domain in enumerate(domains)})
    witness = [random.choice(domain or [0]) for domain in domains]
    filled = replace(model, domains=tuple(domain or (0,) for domain in model.domains))
    constraints = [_constraint(random, filled, witness) for _ in range(random.randint(1, 6))]
    if random.random() < 0.9:  # Most models should outlive their first constraint.
        constraints = [each for each in constraints if each.holds(witness)]
    outputs = [v for v in model.outputs if random.random() < 0.9]
    return replace(model.with_constraints(*constraints), outputs=tuple(outputs))


def _domain(random):
    match random.randrange(40):
        case 0:
            return []
        case 1 | 2 | 3:
            least = random.choice([-(10**9), -32, 0, 1, 10**9 - 63])
            return list(range(least, least + random.choice([63, 64])))
        case kind:
            return random.sample(_VALUES if kind < 14 else range(-2, 5), random.randint(1, 5))


def _number(random):
    return random.choice(EDGES) if random.random() < 0.1 else random.randint(-3, 3)


def _constraint(random, model, witness):
    count = min(len(witness), random.choice([1, 2, 2, 3, 3, 4, 6, 16, 17, 65]))
    pick = random.choices if random.random() < 0.1 else random.sample
    variables = tuple(pick(range(len(witness)), k=count))
    match random.randrange(8):
        case 0:
            return random_constraint(random, model, witness, depth=2)
        case 1:
            return AllDifferent(variables)
        case 2:
            rows = [[random.choice(model.domains[v]) for v in variables] for _ in range(count * 3)]
            rows += [[witness[v] for v in variables], [_number(random) for _ in variables]]
            return Table(variables, tuple(map(tuple, rows)))
        case 3:
            weights = [{x: _number(random) for x in model.domains[v][:6]} for v in variables]
            total = sum(w.get(witness[v], 0) for w, v in zip(weights, variables, strict=True))
            pairs = tuple(tuple(each.items()) for each in weights)
            return WeightedSum(variables, pairs, random.choice(_RELATIONS), total)
        case 4:
            orders = (random.sample(variables, count) for _ in range(random.choice([2, 3, 34, 35])))
            return AnyOf(tuple(_arithmetic(random, tuple(each), witness) for each in orders))
        case 5:
            nest = _arithmetic(random, variables, witness)
            for _ in range(random.choice([1, 2, 3, 40])):
                nest = AnyOf((nest, _arithmetic(random, variables[:2], witness)))
            return nest
    return _arithmetic(random, variables, witness)


def _arithmetic(random, variables, witness):
    values = [witness[v] for v in variables]
    slip = _number(random) if random.random() < 0.2 else 0
    if random.random() < 0.6:
        coefficients = tuple(_number(random) for _ in variables)
        total = sum(map(int.__mul__, coefficients, values))
        return Linear(variables, coefficients, random.choice(_RELATIONS), total + slip)
    cut = random.choice([len(variables), len(variables), 1, 1, 0, 2])
    target = prod(values[:cut]) // (prod(values[cut:]) or 1)
    return Product(variables[:cut], target + slip, variables[cut:])


def pigeonholes(holes):
    """The one output must take its spare hole. Ruling out the others takes many conflicts."""
    others = {f"x{i}": range(holes) for i in range(holes)}
    model = Model.of({"output": range(holes + 1)}).with_variables(others)
    pairs = combinations(range(holes + 1), 2)
    return model.with_constraints(*[Linear(pair, (1, -1), "!=", 0) for pair in pairs])


def malformed(random, value):
    """The constraint or tuple with one part spoilt, as a caller who skips the checks might."""
    if isinstance(value, tuple) and value and random.random() < 0.8:
        place = random.randrange(len(value))
        return (*value[:place], malformed(random, value[place]), *value[place + 1 :])
    if hasattr(value, "holds"):
        name = random.choice(fields(value)).name
        return replace(value, **{name: malformed(random, getattr(value, name))})
    return random.choice([None, "", "<", 0.5, (), [0], (0, 0), ((),), -1, 0, random.choice(EDGES)])
