"""Formulas in normal form as text, for languages that have expressions."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from typing import ClassVar, NamedTuple

from kenmodel._support.deadline import Deadline
from kenmodel.compiler.encodings.languages.names import Names, Spelling
from kenmodel.model import Model, Var
from kenmodel.model.formula import Formula, Node
from kenmodel.model.functions import tasks_of
from kenmodel.model.operators import EITHER, OPERATORS, Interval

# Parsers recurse, and a repeated subexpression can double the text at each level.
_DEEPEST = 24
_LONGEST_REPEATED = 40


class Term(NamedTuple):
    """A subexpression's text. `node` is its root, whose operands are `parts`."""

    text: str
    bounds: Interval
    node: Node
    parts: tuple["Term", ...] = ()
    depth: int = 0

    @property
    def is_condition(self) -> bool:
        return self.node.is_condition


class Formulas(ABC):
    """Writes formulas, and names their deep and their shared parts. A subclass has the syntax."""

    SPELLING: ClassVar[Spelling]
    GLOBALS: ClassVar[frozenset[str]]
    """The global constraints that the language has."""

    def __init__(self, model: Model, deadline: Deadline) -> None:
        self.model, self.deadline = model, deadline
        self.namer = Names(model.names, self.SPELLING)
        self.names = self.namer.variables
        self.declarations: list[str] = []
        """Those of the variables that stand for subexpressions."""
        self._named: dict[tuple[str, bool], Term] = {}

    @abstractmethod
    def spelt(self, node: Node, parts: Sequence[Term]) -> str | Term:
        """A number, or an operator on its operands."""

    @abstractmethod
    def define(self, name: str, term: Term) -> str:
        """Declare a name for the term, and return the text that now stands for it."""

    def required(self, node: Node, parts: Sequence[Term]) -> str:
        """A condition that must hold, which may be one of the global constraints."""
        return self.applied(node, *parts).text

    def requirements(self, variables: Sequence[Var], formula: Formula) -> Iterator[str]:
        """The formula, or each part of its `&`, as a constraint."""
        root = formula.root
        nodes = [formula.nodes[each] for each in root.operands] if root.sign == "&" else [root]
        terms = self._terms(variables, formula, [each for x in nodes for each in x.operands])
        for node in nodes:
            yield self.required(node, [terms[each] for each in node.operands])

    def term(self, variables: Sequence[Var], formula: Formula) -> Term:
        """A formula that is a number."""
        last = len(formula.nodes) - 1
        return self._terms(variables, formula, [last])[last]

    def variable(self, v: Var) -> Term:
        domain = self.model.domains[v]
        return Term(self.names[v], (domain[0], domain[-1]), Node("variable", (), v))

    def constant(self, value: int) -> Term:
        return self.applied(Node("number", (), value))

    def applied(self, node: Node | str, *parts: Term) -> Term:
        """The term of a node, or of a sign, on these operands."""
        if isinstance(node, str):
            node = Node(node, (*range(len(parts)),))
        if isinstance(text := self.spelt(node, parts), Term):
            return text
        depth = max([part.depth + 1 for part in parts], default=0)
        term = Term(text, bounds_of(node, parts), node, parts, depth)
        return self.named(term) if depth >= _DEEPEST else term

    def named(self, term: Term) -> Term:
        """A name for the term. Terms with one text share it."""
        if (key := (term.text, term.is_condition)) not in self._named:
            text = self.define(self.namer.new(f"t{len(self.declarations) + 1}"), term)
            node = Node("truth" if term.is_condition else "variable")
            self._named[key] = Term(text, term.bounds, node)
        return self._named[key]

    def repeatable(self, term: Term) -> Term:
        """The term, in a text that is short enough to be written many times."""
        return self.named(term) if term.parts and len(term.text) > _LONGEST_REPEATED else term

    def tasks(self, parts: Sequence[Term]) -> list[Sequence[Term]]:
        """A cumulative's starts, durations and demands; none at all if no task asks anything.

        Solvers differ on a task that takes no time, so it takes 1 and asks nothing. Each amount is
        a number or a name, since a solver's own bounds may not show that it is never negative.
        """
        tasks = []
        for start, duration, demand in tasks_of(parts):
            if not (duration.bounds[1] and demand.bounds[1]):
                continue
            if not duration.bounds[0]:
                demand = self.applied("*", demand, self.applied(">", duration, self.constant(0)))
                duration = self.applied("maximum", duration, self.constant(1))
            tasks.append((start, *[self.named(x) if x.parts else x for x in (duration, demand)]))
        return [*zip(*tasks, strict=True)]

    def _terms(self, variables: Sequence[Var], formula: Formula, roots: list[int]) -> list[Term]:
        """A term for each node that the roots need, in its place."""
        uses = [0] * len(formula.nodes)
        for place in roots:
            uses[place] += 1
        for place in reversed(range(len(uses))):
            for each in formula.nodes[place].operands if uses[place] else ():
                uses[each] += 1
        terms: list[Term] = []
        for node, count in zip(formula.nodes, uses, strict=True):
            self.deadline.check()
            if node.sign == "variable":
                term = self.variable(variables[node.value])
            elif count:
                term = self.applied(node, *[terms[each] for each in node.operands])
            else:
                term = Term("", EITHER, node)
            terms.append(self.repeatable(term) if count > 1 else term)
        return terms


def bounds_of(node: Node, parts: Sequence[Term]) -> Interval:
    if node.sign not in OPERATORS:
        return node.value, node.value
    bounds = EITHER if node.is_condition else node.bounds([part.bounds for part in parts])
    assert bounds, "nothing in normal form is undefined"
    return bounds


def lex_sides(length: int, parts: Sequence[Term]) -> tuple[Sequence[Term], Sequence[Term], bool]:
    """A lex_less's lists, cut to one length, and whether the first must be strictly less."""
    common = min(length, len(parts) - length)
    return parts[:common], parts[length : length + common], 2 * length >= len(parts)
