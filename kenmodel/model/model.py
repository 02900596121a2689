"""The model: what every backend solves and every export writes."""

import os
import re
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain, groupby, islice
from typing import Any, Literal, NamedTuple, Self, Union

from kenmodel.errors import ExpressionError, InputError
from kenmodel.model.constraints import Constraint, Intension, Values, Var
from kenmodel.model.expressions import (
    Expression,
    Operand,
    Variable,
    condition,
    listed,
    operand,
    term,
)
from kenmodel.model.formula import Formula, Node
from kenmodel.model.positions import VariablePosition
from kenmodel.model.printing import described, described_domain
from kenmodel.model.spelling import Statement, spelt
from kenmodel.model.validation import checked, checked_domain

Condition = Union[Constraint, Expression, bool, Iterable["Condition"]]  # noqa: UP007

Domain = Sequence[int]
"""The values that a variable may take, in rising order: a tuple or, if they are many, a range."""

Domains = Union[Iterable[int], Iterable["Domains"]]  # noqa: UP007
"""The values of one variable, or a list of those for a list of variables, and so on."""

Assignment = tuple[int, ...]
"""A value for each variable of a model, in order."""

Array = tuple[Union[Var, "Array"], ...]
"""The variables of a list or a grid, in its shape."""


class Objective(NamedTuple):
    """The number to optimise: a formula whose arguments are the variables."""

    sense: Literal["minimize", "maximize"]
    variables: tuple[Var, ...]
    formula: Formula

    def value(self, values: Values) -> int | None:
        """None if it is undefined, and then the values are no solution."""
        found = self.formula.evaluate([values[v] for v in self.variables])
        return None if found is None else int(found)

    def compared(self, sign: str, number: int) -> Intension:
        """The constraint that the objective stands in this relation to a number."""
        return Intension(self.variables, self.formula.compared(sign, number), "the objective")

    def is_defined(self) -> tuple[Intension, ...]:
        """The constraint that it has a value, if it might not. Only then does it equal itself."""
        nodes = self.formula.nodes
        if not any(node.sign in ("//", "%", "element") for node in nodes):
            return ()
        same = Formula((*nodes, Node("==", (len(nodes) - 1,) * 2)))
        return (Intension(self.variables, same, "the objective"),)

    @property
    def sign(self) -> int:
        """Times this, lower values are better."""
        return 1 if self.sense == "minimize" else -1


@dataclass(frozen=True)
class Model:
    """Named integer variables, constraints, and the `outputs` that make up a solution.

    Solutions are listed and counted over the outputs, so other variables never multiply them.
    Build one with `Model.of` and `with_constraints`, which check what they are given.

    >>> model = Model.of({"x": range(3), "y": [1, 2]})
    >>> x, y = model.terms()
    >>> print(model.with_constraints(x + y == 3, x != y).with_objective(maximize=x))
    x in 0..2
    y in {1, 2}
    x + y == 3
    x != y
    maximize x
    """

    names: tuple[str, ...]
    domains: tuple[Domain, ...]
    constraints: tuple[Constraint, ...]
    outputs: tuple[Var, ...]
    lineage: Hashable = field(default=None, compare=False, repr=False)
    """Shared by models that are made from one another, and by their terms."""
    objective: Objective | None = None
    arrays: tuple[tuple[str, Array], ...] = ()
    """Each list or grid of variables that was declared under one name."""

    @classmethod
    def of(cls, domains: Mapping[str, Domains]) -> Self:
        """A model with these variables, all of them outputs, and no constraints.

        A list of domains declares a list of variables: `{"queens": [range(8)] * 8}`.
        """
        return cls((), (), (), (), os.urandom(8)).with_variables(domains, outputs=True)

    def variables(self, *names: str) -> tuple[Any, ...]:
        """The positions of the variables with these names. For arithmetic, see `terms`."""
        return _shaped(tuple(map(self._declared, names)), VariablePosition)

    def terms(self, *names: str) -> tuple[Any, ...]:
        """The variables with these names as expressions; with no names, the outputs.

        A list or a grid of variables gives a tuple, or a tuple of rows.
        """
        chosen = map(self._declared, names) if names else self._by_name(self.outputs).values()
        return _shaped(tuple(chosen), self._term)

    def cell(self, row: int, column: int) -> Expression:
        """The term named like `r2c3`, as a lowered puzzle's cells are."""
        found: Expression = self.terms(f"r{row}c{column}")[0]
        return found

    def row(self, row: int) -> tuple[Expression, ...]:
        """The cells of a row, which counts from 1."""
        return self._line(f"r{row}c[0-9]+", f"row {row}")

    def column(self, column: int) -> tuple[Expression, ...]:
        """The cells of a column, which counts from 1."""
        return self._line(f"r[0-9]+c{column}", f"column {column}")

    def named(self, solution: Sequence[int]) -> dict[str, Any]:
        """A solution's values by name, with each list or grid of variables in its shape."""
        if solution is None or len(solution) != len(self.outputs):
            raise InputError(f"a solution of this model has {len(self.outputs)} values.")
        return self._named(dict(zip(self.outputs, solution, strict=True)))

    def values(self, assignment: Sequence[int]) -> dict[str, Any]:
        """Like `named`, for a whole assignment, so with the auxiliary variables too."""
        return self._named(dict(enumerate(assignment)))

    def with_variables(self, domains: Mapping[str, Domains], *, outputs: bool = False) -> Self:
        """This model with more variables, which are auxiliary unless `outputs` is set."""
        if not isinstance(domains, Mapping):
            raise InputError(f"variables are a dict of names and values, not {domains!r:.60}.")
        declaration = _Declaration(self)
        arrays = [(name, declaration.add(name, values)) for name, values in domains.items()]
        added = range(len(self.names), len(declaration.names))
        return replace(
            self,
            names=tuple(declaration.names),
            domains=tuple(declaration.domains),
            outputs=(*self.outputs, *added) if outputs else self.outputs,
            arrays=(*self.arrays, *[(name, x) for name, x in arrays if isinstance(x, tuple)]),
        )

    def with_constraints(self, *constraints: Condition) -> Self:
        """This model with more constraints: conditions, the nine kinds, or lists of them."""
        added = tuple(map(self._constraint, _unpacked(constraints)))
        model = replace(self, constraints=self.constraints + added)
        if "_index" in vars(self):  # Or else adding one at a time would index the names each time.
            vars(model)["_index"] = self._index
        return model

    def with_objective(
        self, *, minimize: Operand | None = None, maximize: Operand | None = None
    ) -> Self:
        """This model with a number to optimise, in place of any earlier one."""
        if (minimize is None) == (maximize is None):
            raise InputError("with_objective takes one of minimize=… and maximize=….")
        formula, variables = operand(maximize if minimize is None else minimize).formula()
        sense: Any = "maximize" if minimize is None else "minimize"
        return replace(self, objective=Objective(sense, (*map(self._find, variables),), formula))

    def without_objective(self) -> Self:
        """This model with every solution as good as any other."""
        defined = self.objective.is_defined() if self.objective else ()
        return replace(self, constraints=self.constraints + defined, objective=None)

    def violated(self, assignment: Assignment) -> Constraint | None:
        """The first constraint that an assignment, or a solution's values, breaks."""
        values: Values = assignment
        if len(assignment) < len(self.names):
            values = dict(zip(self.outputs, assignment, strict=False))
        try:
            return next((each for each in self.constraints if not each.holds(values)), None)
        except KeyError as missing:
            if values is assignment or missing.args[0] not in range(len(self.names)):
                raise
            raise InputError(f"{self.names[missing.args[0]]} has no value.") from None

    def describe(self, constraint: Constraint) -> str:
        """One of the model's constraints as mathematics."""
        return described(constraint, self.names.__getitem__)

    def __str__(self) -> str:
        lines = [
            f"{', '.join(self.names[v] for v in alike)} in {described_domain(domain)}"
            for domain, alike in groupby(range(len(self.names)), self.domains.__getitem__)
        ]
        lines += map(self.describe, self.constraints)
        if self.objective:
            sense, variables, formula = self.objective
            lines.append(f"{sense} {spelt(formula, [self.names[v] for v in variables])}")
        return "\n".join(lines)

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

    def __getstate__(self) -> dict[str, object]:
        return {name: value for name, value in vars(self).items() if name != "_index"}

    @cached_property
    def _index(self) -> dict[str, Var | Array]:
        return {**dict(self.arrays), **dict(zip(self.names, range(len(self.names)), strict=True))}

    def _declared(self, name: str) -> Var | Array:
        if not isinstance(name, str) or name not in self._index:
            raise InputError(f"the model has no variable named {name!r}.")
        return self._index[name]

    def _named(self, values: dict[Var, int]) -> dict[str, Any]:
        if not self.arrays:
            return {self.names[v]: value for v, value in values.items()}
        declared = self._by_name(values)
        return dict(zip(declared, _shaped((*declared.values(),), values.get), strict=True))

    def _by_name(self, variables: Iterable[Var]) -> dict[str, Var | Array]:
        """The variables, with those that make up a whole array gathered under its name."""
        entries: dict[Var, tuple[str, Var | Array]] = {v: (self.names[v], v) for v in variables}
        for name, array in self.arrays:
            if entries.keys() >= set(members := _members(array)):
                entries.update(dict.fromkeys(members, (name, array)))
        return dict(entries.values())

    def _term(self, v: Var) -> Expression:
        domain = self.domains[v]
        is_boolean = not domain or 0 <= domain[0] <= domain[-1] <= 1
        return term(Variable(self.names[v], v, self.lineage, is_boolean))

    def _line(self, pattern: str, title: str) -> tuple[Expression, ...]:
        names = list(filter(re.compile(pattern).fullmatch, self.names))
        if not names:
            raise InputError(f"the model has no {title}. Cells are named like r1c1, from 1.")
        return self.terms(*names)

    def _constraint(self, stated: Any) -> Constraint:
        if not isinstance(stated, Expression | bool | VariablePosition):
            return checked(stated, len(self.domains), self._find)
        formula, variables = condition(stated, "with_constraints").formula()
        origin = Statement(formula, tuple([variable.name for variable in variables]))
        return Intension(tuple(map(self._find, variables)), formula, origin)

    def _find(self, variable: Variable) -> Var:
        name, position, lineage, _ = variable
        if lineage == self.lineage:
            if self.names[position : position + 1] == (name,):
                return position
            if isinstance(found := self._index.get(name), int):
                return found
        raise ExpressionError(
            f"{name} is a term of another model. Get this one's with model.terms({name!r})."
        )


class _Declaration:
    """A model's variables, while more are added."""

    def __init__(self, model: Model) -> None:
        self.names, self.domains = list(model.names), list(model.domains)
        self._taken = {*model.names, *dict(model.arrays)}
        self._of_range: dict[range, Domain] = {}  # Equal ranges share one tuple.

    def add(self, name: str, values: Any) -> Var | Array:
        if not isinstance(name, str):
            raise InputError(f"a variable's name must be a string, not {name!r:.60}.")
        if name in self._taken:
            raise InputError(f"the model already has a variable named {name!r}.")
        self._taken.add(name)
        if isinstance(values, range):
            if values not in self._of_range:
                self._of_range[values] = checked_domain(name, values)
            return self._variable(name, self._of_range[values])
        if not isinstance(values, Iterable):
            raise InputError(f"the values of {name!r} must be a range or a list of whole numbers.")
        rest = iter(values)
        first = [*islice(rest, 1)]
        if first and isinstance(first[0], Iterable) and not isinstance(first[0], str):
            return tuple([self.add(f"{name}[{at}]", x) for at, x in enumerate(chain(first, rest))])
        return self._variable(name, checked_domain(name, chain(first, rest)))

    def _variable(self, name: str, domain: Domain) -> Var:
        self.names.append(name)
        self.domains.append(domain)
        return len(self.names) - 1


def _shaped(array: Array, convert: Any) -> tuple[Any, ...]:
    return tuple([_shaped(x, convert) if isinstance(x, tuple) else convert(x) for x in array])


def _members(array: Array) -> list[Var]:
    return [v for x in array for v in (_members(x) if isinstance(x, tuple) else [x])]


def _unpacked(conditions: Iterable[Condition]) -> Iterator[Any]:
    for each in conditions:
        if not isinstance(each, Expression | str) and isinstance(each, Iterable):
            yield from _unpacked(listed(each, "with_constraints"))
        else:
            yield each
