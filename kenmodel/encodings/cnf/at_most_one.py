"""At most one of some literals is true."""

from collections.abc import Sequence
from itertools import combinations
from math import isqrt

from kenmodel.encodings.cnf.formula import Cnf, Unless

_LONGEST_PAIRWISE = 12


def at_most_one(cnf: Cnf, literals: Sequence[int], unless: Unless = ()) -> None:
    """Forbid each pair of a short list. Lay a long one out in a square: one row, one column."""
    if len(literals) <= _LONGEST_PAIRWISE:
        pairs = combinations([-literal for literal in literals], 2)
        cnf.clauses.extend([pair + unless for pair in pairs] if unless else pairs)
        return
    width = isqrt(len(literals) - 1) + 1
    rows, columns = cnf.fresh(-(-len(literals) // width)), cnf.fresh(width)
    for position, literal in enumerate(literals):
        cnf.clauses += ((-literal, rows[position // width]), (-literal, columns[position % width]))
    at_most_one(cnf, rows, unless)
    at_most_one(cnf, columns, unless)
