"""Chooses the clauses for each constraint."""

from dataclasses import dataclass
from typing import ClassVar

from kenmodel._support.deadline import NEVER, Deadline
from kenmodel.compiler.encodings.booleans import places_of_values, values_that_satisfy
from kenmodel.compiler.encodings.cnf.adders import encode_adders
from kenmodel.compiler.encodings.cnf.at_most_one import AT_MOST_ONE
from kenmodel.compiler.encodings.cnf.extensional import encode_diagram, encode_table
from kenmodel.compiler.encodings.cnf.formula import Cnf, Unless
from kenmodel.compiler.encodings.cnf.short_sums import OrderLiterals, encode_short_sum, is_short
from kenmodel.compiler.encodings.encoding import Encoding
from kenmodel.compiler.rewrites.diagrams import diagram_of, required_diagram, steps_for_sum
from kenmodel.compiler.rewrites.refusal import over_budget
from kenmodel.compiler.rewrites.sums import Sum, bounds_of, terms_of
from kenmodel.compiler.rewrites.tables import usable_rows
from kenmodel.compiler.target import Target
from kenmodel.model import (
    AllDifferent,
    AllOf,
    AnyOf,
    Constraint,
    Linear,
    Model,
    Predicate,
    Product,
    Table,
    Var,
    WeightedSum,
)
from kenmodel.model.constraints import KINDS

_TABLE_ROWS = 400
_MAX_DOMAIN = 4096
_MAX_SUM_STEPS = 150_000
_MAX_CLAUSES = 4_000_000
# Past this many clauses every further sum is an adder, to leave room for all of them.
_CLAUSES_BEFORE_ADDERS = 1_500_000


@dataclass(frozen=True)
class CnfEncoding(Encoding[Cnf]):
    """One Boolean for each value of each variable, and a choice of clauses over them."""

    amo: str = "auto"
    cages: str = "auto"

    CHOICES: ClassVar = {"amo": AT_MOST_ONE, "cages": ("auto", "table", "diagram", "adder")}

    def target(self) -> Target:
        accepts = {
            "table": frozenset({AllDifferent, Table}),
            "diagram": KINDS - {Product},
        }.get(self.cages, KINDS - {Product, Predicate})
        rows = _TABLE_ROWS if self.cages == "auto" else 0
        return Target(accepts, self.tighten, rows, _MAX_DOMAIN)

    def encode(self, model: Model, deadline: Deadline = NEVER) -> Cnf:
        return Encoder(self, model, deadline).cnf


class Encoder:
    """Encodes a model as `cnf`, to which `require` can add further constraints."""

    def __init__(self, encoding: CnfEncoding, model: Model, deadline: Deadline) -> None:
        self.cnf = Cnf(model)
        self._at_most_one = AT_MOST_ONE[encoding.amo]
        self._pairwise = encoding.amo == "pairwise"
        self._cages = encoding.cages
        self._domains = model.domains
        self._deadline = deadline
        self._order = OrderLiterals(self.cnf)
        for v in range(len(model.domains)):
            self._require_one_value(v)
        for constraint in model.constraints:
            self.require(constraint)

    def _require_one_value(self, v: Var) -> None:
        booleans = tuple(self.cnf.booleans[v].values())
        self._make_room(len(booleans) ** 2 // 2 if self._pairwise else 0, None)
        self.cnf.clauses.append(booleans)
        self._at_most_one(self.cnf, booleans, ())

    def require(self, constraint: Constraint, unless: Unless = ()) -> None:
        self._make_room(0, constraint)
        match constraint:
            case Table(variables, rows):
                self._make_room(len(variables) * len(rows), constraint)
                encode_table(self.cnf, usable_rows(constraint, self._domains), unless)
            case AllDifferent():
                self._all_different(constraint, unless)
            case Linear() | WeightedSum():
                self._sum(constraint, unless)
            case AllOf(parts):
                for part in parts:
                    self.require(part, unless)
            case AnyOf():
                self._any_of(constraint, unless)
            case _:
                self._diagram(constraint, unless)

    def _make_room(self, clauses: int, constraint: Constraint | None) -> None:
        self._deadline.check()
        if len(self.cnf.clauses) + clauses > _MAX_CLAUSES:
            raise over_budget(constraint, f"{_MAX_CLAUSES:,} clauses")

    def _all_different(self, constraint: AllDifferent, unless: Unless) -> None:
        variables = constraint.variables
        places = places_of_values(self.cnf.booleans, variables)
        # Too few values make pigeonholes, which clause learning is very slow to see.
        if min(len(set(variables)), len(places)) < len(variables):
            self.cnf.clauses.append(unless)
            return
        for booleans in places.values():
            if len(booleans) > 1:
                self._make_room(0, constraint)
                self._at_most_one(self.cnf, booleans, unless)
            if len(places) == len(variables):  # A permutation uses every value.
                self.cnf.clauses.append((*booleans, *unless))

    def _any_of(self, constraint: AnyOf, unless: Unless) -> None:
        satisfying = values_that_satisfy(constraint, self._domains)
        if satisfying is not None:
            literals = [x for v, values in satisfying.items() for x in self._one_of(v, values)]
            self.cnf.clauses.append((*literals, *unless))
            return
        selectors = self.cnf.fresh(len(constraint.parts))
        self.cnf.clauses.append((*selectors, *unless))
        for selector, part in zip(selectors, constraint.parts, strict=True):
            self.require(part, (-selector,))

    def _one_of(self, v: Var, values: list[int]) -> list[int]:
        """The fewest literals of which one is true exactly when v has one of the values."""
        numbered = self.cnf.booleans[v]
        if values and len(values) == len(numbered) - 1:
            return [-numbered[value] for value in numbered.keys() - values]
        return [numbered[value] for value in values]

    def _sum(self, constraint: Sum, unless: Unless) -> None:
        if self._cages == "diagram":
            self._diagram(constraint, unless)
            return
        terms = terms_of(constraint, self._domains)
        relation, constant = constraint.relation, constraint.constant
        least, most = bounds_of(terms)
        if relation == "=" and not least <= constant <= most:
            self.cnf.clauses.append(unless)
            return
        diagram = None
        has_room = self._cages == "auto" and len(self.cnf.clauses) < _CLAUSES_BEFORE_ADDERS
        if has_room and isinstance(constraint, Linear) and is_short(terms, relation):
            encode_short_sum(self._order, terms, relation, constant, unless)
            return
        if has_room and steps_for_sum(terms, relation, constant) <= _MAX_SUM_STEPS:
            diagram = diagram_of(constraint, self._domains, _MAX_SUM_STEPS, self._deadline)
        if diagram is None:
            encode_adders(self.cnf, terms, relation, constant, unless, self._deadline)
        else:
            encode_diagram(self.cnf, diagram, unless, self._deadline)

    def _diagram(self, constraint: Constraint, unless: Unless) -> None:
        diagram = required_diagram(constraint, self._domains, self._deadline)
        encode_diagram(self.cnf, diagram, unless, self._deadline)
