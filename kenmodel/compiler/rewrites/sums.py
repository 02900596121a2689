"""Linear and WeightedSum in one form: a weight for each value of each variable."""

from collections.abc import Iterable, Sequence

from kenmodel.model import Linear, Var, WeightedSum

Sum = Linear | WeightedSum
Terms = dict[Var, dict[int, int]]


def terms_of(constraint: Sum, domains: Sequence[Iterable[int]]) -> Terms:
    """For each variable, once, what each of its values adds to the sum."""
    terms: Terms = {}
    for position, v in enumerate(constraint.variables):
        if isinstance(constraint, Linear):
            coefficient = constraint.coefficients[position]
            term = {value: coefficient * value for value in domains[v]}
        else:
            weights = dict(constraint.weights[position])
            term = {value: weights.get(value, 0) for value in domains[v]}
        if v in terms:
            term = {value: weight + terms[v][value] for value, weight in term.items()}
        terms[v] = term
    return terms


def bounds_of(terms: Terms) -> tuple[int, int]:
    """The least and the greatest value of the sum."""
    return (
        sum(min(term.values(), default=0) for term in terms.values()),
        sum(max(term.values(), default=0) for term in terms.values()),
    )
