"""Any constraint as a deterministic automaton that reads its variables' values one at a time.

Prefixes with the same future reach the same state, which keeps a decision diagram small, and a
prefix with no future is dropped early, which keeps tabulation quick.
"""

from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import Any, NamedTuple

from kenmodel._support.deadline import Deadline
from kenmodel.compiler.rewrites.sums import Sum, terms_of
from kenmodel.model import (
    AllOf,
    AnyOf,
    Constraint,
    Domain,
    Fold,
    Linear,
    Predicate,
    Product,
    Table,
    Var,
    WeightedSum,
)
from kenmodel.model.constraints import RELATIONS

State = Any


class Automaton(NamedTuple):
    """`step(depth, state, value)` is the next state, or None if the constraint must fail."""

    start: State
    step: Callable[[int, State, int], State | None]
    accepts: Callable[[State], bool]


def automaton_for(
    constraint: Constraint, order: Sequence[Var], domains: Sequence[Domain], deadline: Deadline
) -> Automaton:
    """The automaton that reads `order`: distinct variables, the constraint's among them."""
    deadline.check()
    match constraint:
        case Linear() | WeightedSum():
            return _running_sum(constraint, order, domains)
        case Product():
            return _running_product(constraint, order)
        case Fold(variables) if variables == tuple(order):
            return _running_fold(constraint)
        case AnyOf(parts) | AllOf(parts):
            automata = [automaton_for(part, order, domains, deadline) for part in parts]
            return _in_parallel(automata, any if isinstance(constraint, AnyOf) else all)
        case _:
            return _by_prefixes(constraint, order)


def state_size(constraint: Constraint) -> int:
    """About how many numbers each state of the constraint's automaton holds."""
    if isinstance(constraint, AnyOf | AllOf):
        return sum(map(state_size, constraint.parts))
    return len(constraint.variables) if isinstance(constraint, Predicate) else 1


def _running_sum(constraint: Sum, order: Sequence[Var], domains: Sequence[Domain]) -> Automaton:
    """The state is the sum so far."""
    by_variable = terms_of(constraint, domains)
    terms = [by_variable.get(v) or dict.fromkeys(domains[v], 0) for v in order]
    least_after = _totals_after([min(term.values(), default=0) for term in terms])
    most_after = _totals_after([max(term.values(), default=0) for term in terms])
    relation, constant = constraint.relation, constraint.constant

    def step(depth: int, total: int, value: int) -> int | None:
        total += terms[depth][value]
        if relation != "!=" and total + least_after[depth] > constant:
            return None
        if relation == "=" and total + most_after[depth] < constant:
            return None
        return total

    return Automaton(0, step, lambda total: RELATIONS[relation](total, constant))


def _totals_after(numbers: list[int]) -> list[int]:
    return list(accumulate(reversed(numbers[1:]), initial=0))[::-1]


def _running_product(product: Product, order: Sequence[Var]) -> Automaton:
    """The state is the two sides so far: the numerators, and the target times the denominators."""
    above = [product.numerators.count(v) for v in order]
    below = [product.denominators.count(v) for v in order]
    above_after, below_after = _totals_after(above), _totals_after(below)

    def step(depth: int, sides: tuple[int, int], value: int) -> tuple[int, int] | None:
        if value == 0 and below[depth]:
            return None
        left, right = sides[0] * value ** above[depth], sides[1] * value ** below[depth]
        if right == 0:
            return (0, 0) if left == 0 else (1, 0)
        # Once one side is complete, the other must divide it.
        if left == 0 or (not below_after[depth] and right % left):
            return None
        return None if not above_after[depth] and left % right else (left, right)

    return Automaton((1, product.target), step, lambda sides: sides[0] == sides[1])


def _running_fold(fold: Fold) -> Automaton:
    """The fold's own state is wrapped, since it may be None."""
    return Automaton(
        (fold.start,),
        lambda _, state, value: (fold.step(state[0], value),),
        lambda state: state[0] in fold.accepted,
    )


def _in_parallel(automata: list[Automaton], enough: Callable[[list[bool]], bool]) -> Automaton:
    """The state is one state for each automaton. `enough` is `any` or `all`."""

    def step(depth: int, states: tuple[State, ...], value: int) -> tuple[State, ...] | None:
        following = [
            None if state is None else automaton.step(depth, state, value)
            for automaton, state in zip(automata, states, strict=True)
        ]
        return tuple(following) if enough([state is not None for state in following]) else None

    def accepts(states: tuple[State, ...]) -> bool:
        pairs = zip(automata, states, strict=True)
        return enough(
            [state is not None and automaton.accepts(state) for automaton, state in pairs]
        )

    return Automaton(tuple(automaton.start for automaton in automata), step, accepts)


def _by_prefixes(constraint: Constraint, order: Sequence[Var]) -> Automaton:
    """The state is every value so far: the last resort, which merges nothing."""
    if isinstance(constraint, Table) and constraint.variables == tuple(order):
        prefixes = {row[:length] for row in constraint.rows for length in range(len(row) + 1)}
        return Automaton(
            (),
            lambda _, prefix, value: (*prefix, value) if (*prefix, value) in prefixes else None,
            prefixes.__contains__,
        )
    return Automaton(
        (),
        lambda _, prefix, value: (*prefix, value),
        lambda values: constraint.holds(dict(zip(order, values, strict=True))),
    )
