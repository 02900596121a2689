"""A bitwise or, one bit at a time. Its diagram would have a node for each set of bits."""

from collections.abc import Callable, Sequence
from operator import or_

from kenmodel.model import AllOf, AnyOf, Constraint, Domain, Fold, Table

_LONGEST_AS_DIAGRAM = 4


def is_long_or(fold: Fold) -> bool:
    """Whether the fold says that the bitwise or of many values is one target."""
    plain = fold.step is or_ and fold.start == 0 and [*map(type, fold.accepted)] == [int]
    return plain and len(fold.variables) > _LONGEST_AS_DIAGRAM


def bit_by_bit(fold: Fold, domains: Sequence[Domain]) -> AllOf:
    """No value has a bit that the target lacks, and each of its bits is in some value."""
    (target,) = fold.accepted
    assert isinstance(target, int)

    def each_value(test: Callable[[int], object]) -> tuple[Constraint, ...]:
        rows = {v: tuple([(x,) for x in domains[v] if test(x)]) for v in fold.variables}
        return tuple([Table((v,), rows[v], fold.origin) for v in rows])

    width = max((x.bit_length() for v in fold.variables for x in domains[v]), default=0)
    if target.bit_length() > width + 1:
        return AllOf((AnyOf((), fold.origin),), fold.origin)
    # From `width` on, the bits of every value are its sign.
    bits = [1 << place for place in range(width + 2) if target >> place & 1]
    covered = [AnyOf(each_value(bit.__and__), fold.origin) for bit in bits]
    return AllOf((*each_value(lambda x: x | target == target), *covered), fold.origin)
