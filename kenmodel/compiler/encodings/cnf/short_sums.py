"""Sums of a few variables, in clauses whose number is linear in the widest domain.

An inequality is stated on order literals, "x is at least d", as in Tamura and others, "Compiling
finite linear CSP into SAT" (2009).
"""

from bisect import bisect_right
from itertools import pairwise, permutations, product
from math import prod

from kenmodel.compiler.encodings.cnf.formula import Cnf, Unless
from kenmodel.compiler.rewrites.sums import Terms
from kenmodel.model import Var
from kenmodel.model.constraints import RELATIONS

_MOST_CLAUSES = 100_000


class OrderLiterals:
    """Made for a variable when they are first needed, and tied to its value Booleans."""

    def __init__(self, cnf: Cnf) -> None:
        self.cnf = cnf
        self._at_least: dict[Var, range] = {}

    def rising(self, v: Var, term: dict[int, int]) -> tuple[list[int], list[int]]:
        """A monotone term's weights in rising order, and "at least this" for all but the first."""
        weights, literals = list(term.values()), self._literals(v)
        if weights[0] <= weights[-1]:
            return weights, list(literals)
        return weights[::-1], [-literal for literal in reversed(literals)]

    def _literals(self, v: Var) -> range:
        if v not in self._at_least:
            values = list(self.cnf.booleans[v].values())
            self._at_least[v] = at_least = self.cnf.fresh(len(values) - 1)
            self.cnf.clauses += [(-higher, lower) for lower, higher in pairwise(at_least)]
            for place, value in enumerate(values):
                ends = [
                    *at_least[max(0, place - 1) : place],
                    *[-x for x in at_least[place : place + 1]],
                ]
                self.cnf.clauses += [(-value, end) for end in ends]
                self.cnf.clauses.append((value, *[-end for end in ends]))
        return self._at_least[v]


def is_short(terms: Terms, relation: str) -> bool:
    sizes = sorted(map(len, terms.values()))
    return 0 < len(sizes) <= (3 if relation == "<=" else 2) and prod(sizes[:-1]) <= _MOST_CLAUSES


def encode_short_sum(
    order: OrderLiterals, terms: Terms, relation: str, constant: int, unless: Unless
) -> None:
    """The terms are multiples of their variables, so each rises or falls with its variable."""
    if relation == "<=" and len(terms) > 1:
        _at_most(order, terms, constant, unless)
    else:
        _by_values(order.cnf, terms, relation, constant, unless)


def _at_most(order: OrderLiterals, terms: Terms, constant: int, unless: Unless) -> None:
    """For lower bounds on all terms but the widest, the upper bound that they put on that one."""
    *others, (weights, at_least) = [
        order.rising(v, terms[v]) for v in sorted(terms, key=lambda v: len(terms[v]))
    ]
    choices = [zip(own, [(), *[(-x,) for x in literals]], strict=True) for own, literals in others]
    for chosen in product(*choices):
        allowed = bisect_right(weights, constant - sum(weight for weight, _ in chosen))
        if allowed < len(weights):
            premises = [literal for _, negated in chosen for literal in negated]
            bound = [-at_least[allowed - 1]] if allowed else []
            order.cnf.clauses.append((*premises, *bound, *unless))


def _by_values(cnf: Cnf, terms: Terms, relation: str, constant: int, unless: Unless) -> None:
    """One variable by itself, or two, of which a value of either settles the other."""
    if len(terms) == 1:
        ((v, term),) = terms.items()
        wrong = [x for x, weight in term.items() if not RELATIONS[relation](weight, constant)]
        cnf.clauses += [(-cnf.booleans[v][x], *unless) for x in wrong]
        return
    for v, other in permutations(terms) if relation == "=" else [tuple(terms)]:
        partners: dict[int, list[int]] = {}
        for value, weight in terms[other].items():
            partners.setdefault(constant - weight, []).append(cnf.booleans[other][value])
        for value, weight in terms[v].items():
            own, equal = -cnf.booleans[v][value], partners.get(weight, [])
            if relation == "=":
                cnf.clauses.append((own, *equal, *unless))
            else:
                cnf.clauses += [(own, -each, *unless) for each in equal]
