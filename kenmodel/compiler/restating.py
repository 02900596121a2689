"""One form of a constraint as another, where that is what a target can take."""

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations
from math import prod
from typing import Any

from kenmodel._support.deadline import Deadline
from kenmodel.model import (
    AllDifferent,
    AllOf,
    AnyOf,
    Constraint,
    Expression,
    Linear,
    Product,
    Table,
    Var,
    WeightedSum,
    all_different,
    table,
)
from kenmodel.model.constraints import RELATIONS, Intension
from kenmodel.model.expressions import Variable, operand, term
from kenmodel.model.formula import Node, extracted
from kenmodel.model.functions import all_of, any_of

_MOST_PAIRED = 300


def as_intension(
    constraint: Constraint, tabulate: Callable[[Constraint], Table] | None = None
) -> Intension | None:
    """The constraint as an expression. If it holds a Python function, that takes `tabulate`."""
    if isinstance(constraint, Intension):
        return constraint
    if (expression := _as_expression(constraint, tabulate)) is None:
        return None
    formula, variables = expression.formula()
    return Intension(tuple([each.position for each in variables]), formula, constraint.origin)


def _as_expression(
    constraint: Constraint, tabulate: Callable[[Constraint], Table] | None
) -> Expression | None:
    def terms(variables: Sequence[Var]) -> list[Expression]:
        return [term(Variable("", v)) for v in variables]

    match constraint:
        case AllDifferent(variables):
            return all_different(terms(variables))
        case Table(variables, rows):
            return table(terms(variables), rows)
        case Linear(variables, coefficients, relation, constant):
            total: Any = sum(n * x for n, x in zip(coefficients, terms(variables), strict=True))
            return operand(RELATIONS[relation](total, constant))
        case WeightedSum(variables, weights, relation, constant):
            pairs = zip(terms(variables), weights, strict=True)
            total = sum(weight * (x == value) for x, own in pairs for value, weight in own)
            return operand(RELATIONS[relation](total, constant))
        case Product(numerators, target, denominators):
            above, below = terms(numerators), terms(denominators)
            return all_of([prod(above) == target * prod(below), *[x != 0 for x in below]])
        case AnyOf(parts) | AllOf(parts):
            stated = [x for each in parts if (x := _as_expression(each, tabulate)) is not None]
            join = any_of if isinstance(constraint, AnyOf) else all_of
            return join(stated) if len(stated) == len(parts) else None
    return _as_expression(tabulate(constraint), None) if tabulate else None


def conjuncts(intension: Intension, deadline: Deadline) -> Iterator[Constraint]:
    """The parts of an `&`, and an all_different of expressions as pairs, as in a textbook."""
    nodes, variables, origin = intension.formula.nodes, intension.variables, intension.origin

    def part(root: Node, origin: object) -> Intension:
        deadline.check()
        formula, used = extracted(nodes, root)
        return Intension(tuple([variables[each] for each in used]), formula, origin)

    seen, stack = set(), [len(nodes) - 1]
    while stack:
        if (place := stack.pop()) in seen:
            continue
        seen.add(place)
        sign, operands, _ = node = nodes[place]
        if sign == "&":
            stack += reversed(operands)
        elif sign == "all_different" and all(nodes[x].sign == "variable" for x in operands):
            yield AllDifferent(tuple([variables[nodes[x].value] for x in operands]), origin)
        elif sign == "all_different" and 1 < len(operands) <= _MOST_PAIRED:
            yield from (part(Node("!=", pair), None) for pair in combinations(operands, 2))
        else:
            yield intension if place == len(nodes) - 1 else part(node, origin)
