"""An expression as a flat list of nodes, which is how a model keeps it.

An expression may be 10,000 deep. A list can be compared, stored and evaluated with no recursion,
and expressions of one shape have equal lists, so they are compiled once.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial
from itertools import starmap
from operator import lt
from typing import Any, NamedTuple

from kenmodel.model.operators import EITHER, FALSE, OPERATORS, Interval, abs_bounds, product_bounds


class Node(NamedTuple):
    """A key of `OPERATORS` on earlier nodes, or else a "variable", a "number" or a "truth"."""

    sign: str
    operands: tuple[int, ...] = ()
    value: Any = None
    """A constant, an operator's own data such as a table's rows, or an argument's number."""

    @property
    def is_condition(self) -> bool:
        return self.sign == "truth" or (
            self.sign in OPERATORS and OPERATORS[self.sign].is_condition
        )

    def with_value(self, function: Callable[..., Any]) -> Callable[..., Any]:
        """One of the operator's functions, as a function of the operands alone."""
        return function if self.value is None else partial(function, self.value)

    def bounds(self, operands: Sequence[Interval | None]) -> Interval | None:
        """The interval of an operator's result, which is exact if no operand can vary."""
        operator = OPERATORS[self.sign]
        if None in operands:
            return EITHER if operator.is_condition else None
        known: Any = operands
        if self.sign == "*" and self.operands[0] == self.operands[1]:  # It is never negative.
            return product_bounds(*map(abs_bounds, known))
        if known or not operator.is_condition:
            found: Interval | None = self.with_value(operator.bounds)(*known)
            if found is None or any(starmap(lt, known)):
                return found
        value = int(self.with_value(operator.evaluate)(*[low for low, _ in known]))
        return value, value


new_node: Callable[[tuple[str, tuple[int, ...], Any]], Node] = partial(tuple.__new__, Node)
"""A Node from a tuple of its fields, in half the time."""


@dataclass(frozen=True, eq=False)
class Formula:
    """A function of numbered arguments. The last node is its result."""

    nodes: tuple[Node, ...]

    @property
    def root(self) -> Node:
        return self.nodes[-1]

    def evaluate(self, arguments: Sequence[int]) -> int | None:
        """The result. An undefined number is None, and makes the nearest condition false."""
        found: list[Any] = []
        get = found.__getitem__
        for sign, places, value in self.nodes:
            if sign not in OPERATORS:
                found.append(arguments[value] if sign == "variable" else value)
                continue
            operands, operator = [*map(get, places)], OPERATORS[sign]
            answer: int | None = False if operator.is_condition else None
            if None not in operands:
                if value is not None:
                    operands.insert(0, value)
                try:  # noqa: SIM105 (`suppress` would double the time)
                    answer = operator.evaluate(*operands)
                except (ZeroDivisionError, IndexError):
                    pass
            found.append(answer)
        result: int | None = found[-1]
        return result

    def bounds(self, arguments: Sequence[Interval]) -> Interval | None:
        """An interval that holds the result, or None if it may be undefined."""
        return self.bounds_of_nodes(arguments)[-1]

    def bounds_of_nodes(self, arguments: Sequence[Interval]) -> list[Interval | None]:
        found: list[Interval | None] = []
        for node in self.nodes:
            if node.sign in OPERATORS:
                found.append(node.bounds([found[place] for place in node.operands]))
            else:
                found.append(
                    arguments[node.value] if node.sign == "variable" else (node.value,) * 2
                )
        return found

    def compared(self, sign: str, number: int) -> "Formula":
        """The condition that the result stands in this relation to a number."""
        last = len(self.nodes) - 1
        return Formula((*self.nodes, Node("number", (), number), Node(sign, (last, last + 1))))

    @cached_property
    def _hash(self) -> int:
        return hash(self.nodes)

    def __eq__(self, other: object) -> bool:
        return self is other or (isinstance(other, Formula) and self.nodes == other.nodes)

    def __hash__(self) -> int:
        return self._hash

    def __reduce__(self) -> tuple[Any, ...]:
        return Formula, (self.nodes,)


def may_be_true(formula: Formula, candidates: Iterable[Sequence[int]]) -> bool:
    """False if interval arithmetic refutes a condition. Each argument's values are in order.

    It is exact once each argument has one value. A search asks the same again and again.
    """
    return _may_be_true(formula, tuple([(values[0], values[-1]) for values in candidates]))


@lru_cache(maxsize=1 << 14)
def _may_be_true(formula: Formula, intervals: tuple[Interval, ...]) -> bool:
    if any(starmap(lt, intervals)):
        return formula.bounds(intervals) != FALSE
    return bool(formula.evaluate([low for low, _ in intervals]))


def needed_by(nodes: Sequence[Node], roots: Iterable[int]) -> list[int]:
    """The places of the roots and of all the nodes below them, in order."""
    found, waiting = set(roots), list(roots)
    while waiting:
        new = set(nodes[waiting.pop()].operands) - found
        found |= new
        waiting += new
    return sorted(found)


def extracted(nodes: Sequence[Node], root: Node) -> tuple[Formula, tuple[int, ...]]:
    """The formula of a node whose operands are among the nodes, and the arguments that it uses."""
    kept: list[Node] = []
    arguments: list[int] = []
    places: dict[int, int] = {}
    for place in [*needed_by(nodes, root.operands), -1]:
        sign, operands, value = nodes[place] if place >= 0 else root
        if sign == "variable":
            arguments.append(value)
            value = len(arguments) - 1
        places[place] = len(kept)
        kept.append(new_node((sign, tuple(map(places.__getitem__, operands)), value)))
    return Formula(tuple(kept)), tuple(arguments)
