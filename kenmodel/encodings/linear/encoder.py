"""Chooses the rows for each constraint.

Inside an any-of a constraint has a selector: a column that is 1 when the constraint must hold.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from math import gcd
from typing import ClassVar

from kenmodel.deadline import NEVER, Deadline
from kenmodel.encodings.booleans import places_of_values, values_that_satisfy
from kenmodel.encodings.encoding import Encoding, Needs
from kenmodel.encodings.linear.program import Program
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
from kenmodel.rewrites.diagrams import Diagram, required_diagram
from kenmodel.rewrites.refusal import over_budget
from kenmodel.rewrites.sums import Sum, Terms, bounds_of, terms_of
from kenmodel.rewrites.tables import usable_rows

_TABLE_ROWS = 400
_MAX_ENTRIES = 3_000_000
# Solvers take 0.000001 for 0, so a larger coefficient could hide a whole unit.
_MAX_COEFFICIENT = 100_000

Selector = int | None


@dataclass(frozen=True)
class LinearEncoding(Encoding[Program]):
    """One binary column for each value of each variable, and a choice of rows over them."""

    cages: str = "auto"

    CHOICES: ClassVar = {"cages": ("auto", "cells", "tuples")}

    def needs(self) -> Needs:
        if self.cages == "tuples":
            return Needs(frozenset({AllDifferent, Table}), self.tighten, 0)
        rows = _TABLE_ROWS if self.cages == "auto" else 0
        return Needs(KINDS - {Product, Predicate}, self.tighten, rows)

    def encode(self, model: Model, deadline: Deadline = NEVER) -> Program:
        encoder = _Encoder(model, deadline)
        for numbered in encoder.program.booleans:
            encoder.choose_one(numbered.values(), None)
        for constraint in model.constraints:
            encoder.require(constraint, None)
        return encoder.program


class _Encoder:
    def __init__(self, model: Model, deadline: Deadline) -> None:
        self.program = Program(model.domains)
        self._domains = model.domains
        self._deadline = deadline

    def require(self, constraint: Constraint, selector: Selector) -> None:
        self._deadline.check()
        if self.program.entry_count > _MAX_ENTRIES:
            raise over_budget(constraint, f"{_MAX_ENTRIES:,} nonzeros")
        match constraint:
            case AllDifferent(variables):
                self._all_different(variables, selector)
            case Linear() | WeightedSum():
                self._sum(constraint, selector)
            case Table():
                self._table(usable_rows(constraint, self._domains), selector)
            case Fold():
                self._flow(required_diagram(constraint, self._domains, self._deadline), selector)
            case AllOf(parts):
                for part in parts:
                    self.require(part, selector)
            case AnyOf():
                self._any_of(constraint, selector)
            case _:
                raise TypeError(f"{type(constraint).__name__} must be rewritten first")

    def choose_one(self, columns: Iterable[int], selector: Selector) -> None:
        """Exactly one of the columns is 1 if the selector is, and otherwise none."""
        ones = dict.fromkeys(columns, 1)
        if selector is None:
            self.program.add(ones, "=", 1)
        else:
            self.program.add(ones | {selector: -1}, "=", 0)

    def _any_of(self, constraint: AnyOf, selector: Selector) -> None:
        satisfying = values_that_satisfy(constraint, self._domains)
        if satisfying is not None:
            booleans = self.program.booleans
            negated = {booleans[v][x]: -1 for v, values in satisfying.items() for x in values}
            self._at_most(negated, -1, 0, selector)
            return
        selectors = self.program.fresh(len(constraint.parts))
        self.choose_one(selectors, selector)
        for part, its_selector in zip(constraint.parts, selectors, strict=True):
            self.require(part, its_selector)

    def _all_different(self, variables: tuple[Var, ...], selector: Selector) -> None:
        if len(set(variables)) < len(variables):
            self.choose_one((), selector)
            return
        places = places_of_values(self.program.booleans, variables)
        for columns in places.values():
            ones = dict.fromkeys(columns, 1)
            if selector is not None:
                self.program.add(ones | {selector: len(ones) - 1}, "<=", len(ones))
            else:
                self.program.add(ones, "=" if len(places) == len(variables) else "<=", 1)

    def _sum(self, constraint: Sum, selector: Selector) -> None:
        terms, constant = terms_of(constraint, self._domains), constraint.constant
        least, most = bounds_of(terms)
        # Every variable has exactly one value, so each term may be shifted to start from zero.
        excess = _excesses(terms, self.program)
        unit = gcd(*excess.values()) or 1
        if max(excess.values(), default=0) > _MAX_COEFFICIENT * unit:
            self._flow(required_diagram(constraint, self._domains, self._deadline), selector)
            return
        scaled = {column: number // unit for column, number in excess.items()}
        span = (most - least) // unit
        target, remainder = divmod(constant - least, unit)
        if constraint.relation == "<=":
            self._between(scaled, 0, target, span, selector)
        elif constraint.relation == "=":
            self._between(scaled, target + bool(remainder), target, span, selector)
        elif not remainder:
            below, above = self.program.fresh(2)
            self.choose_one((below, above), selector)
            self._between(scaled, 0, target - 1, span, below)
            self._between(scaled, target + 1, span, span, above)

    def _between(
        self, total: dict[int, int], low: int, high: int, span: int, selector: Selector
    ) -> None:
        """A total that always lies from 0 to `span` lies from `low` to `high`."""
        low, high = max(low, 0), min(high, span)
        if low > high:
            self.choose_one((), selector)
        elif selector is None and low == high:
            self.program.add(total, "=", low)
        else:
            negated = {column: -number for column, number in total.items()}
            if high < span:
                self._at_most(total, high, span, selector)
            if low > 0:
                self._at_most(negated, -low, 0, selector)

    def _at_most(self, total: dict[int, int], bound: int, most: int, selector: Selector) -> None:
        if selector is None:
            self.program.add(total, "<=", bound)
        else:
            self.program.add(total | {selector: most - bound}, "<=", most)

    def _table(self, table: Table, selector: Selector) -> None:
        """One column a row."""
        columns = self.program.fresh(len(table.rows))
        self.choose_one(columns, selector)
        for position, v in enumerate(table.variables):
            self._deadline.check()
            self._link(
                v, zip(columns, [row[position] for row in table.rows], strict=True), selector
            )

    def _flow(self, diagram: Diagram, selector: Selector) -> None:
        """One column an edge, and one unit of flow from the root to the end."""
        if not diagram.layers[0]:
            self.choose_one((), selector)
            return
        inflow: list[dict[int, int]] = []
        for depth, v in enumerate(diagram.variables):
            self._deadline.check()
            edges = list(diagram.edges(depth))
            columns = self.program.fresh(len(edges))
            balances, inflow = inflow, [{} for _ in diagram.layers[depth + 1]]
            for column, (node, _, child) in zip(columns, edges, strict=True):
                inflow[child][column] = 1
                if depth:
                    balances[node][column] = -1
            if not depth:
                self.choose_one(columns, selector)
            for balance in balances:
                self.program.add(balance, "=", 0)
            self._link(v, zip(columns, [value for _, value, _ in edges], strict=True), selector)

    def _link(self, v: Var, supports: Iterable[tuple[int, int]], selector: Selector) -> None:
        """Each support, a column and a value, can be 1 only if the variable has that value."""
        rows = {value: {column: -1} for value, column in self.program.booleans[v].items()}
        for column, value in supports:
            rows[value][column] = 1
        for row in rows.values():
            self.program.add(row, "=" if selector is None else "<=", 0)


def _excesses(terms: Terms, program: Program) -> dict[int, int]:
    excess: dict[int, int] = {}
    for v, term in terms.items():
        least = min(term.values(), default=0)
        excess |= {program.booleans[v][value]: weight - least for value, weight in term.items()}
    return excess
