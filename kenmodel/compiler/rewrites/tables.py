"""Constraints as tables of their solutions."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import islice
from math import prod

from kenmodel._support.deadline import NEVER, Deadline
from kenmodel.compiler.rewrites.diagrams import Diagram, diagram_of, required_diagram
from kenmodel.compiler.rewrites.refusal import too_large
from kenmodel.model import (
    AllDifferent,
    Constraint,
    Domain,
    Model,
    Predicate,
    Table,
    Var,
)
from kenmodel.model.constraints import has_range, renumbered, scope

_MAX_ROWS = 200_000
_MAX_ENTRIES_IN_ALL = 20_000_000
_MAX_TRIALS = 1_500_000
_SMALL_STEPS = 20_000
_SMALL_SCOPE = 12
# The all-differents seldom forbid more than this many paths for each one that they allow.
_PATHS_PER_ROW = 6

Rows = tuple[tuple[int, ...], ...]
Clashes = tuple[tuple[int, ...], ...]
"""For each position in a scope, the earlier positions from which it must differ."""
Shape = tuple[Constraint, tuple[Domain, ...], Clashes]
"""All that a table depends on: the constraint over variables 0, 1, … and with no origin."""

_tried: dict[Shape, Rows] = {}  # Not an `lru_cache`, whose key would include the deadline.


class Tabulator:
    """Tabulates constraints of one model, leaving out rows that its all-differents forbid."""

    def __init__(self, model: Model, deadline: Deadline = NEVER) -> None:
        self._domains = model.domains
        self._deadline = deadline
        self._entries_left = _MAX_ENTRIES_IN_ALL
        self._groups: list[set[int]] = [set() for _ in model.domains]
        """For each variable, the all-differents that it is in."""
        for number, constraint in enumerate(model.constraints):
            if isinstance(constraint, AllDifferent):
                for v in constraint.variables:
                    self._groups[v].add(number)

    def is_in_lines(self, constraint: Constraint) -> bool:
        """Whether each of its variables is in some all-different."""
        return all(map(self._groups.__getitem__, constraint.variables))

    def small_table(self, constraint: Constraint, max_rows: int) -> Table | None:
        """The table, if it is quick to find and has at most `max_rows` rows."""
        variables = scope(constraint)
        if len(variables) > _SMALL_SCOPE or has_range(variables, self._domains):
            return None
        rows = _small_rows(*self._shape(constraint, variables), max_rows)
        return None if rows is None else Table(variables, rows, constraint.origin)

    def table(self, constraint: Constraint) -> Table:
        """The table. Past the budget the constraint is refused by name."""
        if small := self.small_table(constraint, 1000):
            return small
        if isinstance(constraint, Predicate):
            return self._by_trial(constraint)
        diagram = required_diagram(constraint, self._domains, self._deadline)
        width = len(diagram.variables) or 1
        max_rows = min(_MAX_ROWS, self._entries_left // width)
        if diagram.path_count() <= min(_MAX_ROWS * _PATHS_PER_ROW, self._entries_left // width):
            rows = _paths(diagram, self._clashes(diagram.variables), self._deadline)
            if len(rows) <= max_rows:
                self._entries_left -= len(rows) * width
                return Table(diagram.variables, rows, constraint.origin)
        raise too_large(constraint, f"tabulate within the limit of {max_rows:,} rows")

    def _by_trial(self, predicate: Predicate) -> Table:
        """A function can only be tried on each row, so the all-differents go first."""
        variables = scope(predicate)
        key = self._shape(predicate, variables)
        if (rows := _tried.get(key)) is None:
            rows = _rows_that_hold(*key, self._deadline)
        max_rows = min(_MAX_ROWS, self._entries_left // (len(variables) or 1))
        if rows is None:
            raise too_large(predicate, f"tabulate within the limit of {_MAX_TRIALS:,} trials")
        if len(rows) > max_rows:
            raise too_large(predicate, f"tabulate within the limit of {max_rows:,} rows")
        if sum(map(len, [*_tried.values()])) > _MAX_ROWS:
            _tried.clear()
        _tried[key] = rows
        self._entries_left -= len(rows) * len(variables)
        return Table(variables, rows, predicate.origin)

    def _shape(self, constraint: Constraint, variables: tuple[Var, ...]) -> Shape:
        position = {v: position for position, v in enumerate(variables)}
        domains = tuple([self._domains[v] for v in variables])
        return renumbered(constraint, position.__getitem__, None), domains, self._clashes(variables)

    def _clashes(self, variables: tuple[Var, ...]) -> Clashes:
        groups = [self._groups[v] for v in variables]
        return tuple(
            [
                tuple([j for j in range(i) if not mine.isdisjoint(groups[j])])
                for i, mine in enumerate(groups)
            ]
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
        domain = domains[variables[position]]
        allowed = domain if isinstance(domain, range) else set(domain)
        if strays := {value for value in set(column) if value not in allowed}:
            rows = [row for row in rows if row[position] not in strays]
    return Table(variables, tuple(rows), table.origin)


@lru_cache(maxsize=4096)
def _small_rows(
    shape: Constraint, domains: tuple[Domain, ...], clashes: Clashes, max_rows: int
) -> Rows | None:
    diagram = diagram_of(shape, domains, _SMALL_STEPS)
    if diagram is None or diagram.path_count() > max_rows * _PATHS_PER_ROW:
        return None
    rows = _paths(diagram, clashes, NEVER)
    return rows if len(rows) <= max_rows else None


def _rows_that_hold(
    constraint: Constraint, domains: tuple[Domain, ...], clashes: Clashes, deadline: Deadline
) -> Rows | None:
    """None if there are too many rows to try."""
    if _rows_at_least(domains, clashes) > _MAX_TRIALS:
        return None
    rows: Iterable[tuple[int, ...]] = [()]
    for domain, earlier in zip(domains, clashes, strict=True):
        rows = _longer(rows, domain, earlier, deadline)
    waiting = iter(rows)
    kept = tuple(filter(constraint.holds, islice(waiting, _MAX_TRIALS)))
    return None if next(waiting, None) else kept


def _rows_at_least(domains: tuple[Domain, ...], clashes: Clashes) -> int:
    return prod(max(1, len(d) - len(earlier)) for d, earlier in zip(domains, clashes, strict=True))


def _longer(
    rows: Iterable[tuple[int, ...]], domain: Domain, earlier: tuple[int, ...], deadline: Deadline
) -> Iterator[tuple[int, ...]]:
    for prefix in rows:
        deadline.check()
        taken = [prefix[j] for j in earlier]
        yield from [(*prefix, x) for x in domain if x not in taken]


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
