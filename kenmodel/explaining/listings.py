"""The table of any rule, found by trying `holds` on each filling. Its ways are a plain list."""

from functools import lru_cache
from math import prod

from kenmodel.explaining.geometry import members
from kenmodel.explaining.tables import Clashes, Fillings
from kenmodel.rules import Rule

_MOST_TRIALS = 6_000  # The orders of seven digits, but not of eight.


def listed_table(
    rule: Rule,
    revision: str | None,
    values: tuple[int, ...],
    clashes: Clashes,
    domains: tuple[int, ...],
) -> Fillings | None:
    """The table over these candidates, or None while there are too many fillings to try."""
    rivals = [sum(later == at for _, later in clashes) for at in range(len(domains))]
    choices = (d.bit_count() * (1 - n / len(values)) for d, n in zip(domains, rivals, strict=True))
    if prod(choices) > _MOST_TRIALS:
        return None
    return _tried(rule, revision, values, clashes, domains)


@lru_cache(maxsize=2048)
def _tried(
    rule: Rule,
    _revision: str | None,
    values: tuple[int, ...],
    clashes: Clashes,
    domains: tuple[int, ...],
) -> Fillings | None:
    rows: list[tuple[int, ...]] = [()]
    for at, domain in enumerate(domains):
        earlier = [first for first, later in clashes if later == at]
        own = [values[digit] for digit in members(domain)]
        taken = ([row[first] for first in earlier] for row in rows)
        rows = [
            (*row, x) for row, ban in zip(rows, taken, strict=True) for x in own if x not in ban
        ]
        if len(rows) > 4 * _MOST_TRIALS:  # The estimate was too kind.
            return None
    ways = list(filter(rule.holds, rows))
    holding = [dict.fromkeys(values, 0) for _ in domains]
    for number, way in enumerate(ways):
        for holders, value in zip(holding, way, strict=True):
            holders[value] |= 1 << number
    return Fillings(domains, (1 << len(ways)) - 1, tuple(tuple(x.values()) for x in holding))
