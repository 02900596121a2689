"""A model in CP-SAT's own terms: integer variables and global constraints."""

from collections.abc import Sequence
from itertools import accumulate
from typing import Any

from ortools.sat.python import cp_model

from kenmodel._support.deadline import Deadline
from kenmodel.backends.cpsat_expressions import ExpressionTranslation
from kenmodel.compiler.rewrites.diagrams import required_diagram
from kenmodel.compiler.rewrites.sums import Sum, terms_of
from kenmodel.compiler.rewrites.tables import usable_rows
from kenmodel.compiler.target import Limits, Target
from kenmodel.model import (
    AllDifferent,
    AllOf,
    AnyOf,
    Constraint,
    Fold,
    Linear,
    Model,
    Predicate,
    Product,
    Table,
    Var,
    WeightedSum,
)
from kenmodel.model.constraints import KINDS, RELATIONS, Intension, has_range

LIMITS = Limits(number=2**60, coefficient=2**60)
TARGET = Target(
    # A product cage could overflow CP-SAT's own product, however small its target.
    KINDS - {Product, Predicate} | {Intension},
    tighten=True,
    table_rows=200,
    max_domain=64,
    intervals=True,
    global_constraints=frozenset({"all_different", "table", "circuit", "cumulative"}),
    limits=LIMITS,
)

Conditions = Sequence[cp_model.IntVar]


class Translation(ExpressionTranslation):
    """A whole model. With `exact`, no Boolean is left free to multiply the solutions."""

    def __init__(self, source: Model, deadline: Deadline, *, exact: bool) -> None:
        super().__init__(source.domains, exact=exact)
        self.has_free_variables = False
        """CP-SAT expands a global constraint into Booleans, which are free while it is off."""
        self._deadline = deadline
        for constraint in source.constraints:
            self._require(constraint, ())
        if source.objective:
            sense, variables, formula = source.objective
            getattr(self.model, sense)(self.number(variables, formula))

    def _require(self, constraint: Constraint, when: Conditions) -> None:
        self._deadline.check()
        if isinstance(constraint, Intension):
            self.require(constraint.variables, constraint.formula)
        elif isinstance(constraint, AllOf):
            for part in constraint.parts:
                self._require(part, when)
        elif (added := self._add(constraint, when)) and when:
            added.only_enforce_if(when)
            self.has_free_variables |= isinstance(constraint, AllDifferent | Fold | Table)

    def _add(self, constraint: Constraint, when: Conditions) -> cp_model.Constraint | None:
        if not constraint.variables:
            return None if constraint.holds(()) else self._false()
        match constraint:
            case AllDifferent(variables):
                if not when:
                    self._state_total(variables)
                return self.model.add_all_different([self.variables[v] for v in variables])
            case Linear() | WeightedSum():
                return self._sum(constraint)
            case Table():
                table = usable_rows(constraint, self._domains)
                columns = [self.variables[v] for v in table.variables]
                return self.model.add_allowed_assignments(columns, table.rows)
            case Fold():
                return self._automaton(constraint)
            case AnyOf(parts):
                selectors = [self.model.new_bool_var("") for _ in parts]
                for selector, part in zip(selectors, parts, strict=True):
                    self._require(part, [selector])
                # Exactly as many as are needed: free Booleans would multiply the enumeration.
                self.model.add(sum(selectors) == (when[0] if when else 1))
                return None
        raise TypeError(f"{type(constraint).__name__} must be rewritten first")

    def _false(self) -> cp_model.Constraint:
        return self.model.add_bool_or([])

    def _state_total(self, variables: tuple[Var, ...]) -> None:
        """A permutation's total is known. Without it, refuting a miscount takes for ever."""
        if has_range(variables, self._domains):
            return
        values = set().union(*[self._domains[v] for v in variables])
        if len(values) == len(variables):
            total = cp_model.LinearExpr.sum([self.variables[v] for v in variables])
            self.model.add_linear_constraint(total, sum(values), sum(values))

    def _sum(self, constraint: Sum) -> cp_model.Constraint | None:
        """The compiler has seen to it that its numbers fit."""
        if isinstance(constraint, Linear):
            parts = [self.variables[v] for v in constraint.variables]
            coefficients = list(constraint.coefficients)
        else:
            terms = terms_of(constraint, self._domains)
            weighed = [(v, x, w) for v, term in terms.items() for x, w in term.items() if w]
            parts = [self.has_value(v, x) for v, x, _ in weighed]
            coefficients = [weight for _, _, weight in weighed]
        total: Any = cp_model.LinearExpr.weighted_sum(parts, coefficients)
        return self.model.add(RELATIONS[constraint.relation](total, constraint.constant))

    def _automaton(self, constraint: Constraint) -> cp_model.Constraint:
        diagram = required_diagram(constraint, self._domains, self._deadline)
        if not diagram.layers[0]:
            return self._false()
        first = list(accumulate(map(len, diagram.layers), initial=0))
        transitions = [
            (first[depth] + node, value, first[depth + 1] + child)
            for depth in range(len(diagram.variables))
            for node, value, child in diagram.edges(depth)
        ]
        variables = [self.variables[v] for v in diagram.variables]
        return self.model.add_automaton(variables, 0, [first[-2]], transitions)
