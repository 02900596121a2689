"""Well-known problems, each stated once for any modelling tool. See `modelling.py`.

A problem returns its constraints, and perhaps an objective to minimise or a wish for all solutions.
"""

from collections.abc import Callable
from itertools import combinations, pairwise
from math import dist, prod
from random import Random
from typing import Any, NamedTuple

import kenmodel


class Stated(NamedTuple):
    constraints: list[Any]
    minimize: Any = None
    every_solution: bool = False


PROBLEMS: dict[str, Callable[[Any], Stated]] = {}
_PUZZLE = kenmodel.load("example-9x9")


def problem(title: str) -> Callable[[Any], Any]:
    return lambda state: PROBLEMS.setdefault(title, state)


def _rows(cells: list[Any], width: int) -> list[list[Any]]:
    return [cells[start : start + width] for start in range(0, len(cells), width)]


def _columns(cells: list[Any], width: int) -> list[list[Any]]:
    return [cells[start::width] for start in range(width)]


def _dot(numbers: Any, variables: Any) -> Any:
    return sum(n * x for n, x in zip(numbers, variables, strict=True))


def alphametic(tool: Any, text: str) -> Stated:
    *words, total = everything = text.split()
    letters = sorted(set("".join(everything)))
    digit = dict(zip(letters, tool.variables(len(letters), 0, 9), strict=True))

    def number(word: str) -> Any:
        return sum(10**place * digit[x] for place, x in enumerate(reversed(word)))

    leading = [digit[x] > 0 for x in sorted({word[0] for word in everything})]
    addition = sum(map(number, words)) == number(total)
    return Stated([addition, tool.all_different([*digit.values()]), *leading])


@problem("SEND + MORE")
def money(tool: Any) -> Stated:
    return alphametic(tool, "SEND MORE MONEY")


@problem("SATURN + URANUS + …")
def planets(tool: Any) -> Stated:
    return alphametic(tool, "SATURN URANUS NEPTUNE PLUTO PLANETS")


@problem("30 queens")
def queens(tool: Any, size: int = 30) -> Stated:
    x = tool.variables(size, 0, size - 1)
    return Stated([tool.all_different([q + s * i for i, q in enumerate(x)]) for s in (-1, 0, 1)])


@problem("8 queens, all")
def all_queens(tool: Any) -> Stated:
    return queens(tool, 8)._replace(every_solution=True)


@problem("5×5 magic square")
def magic_square(tool: Any, n: int = 5) -> Stated:
    x = tool.variables(n * n, 1, n * n)
    lines = [*_rows(x, n), *_columns(x, n), x[:: n + 1], x[n - 1 : -1 : n - 1]]
    return Stated([tool.all_different(x), *[sum(line) == (n**3 + n) // 2 for line in lines]])


@problem("9×9 KenKen")
def kenken(tool: Any) -> Stated:
    cells = tool.variables(81, 1, 9)
    rules = [tool.all_different(line) for line in (*_rows(cells, 9), *_columns(cells, 9))]
    for cage in _PUZZLE.cages:
        x, t = [cells[9 * r + c - 10] for r, c in cage.cells], cage.target
        if cage.operation == "sub":
            rules.append(abs(x[0] - x[1]) == t)
        elif cage.operation == "div":
            rules.append((x[0] == t * x[1]) | (x[1] == t * x[0]))
        else:
            rules.append((prod if cage.operation == "mul" else sum)(x) == t)
    return Stated(rules)


@problem("magic sequence of 30")
def magic_sequence(tool: Any, n: int = 30) -> Stated:
    x = tool.variables(n, 0, n - 1)
    return Stated([*[x[i] == tool.count(x, i) for i in range(n)], sum(x) == n])


@problem("all-interval series of 12")
def all_interval(tool: Any, n: int = 12) -> Stated:
    x = tool.variables(n, 0, n - 1)
    steps = [abs(a - b) for a, b in pairwise(x)]
    return Stated([tool.all_different(x), tool.all_different(steps), x[0] < x[-1]])


@problem("Langford pairs of 11")
def langford(tool: Any, n: int = 11) -> Stated:
    x = tool.variables(2 * n, 0, 2 * n - 1)
    return Stated([tool.all_different(x), *[x[n + k] == x[k] + k + 2 for k in range(n)]])


@problem("Costas array of 10")
def costas(tool: Any, n: int = 10) -> Stated:
    x = tool.variables(n, 1, n)
    rows = [[x[i + gap] - x[i] for i in range(n - gap)] for gap in range(1, n - 1)]
    return Stated([tool.all_different(each) for each in (x, *rows)])


@problem("block design (9, 12, 4, 3, 1)")
def block_design(tool: Any, v: int = 9, b: int = 12, r: int = 4, k: int = 3) -> Stated:
    x = tool.variables(v * b, 0, 1)
    rows, columns = _rows(x, b), _columns(x, b)
    rules = [sum(row) == r for row in rows] + [sum(column) == k for column in columns]
    rules += [_dot(one, other) == r * (k - 1) // (v - 1) for one, other in combinations(rows, 2)]
    return Stated([*rules, *[tool.lex_less(one, other) for one, other in pairwise(rows)]])


@problem("social golfers (4, 3, 4)")
def golfers(tool: Any, groups: int = 4, size: int = 3, weeks: int = 4) -> Stated:
    x = tool.variables(groups * size * weeks, 0, groups - 1)
    rules = [tool.count(week, g) == size for week in _columns(x, weeks) for g in range(groups)]
    for one, other in combinations(_rows(x, weeks), 2):
        rules.append(sum(a == b for a, b in zip(one, other, strict=True)) <= 1)
    return Stated(rules)


@problem("Golomb ruler of 7")
def golomb(tool: Any, n: int = 7) -> Stated:
    x = tool.variables(n, 0, n * n)
    distances = tool.all_different([b - a for a, b in combinations(x, 2)])
    return Stated([x[0] == 0, *[a < b for a, b in pairwise(x)], distances], x[-1])


@problem("colouring, 40 vertices")
def colouring(tool: Any, n: int = 40) -> Stated:
    random, x = Random(n), tool.variables(n, 1, 10)
    return Stated(
        [a != b for a, b in combinations(x, 2) if random.random() < 0.25], tool.maximum(x)
    )


@problem("Fisher and Thompson's 6×6 job shop")
def job_shop(tool: Any) -> Stated:
    machines = ["201354", "124503", "235014", "102345", "214503", "135042"]
    lengths = [[1, 3, 6, 7, 3, 6], [8, 5, 10, 10, 10, 4], [5, 4, 8, 9, 1, 7]]
    lengths += [[5, 5, 5, 3, 8, 9], [9, 3, 5, 4, 3, 1], [3, 3, 9, 10, 4, 1]]
    starts = _rows(tool.variables(36, 0, sum(map(sum, lengths))), 6)
    jobs = [[*zip(*job, strict=True)] for job in zip(starts, lengths, machines, strict=True)]
    rules = [s + d <= t for job in jobs for (s, d, _), (t, _, _) in pairwise(job)]
    for (s, d, m), (t, e, other) in combinations([step for job in jobs for step in job], 2):
        if m == other:
            rules.append((s + d <= t) | (t + e <= s))
    return Stated(rules, tool.maximum([job[-1][0] + job[-1][1] for job in jobs]))


@problem("project scheduling, 20 tasks")
def project(tool: Any, n: int = 20) -> Stated:
    random = Random(n)
    lengths = [random.randint(1, 9) for _ in range(n)]
    x = tool.variables(n, 0, sum(lengths))
    pairs = [pair for pair in combinations(range(n), 2) if random.random() < 0.15]
    rules = [x[i] + lengths[i] <= x[j] for i, j in pairs]
    rules += [tool.cumulative(x, lengths, [random.randint(0, 6) for _ in x], 10) for _ in range(3)]
    return Stated(rules, tool.maximum([s + d for s, d in zip(x, lengths, strict=True)]))


@problem("nurse rostering")
def nurses(tool: Any, count: int = 12, days: int = 14) -> Stated:
    x = tool.variables(count * days, 0, 3)
    allowed = [(a, b) for a in range(4) for b in range(4) if not 0 < b < a]
    rules = [
        tool.count(day, shift) >= 4 - shift // 2 - (shift == 3)
        for day in _columns(x, days)
        for shift in (1, 2, 3)
    ]
    for nurse in _rows(x, days):
        rules += [tool.table([a, b], allowed) for a, b in pairwise(nurse)]
        rules += [tool.count(nurse[day : day + 5], 0) >= 1 for day in range(days - 4)]
    return Stated(rules)


@problem("travelling salesman, 15 cities")
def salesman(tool: Any, n: int = 15) -> Stated:
    random = Random(n)
    places = [(random.randrange(100), random.randrange(100)) for _ in range(n)]
    x = tool.variables(n, 0, n - 1)
    legs = [
        tool.element([round(dist(a, b)) for b in places], s) for a, s in zip(places, x, strict=True)
    ]
    return Stated([tool.circuit(x)], sum(legs))


@problem("knight's tour, 6×6")
def knight(tool: Any, n: int = 6) -> Stated:
    x = tool.variables(n * n, 0, n * n - 1)
    moves = [
        [(j,) for j in range(n * n) if abs((i // n - j // n) * (i % n - j % n)) == 2]
        for i in range(n * n)
    ]
    return Stated(
        [tool.circuit(x), *[tool.table([s], own) for s, own in zip(x, moves, strict=True)]]
    )


@problem("knapsack, 50 items")
def knapsack(tool: Any, n: int = 50) -> Stated:
    random, x = Random(n), tool.variables(n, 0, 1)
    weights, values = ([random.randint(10, 99) for _ in x] for _ in range(2))
    return Stated([_dot(weights, x) <= sum(weights) // 3], -_dot(values, x))


@problem("bin packing, 14 items")
def bin_packing(tool: Any, n: int = 14) -> Stated:
    random, x = Random(n), tool.variables(n, 0, 7)
    sizes = [random.randint(15, 60) for _ in x]
    return Stated([_dot(sizes, [s == b for s in x]) <= 100 for b in range(8)], tool.maximum(x))


@problem("assignment, 15 workers")
def assignment(tool: Any, n: int = 15) -> Stated:
    random, x = Random(n), tool.variables(n, 0, n - 1)
    costs = [tool.element([random.randint(1, 99) for _ in x], job) for job in x]
    return Stated([tool.all_different(x)], sum(costs))


@problem("production planning, to 100,000")
def production(tool: Any, n: int = 8) -> Stated:
    random, x = Random(n), tool.variables(n, 0, 100_000)
    uses = [
        _dot([random.randint(1, 20) for _ in x], x) <= random.randint(10**5, 10**6)
        for _ in range(5)
    ]
    return Stated(uses, -_dot([random.randint(10, 50) for _ in x], x))


@problem("Pythagorean triples to 400, all")
def triples(tool: Any, most: int = 400) -> Stated:
    a, b, c = tool.variables(3, 1, most)
    return Stated([a * a + b * b == c * c], every_solution=True)


@problem("the 7-11 grocery bill")
def grocery(tool: Any) -> Stated:
    x = tool.variables(4, 1, 711)
    return Stated([sum(x) == 711, prod(x) == 711 * 10**6, *[a <= b for a, b in pairwise(x)]])


@problem("factors of 1,022,117")
def factors(tool: Any) -> Stated:
    p, q = tool.variables(2, 2, 10**6)
    return Stated([p * q == 1_022_117, p <= q])
