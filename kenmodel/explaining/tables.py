"""Builds the table of a rule: the rows of digits that satisfy it, as bit sets.

Dynamic programming over an automaton lists the rows, as bytes, so that no Python code runs for
each one. A rule with no automaton has every row listed, and `holds` called on each.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache, partial
from itertools import compress
from math import inf, prod
from operator import or_
from typing import Any, NamedTuple

from kenmodel.compiler.rows import BitTable, Clashes, Row
from kenmodel.explaining.geometry import digits_in, union
from kenmodel.rules import Rule
from kenmodel.rules.operations import Convention, Operation
from kenmodel.rules.rule import is_built_in
from kenmodel.rules.shortcuts import Automaton

MOST_LISTED = 4
"""A sentence lists up to this many of a cage's combinations."""

_MOST_ROWS_SORTED = 3_000
_MOST_BITS_SPELT_OUT = 1 << 26
_MOST_TRIALS = 6_000  # The orders of seven digits, but not of eight.
_MOST_ARGUMENTS = 100_000  # In all calls of a user's function for one table.
_MOST_STATES = 8_000
_END = b"\xff"  # Of a row.
_ANY_ROW = Automaton(0, lambda state, _: state, lambda _: True)


@dataclass(frozen=True, slots=True, eq=False)
class DigitTable(BitTable):
    """A table over some cells. Its values are digits, and `supports` has an entry for each."""

    domains: tuple[int, ...]
    """For each cell, the set of digits from which the rows were drawn."""
    columns: Sequence[bytes]
    """For each cell, its digit in each row."""

    def few_rows(self, rows: int, most: int) -> list[Row]:
        """The rows as tuples of digits, or none if there are more than `most`."""
        count = rows.bit_count()
        if count > most or count * rows.bit_length() > _MOST_BITS_SPELT_OUT:
            return []
        return self.listed(rows)

    def few_combinations(self, rows: int) -> list[Row]:
        """The rows without regard to order, or none if they are too many for a sentence."""
        found = {tuple(sorted(row)) for row in self.few_rows(rows, _MOST_ROWS_SORTED)}
        return sorted(found) if len(found) <= MOST_LISTED else []


class RuleTables:
    """Any rule's tables over given domains.

    A generator asks for much the same domains again and again, so each table is cut from one
    that is kept, and widened as need be.
    """

    def __init__(
        self, rule: Rule, revision: str | None, values: tuple[int, ...], clashes: Clashes
    ) -> None:
        automaton = rule.automaton(values) if is_built_in(type(rule)) else None
        self._build = partial(_rule_table, automaton or rule, revision, values, clashes)
        self._chance_of_no_clash = prod(1 - len(earlier) / len(values) for earlier in clashes)
        self._kept: DigitTable | None = None

    def over(self, domains: tuple[int, ...]) -> DigitTable | None:
        """The table, or None if there are too many rows to try."""
        if not self._is_worth_trying(domains):
            return None
        table = self._kept
        wider = tuple(map(or_, domains, table.domains)) if table else domains
        if table is None or wider != table.domains:
            table = self._build(wider) if self._is_worth_trying(wider) else None
            table = self._kept = table or self._build(domains)
        if table is None or table.domains == domains:
            return table
        rows = table.within(map(digits_in, domains))
        return DigitTable(rows, table.supports, domains, table.columns)

    def _is_worth_trying(self, domains: tuple[int, ...]) -> bool:
        return prod(map(int.bit_count, domains)) * self._chance_of_no_clash <= _MOST_TRIALS


@lru_cache(maxsize=2048)
def _rule_table(
    judge: Automaton | Rule,
    _revision: str | None,
    values: tuple[int, ...],
    clashes: Clashes,
    domains: tuple[int, ...],
) -> DigitTable | None:
    automaton = judge if isinstance(judge, Automaton) else _ANY_ROW
    rows = _accepted(automaton, values, domains, clashes, most=4 * _MOST_TRIALS)
    if rows is None:  # The estimate was too low.
        return None
    columns = _columns(rows, domains)
    if isinstance(judge, Rule):
        trials = zip(*[map(values.__getitem__, column) for column in columns], strict=True)
        verdicts = [*map(judge.holds, trials)]
        columns = [bytes(compress(column, verdicts)) for column in columns]
    return _indexed(columns, domains, len(values))


class CageKey(NamedTuple):
    """All that a cage's table depends on. Cages with equal keys share a table."""

    operation: Operation
    target: int
    clashes: Clashes
    values: tuple[int, ...]
    convention: Convention
    revision: str | None


@lru_cache(maxsize=4096)
def shared_table(key: CageKey) -> DigitTable | None:
    """The table of a small cage on an empty grid. Cages of all shapes share its supports."""
    count = len(key.clashes)
    if not any(key.clashes):
        return narrowed_table(key, ((1 << len(key.values)) - 1,) * count)
    table = shared_table(key._replace(clashes=((),) * count))
    return table and _without_clashes(table, key.clashes)


def narrowed_table(key: CageKey, domains: tuple[int, ...]) -> DigitTable | None:
    """The table of a cage over these domains, or None if it is too costly."""
    order = domains
    if not key.operation.ordered:  # Settled cells cost least while there is one state.
        order = tuple(sorted(domains, key=lambda domain: domain.bit_count() > 1))
    elif prod(map(int.bit_count, domains)) * len(domains) > _MOST_ARGUMENTS:
        return None
    rows = _accepted(_arithmetic(key), key.values, order)
    if rows is None:
        return None
    table = _indexed(_columns(rows, domains), domains, len(key.values))
    return _without_clashes(table, key.clashes)


def _without_clashes(table: DigitTable, clashes: Clashes) -> DigitTable:
    supports = table.supports
    clashing = union(
        [
            support & supports[position][digit]
            for own, earlier in zip(supports, clashes, strict=True)
            for position in earlier
            for digit, support in own.items()
        ]
    )
    return DigitTable(table.rows ^ clashing, supports, table.domains, table.columns)


def _arithmetic(key: CageKey) -> Automaton:
    """The operation as an automaton that reads a cage's digits one at a time."""
    operation, target, convention = key.operation, key.target, key.convention
    if operation.automaton:
        return operation.automaton(target)
    arranged = tuple if operation.ordered else sorted
    return Automaton(
        (),
        lambda values, value: tuple(arranged((*values, value))),
        lambda values: operation.fits(values, target, convention),
    )


def _accepted(
    automaton: Automaton,
    values: tuple[int, ...],
    domains: tuple[int, ...],
    clashes: Clashes = (),
    most: float = inf,
) -> bytes | None:
    """The rows that the automaton accepts, each with `_END` and without its settled cells.

    It adds a cell at a time, to all the rows at once that have the same state and leave the same
    candidates to later cells. Returns None once there are too many states, or over `most` rows.
    """
    start, step, accepts = automaton
    size, width = len(values), 1
    all_digits = (1 << size) - 1
    groups = {(start, sum(domain << at * size for at, domain in enumerate(domains))): _END}
    for position, domain in enumerate(domains):
        peers = sum(1 << (at - position) * size for at, x in enumerate(clashes) if position in x)
        is_open, is_last = domain.bit_count() != 1, position == len(domains) - 1
        endings = {digit: bytes([digit] * is_open) + _END for digit in digits_in(domain)}
        following: defaultdict[tuple[Any, int], list[bytes]] = defaultdict(list)
        for (state, left), rows in groups.items():
            for digit in digits_in(left & all_digits):
                reached = step(state, values[digit])
                if is_last and reached is not None:
                    reached = bool(accepts(reached)) or None
                if reached is not None:
                    longer = rows.replace(_END, endings[digit])
                    following[reached, (left & ~(peers << digit)) >> size].append(longer)
            if len(following) > _MOST_STATES:
                return None
        groups = {key: b"".join(parts) for key, parts in following.items()}
        width += is_open
        if sum(map(len, groups.values())) > most * width:
            return None
    return b"".join(groups.values())


def _columns(rows: bytes, domains: tuple[int, ...]) -> list[bytes]:
    """Transpose what `_accepted` lists, and put the settled cells back."""
    width = sum([domain.bit_count() != 1 for domain in domains]) + 1
    written, count = (rows[at::width] for at in range(width)), len(rows) // width
    return [bytes(digits_in(x)) * count if x.bit_count() == 1 else next(written) for x in domains]


def _indexed(columns: list[bytes], domains: tuple[int, ...], size: int) -> DigitTable:
    supports = [
        {
            digit: int(column.translate(_as_binary(digit))[::-1], 2) if digit in column else 0
            for digit in range(size)
        }
        for column in columns
    ]
    return DigitTable((1 << len(columns[0])) - 1, supports, domains, columns)


@cache
def _as_binary(digit: int) -> bytes:
    """The translation that writes 1 for this digit and 0 for any other."""
    return b"0" * digit + b"1" + b"0" * (255 - digit)
