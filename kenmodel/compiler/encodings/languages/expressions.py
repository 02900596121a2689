"""A whole model as text, for languages that have integer variables and expressions."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from math import prod
from typing import ClassVar

from kenmodel._support.deadline import NEVER, Deadline
from kenmodel.compiler.encodings.encoding import Encoding
from kenmodel.compiler.encodings.languages.formulas import Formulas, Term
from kenmodel.compiler.encodings.languages.language import Document
from kenmodel.compiler.encodings.languages.variable_map import Identifier, VariableMap
from kenmodel.compiler.rewrites.decompositions import without_product
from kenmodel.compiler.rewrites.diagrams import Diagram, required_diagram
from kenmodel.compiler.rewrites.refusal import over_budget
from kenmodel.compiler.rewrites.sums import terms_of
from kenmodel.compiler.rewrites.tables import usable_rows
from kenmodel.compiler.target import Limits, Target
from kenmodel.errors import Unsupported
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
from kenmodel.model.constraints import KINDS, Intension, has_range
from kenmodel.model.formula import Node
from kenmodel.model.operators import EITHER

_MAX_CHARACTERS = 100_000_000
_MAX_DOMAIN = 128
MAX_NUMBER = 2**31 - 2  # Gecode's.
# A solver may move a number across a comparison, so two together must fit.
LIMITS_OF_32_BITS = Limits(MAX_NUMBER // 2, MAX_NUMBER // 2, MAX_NUMBER)


class Expressions(Formulas):
    """A model as `conditions` and an `objective`, which may use the `declarations`."""

    LIMITS: ClassVar[Limits | None] = LIMITS_OF_32_BITS
    TABLE_ROWS: ClassVar[int] = 0

    def __init__(self, model: Model, deadline: Deadline) -> None:
        super().__init__(model, deadline)
        self._characters = 0
        self.conditions: list[str] = []
        for each in model.constraints:
            if isinstance(each, Intension):
                self.conditions.extend(self.requirements(each.variables, each.formula))
            else:
                self.conditions.append(self.requirement(each))
        self.objective = ""
        if model.objective:
            sense, variables, formula = model.objective
            term = self.term(variables, formula)
            if self.LIMITS and max(map(abs, term.bounds)) > MAX_NUMBER:
                raise Unsupported(
                    f"the objective may pass ±{MAX_NUMBER:,}, which is the limit of this "
                    "format's solvers. Export to SMT-LIB or LP."
                )
            self.objective = self.optimized(sense, term)

    def sizes(self) -> dict[str, int]:
        """The counts of variables, defined ones included, and of constraints."""
        variables = len(self.names) + len(self.declarations)
        return {"variables": variables, "constraints": len(self.conditions)}

    def document(self, _: Sequence[str]) -> Document:
        """The names are the model's own."""
        readings = map(Identifier, self.names, [domain[0] for domain in self.model.domains])
        return Document(VariableMap(readings), self.sizes(), self.lines)

    @abstractmethod
    def lines(self, comments: Iterable[str]) -> Iterator[str]:
        """The file."""

    @abstractmethod
    def optimized(self, sense: str, term: Term) -> str:
        """The statement that the term is to be minimised or maximised."""

    @abstractmethod
    def joined(self, word: str, parts: Sequence[str]) -> str:
        """Two or more conditions joined by "and" or "or"."""

    @abstractmethod
    def equals(self, v: Var, value: int) -> str:
        """The variable has the value."""

    @abstractmethod
    def all_different(self, variables: Sequence[Var]) -> str:
        """Two or more variables differ."""

    @abstractmethod
    def table(self, table: Table) -> str:
        """The variables' values are one of the rows, of which there is at least one."""

    @abstractmethod
    def linear(self, constraint: Linear) -> str:
        """A sum of multiples."""

    @abstractmethod
    def weighted(self, terms: Sequence[tuple[int, str]], relation: str, constant: int) -> str:
        """A sum of weights, each counted if its condition holds."""

    def product(self, constraint: Product) -> str | None:
        """A product that cannot overflow, if the language has multiplication."""
        return None

    def any_of(self, parts: Sequence[str]) -> str:
        """At least one of the conditions holds."""
        return self.joined("or", parts) if len(parts) > 1 else "".join(parts) or "false"

    def all_of(self, parts: Sequence[str]) -> str:
        """Every condition holds."""
        return self.joined("and", parts) if len(parts) > 1 else "".join(parts) or "true"

    def requirement(self, constraint: Constraint) -> str:
        """One of the nine kinds at the top of the model, as opposed to a part of one."""
        return self.condition(constraint)

    def condition(self, constraint: Constraint) -> str:
        """Any of the nine kinds as text."""
        self.deadline.check()
        text = self._stated(constraint)
        if text is None:
            text = self._diagram(required_diagram(constraint, self.model.domains, self.deadline))
        self._characters += len(text)
        if self._characters > _MAX_CHARACTERS:
            raise over_budget(constraint, f"{_MAX_CHARACTERS:,} characters")
        return text

    def _stated(self, constraint: Constraint) -> str | None:
        domains = self.model.domains
        match constraint:
            case AnyOf(parts):
                return self.any_of([*map(self.condition, parts)])
            case AllOf(parts):
                return self.all_of([*map(self.condition, parts)])
            case _ if not constraint.variables:
                return "true" if constraint.holds(()) else "false"
            case AllDifferent(variables):
                if len(set(variables)) < len(variables):
                    return "false"
                return self.all_different(variables) if len(variables) > 1 else "true"
            case Table():
                table = usable_rows(constraint, domains)
                return self.table(table) if table.rows else "false"
            case Product(_, target):
                fits = max(1, abs(target)) * prod(map(self._reach, constraint.variables))
                stated = self.product(constraint) if fits <= MAX_NUMBER else None
                return stated or self.condition(without_product(constraint, domains))
            case Linear():
                return self.linear(constraint) if self.fits(constraint) else None
            case WeightedSum():
                return self._weighted_sum(constraint)
        return None

    def fits(self, constraint: Linear) -> bool:
        """Whether the sum cannot overflow. The compiler has seen to all but what rewrites add."""
        if not self.LIMITS or has_range(constraint.variables, self.model.domains):
            return True
        pairs = zip(constraint.coefficients, constraint.variables, strict=True)
        return (
            abs(constraint.constant) + sum(abs(n) * self._reach(v) for n, v in pairs) <= MAX_NUMBER
        )

    def _reach(self, v: Var) -> int:
        return max(1, -self.model.domains[v][0], self.model.domains[v][-1])

    def _weighted_sum(self, constraint: WeightedSum) -> str | None:
        terms = [
            (weight, self.equals(v, value))
            for v, term in terms_of(constraint, self.model.domains).items()
            for value, weight in term.items()
            if weight
        ]
        reach = abs(constraint.constant) + sum(abs(weight) for weight, _ in terms)
        if not terms or reach > MAX_NUMBER:
            return None
        return self.weighted(terms, constraint.relation, constraint.constant)

    def _diagram(self, diagram: Diagram) -> str:
        """One definition a node: "the remaining values lead from here to the end"."""
        below = ["true"] * len(diagram.layers[-1])
        for v, layer in zip(diagram.variables[::-1], diagram.layers[-2::-1], strict=True):
            self.deadline.check()
            below = [
                self._defined([self.all_of([self.equals(v, x), below[n]]) for x, n in node])
                for node in layer
            ]
        return self.any_of(below)

    def _defined(self, options: Sequence[str]) -> str:
        text = self.any_of(options)
        self._characters += len(text)
        return self.named(Term(text, EITHER, Node("|"))).text


class ExpressionEncoding(Encoding[Expressions]):
    """Takes expressions, intervals and the language's own global constraints."""

    SYNTAX: ClassVar[type[Expressions]]

    def target(self) -> Target:
        return Target(
            KINDS - {Predicate} | {Intension},
            self.tighten,
            self.SYNTAX.TABLE_ROWS,
            _MAX_DOMAIN,
            intervals=True,
            global_constraints=self.SYNTAX.GLOBALS,
            limits=self.SYNTAX.LIMITS,
        )

    def encode(self, model: Model, deadline: Deadline = NEVER) -> Expressions:
        return self.SYNTAX(model, deadline)
