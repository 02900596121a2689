"""The link between a model's variables and an encoding's Booleans, one for each value."""

from collections.abc import Callable, Sequence
from itertools import count

from kenmodel.errors import VerificationError
from kenmodel.model import AnyOf, Assignment, Domain, Var

ValueBooleans = list[dict[int, int]]
"""`booleans[v][value]` is the number of the Boolean that means "variable v has this value"."""


def number_values(domains: Sequence[Domain]) -> ValueBooleans:
    """Number the values from 1, variable by variable."""
    numbers = count(1)
    return [{value: next(numbers) for value in domain} for domain in domains]


def read_values(booleans: ValueBooleans, is_true: Callable[[int], bool]) -> Assignment:
    """The assignment that a solver's truth values stand for."""
    assignment = []
    for numbered in booleans:
        values = [value for value, number in numbered.items() if is_true(number)]
        if len(values) != 1:
            raise VerificationError(f"the solver gave one variable {len(values)} values.")
        assignment += values
    return tuple(assignment)


def places_of_values(booleans: ValueBooleans, variables: Sequence[int]) -> dict[int, list[int]]:
    """For each value, the Booleans that place it in one of the variables."""
    places: dict[int, list[int]] = {}
    for v in variables:
        for value, number in booleans[v].items():
            places.setdefault(value, []).append(number)
    return places


def values_that_satisfy(any_of: AnyOf, domains: Sequence[Domain]) -> dict[Var, list[int]] | None:
    """If each option is about one variable, the values of which any one satisfies the whole."""
    satisfying: dict[Var, list[int]] = {}
    for part in any_of.parts:
        if len(part.variables) != 1 or part.variables[0] in satisfying:
            return None
        (v,) = part.variables
        satisfying[v] = [value for value in domains[v] if part.holds({v: value})]
    return satisfying
