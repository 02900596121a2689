"""Constraints and domains as mathematics, in Python's spelling."""

from collections.abc import Callable, Iterable, Sequence

from kenmodel.model.constraints import (
    AllDifferent,
    AllOf,
    AnyOf,
    Constraint,
    Fold,
    Intension,
    Linear,
    Predicate,
    Product,
    Table,
    Var,
    WeightedSum,
)
from kenmodel.model.spelling import literal, spelt

_MOST_ROWS_SHOWN = 4


def described(constraint: Constraint, name: Callable[[Var], str]) -> str:
    """The constraint, with each variable by its name."""
    listed = ", ".join(map(name, constraint.variables))
    match constraint:
        case Intension(variables, formula):
            return spelt(formula, [*map(name, variables)])
        case AllDifferent():
            return f"all_different({listed})"
        case Linear(variables, coefficients):
            terms = zip(coefficients, map(name, variables), strict=True)
            return _compared(terms, constraint)
        case WeightedSum(variables, weights):
            pairs = zip(variables, weights, strict=True)
            tests = (
                (weight, f"({name(v)} == {literal(x)})") for v, each in pairs for x, weight in each
            )
            return _compared(tests, constraint)
        case Product(numerators, target, denominators):
            above = " * ".join(map(name, numerators)) or "1"
            return " / ".join([above, *map(name, denominators)]) + f" == {literal(target)}"
        case Fold(_, start, step, accepted):
            ends = ", ".join(sorted(map(literal, accepted)))
            return f"reduce({_name_of(step)}, [{listed}], {literal(start)}) in {{{ends}}}"
        case Predicate(_, function):
            return f"{_name_of(function)}({listed})"
        case Table(_, rows):
            shown = [*map(literal, rows[:_MOST_ROWS_SHOWN]), *["…"][: len(rows) > _MOST_ROWS_SHOWN]]
            return f"({listed}) in [{', '.join(shown)}]"
        case AnyOf(parts):
            return " | ".join(f"({described(part, name)})" for part in parts) or "False"
        case AllOf(parts):
            return " & ".join(f"({described(part, name)})" for part in parts) or "True"


def described_domain(domain: Sequence[int]) -> str:
    if len(domain) > 2 and domain[-1] - domain[0] == len(domain) - 1:
        return f"{domain[0]}..{domain[-1]}"
    return str(domain) if isinstance(domain, range) else f"{{{', '.join(map(str, domain))}}}"


def _compared(terms: Iterable[tuple[int, str]], constraint: Linear | WeightedSum) -> str:
    relation = "==" if constraint.relation == "=" else constraint.relation
    return f"{signed_sum(terms) or 0} {relation} {literal(constraint.constant)}"


def signed_sum(terms: Iterable[tuple[int, str]]) -> str:
    """Such as `x - 2 * y`."""
    signed = [f"{'+-'[n < 0]} {f'{literal(abs(n))} * ' * (abs(n) != 1)}{x}" for n, x in terms]
    return " ".join(signed).removeprefix("+ ")


def _name_of(function: object) -> str:
    name = getattr(function, "__name__", "")
    return name if name.isidentifier() else "function"
