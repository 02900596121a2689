"""Lists the rows that satisfy a constraint, and indexes them as bit sets.

A row is one value for each of the constraint's variables, or for each of a rule's cells.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeVar

from kenmodel._support.deadline import NEVER, Deadline

State = TypeVar("State", bound=Hashable)
Row = tuple[int, ...]
Clashes = tuple[tuple[int, ...], ...]
"""For each position in a row, the earlier positions from which it must differ."""
Layer = Sequence[Sequence[tuple[int, int]]]
"""For each node, its edges: a value, and the node that it leads to in the next layer."""
Supports = Sequence[Mapping[int, int]]
"""For each position and value, the set of rows that have that value there."""


def product_rows(
    domains: Iterable[Iterable[int]],
    clashes: Iterable[Sequence[int]],
    deadline: Deadline = NEVER,
) -> Iterator[Row]:
    """The Cartesian product of the domains, less the rows in which clashing positions are equal."""
    layers = [[[(value, 0) for value in domain]] for domain in domains]
    return path_rows(layers, clashes, deadline)


def path_rows(
    layers: Iterable[Layer],
    clashes: Iterable[Sequence[int]],
    deadline: Deadline = NEVER,
) -> Iterator[Row]:
    """The values along each path from node 0 of a layered graph, less the rows that clash."""
    paths: Iterable[tuple[Row, int]] = [((), 0)]
    for layer, earlier in zip(layers, clashes, strict=True):
        paths = _extended(paths, layer, earlier, deadline)
    return (row for row, _ in paths)


def _extended(
    paths: Iterable[tuple[Row, int]],
    layer: Layer,
    earlier: Sequence[int],
    deadline: Deadline,
) -> Iterator[tuple[Row, int]]:
    for prefix, node in paths:
        deadline.check()
        taken = [prefix[position] for position in earlier]
        yield from [((*prefix, x), child) for x, child in layer[node] if x not in taken]


@dataclass(frozen=True, slots=True, eq=False)
class BitTable:
    """A table in which a set of rows is an integer with a bit for each row.

    This is the representation of Compact-Table (Demeulenaere et al., CP 2016).
    """

    rows: int
    """All the rows of the table. `supports` may have further bits, which stand for no row."""
    supports: Supports

    @staticmethod
    def of(rows: Sequence[Row]) -> "BitTable":
        """The table whose bit `n` is `rows[n]`. With no rows it has no positions either."""
        supports = []
        for column in zip(*rows, strict=True):
            by_value = dict.fromkeys(column, 0)
            for number, value in enumerate(column):
                by_value[value] |= 1 << number
            supports.append(by_value)
        return BitTable((1 << len(rows)) - 1, supports)

    def within(self, domains: Iterable[Iterable[int]]) -> int:
        """The rows that have a value from its domain at every position."""
        rows = self.rows
        for by_value, domain in zip(self.supports, domains, strict=False):
            rows &= sum(filter(None, map(by_value.get, domain)))  # The sets are disjoint.
        return rows

    def grouped(
        self,
        rows: int,
        positions: Iterable[int],
        start: State,
        step: Callable[[State, int], State],
    ) -> dict[State, int]:
        """The rows, grouped by the result of folding `step(state, value)` over each."""
        groups = {start: rows} if rows else {}
        for position in positions:
            following: dict[State, int] = {}
            for value, support in self.supports[position].items():
                if rows & support:
                    for state, group in groups.items():
                        if part := group & support:
                            reached = step(state, value)
                            following[reached] = following.get(reached, 0) | part
            groups = following
        return groups

    def listed(self, rows: int, *, ordered: bool = True) -> list[Row]:
        """The rows as sorted tuples of values. Unless `ordered`, permutations count as one."""
        arranged = tuple if ordered else sorted
        start: Row = ()
        positions = range(len(self.supports))
        return sorted(
            self.grouped(rows, positions, start, lambda row, x: tuple(arranged((*row, x))))
        )
