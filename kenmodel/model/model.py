"""The model: what every backend solves and every export writes."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Self

from kenmodel.errors import InputError
from kenmodel.model.constraints import Constraint, Var
from kenmodel.model.validation import checked, checked_domain

Domain = tuple[int, ...]
"""The values that a variable may take, in rising order."""

Assignment = tuple[int, ...]
"""A value for each variable of a model, in order."""


@dataclass(frozen=True, slots=True)
class Model:
    """Named integer variables, constraints, and the `outputs` that make up a solution.

    Solutions are listed and counted over the outputs, so other variables never multiply them.
    Build one with `Model.of` and `with_constraints`, which check what they are given.

    >>> from kenmodel.model import AllDifferent
    >>> model = Model.of({"x": range(3), "y": [1, 2]})
    >>> model.with_constraints(AllDifferent(model.variables("x", "y"))).violated((1, 1))
    AllDifferent(variables=(0, 1), origin=None)
    """

    names: tuple[str, ...]
    domains: tuple[Domain, ...]
    constraints: tuple[Constraint, ...]
    outputs: tuple[Var, ...]

    @classmethod
    def of(cls, domains: Mapping[str, Iterable[int]]) -> Self:
        """A model with these variables, all of them outputs, and no constraints."""
        return cls((), (), (), ()).with_variables(domains, outputs=True)

    def variables(self, *names: str) -> tuple[Var, ...]:
        """The variables with these names. A lowered puzzle's are `r1c1`, `r1c2` and so on."""
        for name in names:
            if name not in self.names:
                raise InputError(f"the model has no variable named {name!r}.")
        return tuple(map(self.names.index, names))

    def with_variables(
        self, domains: Mapping[str, Iterable[int]], *, outputs: bool = False
    ) -> Self:
        """This model with more variables, which are auxiliary unless `outputs` is set."""
        if taken := set(domains).intersection(self.names):
            raise InputError(f"the model already has a variable named {min(taken)!r}.")
        added = range(len(self.names), len(self.names) + len(domains))
        return replace(
            self,
            names=(*self.names, *domains),
            domains=(*self.domains, *[checked_domain(*named) for named in domains.items()]),
            outputs=(*self.outputs, *added) if outputs else self.outputs,
        )

    def with_constraints(self, *constraints: Constraint) -> Self:
        """This model with more constraints."""
        added = [checked(constraint, len(self.domains)) for constraint in constraints]
        return replace(self, constraints=(*self.constraints, *added))

    def violated(self, assignment: Assignment) -> Constraint | None:
        """The first constraint that the assignment breaks, if any."""
        for constraint in self.constraints:
            if not constraint.holds(assignment):
                return constraint
        return None

    def solution(self, assignment: Assignment) -> tuple[int, ...]:
        """The values of the outputs."""
        return tuple([assignment[v] for v in self.outputs])

    def one_per_solution(self, assignments: Iterable[Assignment]) -> Iterator[Assignment]:
        """Of distinct assignments, drop those that differ from an earlier one in no output."""
        if len(set(self.outputs)) == len(self.domains):
            yield from assignments
            return
        seen = set()
        for assignment in assignments:
            if (solution := self.solution(assignment)) not in seen:
                seen.add(solution)
                yield assignment
