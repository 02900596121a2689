"""Checks on the parts of a model that users build by hand."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import islice
from operator import index

from kenmodel.errors import InputError
from kenmodel.model.constraints import (
    RELATIONS,
    AllOf,
    AnyOf,
    Constraint,
    Fold,
    Linear,
    Product,
    Table,
    Var,
    WeightedSum,
)
from kenmodel.model.expressions import Expression, ExpressionError

# Every encoding spends at least one Boolean on each value.
MAX_DOMAIN_SIZE = 10_000
MAX_VALUE = 10**9


def checked_domain(name: str, values: Iterable[int]) -> tuple[int, ...]:
    """The values in rising order, each once."""
    domain = _integers(islice(values, MAX_DOMAIN_SIZE + 1), f"the values of {name!r}")
    if len(domain) > MAX_DOMAIN_SIZE:
        raise InputError(f"{name!r} is past the limit of {MAX_DOMAIN_SIZE:,} values a variable.")
    if any(abs(value) > MAX_VALUE for value in domain):
        raise InputError(f"{name!r} has a value past the limit of ±{MAX_VALUE:,}.")
    return tuple(sorted(set(domain)))


def checked(
    constraint: Constraint, variable_count: int, find: Callable[[Expression], Var]
) -> Constraint:
    """The constraint with its lists turned into tuples, so that it can be hashed."""
    if isinstance(constraint, Expression):
        raise ExpressionError(f"join {constraint.brief()} to others with | and &.")
    if not isinstance(constraint, Constraint):
        raise InputError(f"{constraint!r} is not a constraint.")
    kind = type(constraint).__name__

    def position(variable: int | Expression) -> int:
        if not isinstance(variable, Expression):
            return variable
        if variable.sign != "variable":
            raise ExpressionError(
                f"{kind} takes variables, not {variable.brief()}. Write the constraint as an "
                "expression, such as all_different(x + 1, y) or x + y == 3."
            )
        return find(variable)

    def variables(listed: Iterable[int]) -> tuple[int, ...]:
        found = _integers(
            [*map(position, listed)] if isinstance(listed, Iterable) else listed,
            f"the variables of {kind} (see Model.variables)",
        )
        if any(not 0 <= v < variable_count for v in found):
            raise InputError(f"{kind} names a variable that the model does not have.")
        return found

    def one_each(count: int, what: str) -> None:
        if count != len(constraint.variables):
            raise InputError(
                f"{kind} has {len(constraint.variables)} variables but {count} {what}."
            )

    match constraint:
        case AnyOf(parts) | AllOf(parts):
            return replace(
                constraint, parts=tuple(checked(part, variable_count, find) for part in parts)
            )
        case Product(numerators, target, denominators, origin):
            (target,) = _integers([target], "the target of Product")
            return Product(variables(numerators), target, variables(denominators), origin)
    constraint = replace(constraint, variables=variables(constraint.variables))
    if isinstance(constraint, Linear | WeightedSum):
        if constraint.relation not in RELATIONS:
            raise InputError(f"the relation of {kind} must be one of {', '.join(RELATIONS)}.")
        (constant,) = _integers([constraint.constant], f"the constant of {kind}")
        constraint = replace(constraint, constant=constant)
    match constraint:
        case Linear():
            coefficients = _integers(constraint.coefficients, "the coefficients of Linear")
            one_each(len(coefficients), "coefficients")
            return replace(constraint, coefficients=coefficients)
        case WeightedSum():
            weights = tuple(tuple(dict(pairs).items()) for pairs in constraint.weights)
            _integers((n for pairs in weights for pair in pairs for n in pair), "weights")
            one_each(len(weights), "lists of weights")
            return replace(constraint, weights=weights)
        case Table():
            rows = tuple(_integers(row, "the rows of Table") for row in constraint.rows)
            for row in rows:
                one_each(len(row), "values in a row")
            return replace(constraint, rows=rows)
        case Fold():
            return replace(constraint, accepted=frozenset(constraint.accepted))
    return constraint


def _integers(numbers: Iterable[int], what: str) -> tuple[int, ...]:
    try:
        return tuple(map(index, numbers))
    except TypeError:
        raise InputError(f"{what} must be whole numbers.") from None
