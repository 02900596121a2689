"""Random models written as expressions, each with its meaning in plain Python beside it."""

from itertools import product
from typing import NamedTuple

from kenmodel import Model
from kenmodel import model as modelling

NAMES = "all_different circuit count cumulative element lex_less maximum minimum table"
FUNCTIONS = {name: getattr(modelling, name) for name in NAMES.split()}


def number(random, depth, constants):
    """Source text for kenmodel, and for plain Python."""
    if not depth or random.random() < 0.15:
        leaf = random.choice(["x", "y", "z", "x", "y", "z", f"({random.randint(-4, 4)} + 0 * x)"])
        return leaf, leaf
    (a, p), (b, q), (c, r) = (number(random, depth - 1, constants) for _ in range(3))
    n, power = random.choice(constants), random.randint(0, 3)
    sign = random.choice(["+", "-", "*", "//", "%"])
    return random.choice(
        [
            *[(f"({a} {sign} {b})", f"({p} {sign} {q})")] * 4,
            *[(f"({a} {sign} {n})", f"({p} {sign} {n})")] * 2,
            (f"({n} {sign} {a})", f"({n} {sign} {p})"),
            (f"({n} * {a} + {b} - 3 * {c})", f"({n} * {p} + {q} - 3 * {r})"),
            (f"(-{a})", f"(-{p})"),
            (f"({a} ** {power})", f"({p} ** {power})"),
            (f"abs({a})", f"abs({p})"),
            (f"minimum({a}, {b})", f"min({p}, {q})"),
            (f"maximum([{a}, {b}, {c}])", f"max({p}, {q}, {r})"),
            (f"count([{a}, {b}], {c})", f"[{p}, {q}].count({r})"),
            (f"element([{a}, {n}, {b}], {c})", f"[{p}, {n}, {q}][{r}]"),
            (f"element([5, {n}], {c})", f"[5, {n}][{r}]"),
            (
                f"element([[1, {a}, 4], [{n}, 0, 2]], {b}, {c})",
                f"[[1, {p}, 4], [{n}, 0, 2]][{q}][{r}]",
            ),
            condition(random, depth - 1, constants),
        ]
    )


def condition(random, depth, constants):
    if depth and random.random() < 0.35:
        (a, p), (b, q) = (condition(random, depth - 1, constants) for _ in range(2))
        return random.choice(
            [
                (f"({a} & {b})", f"({p} and {q})"),
                (f"({a} | {b})", f"({p} or {q})"),
                (f"({a} ^ {b})", f"({p} != {q})"),
                (f"(~{a})", f"(not {p})"),
                (f"{a}.implies({b})", f"(not {p} or {q})"),
            ]
        )
    if random.random() < 0.3:
        ours, plain = global_constraint(random, max(0, depth - 1), constants)
        return ours, f"safely(lambda: {plain})"
    if random.random() < 0.12:
        a = " * ".join([*random.choices(["x", "y", "z", "2", "-1"], k=2), "x"])
        b = " * ".join(random.choices(["x", "y", "z", "0", "6", "-2"], k=random.randint(1, 2)))
        return f"({a} == {b})", f"({a} == {b})"
    (a, p), (b, q) = (number(random, depth, constants) for _ in range(2))
    sign = random.choice(["==", "!=", "<", "<=", ">", ">="])
    return f"({a} {sign} {b})", f"safely(lambda: {p} {sign} {q})"


def global_constraint(random, depth, constants):
    (a, p), (b, q), (c, r) = (number(random, depth, constants) for _ in range(3))
    values = random.sample([*range(-3, 6), *constants], 5)
    rows = [(random.randint(-2, 4), random.choice(values)) for _ in range(random.randint(0, 12))]
    size, n = random.randint(1, 4), random.randint(0, 3)
    tour = ", ".join(random.sample(["x % 4", "y % 4", "z % 4", str(n)], size))
    tour = tour.replace("% 4", random.choice([f"% {size}", f"% {size}", ""]))
    spans, loads = (
        ", ".join(random.choices(["0", "1", "2", "3", "x % 3", "y % 3", "z"], k=3)) for _ in "ab"
    )
    return random.choice(
        [
            (f"all_different({a}, {b}, {c})", f"len({{{p}, {q}, {r}}}) == 3"),
            (f"{a}.isin({set(values)})", f"{p} in {values}"),
            (f"{a}.isin([{b}, {n}])", f"{p} in [{q}, {n}]"),
            (f"{a}.isin(range(-1, 500, {size}))", f"{p} in range(-1, 500, {size})"),
            (f"table([{a}, {b}], {rows})", f"({p}, {q}) in {rows}"),
            (f"lex_less([{a}, {b}], [{c}, {n}])", f"[{p}, {q}] < [{r}, {n}]"),
            (f"lex_less([{a}], [{b}, {c}])", f"[{p}] < [{q}, {r}]"),
            (f"circuit([{tour}])", f"is_tour([{tour}])"),
            (
                f"cumulative([{a}, {b}, z], [{spans}], [{loads}], {n} + y % 2)",
                f"has_room([{p}, {q}, z], [{spans}], [{loads}], {n} + y % 2)",
            ),
        ]
    )


def safely(comparison):
    try:
        return comparison()
    except (ZeroDivisionError, IndexError):
        return False


def is_tour(successors):
    visited = [0]
    while 0 <= visited[-1] < len(successors) and len(visited) <= len(successors):
        visited.append(successors[visited[-1]])
    return visited[-1] == 0 and sorted(visited[:-1]) == list(range(len(successors)))


def has_room(starts, durations, demands, capacity):
    tasks = list(zip(starts, durations, demands, strict=True))
    loads = [sum(n for s, d, n in tasks if s <= t < s + d) for t in starts]
    return min(*durations, *demands, capacity) >= 0 and max(loads) <= capacity


PLAIN = {"safely": safely, "is_tour": is_tour, "has_room": has_room}


class Case(NamedTuple):
    model: Model
    solutions: list
    """In rising order. With an objective, the optimal ones."""
    objective: int | None


def random_case(random, depth=2, *, wide=False, objective=False):
    """With `wide`, the variables' domains are large ranges, which a constraint then narrows."""
    constants = [-3, -1, 0, 2, 3, 7, 100] + [1000, 12345, -(10**7), 10**12 + 1] * wide
    pool = [*range(-4, 6), *range(3)]
    values = {name: sorted(set(random.sample(pool, random.randint(2, 5)))) for name in "xyz"}
    domains, texts = dict(values), []
    for name in random.sample("xyz", random.randint(1, 3) if wide else 0):
        reach, step = random.choice([70, 200, 5000, 20_000, 10**6, 10**9]), random.choice([1, 1, 3])
        domains[name] = range(random.choice([0, -reach]), reach + 1, step)
        values[name] = sorted(
            {*random.sample(domains[name], 2), *random.sample(domains[name][:9], 1)}
        )
        texts.append(f"{name}.isin({values[name]})")
    model = Model.of(domains)
    scope = FUNCTIONS | dict(zip("xyz", model.terms(), strict=True))
    ours, plain = condition(random, depth, constants)
    model = model.with_constraints(eval(text, scope) for text in [*texts, ours])
    test = eval(f"lambda x, y, z: {plain}", PLAIN)
    solutions = [row for row in product(*values.values()) if test(*row)]
    if not objective:
        return Case(model, solutions, None)
    ours, plain = number(random, depth, constants)
    sense, pick = random.choice([("minimize", min), ("maximize", max)])
    scores = {row: score for row in solutions if (score := _score(plain, row)) is not None}
    best = pick(scores.values(), default=None)
    model = model.with_objective(**{sense: eval(ours, scope)})
    return Case(model, [row for row in scores if scores[row] == best], best)


def _score(plain, row):
    try:
        return eval(f"lambda x, y, z: {plain}", PLAIN)(*row)
    except (ZeroDivisionError, IndexError):
        return None
