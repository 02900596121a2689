"""A model in CP-SAT's own terms: integer variables and global constraints."""

from collections.abc import Sequence
from itertools import accumulate

from ortools.sat.python import cp_model

from kenmodel.deadline import Deadline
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
from kenmodel.model.constraints import KINDS
from kenmodel.rewrites.diagrams import required_diagram
from kenmodel.rewrites.sums import Sum, bounds_of, terms_of
from kenmodel.rewrites.tables import usable_rows

# CP-SAT has products, but rejects any that could overflow, however small the target.
ACCEPTS = KINDS - {Product, Predicate}

_MAX_WEIGHT = 2**40

Conditions = Sequence[cp_model.IntVar]


class Translation:
    """`model` is CP-SAT's, and `variables` are its counterparts of ours."""

    def __init__(self, source: Model, deadline: Deadline) -> None:
        self.model = cp_model.CpModel()
        self.variables = [
            self.model.new_int_var_from_domain(cp_model.Domain.from_values(domain), "")
            for domain in source.domains
        ]
        self.has_free_variables = False
        """CP-SAT expands a global constraint into Booleans, which are free while it is off."""
        self._domains = source.domains
        self._deadline = deadline
        self._literals: dict[tuple[Var, int], cp_model.IntVar] = {}
        for constraint in source.constraints:
            self._require(constraint, ())

    def has_value(self, v: Var, value: int) -> cp_model.IntVar:
        """A Boolean that is true exactly when the variable has the value."""
        if (v, value) not in self._literals:
            literal = self._literals[v, value] = self.model.new_bool_var("")
            self.model.add(self.variables[v] == value).only_enforce_if(literal)
            self.model.add(self.variables[v] != value).only_enforce_if(~literal)
        return self._literals[v, value]

    def _require(self, constraint: Constraint, when: Conditions) -> None:
        self._deadline.check()
        if isinstance(constraint, AllOf):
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
        values = set().union(*[self._domains[v] for v in variables])
        if len(values) == len(variables):
            total = cp_model.LinearExpr.sum([self.variables[v] for v in variables])
            self.model.add_linear_constraint(total, sum(values), sum(values))

    def _sum(self, constraint: Sum) -> cp_model.Constraint | None:
        terms = terms_of(constraint, self._domains)
        weights = [abs(weight) for term in terms.values() for weight in term.values()]
        if isinstance(constraint, Linear):
            weights += map(abs, constraint.coefficients)
        if max(weights) > _MAX_WEIGHT:
            return self._automaton(constraint)
        if isinstance(constraint, Linear):
            parts = [self.variables[v] for v in constraint.variables]
            coefficients = list(constraint.coefficients)
        else:
            weighed = [(v, x, w) for v, term in terms.items() for x, w in term.items() if w]
            parts = [self.has_value(v, x) for v, x, _ in weighed]
            coefficients = [weight for _, _, weight in weighed]
        total = cp_model.LinearExpr.weighted_sum(parts, coefficients)
        least, most = bounds_of(terms)
        constant = min(max(constraint.constant, least - 1), most + 1)  # Within 64 bits.
        allowed = {
            "=": [[constant, constant]],
            "<=": [[least - 1, constant]],
            "!=": [[least - 2, constant - 1], [constant + 1, most + 2]],
        }[constraint.relation]
        return self.model.add_linear_expression_in_domain(
            total, cp_model.Domain.from_intervals(allowed)
        )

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
