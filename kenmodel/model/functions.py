"""Functions and global constraints. Each has its meaning, bounds and decomposition beside it.

A decomposition adds no variable, so it may be negated like the condition that it stands for.
"""

from collections.abc import Iterable, Sequence, Set
from itertools import combinations
from math import prod
from operator import eq, index
from typing import Any

from kenmodel.errors import ExpressionError
from kenmodel.model.expressions import Expression, Operand, listed, operand, operands
from kenmodel.model.operators import (
    OPERATORS,
    Interval,
    Operator,
    abs_bounds,
    check_size,
    greatest_bounds,
    least_bounds,
    verdict,
)

Items = Iterable[Operand]
Rows = tuple[tuple[int, ...], ...]


def all_of(conditions: Items) -> Expression:
    return Expression("&", (*map(operand, conditions), operand(True)))


def any_of(conditions: Items) -> Expression:
    return Expression("|", (*map(operand, conditions), operand(False)))


def _one_or_many(things: tuple[Any, ...], user: str) -> tuple[Expression, ...]:
    """Either one iterable or several arguments, as Python's `min` takes them."""
    is_one = len(things) == 1 and isinstance(things[0], Iterable)
    return operands(things[0] if is_one else things, user)


def _in_order(things: object, user: str) -> list[Any]:
    if isinstance(things, Set):
        raise ExpressionError(f"{user} needs its items in order, and a set has none.")
    return listed(things, user)


def _fixed(items: Iterable[Interval]) -> list[int]:
    return [low for low, high in items if low == high]


def _extreme(name: str, things: tuple[Any, ...]) -> Expression:
    if not (items := _one_or_many(things, name)):
        raise ExpressionError(f"{name} needs at least one item.")
    return Expression(name, items)


def minimum(*items: Operand | Items) -> Expression:
    """Like `min`."""
    return _extreme("minimum", items)


def maximum(*items: Operand | Items) -> Expression:
    """Like `max`."""
    return _extreme("maximum", items)


OPERATORS["minimum"] = Operator(lambda *items: min(items), least_bounds)
OPERATORS["maximum"] = Operator(lambda *items: max(items), greatest_bounds)


def _power_bounds(exponent: int, base: Interval) -> Interval:
    check_size((abs_bounds(base)[1] - 1).bit_length() * exponent)
    low, high = base if exponent % 2 else abs_bounds(base)
    return low**exponent, high**exponent


def _by_squaring(exponent: int, base: Expression) -> Operand:
    power = base
    for bit in f"{exponent:b}"[1:]:
        power = power * power * base if bit == "1" else power * power
    return power if exponent else 1


OPERATORS["**"] = Operator(lambda n, base: base**n, _power_bounds, False, _by_squaring)


def count(items: Items, value: Operand) -> Expression:
    """Like `items.count(value)`."""
    return Expression("count", (*operands(items, "count"), operand(value)))


def _count_bounds(*items: Interval) -> Interval:
    *others, (low, high) = items
    certain = _fixed(others).count(low) if low == high else 0
    return certain, sum(least <= high and low <= most for least, most in others)


OPERATORS["count"] = Operator(
    lambda *items: items[:-1].count(items[-1]),
    _count_bounds,
    decompose=lambda *items: sum(item == items[-1] for item in items[:-1]),
)


def element(items: Iterable[Any], position: Operand, *further: Operand) -> Any:
    """Like `items[position]`, or `items[position][further]` on rows: 0 is the first, -1 the last.

    With rows and only one position it gives a row, as a tuple of expressions.
    """
    flat = _in_order(items, "element")
    shape = [len(flat)]
    while flat and all(isinstance(each, Iterable) for each in flat):
        rows = [_in_order(each, "element") for each in flat]
        if len({*map(len, rows)}) > 1:
            raise ExpressionError("element takes rows of equal length.")
        shape.append(len(rows[0]))
        flat = [each for row in rows for each in row]
    positions = operands((position, *further), "element")
    if len(positions) > len(shape):
        raise ExpressionError(f"element has {len(positions)} positions for {len(shape)} axes.")
    indexed, rest = tuple(shape[: len(positions)]), shape[len(positions) :]

    def entry(offset: int, axes: list[int]) -> Any:
        if axes:
            return tuple([entry(offset * axes[0] + at, axes[1:]) for at in range(axes[0])])
        column = operands(flat[offset :: prod(rest)], "element")
        return Expression("element", (*column, *positions), indexed)

    return entry(0, rest)


def _element(shape: tuple[int, ...], *items: int) -> int:
    offset = 0
    for length, position in zip(shape, items[-len(shape) :], strict=True):
        offset = offset * length + range(length)[position]
    return items[offset]


def _element_bounds(shape: tuple[int, ...], *items: Interval) -> Interval | None:
    offsets = [0]
    for length, (low, high) in zip(shape, items[-len(shape) :], strict=True):
        if low < -length or high >= length:
            return None
        offsets = [
            offset * length + at % length for offset in offsets for at in range(low, high + 1)
        ]
    return min(items[at][0] for at in offsets), max(items[at][1] for at in offsets)


OPERATORS["element"] = Operator(_element, _element_bounds)


def all_different(*items: Operand | Items) -> Expression:
    """No two of the items are equal."""
    return Expression("all_different", _one_or_many(items, "all_different"))


def _are_distinct(*items: int) -> bool:
    return len(set(items)) == len(items)


OPERATORS["all_different"] = Operator(
    _are_distinct,
    lambda *items: verdict(certain=len(items) < 2, impossible=not _are_distinct(*_fixed(items))),
    True,
    lambda *items: all_of(a != b for a, b in combinations(items, 2)),
)


def table(items: Items, rows: Iterable[Iterable[int]]) -> Expression:
    """The items' values are one of the rows."""
    columns = operands(_in_order(items, "table"), "table")
    try:
        allowed = tuple(
            [tuple(map(index, _in_order(row, "a row"))) for row in listed(rows, "table")]
        )
    except TypeError:
        raise ExpressionError("table takes a list of rows, each of whole numbers.") from None
    if odd := [len(row) for row in allowed if len(row) != len(columns)]:
        raise ExpressionError(f"table has {len(columns)} items, but a row of {odd[0]} values.")
    return Expression("table", columns, allowed)


def is_within(row: Sequence[int], items: Sequence[Interval]) -> bool:
    return all(low <= value <= high for value, (low, high) in zip(row, items, strict=True))


def _some_row(rows: Rows, *items: Expression) -> Expression:
    return any_of(all_of(map(eq, items, row)) for row in rows)


OPERATORS["table"] = Operator(
    lambda rows, *items: items in rows,
    lambda rows, *items: verdict(impossible=not any(is_within(row, items) for row in rows)),
    True,
    _some_row,
)
OPERATORS["isin"] = Operator(
    lambda values, item: item in values,
    lambda values, item: verdict(impossible=not any(item[0] <= x <= item[1] for x in values)),
    True,
    lambda values, item: table([item], zip(values)),
)


def lex_less(first: Items, second: Items) -> Expression:
    """Like `list(first) < list(second)`: the first comes strictly earlier in a dictionary."""
    a, b = (operands(_in_order(each, "lex_less"), "lex_less") for each in (first, second))
    return Expression("lex_less", a + b, len(a))


def _lex_less_bounds(length: int, *items: Interval) -> Interval:
    lows, highs = zip(*items, strict=True)
    return verdict(
        certain=highs[:length] < lows[length:], impossible=lows[:length] >= highs[length:]
    )


def _first_difference(length: int, *items: Expression) -> Operand:
    rest: Operand = 2 * length < len(items)
    for a, b in reversed([*zip(items[:length], items[length:], strict=False)]):
        rest = (a <= b) & ((a < b) | rest)
    return rest


OPERATORS["lex_less"] = Operator(
    lambda length, *items: items[:length] < items[length:],
    _lex_less_bounds,
    True,
    _first_difference,
)


def circuit(successors: Items) -> Expression:
    """Going from each node `i` to `successors[i]` makes one tour of all. Nodes count from 0."""
    return Expression("circuit", operands(_in_order(successors, "circuit"), "circuit"))


def _is_circuit(*successors: int) -> bool:
    count = len(successors)
    return sorted(successors) == [*range(count)] and not _has_subtour(
        dict(enumerate(successors)), count
    )


def _has_subtour(successors: dict[int, int], count: int) -> bool:
    """Whether these arcs, no two of which end at one node, close a tour of too few nodes."""
    while successors:
        start, node = successors.popitem()
        length = 1
        while node in successors:
            node, length = successors.pop(node), length + 1
        if node == start and length < count:
            return True
    return False


def _circuit_bounds(*successors: Interval) -> Interval:
    arcs = {node: low for node, (low, high) in enumerate(successors) if low == high}
    is_broken = not _are_distinct(*arcs.values()) or _has_subtour(arcs, len(successors))
    return verdict(impossible=is_broken)


def _tour_from_zero(*successors: Expression) -> Expression:
    """A permutation in which the walk from node 0 does not return early."""
    count = len(successors)
    nodes = [minimum(maximum(each, 0), count - 1) for each in successors]
    walk = [nodes[0]]
    while len(walk) < count - 1:
        walk.append(element(nodes, walk[-1]))
    within = [(each >= 0) & (each < count) for each in successors]
    no_loops = [each != node for node, each in enumerate(successors) if count > 1]
    away = [each != 0 for each in walk[: count - 1]]
    return all_of([*within, *no_loops, *away, all_different(successors), all_different(walk)])


OPERATORS["circuit"] = Operator(_is_circuit, _circuit_bounds, True, _tour_from_zero)


def cumulative(starts: Items, durations: Items, demands: Items, capacity: Operand) -> Expression:
    """At no time do the demands of the running tasks exceed the capacity.

    A task runs from its start until just before start + duration. A negative duration, demand
    or capacity makes the condition false.
    """
    lists = [_in_order(each, "cumulative") for each in (starts, durations, demands)]
    if len({*map(len, lists)}) > 1:
        counts = "{} starts, {} durations and {} demands".format(*map(len, lists))
        raise ExpressionError(f"cumulative has {counts}.")
    tasks = [each for task in zip(*lists, strict=True) for each in task]
    return Expression("cumulative", operands([*tasks, capacity], "cumulative"))


def tasks_of(items: Sequence[Any]) -> list[tuple[Any, Any, Any]]:
    """The start, duration and demand of each task, from the operands of a `cumulative`."""
    return [*zip(items[:-1:3], items[1::3], items[2::3], strict=True)]


def _is_cumulative(*items: int) -> bool:
    return not _is_overloaded(*[(item, item) for item in items])


def _is_overloaded(*items: Interval) -> bool:
    """Whether the parts that the tasks must cover, wherever they start, are already too much."""
    changes = []
    for (earliest, latest), duration, demand in tasks_of(items):
        if min(duration[1], demand[1]) < 0:
            return True
        if latest < (end := earliest + duration[0]) and demand[0] > 0:
            changes += [(latest, demand[0]), (end, -demand[0])]
    load = peak = 0
    for _, change in sorted(changes):
        peak = max(peak, load := load + change)
    return peak > items[-1][1]


def _load_at_each_start(*items: Expression) -> Expression:
    """The task decomposition of Schutt and others, "Explaining the cumulative propagator"."""
    tasks, capacity = tasks_of(items), items[-1]
    loads = [
        sum(demand * ((start <= time) & (time < start + span)) for start, span, demand in tasks)
        for time, _, _ in tasks
    ]
    signs = [each >= 0 for each in (*items[1::3], *items[2::3], capacity)]
    return all_of([*signs, *[load <= capacity for load in loads]])


OPERATORS["cumulative"] = Operator(
    _is_cumulative,
    lambda *items: verdict(impossible=_is_overloaded(*items)),
    True,
    _load_at_each_start,
)
