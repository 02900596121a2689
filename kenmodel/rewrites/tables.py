"""Constraints as tables of their solutions."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from kenmodel.deadline import NEVER, Deadline
from kenmodel.model import (
    AllDifferent,
    AllOf,
    AnyOf,
    Constraint,
    Domain,
    Linear,
    Model,
    Product,
    Table,
    Var,
)
from kenmodel.model.constraints import scope
from kenmodel.rewrites.diagrams import Diagram, diagram_of, required_diagram
from kenmodel.rewrites.refusal import too_large

_MAX_ROWS = 200_000
_MAX_ENTRIES_IN_ALL = 20_000_000
_SMALL_STEPS = 20_000
_SMALL_SCOPE = 12
# The all-differents seldom forbid more than this many paths for each one that they allow.
_PATHS_PER_ROW = 6

Rows = tuple[tuple[int, ...], ...]
Clashes = tuple[tuple[int, ...], ...]
"""For each position in a scope, the earlier positions from which it must differ."""


class Tabulator:
    """Tabulates constraints of one model, leaving out rows that its all-differents forbid."""

    def __init__(self, model: Model, deadline: Deadline = NEVER) -> None:
        self._domains = model.domains
        self._deadline = deadline
        self._entries_left = _MAX_ENTRIES_IN_ALL
        self._groups = [0] * len(model.domains)  # A bit for each all-different over the variable.
        groups = (each for each in model.constraints if isinstance(each, AllDifferent))
        for bit, group in enumerate(groups):
            for v in group.variables:
                self._groups[v] |= 1 << bit

    def small_table(self, constraint: Constraint, max_rows: int) -> Table | None:
        """The table, if it is quick to find and has at most `max_rows` rows."""
        variables = scope(constraint)
        if len(variables) > _SMALL_SCOPE:
            return None
        rows = _small_rows(
            _shape(constraint, {v: position for position, v in enumerate(variables)}),
            tuple([self._domains[v] for v in variables]),
            self._clashes(variables),
            max_rows,
        )
        return None if rows is None else Table(variables, rows, constraint.origin)

    def table(self, constraint: Constraint) -> Table:
        """The table. Past the budget the constraint is refused by name."""
        if small := self.small_table(constraint, 1000):
            return small
        diagram = required_diagram(constraint, self._domains, self._deadline)
        width = len(diagram.variables) or 1
        max_rows = min(_MAX_ROWS, self._entries_left // width)
        if diagram.path_count() <= min(_MAX_ROWS * _PATHS_PER_ROW, self._entries_left // width):
            rows = _paths(diagram, self._clashes(diagram.variables), self._deadline)
            if len(rows) <= max_rows:
                self._entries_left -= len(rows) * width
                return Table(diagram.variables, rows, constraint.origin)
        raise too_large(constraint, f"tabulate within the limit of {max_rows:,} rows")

    def _clashes(self, variables: tuple[Var, ...]) -> Clashes:
        groups = [self._groups[v] for v in variables]
        return tuple(
            [tuple([j for j in range(i) if groups[j] & mine]) for i, mine in enumerate(groups)]
        )


def usable_rows(table: Table, domains: Sequence[Domain]) -> Table:
    """The table over distinct variables, with each row that the domains allow, once."""
    variables, rows = scope(table), list(dict.fromkeys(table.rows))
    if len(variables) < len(table.variables):
        first = [table.variables.index(v) for v in table.variables]
        kept = list(dict.fromkeys(first))
        consistent = [row for row in rows if row == tuple(row[i] for i in first)]
        rows = [tuple(row[i] for i in kept) for row in consistent]
    for position, column in enumerate(zip(*rows, strict=True)):
        if strays := set(column).difference(domains[variables[position]]):
            rows = [row for row in rows if row[position] not in strays]
    return Table(variables, tuple(rows), table.origin)


def _shape(constraint: Constraint, position: dict[Var, int]) -> Constraint:
    """The constraint over variables 0, 1, … and without its origin, as a key for the cache."""
    moved = position.__getitem__
    match constraint:
        case AnyOf(parts) | AllOf(parts):
            return type(constraint)(tuple([_shape(part, position) for part in parts]))
        case Linear(variables, coefficients, relation, constant):  # `replace` is slow.
            return Linear(tuple(map(moved, variables)), coefficients, relation, constant)
        case Product(numerators, target, denominators):
            return Product(tuple(map(moved, numerators)), target, tuple(map(moved, denominators)))
        case _:
            return replace(
                constraint, variables=tuple(map(moved, constraint.variables)), origin=None
            )


@lru_cache(maxsize=4096)
def _small_rows(
    shape: Constraint, domains: tuple[Domain, ...], clashes: Clashes, max_rows: int
) -> Rows | None:
    diagram = diagram_of(shape, domains, _SMALL_STEPS)
    if diagram is None or diagram.path_count() > max_rows * _PATHS_PER_ROW:
        return None
    rows = _paths(diagram, clashes, NEVER)
    return rows if len(rows) <= max_rows else None


def _paths(diagram: Diagram, clashes: Clashes, deadline: Deadline) -> Rows:
    partial: list[tuple[tuple[int, ...], int]] = [((), 0)] if diagram.layers[0] else []
    for layer, earlier in zip(diagram.layers[:-1], clashes, strict=True):
        longer = []
        for prefix, node in partial:
            deadline.check()
            taken = [prefix[j] for j in earlier]
            longer += [((*prefix, x), child) for x, child in layer[node] if x not in taken]
        partial = longer
    return tuple([row for row, _ in partial])
