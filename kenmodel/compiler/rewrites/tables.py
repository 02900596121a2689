"""Rewrites a constraint as the table of the rows that satisfy it."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import islice
from math import prod

from kenmodel._support.caching import Cache
from kenmodel._support.deadline import NEVER, Deadline
from kenmodel.compiler.rewrites.diagrams import Diagram, diagram_of, required_diagram
from kenmodel.compiler.rewrites.refusal import too_large
from kenmodel.compiler.rows import Clashes, Row, path_rows, product_rows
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

Rows = tuple[Row, ...]
_Key = tuple[Constraint, tuple[Domain, ...], Clashes]
"""All that a table depends on: the constraint over variables 0, 1, … and with no origin."""

_tried: Cache[Rows] = Cache(2 * _MAX_ROWS)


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
        """The constraint's table, or None if it is slow to find or has over `max_rows` rows."""
        variables = scope(constraint)
        if len(variables) > _SMALL_SCOPE or has_range(variables, self._domains):
            return None
        rows = _small_rows(*self._key(constraint, variables), max_rows)
        return None if rows is None else Table(variables, rows, constraint.origin)

    def table(self, constraint: Constraint) -> Table:
        """The constraint's table. Raises an error that names it if that is too large."""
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
        """Call the predicate on each row that the all-differents allow."""
        variables = scope(predicate)
        key = self._key(predicate, variables)
        rows = _tried.get(key)
        if is_new := rows is None:
            rows = _rows_that_hold(*key, self._deadline)
        max_rows = min(_MAX_ROWS, self._entries_left // (len(variables) or 1))
        if rows is None:
            raise too_large(predicate, f"tabulate within the limit of {_MAX_TRIALS:,} trials")
        if len(rows) > max_rows:
            raise too_large(predicate, f"tabulate within the limit of {max_rows:,} rows")
        if is_new:
            _tried.put(key, rows, len(rows) + 1)
        self._entries_left -= len(rows) * len(variables)
        return Table(variables, rows, predicate.origin)

    def _key(self, constraint: Constraint, variables: tuple[Var, ...]) -> _Key:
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
    constraint: Constraint, domains: tuple[Domain, ...], clashes: Clashes, max_rows: int
) -> Rows | None:
    diagram = diagram_of(constraint, domains, _SMALL_STEPS)
    if diagram is None or diagram.path_count() > max_rows * _PATHS_PER_ROW:
        return None
    rows = _paths(diagram, clashes, NEVER)
    return rows if len(rows) <= max_rows else None


def _rows_that_hold(
    constraint: Constraint, domains: tuple[Domain, ...], clashes: Clashes, deadline: Deadline
) -> Rows | None:
    """The rows that satisfy the constraint, or None if there are too many to try."""
    if _rows_at_least(domains, clashes) > _MAX_TRIALS:
        return None
    waiting = product_rows(domains, clashes, deadline)
    kept = tuple(filter(constraint.holds, islice(waiting, _MAX_TRIALS)))
    return None if next(waiting, None) else kept


def _rows_at_least(domains: tuple[Domain, ...], clashes: Clashes) -> int:
    return prod(max(1, len(d) - len(earlier)) for d, earlier in zip(domains, clashes, strict=True))


def _paths(diagram: Diagram, clashes: Clashes, deadline: Deadline) -> Rows:
    return tuple(path_rows(diagram.layers[:-1], clashes, deadline)) if diagram.layers[0] else ()
