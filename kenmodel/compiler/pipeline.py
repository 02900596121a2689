"""The one place that decides how far each constraint is taken for a target.

An expression is kept as it is written, kept in normal form, or flattened into the nine kinds.
Those are then rewritten into the kinds that the target accepts. Classic puzzles need none of
the first part, so its modules are imported late.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from kenmodel._support.deadline import NEVER, Deadline
from kenmodel.compiler.digits import Digits, as_domain
from kenmodel.compiler.rewrites import rewrite
from kenmodel.compiler.rewrites.tables import Tabulator
from kenmodel.compiler.target import Target
from kenmodel.errors import TooLarge
from kenmodel.model import Assignment, Constraint, Linear, Model, Var, WeightedSum
from kenmodel.model.constraints import AllOf, AnyOf, Intension, has_range, renumbered
from kenmodel.model.formula import Formula
from kenmodel.model.model import Objective

_MOST_SEARCHED = 1_000_000


class Compiled(NamedTuple):
    """A model as its target takes it. The source's variables keep their places, and come first.

    A variable that is written in digits holds the lowest of them. An objective is in normal form,
    and a plain sum of variables unless the target takes expressions.
    """

    model: Model
    source_size: int
    digits: Mapping[Var, Digits]

    def source_values(self, assignment: Assignment) -> Assignment:
        """An assignment of the compiled model, as one of the source."""
        if not self.digits:
            return assignment[: self.source_size]
        values = list(assignment[: self.source_size])
        for v, digits in self.digits.items():
            values[v] = digits.value(assignment)
        return tuple(values)


def compile_for(model: Model, target: Target, deadline: Deadline = NEVER) -> Compiled:
    """The model in the highest form that the target takes. No domain may be empty."""
    flat, size, digits = translated(model, target, deadline)
    return Compiled(rewritten(flat, target, deadline), size, digits)


def rewritten(model: Model, target: Target, deadline: Deadline = NEVER) -> Model:
    """The second half of `compile_for`, which adds no variable."""
    return rewrite(
        model,
        target.accepts,
        tighten=target.tighten,
        table_rows=target.table_rows,
        only_in_lines=target.intervals,
        deadline=deadline,
    )


def translated(model: Model, target: Target, deadline: Deadline = NEVER) -> Compiled:
    """The first half of `compile_for`: it leaves the nine kinds as they are, if they fit."""
    domains = model.domains
    if domains and domains.count(domains[0]) == len(domains):  # As in every puzzle.
        domains = domains[:1]
    is_wide = max(map(len, domains), default=0) > target.max_domain
    is_plain = (
        model.objective is None
        and target.limits is None
        and Intension not in map(type, model.constraints)
        and not is_wide
    )
    if is_plain:
        return Compiled(model, len(model.domains), {})
    if target.as_written:
        return Compiled(_as_written(model, deadline), len(model.domains), {})
    size = len(model.domains)
    digits: dict[Var, Digits] = {}
    if model.objective:
        model = replace(model.without_objective(), objective=model.objective)
    if (is_wide or target.intervals) and any(map(target.splits, model.domains)):
        from kenmodel.compiler.splitting import split

        model, digits = split(model, target, deadline)
    return Compiled(_Translation(model, target, deadline).model(), size, digits)


def _as_written(model: Model, deadline: Deadline) -> Model:
    from kenmodel.compiler.restating import conjuncts

    for name, domain in zip(model.names, model.domains, strict=True):
        if len(domain) > _MOST_SEARCHED:
            raise TooLarge(
                f"{name} has {len(domain):,} values, and this backend, which tries them one by "
                f"one, takes at most {_MOST_SEARCHED:,}"
            )
    constraints = [
        part
        for each in model.without_objective().constraints
        for part in (conjuncts(each, deadline) if isinstance(each, Intension) else [each])
    ]
    return replace(model, domains=(*map(tuple, model.domains),), constraints=tuple(constraints))


class _Translation:
    """Compiles the expressions of a model in which no variable is too wide."""

    def __init__(self, source: Model, target: Target, deadline: Deadline) -> None:
        from kenmodel.compiler.templates import template_of

        self._template_of = template_of
        self._source, self._target, self._deadline = source, target, deadline
        self._domains = list(source.domains)
        if target.intervals:
            self._domains = [as_domain(domain, target) for domain in source.domains]
        self._has_ranges = range in map(type, self._domains)
        self._is_strict = self._has_ranges or target.limits is not None
        self._constraints: list[Constraint] = []

    def model(self) -> Model:
        source, objective = self._source, None
        for constraint in source.constraints:
            self._deadline.check()
            self._require(constraint)
        if source.objective:
            sense, variables, formula = source.objective
            number = self._instantiate(variables, formula, "the objective", is_required=False)
            objective = number and Objective(sense, *number)
        added = [f"#{v}" for v in range(len(source.names), len(self._domains))]
        return replace(
            source,
            names=(*source.names, *added),
            domains=tuple(self._domains),
            constraints=tuple(self._constraints),
            objective=objective,
        )

    @cached_property
    def _tabulator(self) -> Tabulator:
        return Tabulator(self._source, self._deadline)

    def _require(self, constraint: Constraint) -> None:
        if (
            self._is_strict
            and not isinstance(constraint, Intension)
            and self._needs_restating(constraint)
        ):
            from kenmodel.compiler.restating import as_intension

            constraint = as_intension(constraint, self._tabulator.table) or constraint
        if isinstance(constraint, Intension):
            self._instantiate(constraint.variables, constraint.formula, constraint.origin)
        else:
            self._constraints.append(constraint)

    def _instantiate(
        self, variables: Sequence[Var], formula: Formula, origin: object, is_required: bool = True
    ) -> tuple[tuple[Var, ...], Formula] | None:
        """Add what a formula compiles to. A number's own variables and formula are returned."""
        domains = tuple([self._domains[v] for v in variables])
        try:
            template = self._template_of(
                formula, domains, self._target, is_required, self._deadline
            )
        except TooLarge as error:
            raise TooLarge(f"in {origin}, {error}") from None
        if template.domains:
            first = len(self._domains)
            self._domains += template.domains
            variables = (*variables, *range(first, len(self._domains)))
        place = variables.__getitem__
        self._constraints += [renumbered(each, place, origin) for each in template.constraints]
        return template.number and (tuple(map(place, template.number[0])), template.number[1])

    def _needs_restating(self, constraint: Constraint) -> bool:
        """Whether one of the nine kinds is about an interval, or has a sum that may overflow."""
        if self._has_ranges and has_range(constraint.variables, self._domains):
            return True
        match constraint:
            case _ if self._target.limits is None:
                return False
            case AnyOf(parts) | AllOf(parts):
                return any(map(self._needs_restating, parts))
            case Linear(variables, coefficients, _, constant):
                ends = (max(1, -self._domains[v][0], self._domains[v][-1]) for v in variables)
                reach = sum(abs(n) * end for n, end in zip(coefficients, ends, strict=True))
            case WeightedSum(_, weights, _, constant):
                reach = sum(abs(weight) for own in weights for _, weight in own)
            case _:
                return False
        return 2 * reach + abs(constant) > min(self._target.limits)
