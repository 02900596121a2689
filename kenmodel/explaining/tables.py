"""Builds the table of a rule: the rows of digits that satisfy it, as bit sets.

Any rule's table can be found by calling `holds` on each row. A cage's is found without listing
rows. Its bits number the whole Cartesian product of the cells' domains in mixed radix, so each
support is a periodic pattern, and dynamic programming over the arithmetic finds the rows.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache, partial
from math import prod
from typing import Any, NamedTuple

from kenmodel.compiler.rows import BitTable, Clashes, Row, Supports, TooManyRows, product_rows
from kenmodel.explaining.geometry import members, union
from kenmodel.rules import Rule
from kenmodel.rules.operations import Convention, Operation
from kenmodel.rules.shortcuts import Automaton

MOST_LISTED = 4
"""A sentence lists up to this many of a cage's combinations."""

_MOST_ROWS_SORTED = 3_000
_MOST_BITS_SPELT_OUT = 1 << 26
_MOST_TRIALS = 6_000  # The orders of seven digits, but not of eight.
_MOST_ARGUMENTS = 100_000  # In all calls of a user's function for one table.
_MOST_STATES = 8_000
_MOST_BITS = 1 << 28


@dataclass(frozen=True, slots=True, eq=False)
class DigitTable(BitTable):
    """A table over some cells. Its values are digits, and `supports` has an entry for each."""

    domains: tuple[int, ...]
    """For each cell, the set of digits from which the rows were drawn."""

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


def table_by_trial(
    rule: Rule,
    revision: str | None,
    values: tuple[int, ...],
    clashes: Clashes,
    domains: tuple[int, ...],
) -> DigitTable | None:
    """Any rule's table over these domains, or None if there are too many rows to try."""
    estimate = prod(
        domain.bit_count() * (1 - len(earlier) / len(values))
        for domain, earlier in zip(domains, clashes, strict=True)
    )
    return None if estimate > _MOST_TRIALS else _tried(rule, revision, values, clashes, domains)


@lru_cache(maxsize=2048)
def _tried(
    rule: Rule,
    _revision: str | None,
    values: tuple[int, ...],
    clashes: Clashes,
    domains: tuple[int, ...],
) -> DigitTable | None:
    choices = [[values[digit] for digit in members(domain)] for domain in domains]
    try:
        trials = [*product_rows(choices, clashes, most=4 * _MOST_TRIALS)]
    except TooManyRows:  # The estimate was too low.
        return None
    table = BitTable.of([*filter(rule.holds, trials)])
    supports = [
        {digit: by_value.get(value, 0) for digit, value in enumerate(values)}
        for by_value in table.supports or [{}] * len(domains)
    ]
    return DigitTable(table.rows, supports, domains)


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
    """The table of a small cage on an empty grid."""
    size, count = len(key.values), len(key.clashes)
    return _tabulate(key, ((1 << size) - 1,) * count, partial(_shared_supports, size, count))


def narrowed_table(key: CageKey, domains: tuple[int, ...]) -> DigitTable | None:
    """The table of a larger cage over these domains, or None if it is still too costly."""
    return _tabulate(key, domains, partial(_supports, len(key.values), domains))


def _tabulate(
    key: CageKey, domains: tuple[int, ...], make_supports: Callable[[], Supports]
) -> DigitTable | None:
    rows = _making_target(key, domains)
    if rows is None:
        return None
    supports = make_supports()
    for own, earlier in zip(supports, key.clashes, strict=True):
        for position in earlier:
            rows &= ~union(own[digit] & support for digit, support in supports[position].items())
    return DigitTable(rows, supports, domains)


def _making_target(key: CageKey, domains: tuple[int, ...]) -> int | None:
    """The rows that make the target. Add a cell at a time, grouping rows by partial result."""
    start, step, accepts = _arithmetic(key)
    if not key.operation.ordered:  # Settled cells cost least while there is one group.
        domains = tuple(sorted(domains, key=lambda domain: domain.bit_count() > 1))
    elif prod(map(int.bit_count, domains)) * len(domains) > _MOST_ARGUMENTS:
        return None
    groups, stride = {start: 1}, 1
    for position, domain in enumerate(domains, 1):
        following: dict[Any, int] = {}
        for rank, digit in enumerate(members(domain)):
            for state, group in groups.items():
                reached = step(state, key.values[digit])
                if position == len(domains) and reached is not None:
                    reached = accepts(reached) or None
                if reached is not None:
                    following[reached] = following.get(reached, 0) | group << rank * stride
            if len(following) > min(_MOST_STATES, _MOST_BITS // (stride * (rank + 1))):
                return None
        groups, stride = following, stride * domain.bit_count()
    return groups.get(True, 0)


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


@lru_cache(maxsize=64)
def _shared_supports(size: int, count: int) -> Supports:
    return _supports(size, ((1 << size) - 1,) * count)


def _supports(size: int, domains: tuple[int, ...]) -> Supports:
    strides = list(_strides(domains))
    supports = []
    for domain, stride in zip(domains, strides, strict=False):
        first = _repeated((1 << stride) - 1, stride * domain.bit_count(), strides[-1])
        by_digit = {digit: first << rank * stride for rank, digit in enumerate(members(domain))}
        supports.append({digit: by_digit.get(digit, 0) for digit in range(size)})
    return tuple(supports)


def _strides(domains: tuple[int, ...]) -> Iterator[int]:
    """The place value of each cell in a row's number, and last the count of numbers."""
    stride = 1
    for domain in domains:
        yield stride
        stride *= domain.bit_count()
    yield stride


def _repeated(pattern: int, period: int, length: int) -> int:
    while period < length:
        pattern |= pattern << period
        period *= 2
    return pattern & (1 << length) - 1
