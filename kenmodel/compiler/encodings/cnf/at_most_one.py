"""The at-most-one encodings: pairwise, Chen's product encoding, and PySAT's."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from itertools import combinations
from math import isqrt
from operator import neg

from kenmodel._support.importing import import_optional
from kenmodel.compiler.encodings.cnf.formula import Cnf, Unless

AtMostOne = Callable[[Cnf, Sequence[int], Unless], None]


def _pairwise(cnf: Cnf, literals: Sequence[int], unless: Unless) -> None:
    pairs = combinations(map(neg, literals), 2)
    cnf.clauses.extend([pair + unless for pair in pairs] if unless else pairs)


def _product(longest_pairwise: int, cnf: Cnf, literals: Sequence[int], unless: Unless) -> None:
    """Lay a long list out in a square, and allow one row and one column."""
    if len(literals) <= longest_pairwise:
        _pairwise(cnf, literals, unless)
        return
    width = isqrt(len(literals) - 1) + 1
    rows, columns = cnf.fresh(-(-len(literals) // width)), cnf.fresh(width)
    for position, literal in enumerate(literals):
        cnf.clauses += ((-literal, rows[position // width]), (-literal, columns[position % width]))
    _product(longest_pairwise, cnf, rows, unless)
    _product(longest_pairwise, cnf, columns, unless)


def _by_pysat(name: str, cnf: Cnf, literals: Sequence[int], unless: Unless) -> None:
    if len(literals) < 2:
        return
    added, pattern = _pysat_pattern(name, len(literals))
    positive = [*literals, *cnf.fresh(added)]
    renamed = [0, *positive, *map(neg, reversed(positive))]  # Index −i holds the negation of i.
    cnf.clauses += [(*map(renamed.__getitem__, clause), *unless) for clause in pattern]


@lru_cache(maxsize=64)
def _pysat_pattern(name: str, count: int) -> tuple[int, list[list[int]]]:
    """How many Booleans PySAT adds to the literals 1 to `count`, and its clauses."""
    missing = "this at-most-one encoding needs python-sat"
    encoder, kinds = (import_optional("pysat.card", x, missing) for x in ("CardEnc", "EncType"))
    encoded = encoder.atmost(list(range(1, count + 1)), 1, encoding=getattr(kinds, name))
    highest = max(abs(literal) for clause in encoded.clauses for literal in clause)
    return highest - count, encoded.clauses


AT_MOST_ONE: dict[str, AtMostOne] = {
    "auto": partial(_product, 12),
    "pairwise": _pairwise,
    "product": partial(_product, 4),
    "sequential": partial(_by_pysat, "seqcounter"),
    "ladder": partial(_by_pysat, "ladder"),
    "bitwise": partial(_by_pysat, "bitwise"),
    "totalizer": partial(_by_pysat, "totalizer"),
    "mtotalizer": partial(_by_pysat, "mtotalizer"),
    "kmtotalizer": partial(_by_pysat, "kmtotalizer"),
    "sortnetwork": partial(_by_pysat, "sortnetwrk"),
    "cardnetwork": partial(_by_pysat, "cardnetwrk"),
}
