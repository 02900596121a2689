"""The model: what every backend solves and every export writes."""

import os
import re
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import Self, Union

from kenmodel.errors import InputError
from kenmodel.model.constraints import Constraint, Var
from kenmodel.model.expressions import (
    Expression,
    ExpressionError,
    Statement,
    VariablePosition,
    term,
)
from kenmodel.model.printing import described, described_domain
from kenmodel.model.validation import checked, checked_domain

Condition = Union[Constraint, Expression, Iterable["Condition"]]  # noqa: UP007

Domain = tuple[int, ...]
"""The values that a variable may take, in rising order."""

Assignment = tuple[int, ...]
"""A value for each variable of a model, in order."""


@dataclass(frozen=True, slots=True)
class Model:
    """Named integer variables, constraints, and the `outputs` that make up a solution.

    Solutions are listed and counted over the outputs, so other variables never multiply them.
    Build one with `Model.of` and `with_constraints`, which check what they are given.

    >>> model = Model.of({"x": range(3), "y": [1, 2]})
    >>> x, y = model.terms()
    >>> print(model.with_constraints(x + y == 3, x != y))
    x in 0..2
    y in {1, 2}
    x + y == 3
    x != y
    """

    names: tuple[str, ...]
    domains: tuple[Domain, ...]
    constraints: tuple[Constraint, ...]
    outputs: tuple[Var, ...]
    lineage: Hashable = field(default=None, compare=False, repr=False)
    """Shared by models that are made from one another, and by their terms."""

    @classmethod
    def of(cls, domains: Mapping[str, Iterable[int]]) -> Self:
        """A model with these variables, all of them outputs, and no constraints."""
        return cls((), (), (), (), os.urandom(8)).with_variables(domains, outputs=True)

    def variables(self, *names: str) -> tuple[Var, ...]:
        """The positions of the variables with these names. For arithmetic, see `terms`."""
        positions = self._positions()
        for name in names:
            if name not in positions:
                raise InputError(f"the model has no variable named {name!r}.")
        return tuple([VariablePosition(positions[name]) for name in names])

    def terms(self, *names: str) -> tuple[Expression, ...]:
        """The variables with these names as expressions; with no names, the outputs."""
        chosen = self.variables(*names) if names else self.outputs
        return tuple([term(self.names[v], self.lineage, self.domains[v]) for v in chosen])

    def cell(self, row: int, column: int) -> Expression:
        """The term named like `r2c3`, as a lowered puzzle's cells are."""
        return self.terms(f"r{row}c{column}")[0]

    def row(self, row: int) -> tuple[Expression, ...]:
        """The cells of a row, which counts from 1."""
        return self._line(f"r{row}c[0-9]+", f"row {row}")

    def column(self, column: int) -> tuple[Expression, ...]:
        """The cells of a column, which counts from 1."""
        return self._line(f"r[0-9]+c{column}", f"column {column}")

    def named(self, solution: Sequence[int]) -> dict[str, int]:
        """A solution's values, by the names of the outputs."""
        if solution is None or len(solution) != len(self.outputs):
            raise InputError(f"a solution of this model has {len(self.outputs)} values.")
        return dict(zip([self.names[v] for v in self.outputs], solution, strict=True))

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

    def with_constraints(self, *constraints: Condition) -> Self:
        """This model with more constraints: expressions, the nine kinds, or lists of them.

        Each becomes one of `constraints`. An expression may add auxiliary variables.
        """
        names, domains, added = list(self.names), list(self.domains), []
        find = self._finder()
        for each in _unpacked(constraints):
            if isinstance(each, Expression):
                from kenmodel.model.flattening import flatten  # Classic puzzles do without.

                constraint, labels = flatten(Statement(each), domains, find)
                names += [auxiliary_name(x, v) for v, x in enumerate(labels, len(names))]
                added.append(constraint)
            else:
                added.append(checked(each, len(self.domains), find))
        constraints = (*self.constraints, *added)
        return replace(self, names=(*names,), domains=(*domains,), constraints=constraints)

    def violated(self, assignment: Assignment) -> Constraint | None:
        """The first constraint that is broken, if any. Expressions need only a solution's values.

        An expression is evaluated as it was written, as well as in its flattened form.
        """
        is_whole = len(assignment) >= len(self.names)
        values = assignment if is_whole else dict(zip(self.outputs, assignment, strict=False))
        by_name = None
        for constraint in self.constraints:
            if type(origin := constraint.origin) is Statement:
                if by_name is None:
                    names = self.names if is_whole else [self.names[v] for v in self.outputs]
                    by_name = dict(zip(names, assignment, strict=False))
                if not origin.holds(by_name) or (is_whole and not constraint.holds(values)):
                    return constraint
            elif not constraint.holds(values):
                return constraint
        return None

    def describe(self, constraint: Constraint) -> str:
        """One of the model's constraints as mathematics."""
        if isinstance(constraint.origin, Statement):
            return repr(constraint.origin.condition)
        return described(constraint, self.names.__getitem__)

    def __str__(self) -> str:
        own = [v for v, name in enumerate(self.names) if not is_auxiliary(name)]
        lines = [
            f"{', '.join(self.names[v] for v in alike)} in {described_domain(domain)}"
            for domain, alike in groupby(own, self.domains.__getitem__)
        ]
        return "\n".join([*lines, *map(self.describe, self.constraints)])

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

    def _positions(self) -> dict[str, Var]:
        return dict(zip(self.names, range(len(self.names)), strict=True))

    def _line(self, pattern: str, title: str) -> tuple[Expression, ...]:
        names = [name for name in self.names if re.fullmatch(pattern, name)]
        if not names:
            raise InputError(f"the model has no {title}. Cells are named like r1c1, from 1.")
        return self.terms(*names)

    def _finder(self) -> Callable[[Expression], Var]:
        positions: dict[str, Var] = {}

        def find(variable: Expression) -> Var:
            if not positions:
                positions.update(self._positions())
            name, lineage, _ = variable.value
            if lineage != self.lineage or name not in positions:
                raise ExpressionError(
                    f"{name} is a term of another model. Get this one's with model.terms({name!r})."
                )
            return positions[name]

        return find


def auxiliary_name(label: object, position: Var) -> str:
    """It shows what the variable stands for, since a message may name it."""
    return f"({label.brief() if isinstance(label, Expression) else label})#{position}"


def is_auxiliary(name: str) -> bool:
    """Whether an expression added the variable."""
    return bool(re.fullmatch(r"\(.*\)#[0-9]+", name, re.DOTALL))


def _unpacked(conditions: Iterable[Condition]) -> Iterator[Constraint | Expression]:
    for each in conditions:
        if isinstance(each, Iterable) and not isinstance(each, str):
            yield from _unpacked(each)
        else:
            yield each  # type: ignore[misc]
