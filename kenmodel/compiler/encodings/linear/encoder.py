"""Chooses the rows for each constraint.

Inside an any-of a constraint has a selector: a column that is 1 when the constraint must hold.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import gcd
from typing import ClassVar, NamedTuple

from kenmodel._support.deadline import NEVER, Deadline
from kenmodel.compiler.digits import is_interval
from kenmodel.compiler.encodings.booleans import places_of_values, values_that_satisfy
from kenmodel.compiler.encodings.encoding import Encoding
from kenmodel.compiler.encodings.linear.program import Objective, Program
from kenmodel.compiler.rewrites.diagrams import Diagram, required_diagram
from kenmodel.compiler.rewrites.refusal import over_budget, too_large
from kenmodel.compiler.rewrites.sums import Sum, terms_of
from kenmodel.compiler.rewrites.tables import usable_rows
from kenmodel.compiler.target import Limits, Target
from kenmodel.model import (
    AllDifferent,
    AllOf,
    AnyOf,
    Constraint,
    Domain,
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
from kenmodel.model.model import Objective as StatedObjective

_TABLE_ROWS = 400
_MAX_ENTRIES = 3_000_000
# Solvers take 0.000001 for 0, and numbers that differ by a millionth part for equal. With larger
# numbers than these, that could hide a whole unit.
LIMITS = Limits(number=500_000, coefficient=100_000, total=10**9, big_m=100_000)
_MAX_DOMAIN = 128

Selector = int | None


@dataclass(frozen=True)
class LinearEncoding(Encoding[Program]):
    """An integer column for each variable or, where a constraint needs them, one for each value."""

    cages: str = "auto"

    CHOICES: ClassVar = {"cages": ("auto", "cells", "tuples")}

    def target(self) -> Target:
        is_tuples = self.cages == "tuples"
        return Target(
            frozenset({AllDifferent, Table}) if is_tuples else KINDS - {Product, Predicate},
            self.tighten,
            _TABLE_ROWS if self.cages == "auto" else 0,
            _MAX_DOMAIN,
            intervals=True,
            limits=LIMITS,
        )

    def encode(self, model: Model, deadline: Deadline = NEVER) -> Program:
        listed = self.listed(model)
        if sum(len(model.domains[v]) for v in listed) > _MAX_ENTRIES:
            raise over_budget(None, f"{_MAX_ENTRIES:,} nonzeros")
        encoder = _Encoder(model.domains, listed, deadline)
        for numbered in filter(None, encoder.program.booleans):
            encoder.choose_one(numbered.values(), None)
        for constraint in model.constraints:
            encoder.require(constraint, None)
        if model.objective:
            encoder.optimize(model.objective)
        return encoder.program

    def listed(self, model: Model) -> set[Var]:
        """The variables that need a column for each value."""
        with_gaps = {v for v, domain in enumerate(model.domains) if not is_interval(domain)}
        return with_gaps.union(*map(_needing_values, model.constraints))


def _needing_values(constraint: Constraint) -> Iterable[Var]:
    if isinstance(constraint, AnyOf | AllOf):
        return [v for part in constraint.parts for v in _needing_values(part)]
    return () if isinstance(constraint, Linear) else constraint.variables


class _Total(NamedTuple):
    """The sum of coefficient × column, which lies from `low` to `high`."""

    coefficients: dict[int, int]
    low: int
    high: int

    def __neg__(self) -> "_Total":
        return _Total({x: -n for x, n in self.coefficients.items()}, -self.high, -self.low)


class _Encoder:
    def __init__(self, domains: Sequence[Domain], listed: set[Var], deadline: Deadline) -> None:
        self.program = Program(domains, listed)
        self._domains = domains
        self._deadline = deadline
        self._integers = dict(self.program.integers)

    def optimize(self, objective: StatedObjective) -> None:
        sense, variables, formula = objective
        sign, _, value = formula.root
        factors, constant = value if sign == "sum" else ((), value)
        total, offset = self._total(Linear(variables, factors, "=", 0))
        self.program.objective = Objective(sense, total.coefficients, constant + offset)

    def require(self, constraint: Constraint, selector: Selector) -> None:
        self._deadline.check()
        if self.program.entry_count > _MAX_ENTRIES:
            raise over_budget(constraint, f"{_MAX_ENTRIES:,} nonzeros")
        match constraint:
            case AllDifferent(variables):
                self._all_different(variables, selector)
            case Linear((v,), _, "!=") if selector and self.program.booleans[v]:
                self._any_of(AnyOf((constraint,)), selector)  # One row, and no further column.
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
        booleans = self.program.booleans
        is_listed = all(map(booleans.__getitem__, constraint.variables))
        if is_listed and (satisfying := values_that_satisfy(constraint, self._domains)) is not None:
            ones = {booleans[v][x]: 1 for v, values in satisfying.items() for x in values}
            self._at_most(-_Total(ones, 0, len(satisfying)), -1, selector)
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
        (coefficients, low, high), offset = self._total(constraint)
        unit = gcd(*coefficients.values()) or 1
        total = _Total({x: n // unit for x, n in coefficients.items()}, low // unit, high // unit)
        if max(map(abs, total.coefficients.values()), default=0) > LIMITS.coefficient:
            raise too_large(constraint, f"state with coefficients up to {LIMITS.coefficient:,}")
        target, remainder = divmod(constraint.constant - offset, unit)
        if constraint.relation == "<=":
            self._between(total, total.low, target, selector)
        elif constraint.relation == "=":
            self._between(total, target + bool(remainder), target, selector)
        elif not remainder:
            below, above = self.program.fresh(2)
            self.choose_one((below, above), selector)
            self._between(total, total.low, target - 1, below)
            self._between(total, target + 1, total.high, above)

    def _total(self, constraint: Sum) -> tuple[_Total, int]:
        """The left side of a sum, as columns and a constant."""
        coefficients: dict[int, int] = {}
        low = high = offset = 0
        if isinstance(constraint, Linear):
            factors = dict.fromkeys(constraint.variables, 0)
            for v, factor in zip(constraint.variables, constraint.coefficients, strict=True):
                factors[v] += factor
            for v in [v for v in factors if self._suits_an_integer(v, factors[v])]:
                ends = factors[v] * self._domains[v][0], factors[v] * self._domains[v][-1]
                coefficients[self._integer(v)] = factors.pop(v)
                low, high = low + min(ends), high + max(ends)
            constraint = Linear(tuple(factors), tuple(factors.values()), "=", 0)
        # Every variable has exactly one value, so each term may be shifted to start from zero.
        for v, term in terms_of(constraint, self._domains).items():
            least = min(term.values())
            coefficients |= {self.program.booleans[v][x]: n - least for x, n in term.items()}
            offset, high = offset + least, high + max(term.values()) - least
        return _Total(coefficients, low, high), offset

    def _suits_an_integer(self, v: Var, factor: int) -> bool:
        span = self._domains[v][-1] - self._domains[v][0]
        return v in self.program.integers or span <= LIMITS.coefficient < abs(factor) * span

    def _integer(self, v: Var) -> int:
        """The column that holds a variable's value. One with Booleans gets it when it is needed."""
        if v not in self._integers:
            low, numbered = self._domains[v][0], self.program.booleans[v]
            self._integers[v] = column = self.program.integer(low, self._domains[v][-1])
            self.program.add({column: 1} | {numbered[x]: low - x for x in numbered}, "=", low)
        return self._integers[v]

    def _between(self, total: _Total, low: int, high: int, selector: Selector) -> None:
        low, high = max(low, total.low), min(high, total.high)
        if low > high:
            self.choose_one((), selector)
        elif selector is None and low == high:
            self.program.add(total.coefficients, "=", low)
        else:
            if high < total.high:
                self._at_most(total, high, selector)
            if low > total.low:
                self._at_most(-total, -low, selector)

    def _at_most(self, total: _Total, bound: int, selector: Selector) -> None:
        if selector is None:
            self.program.add(total.coefficients, "<=", bound)
        else:
            self.program.add(total.coefficients | {selector: total.high - bound}, "<=", total.high)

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
