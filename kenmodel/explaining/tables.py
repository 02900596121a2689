"""Every way to fill a cage, as one integer with a bit for each way.

Ways are numbered like the readings of an odometer that has a wheel for each cell. The ways with
a given digit in a given cell are then a fixed pattern of bits, and a question about all of a
cage's ways takes a few bitwise operations.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache, partial
from math import prod
from typing import Any, TypeVar

from kenmodel.explaining.geometry import members, union
from kenmodel.puzzle import Cage, Puzzle
from kenmodel.rules.shortcuts import Running

State = TypeVar("State", bound=Hashable)
Holding = tuple[tuple[int, ...], ...]
Clashes = tuple[tuple[int, int], ...]

_MOST_ARGUMENTS = 100_000  # In all calls of a user's function for one table.
_MOST_STATES = 8_000
_MOST_BITS = 1 << 28


@dataclass(frozen=True, slots=True, eq=False)
class Fillings:
    """The ways to fill some cells, each from its domain of digits."""

    domains: tuple[int, ...]
    ways: int
    holding: Holding
    """`holding[position][digit]` is the readings that have that digit in that cell."""

    def digits_used(self, ways: int, position: int, among: int) -> int:
        """Those of the digits that some of the ways have in one cell."""
        used = 0
        for digit, holders in enumerate(self.holding[position]):
            if among >> digit & 1 and ways & holders:
                used |= 1 << digit
        return used

    def with_digit(self, digit: int, positions: Iterable[int]) -> int:
        """The ways that have the digit in any of these cells."""
        return self.ways & union(self.holding[position][digit] for position in positions)

    def within(self, candidates: Sequence[int]) -> int:
        """The ways that keep to each cell's candidates."""
        ways = self.ways
        for holders, digits in zip(self.holding, candidates, strict=True):
            ways &= union(holders[digit] for digit in members(digits))
        return ways

    def grouped(
        self,
        ways: int,
        positions: Iterable[int],
        start: State,
        step: Callable[[State, int, int], State],
    ) -> dict[State, int]:
        """The ways, by where `state = step(state, position, digit)` leads over these cells."""
        groups = {start: ways} if ways else {}
        for position in positions:
            following: dict[State, int] = {}
            for digit, holders in enumerate(self.holding[position]):
                if ways & holders:
                    for state, group in groups.items():
                        if part := group & holders:
                            reached = step(state, position, digit)
                            following[reached] = following.get(reached, 0) | part
            groups = following
        return groups


@dataclass(frozen=True, slots=True)
class Shape:
    """All that a cage's table depends on. Cages of equal shape share one."""

    rules: Hashable
    clashes: Clashes
    """The pairs of positions that must differ."""
    puzzle: Puzzle = field(compare=False)
    cage: Cage = field(compare=False)

    @classmethod
    def of(cls, puzzle: Puzzle, cage: Cage, revision: str | None, clashes: Clashes) -> "Shape":
        rules = cage.rule, cage.target, len(cage.cells), puzzle.digits, puzzle.lead, puzzle.hidden
        return cls((rules, revision), clashes, puzzle, cage)


@lru_cache(maxsize=4096)
def shared_table(shape: Shape) -> Fillings | None:
    """The table of a small cage on an empty grid."""
    size, count = len(shape.puzzle.digits), len(shape.cage.cells)
    return _tabulate(shape, ((1 << size) - 1,) * count, partial(_shared_patterns, size, count))


def narrowed_table(shape: Shape, domains: tuple[int, ...]) -> Fillings | None:
    """The table of a larger cage over the candidates left, or None if it is still too costly."""
    return _tabulate(shape, domains, partial(_patterns, len(shape.puzzle.digits), domains))


@lru_cache(maxsize=32)
def free_table(size: int) -> Fillings:
    """The table of one cell with no clue."""
    return Fillings(((1 << size) - 1,), (1 << size) - 1, _shared_patterns(size, 1))


def _tabulate(
    shape: Shape, domains: tuple[int, ...], patterns: Callable[[], Holding]
) -> Fillings | None:
    ways = _making_target(shape, domains)
    if ways is None:
        return None
    holding = patterns()
    for first, second in shape.clashes:
        ways &= ~union(a & b for a, b in zip(holding[first], holding[second], strict=True))
    return Fillings(domains, ways, holding)


def _making_target(shape: Shape, domains: tuple[int, ...]) -> int | None:
    """Add a cell at a time, keeping together the readings that arithmetic cannot tell apart."""
    start, step, accepts = _arithmetic(shape)
    if not shape.cage.rule.ordered:  # Settled cells cost least while there is one group.
        domains = tuple(sorted(domains, key=lambda domain: domain.bit_count() > 1))
    elif prod(map(int.bit_count, domains)) * len(domains) > _MOST_ARGUMENTS:
        return None
    groups, stride = {start: 1}, 1
    for position, domain in enumerate(domains, 1):
        following: dict[Any, int] = {}
        for rank, digit in enumerate(members(domain)):
            for state, group in groups.items():
                reached = step(state, shape.puzzle.digits[digit])
                if position == len(domains) and reached is not None:
                    reached = accepts(reached) or None
                if reached is not None:
                    following[reached] = following.get(reached, 0) | group << rank * stride
            if len(following) > min(_MOST_STATES, _MOST_BITS // (stride * (rank + 1))):
                return None
        groups, stride = following, stride * domain.bit_count()
    return groups.get(True, 0)


def _arithmetic(shape: Shape) -> Running:
    operation, target, convention = shape.cage.rule, shape.cage.target, shape.puzzle.convention
    if operation.running:
        return operation.running(target)
    arranged = tuple if operation.ordered else sorted
    return Running(
        (),
        lambda values, value: tuple(arranged((*values, value))),
        lambda values: operation.fits(values, target, convention),
    )


@lru_cache(maxsize=64)
def _shared_patterns(size: int, count: int) -> Holding:
    return _patterns(size, ((1 << size) - 1,) * count)


def _patterns(size: int, domains: tuple[int, ...]) -> Holding:
    strides = list(_strides(domains))
    holding = []
    for domain, stride in zip(domains, strides, strict=False):
        first = _repeated((1 << stride) - 1, stride * domain.bit_count(), strides[-1])
        by_digit = {digit: first << rank * stride for rank, digit in enumerate(members(domain))}
        holding.append(tuple(by_digit.get(digit, 0) for digit in range(size)))
    return tuple(holding)


def _strides(domains: tuple[int, ...]) -> Iterator[int]:
    """How many readings pass before each wheel turns, and last how many there are."""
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
