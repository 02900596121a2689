"""Products and bitwise ors as simpler kinds, since their decision diagrams would be huge.

A product becomes sums of prime exponents: exact, and with no number larger than an exponent.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from operator import or_

from kenmodel.model import (
    AllOf,
    AnyOf,
    Constraint,
    Domain,
    Fold,
    Linear,
    Product,
    Table,
    WeightedSum,
)

_LONGEST_AS_DIAGRAM = 4


def without_product(product: Product, domains: Sequence[Domain]) -> AllOf:
    """The product as Linear, WeightedSum, Fold and AnyOf constraints."""
    return AllOf(tuple(_zero_sign_and_exponents(product, domains)), product.origin)


def _zero_sign_and_exponents(product: Product, domains: Sequence[Domain]) -> Iterator[Constraint]:
    origin = product.origin
    nonzero = product.variables if product.target else product.denominators
    yield from (Linear((v,), (1,), "!=", 0, origin) for v in nonzero if 0 in domains[v])
    if product.target == 0:  # Zero has no prime exponents.
        yield AnyOf(tuple(Linear((v,), (1,), "=", 0, origin) for v in product.numerators), origin)
        return
    signed = tuple(v for v in product.variables if min(domains[v], default=0) < 0)
    if signed or product.target < 0:
        yield Fold(signed, False, _flip_if_negative, frozenset({product.target < 0}), origin)
    yield from _exponents(product, domains)


def _flip_if_negative(negative: bool, value: int) -> bool:
    return negative != (value < 0)


def _exponents(product: Product, domains: Sequence[Domain]) -> Iterator[Constraint]:
    factors = [(v, _weights(domains[v], 1)) for v in product.numerators]
    factors += [(v, _weights(domains[v], -1)) for v in product.denominators]
    cofactor = abs(product.target)
    # Dividing by the values' primes spares us factoring a target of 2,000 digits.
    for prime in sorted({prime for _, weights in factors for prime in weights}):
        exponent = 0
        while cofactor % prime == 0:
            cofactor, exponent = cofactor // prime, exponent + 1
        holders = [(v, weights[prime]) for v, weights in factors if prime in weights]
        variables, weights = zip(*holders, strict=True)
        yield WeightedSum(variables, weights, "=", exponent, product.origin)
    if cofactor != 1:
        yield AnyOf((), product.origin)


@lru_cache(maxsize=1024)
def _weights(domain: Domain, sign: int) -> dict[int, tuple[tuple[int, int], ...]]:
    """For each prime, the values that it divides, with its signed exponent in each."""
    weights: dict[int, list[tuple[int, int]]] = {}
    for value in domain:
        for prime, exponent in Counter(_prime_factors(abs(value))).items():
            weights.setdefault(prime, []).append((value, sign * exponent))
    return {prime: tuple(pairs) for prime, pairs in weights.items()}


def _prime_factors(number: int) -> Iterator[int]:
    divisor = 2
    while divisor * divisor <= number:
        while number % divisor == 0:
            yield divisor
            number //= divisor
        divisor += 1
    if number > 1:
        yield number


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
