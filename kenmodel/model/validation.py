"""Checks on the parts of a model that users build by hand."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import islice
from operator import index

from kenmodel.errors import ExpressionError, InputError
from kenmodel.model.constraints import (
    RELATIONS,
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
from kenmodel.model.expressions import Expression, Variable

MAX_LISTED = 10_000
"""The most values in a domain that is a tuple. A wider one is a range, and is never listed."""
MAX_VALUE = 10**9


def checked_domain(name: str, values: Iterable[int]) -> Sequence[int]:
    """The values in rising order, each once."""
    domain: Sequence[int]
    if isinstance(values, range):
        domain = values if values.step > 0 else values[::-1]
    else:
        given = _integers(islice(values, MAX_LISTED + 1), f"the values of {name!r}")
        if len(given) > MAX_LISTED:
            raise InputError(
                f"{name!r} is past the limit of {MAX_LISTED:,} listed values. A range may be wider."
            )
        domain = sorted(set(given))
    if domain and max(-domain[0], domain[-1]) > MAX_VALUE:
        raise InputError(f"{name!r} has a value past the limit of ±{MAX_VALUE:,}.")
    return domain if len(domain) > MAX_LISTED else tuple(domain)


def checked(
    constraint: Constraint, variable_count: int, find: Callable[[Variable], Var]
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
        if variable.variable is None:
            raise ExpressionError(
                f"{kind} takes variables, not {variable.brief()}. Write the constraint as an "
                "expression, such as all_different(x + 1, y) or x + y == 3."
            )
        return find(variable.variable)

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
            found = (_as_part(checked(part, variable_count, find)) for part in parts)
            return replace(constraint, parts=tuple(found))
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


def _as_part(part: Constraint) -> Constraint:
    """The compiler looks for expressions only at the top, so one inside becomes a function."""
    if not isinstance(part, Intension):
        return part
    return Predicate(
        part.variables, lambda *values: bool(part.formula.evaluate(values)), part.origin
    )


def _integers(numbers: Iterable[int], what: str) -> tuple[int, ...]:
    try:
        return tuple(map(index, numbers))
    except TypeError:
        raise InputError(f"{what} must be whole numbers.") from None
