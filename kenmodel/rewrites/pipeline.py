"""The one place that orders the rewrites."""

from collections.abc import Set
from dataclasses import replace
from itertools import combinations

from kenmodel.deadline import NEVER, Deadline
from kenmodel.model import (
    AllDifferent,
    AllOf,
    AnyOf,
    Constraint,
    Fold,
    Linear,
    Model,
    Product,
    Table,
    WeightedSum,
)
from kenmodel.model.constraints import KINDS, flattened
from kenmodel.rewrites.exponents import without_product
from kenmodel.rewrites.sums import terms_of
from kenmodel.rewrites.tables import Tabulator
from kenmodel.rewrites.tightening import tightened


def rewrite(
    model: Model,
    accepts: Set[type[Constraint]],
    *,
    tighten: bool = False,
    table_rows: int = 0,
    deadline: Deadline = NEVER,
) -> Model:
    """A model with the same variables and solutions, made only of the accepted kinds.

    Table is the last resort, so it must be accepted. Any other constraint that has at most
    `table_rows` solutions becomes one too, except an all-different.
    """
    if accepts >= KINDS and not tighten and not table_rows:
        return model
    model = replace(model, constraints=tuple(flattened(model.constraints)))
    if tighten:  # Before tabulating, since a few fixed values shrink the tables enormously.
        model = tightened(model, deadline)
    rewriter = _Rewriter(model, accepts, table_rows, deadline)
    rewritten = map(rewriter.table_or_accepted, model.constraints)
    model = replace(model, constraints=tuple(flattened(rewritten)))
    return tightened(model, deadline) if tighten else model


class _Rewriter:
    def __init__(
        self, model: Model, accepts: Set[type[Constraint]], table_rows: int, deadline: Deadline
    ) -> None:
        self._domains = model.domains
        self._accepts = accepts
        self._table_rows = table_rows
        self._deadline = deadline
        self._tabulator = Tabulator(model, deadline)

    def table_or_accepted(self, constraint: Constraint) -> Constraint:
        self._deadline.check()
        if self._table_rows and not isinstance(constraint, AllDifferent | Table):
            return self._tabulator.small_table(constraint, self._table_rows) or self._accepted(
                constraint
            )
        return self._accepted(constraint)

    def _accepted(self, constraint: Constraint) -> Constraint:
        """The constraint in accepted kinds. At the top it may be an AllOf, to be flattened."""
        self._deadline.check()
        accepts, origin = self._accepts, constraint.origin
        match constraint:
            case AllOf(parts):
                return AllOf(tuple(map(self._accepted, parts)), origin)
            case AnyOf(parts) if AnyOf in accepts:
                return AnyOf(tuple(map(self._option, parts)), origin)
            case _ if type(constraint) in accepts:
                return constraint
            case Product() if accepts >= {WeightedSum, Fold, AnyOf}:
                return self._accepted(without_product(constraint, self._domains))
            case Linear(_, _, relation, constant) if WeightedSum in accepts:
                terms = terms_of(constraint, self._domains)
                weights = tuple(tuple(term.items()) for term in terms.values())
                return WeightedSum(tuple(terms), weights, relation, constant, origin)
            case AllDifferent(variables):
                pairs = (
                    Linear(two, (1, -1), "!=", 0, origin) for two in combinations(variables, 2)
                )
                return AllOf(tuple(map(self._accepted, pairs)), origin)
            case _:
                return self._tabulator.table(constraint)

    def _option(self, option: Constraint) -> Constraint:
        rewritten = self._accepted(option)
        if isinstance(rewritten, AllOf) and AllOf not in self._accepts:
            return self._tabulator.table(option)
        return rewritten
