"""Sums as binary adder circuits: weak for propagation, but small whatever the numbers.

As in Eén and Sörensson, "Translating pseudo-Boolean constraints into SAT" (2006).
"""

from collections import defaultdict, deque
from functools import cache
from itertools import combinations, product

from kenmodel._support.deadline import Deadline
from kenmodel.compiler.encodings.cnf.formula import Cnf, Unless
from kenmodel.compiler.rewrites.sums import Terms, bounds_of


def encode_adders(
    cnf: Cnf, terms: Terms, relation: str, constant: int, unless: Unless, deadline: Deadline
) -> None:
    """Write each term's excess over its minimum in binary, add them, and compare."""
    target = constant - bounds_of(terms)[0]
    if target < 0:
        if relation != "!=":
            cnf.clauses.append(unless)
        return
    bits = _add_up(cnf, _term_bits(cnf, terms, deadline), target.bit_length(), deadline)
    matches = [bit if target >> place & 1 else -bit for place, bit in enumerate(bits)]
    if relation == "=":
        cnf.clauses += [(match, *unless) for match in matches]
    elif relation == "!=":
        cnf.clauses.append((*[-match for match in matches], *unless))
    else:  # A 1 where the target has 0 is allowed only below a 0 where it has 1.
        for place in (place for place, match in enumerate(matches) if match < 0):
            higher_ones = [-match for match in matches[place + 1 :] if match > 0]
            cnf.clauses.append((matches[place], *higher_ones, *unless))


def _term_bits(cnf: Cnf, terms: Terms, deadline: Deadline) -> defaultdict[int, deque[int]]:
    """For each binary place, the Booleans that add one in that place."""
    places: defaultdict[int, deque[int]] = defaultdict(deque)
    for v, term in terms.items():
        deadline.check()
        least = min(term.values(), default=0)
        excess = {cnf.booleans[v][value]: weight - least for value, weight in term.items()}
        for place, bit in enumerate(cnf.fresh(max(excess.values(), default=0).bit_length())):
            cnf.clauses += [(-b, bit if n >> place & 1 else -bit) for b, n in excess.items()]
            places[place].append(bit)
    return places


def _add_up(
    cnf: Cnf, places: defaultdict[int, deque[int]], width: int, deadline: Deadline
) -> list[int]:
    """The bits of the total, lowest first, and at least `width` of them."""
    bits: list[int] = []
    while places or len(bits) < width:
        waiting = places.pop(len(bits), deque())
        while len(waiting) > 1:
            deadline.check()
            digit, carry = _adder(cnf, [waiting.popleft() for _ in range(min(3, len(waiting)))])
            waiting.append(digit)
            places[len(bits) + 1].append(carry)
        if not waiting:
            waiting.extend(cnf.fresh(1))
            cnf.clauses.append((-waiting[0],))
        bits.append(waiting[0])
    return bits


def _adder(cnf: Cnf, inputs: list[int]) -> tuple[int, int]:
    """The low bit and the carry of two or three bits."""
    digit, carry = cnf.fresh(2)
    for signs, parity in _parities(len(inputs)):
        cnf.clauses.append((*map(int.__mul__, signs, inputs), parity * digit))
    cnf.clauses += [(-a, -b, carry) for a, b in combinations(inputs, 2)]
    cnf.clauses += [(*others, -carry) for others in combinations(inputs, len(inputs) - 1)]
    return digit, carry


@cache
def _parities(count: int) -> list[tuple[tuple[int, ...], int]]:
    """Each way to sign the inputs in a clause; it applies when the negated ones are true."""
    return [(signs, 1 if signs.count(-1) % 2 else -1) for signs in product((1, -1), repeat=count)]
