"""Applies the rewrites in order, until a model has only the kinds that its target accepts."""

from collections.abc import Callable, Set
from dataclasses import replace
from functools import partial
from itertools import combinations
from math import prod

from kenmodel._support.deadline import NEVER, Deadline
from kenmodel.compiler.rewrites.decompositions import bit_by_bit, is_long_or, without_product
from kenmodel.compiler.rewrites.presolve import tightened
from kenmodel.compiler.rewrites.sums import terms_of
from kenmodel.compiler.rewrites.tables import Tabulator
from kenmodel.compiler.rewrites.totals import line_totals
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
from kenmodel.model.constraints import KINDS, Intension, flattened

_MAX_ROUNDS = 4
_MAX_EVALUATED_NODES = 1500


def rewrite(
    model: Model,
    accepts: Set[type[Constraint]],
    *,
    tighten: bool = False,
    table_rows: int = 0,
    only_in_lines: bool = False,
    deadline: Deadline = NEVER,
) -> Model:
    """A model with the same variables and solutions, made only of the accepted kinds.

    Table is the last resort, so it must be accepted. Any other constraint that has at most
    `table_rows` solutions becomes one too, except an all-different. With
    `only_in_lines` that is only where each variable is in an all-different, and so has a Boolean
    for each value anyway.
    """
    if AllOf in map(type, model.constraints):
        model = replace(model, constraints=tuple(flattened(model.constraints)))
    if accepts >= KINDS and not tighten and not table_rows:
        return model
    if tighten:  # Before tabulating, which hides the sums.
        model = replace(model, constraints=(*model.constraints, *line_totals(model, longest=1)))
    tabulated = partial(_with_small_tables, table_rows, only_in_lines, deadline)
    model = tabulated(model)
    if tighten:
        model = _tightened_in_rounds(model, tabulated, deadline)
    rewritten = tuple(
        flattened(map(_Rewriter(model, accepts, deadline).accepted, model.constraints))
    )
    if rewritten == model.constraints:
        return model
    model = replace(model, constraints=rewritten)
    return tightened(model, deadline) if tighten else model


def _tightened_in_rounds(
    model: Model, tabulated: Callable[[Model], Model], deadline: Deadline
) -> Model:
    """Tables narrow the domains, and a few fixed values make more tables small."""
    for _ in range(_MAX_ROUNDS):
        narrowed = tightened(model, deadline)
        model = tabulated(narrowed)
        if model.constraints == narrowed.constraints:
            break
    return model


def _with_small_tables(
    max_rows: int, only_in_lines: bool, deadline: Deadline, model: Model
) -> Model:
    if not max_rows:
        return model
    tabulator = Tabulator(model, deadline)
    constraints = list(model.constraints)
    for number, constraint in enumerate(constraints):
        if isinstance(constraint, (AllDifferent, Table)):
            continue
        if isinstance(constraint, Intension) and not _is_quick_to_try(constraint, model):
            continue
        deadline.check()
        if not only_in_lines or tabulator.is_in_lines(constraint):
            constraints[number] = tabulator.small_table(constraint, max_rows) or constraint
    return replace(model, constraints=tuple(constraints))


def _is_quick_to_try(intension: Intension, model: Model) -> bool:
    """An expression is tabulated by evaluating each of its nodes on each row."""
    rows = prod([len(model.domains[v]) for v in intension.variables])
    return rows * len(intension.formula.nodes) <= _MAX_EVALUATED_NODES


class _Rewriter:
    def __init__(self, model: Model, accepts: Set[type[Constraint]], deadline: Deadline) -> None:
        self._domains = model.domains
        self._accepts = accepts
        self._deadline = deadline
        self._tabulator = Tabulator(model, deadline)

    def accepted(self, constraint: Constraint) -> Constraint:
        """The constraint in accepted kinds. At the top it may be an AllOf, to be flattened."""
        self._deadline.check()
        accepts, origin = self._accepts, constraint.origin
        match constraint:
            case AllOf(parts):
                return AllOf(tuple(map(self.accepted, parts)), origin)
            case AnyOf(parts) if AnyOf in accepts:
                return AnyOf(tuple(map(self._option, parts)), origin)
            case Fold() if AnyOf in accepts and is_long_or(constraint):
                return bit_by_bit(constraint, self._domains)
            case _ if type(constraint) in accepts:
                return constraint
            case Product() if accepts >= {WeightedSum, Fold, AnyOf}:
                return self.accepted(without_product(constraint, self._domains))
            case Linear(_, _, relation, constant) if WeightedSum in accepts:
                terms = terms_of(constraint, self._domains)
                weights = tuple(tuple(term.items()) for term in terms.values())
                return WeightedSum(tuple(terms), weights, relation, constant, origin)
            case AllDifferent(variables):
                pairs = (
                    Linear(two, (1, -1), "!=", 0, origin) for two in combinations(variables, 2)
                )
                return AllOf(tuple(map(self.accepted, pairs)), origin)
            case _:
                return self._tabulator.table(constraint)

    def _option(self, option: Constraint) -> Constraint:
        rewritten = self.accepted(option)
        if isinstance(rewritten, AllOf) and AllOf not in self._accepts:
            return self._tabulator.table(option)
        return rewritten
