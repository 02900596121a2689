"""Replaces each variable that is too wide for a target by its digits."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from math import gcd

from kenmodel._support.deadline import Deadline
from kenmodel.compiler.digits import WIDE_BASE, Digits, as_domain, in_base, weights_for
from kenmodel.compiler.restating import as_intension
from kenmodel.compiler.target import Target
from kenmodel.model import Constraint, Domain, Linear, Model, Predicate, Table, Var
from kenmodel.model.constraints import Intension, scope
from kenmodel.model.formula import Formula, Node
from kenmodel.model.model import Objective


def split(model: Model, target: Target, deadline: Deadline) -> tuple[Model, dict[Var, Digits]]:
    """The model, and the digits of those variables. The lowest takes its variable's place."""
    names, domains = list(model.names), list(model.domains)
    digits: dict[Var, Digits] = {}
    constraints: list[Constraint] = []
    for v, domain in enumerate(model.domains):
        if not target.splits(domain):
            continue
        deadline.check()
        weights, sizes = zip(*_places(domain, target), strict=True)
        digits[v] = Digits(domain[0], (v, *range(len(names), len(names) + len(sizes) - 1)), weights)
        names[v], *higher = [f"{names[v]}#{place}" for place in range(len(sizes))]
        domains[v], *others = [as_domain(range(size), target) for size in sizes]
        names += higher
        domains += others
        constraints.append(_within(digits[v], domain, f"the values of {model.names[v]}"))
    for constraint in model.constraints:
        deadline.check()
        is_narrow = digits.keys().isdisjoint(constraint.variables)
        constraints.append(constraint if is_narrow else _on_digits(constraint, digits))
    objective = model.objective and Objective(
        model.objective.sense, *_substituted(*model.objective[1:], digits)
    )
    outputs = _holders(model.outputs, digits)
    return Model((*names,), (*domains,), (*constraints,), outputs, objective=objective), digits


def _places(domain: Domain, target: Target) -> list[tuple[int, int]]:
    """The weight and the number of values of each digit."""
    step = domain.step if isinstance(domain, range) else gcd(*[x - domain[0] for x in domain]) or 1
    count = (domain[-1] - domain[0]) // step + 1
    places = weights_for(count, target, WIDE_BASE if target.intervals else None) or [(1, 1)]
    return [(weight * step, size) for weight, size in places]


def _within(digits: Digits, domain: Domain, origin: str) -> Constraint:
    """The constraint that the digits make one of the domain's values."""
    offset, variables, weights = digits
    if len(domain) > (domain[-1] - offset) // weights[0]:
        return Linear(variables, weights, "<=", domain[-1] - offset, origin)
    return Table(variables, tuple([in_base(x - offset, weights) for x in domain]), origin)


def _holders(variables: Iterable[Var], digits: Mapping[Var, Digits]) -> tuple[Var, ...]:
    return tuple([x for v in variables for x in (digits[v].variables if v in digits else [v])])


def _on_digits(constraint: Constraint, digits: Mapping[Var, Digits]) -> Constraint:
    if intension := as_intension(constraint):
        variables, formula = _substituted(intension.variables, intension.formula, digits)
        return Intension(variables, formula, constraint.origin)
    own = tuple([(v, digits.get(v, Digits(0, (v,), (1,)))) for v in scope(constraint)])
    variables = _holders(scope(constraint), digits)
    return Predicate(variables, _OnDigits(constraint, variables, own), constraint.origin)


@dataclass(frozen=True, slots=True)
class _OnDigits:
    """A constraint that holds a Python function, as a function of its variables' digits."""

    constraint: Constraint
    variables: tuple[Var, ...]
    digits: tuple[tuple[Var, Digits], ...]

    def __call__(self, *values: int) -> bool:
        known = dict(zip(self.variables, values, strict=True))
        return self.constraint.holds({v: each.value(known) for v, each in self.digits})


def _substituted(
    variables: tuple[Var, ...], formula: Formula, digits: Mapping[Var, Digits]
) -> tuple[tuple[Var, ...], Formula]:
    """The formula with a sum of digits for each of those variables, and its new arguments."""
    nodes: list[Node] = []
    arguments: list[Var] = []
    places: list[int] = []
    for node in formula.nodes:
        if node.sign != "variable":
            nodes.append(node._replace(operands=tuple([places[each] for each in node.operands])))
        else:
            first, v = len(nodes), variables[node.value]
            for holder in _holders([v], digits):
                nodes.append(Node("variable", (), len(arguments)))
                arguments.append(holder)
            if v in digits:
                offset, _, weights = digits[v]
                nodes.append(Node("sum", (*range(first, len(nodes)),), (weights, offset)))
        places.append(len(nodes) - 1)
    return tuple(arguments), Formula(tuple(nodes))
