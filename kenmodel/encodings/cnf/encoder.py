"""Chooses the clauses for each constraint."""

from kenmodel.deadline import NEVER, Deadline
from kenmodel.encodings.booleans import places_of_values
from kenmodel.encodings.cnf.adders import encode_adders
from kenmodel.encodings.cnf.at_most_one import at_most_one
from kenmodel.encodings.cnf.diagrams import encode_diagram
from kenmodel.encodings.cnf.formula import Cnf, Unless
from kenmodel.encodings.cnf.tables import encode_table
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
    WeightedSum,
)
from kenmodel.model.constraints import KINDS
from kenmodel.rewrites.diagrams import diagram_of, required_diagram, steps_for_sum
from kenmodel.rewrites.refusal import too_large
from kenmodel.rewrites.sums import Sum, terms_of
from kenmodel.rewrites.tables import usable_rows

ACCEPTS = KINDS - {Product, Predicate}
TABLE_ROWS = 400

_MAX_SUM_STEPS = 150_000
_MAX_CLAUSES = 5_000_000
# Past this many clauses every further sum is an adder, to leave room for all of them.
_THRIFT_CLAUSES = 2_000_000


def encode(model: Model, deadline: Deadline = NEVER) -> Cnf:
    """Clauses for a model whose constraints are all of the kinds in ACCEPTS."""
    encoder = _Encoder(model, deadline)
    for numbered in encoder.cnf.booleans:
        deadline.check()
        encoder.cnf.clauses.append(tuple(numbered.values()))
        at_most_one(encoder.cnf, list(numbered.values()))
    for constraint in model.constraints:
        encoder.require(constraint, ())
    return encoder.cnf


class _Encoder:
    def __init__(self, model: Model, deadline: Deadline) -> None:
        self.cnf = Cnf(model.domains)
        self._domains = model.domains
        self._deadline = deadline

    def require(self, constraint: Constraint, unless: Unless) -> None:
        self._deadline.check()
        if len(self.cnf.clauses) > _MAX_CLAUSES:
            raise too_large(constraint, f"encode within the limit of {_MAX_CLAUSES:,} clauses")
        match constraint:
            case Table():
                encode_table(self.cnf, usable_rows(constraint, self._domains), unless)
            case AllDifferent(variables):
                self._all_different(variables, unless)
            case Linear() | WeightedSum():
                self._sum(constraint, unless)
            case Fold():
                diagram = required_diagram(constraint, self._domains, self._deadline)
                encode_diagram(self.cnf, diagram, unless, self._deadline)
            case AllOf(parts):
                for part in parts:
                    self.require(part, unless)
            case AnyOf(parts):
                selectors = self.cnf.fresh(len(parts))
                self.cnf.clauses.append((*selectors, *unless))
                for selector, part in zip(selectors, parts, strict=True):
                    self.require(part, (-selector,))
            case _:
                raise TypeError(f"{type(constraint).__name__} must be rewritten first")

    def _all_different(self, variables: tuple[int, ...], unless: Unless) -> None:
        if len(set(variables)) < len(variables):
            self.cnf.clauses.append(unless)
            return
        places = places_of_values(self.cnf.booleans, variables)
        if len(places) < len(variables):  # Pigeonholes, which clause learning is very slow to see.
            self.cnf.clauses.append(unless)
            return
        for booleans in places.values():
            at_most_one(self.cnf, booleans, unless)
            if len(places) == len(variables):  # A permutation uses every value.
                self.cnf.clauses.append((*booleans, *unless))

    def _sum(self, constraint: Sum, unless: Unless) -> None:
        terms = terms_of(constraint, self._domains)
        relation, constant = constraint.relation, constraint.constant
        diagram = None
        roomy = len(self.cnf.clauses) < _THRIFT_CLAUSES
        if roomy and steps_for_sum(terms, relation, constant) <= _MAX_SUM_STEPS:
            diagram = diagram_of(constraint, self._domains, _MAX_SUM_STEPS, self._deadline)
        if diagram is None:
            encode_adders(self.cnf, terms, relation, constant, unless, self._deadline)
        else:
            encode_diagram(self.cnf, diagram, unless, self._deadline)
