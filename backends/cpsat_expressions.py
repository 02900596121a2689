"""Formulas in normal form, as CP-SAT's own arithmetic, logic and global constraints."""

from collections.abc import Sequence
from typing import Any

from ortools.sat.python import cp_model

from kenmodel.compiler.digits import is_interval
from kenmodel.model import Domain, Var
from kenmodel.model.formula import Formula, Node, new_node
from kenmodel.model.functions import tasks_of
from kenmodel.model.operators import COMPARISONS, OPERATORS, OPPOSITES, Interval

# How a condition is used. A literal for it may need to imply it, to follow from it, or both.
_IMPLIES, _FOLLOWS, _BOTH, _REQUIRED = 1, 2, 3, 4
_FLIPPED = {0: 0, _IMPLIES: _FOLLOWS, _FOLLOWS: _IMPLIES, _BOTH: _BOTH}
_LONGEST_LOOK_UP = 100
_LARGEST_LOOKED_UP = 10**6


class _CpModel(cp_model.CpModel):
    def _add_pre_pep8_methods(self) -> None:
        """To give each method an old name takes longer than a small solve, and we use none."""


class ExpressionTranslation:
    """`model` is CP-SAT's, and `variables` are its counterparts of ours.

    Nodes are numbered across all formulas, so a subexpression that several share is stated once.
    """

    def __init__(self, domains: Sequence[Domain], *, exact: bool) -> None:
        self.model = _CpModel()
        self.variables = [self._variable(domain) for domain in domains]
        self._domains, self._exact = domains, exact
        self._numbers: dict[Node, int] = {}
        self._nodes: list[Node] = []
        self._bounds: list[Interval] = []
        self._made: dict[int, Any] = {}
        """A linear expression or a literal for each node that has needed one."""
        self._stated: dict[int, int] = {}
        self._affine: dict[int, Any] = {}

    def require(self, variables: Sequence[Var], formula: Formula) -> None:
        self._translate(variables, formula, _REQUIRED)

    def number(self, variables: Sequence[Var], formula: Formula) -> Any:
        return self._made[self._translate(variables, formula, _BOTH)]

    def has_value(self, v: Var, value: int) -> Any:
        """A literal that is true exactly when the variable has the value."""
        return self._equals(self._leaf(v), value)

    def _variable(self, domain: Domain) -> cp_model.IntVar:
        if is_interval(domain):
            return self.model.new_int_var(domain[0], domain[-1], "")
        return self.model.new_int_var_from_domain(cp_model.Domain.from_values(domain), "")

    def _translate(self, variables: Sequence[Var], formula: Formula, use: int) -> int:
        numbers: list[int] = []
        for sign, operands, value in formula.nodes:
            if sign == "variable":
                numbers.append(self._leaf(variables[value]))
            else:
                below = tuple(map(numbers.__getitem__, operands))
                numbers.append(self._numbered(new_node((sign, below, value))))
        for number, node, own in zip(numbers, formula.nodes, _uses(formula, use), strict=True):
            if not node.is_condition:
                if number not in self._made:
                    self._made[number] = self._arithmetic(number)
                continue
            if own & _BOTH:
                self._reify(number, own & _BOTH)
            if own & _REQUIRED:
                self._post(self._nodes[number])
        return numbers[-1]

    def _leaf(self, v: Var) -> int:
        number = self._numbered(new_node(("variable", (), v)))
        self._made[number] = self.variables[v]
        return number

    def _numbered(self, node: Node) -> int:
        number = self._numbers.setdefault(node, len(self._nodes))
        if number == len(self._nodes):
            if node.sign == "variable":
                bounds: Any = self._domains[node.value][0], self._domains[node.value][-1]
            elif node.sign == "number":
                bounds = node.value, node.value
            else:
                bounds = (
                    (0, 1)
                    if node.is_condition
                    else node.bounds([self._bounds[x] for x in node.operands])
                )
            self._nodes.append(node)
            self._bounds.append(bounds)
        return number

    def _arithmetic(self, number: int) -> Any:
        sign, operands, value = self._nodes[number]
        if sign == "number":
            return value
        items = [self._made[each] for each in operands]
        if sign == "sum":
            return cp_model.LinearExpr.weighted_sum(items, value[0]) + value[1]
        if self._is_look_up(number):  # As a sum it enters the linear relaxation directly.
            literals = [self._equals(operands[-1], at) for at in range(len(items) - 1)]
            self.model.add_exactly_one(literals)
            return cp_model.LinearExpr.weighted_sum(literals, items[:-1])
        result = self.model.new_int_var(*self._bounds[number], "")
        match sign:
            case "abs":
                self.model.add_abs_equality(result, *self._simple(operands))
            case "minimum":
                self.model.add_min_equality(result, items)
            case "maximum":
                self.model.add_max_equality(result, items)
            case "*":
                self.model.add_multiplication_equality(result, self._simple(operands))
            case "//":
                self.model.add_division_equality(result, *self._simple(operands))
            case "%":
                self.model.add_modulo_equality(result, *self._simple(operands))
            case _:
                *items, position = self._simple(operands)
                self.model.add_element(position, items, result)
        return result

    def _is_look_up(self, number: int) -> bool:
        """Whether the node is an element of a short list of small constants."""
        sign, operands, _ = self._nodes[number]
        if sign != "element" or len(operands) > _LONGEST_LOOK_UP:
            return False
        items = (self._nodes[each] for each in operands[:-1])
        return all(item.sign == "number" and abs(item.value) < _LARGEST_LOOKED_UP for item in items)

    def _simple(self, numbers: Sequence[int]) -> list[Any]:
        """The nodes with at most one variable each, as most of CP-SAT's constraints want them."""
        for number in numbers:
            sign, operands, _ = self._nodes[number]
            is_sum = (
                sign == "sum" and (operands[1:] or self._is_look_up(operands[0]))
            ) or self._is_look_up(number)
            if is_sum and number not in self._affine:
                self._affine[number] = self.model.new_int_var(*self._bounds[number], "")
                self.model.add(self._affine[number] == self._made[number])
        return [self._affine.get(number, self._made[number]) for number in numbers]

    def _post(self, node: Node) -> None:
        """Require a condition. The parts of an `&` have been required already."""
        sign, operands, value = node
        match sign:
            case _ if sign in COMPARISONS:
                self._compare(sign, operands)
            case "|" | "implies" | "~":
                self.model.add_bool_or(self._disjuncts(node))
            case "all_different":
                self.model.add_all_different(self._simple(operands))
            case "table":
                self.model.add_allowed_assignments(self._simple(operands), value)
            case "circuit":
                self._circuit(operands)
            case "cumulative":
                self._cumulative(operands)

    def _reify(self, number: int, use: int) -> None:
        sign, operands, _ = node = self._nodes[number]
        if number not in self._made:
            self._made[number] = self._known_literal(node, number)
        literal, stated = self._made[number], self._stated.get(number, 0)
        missing = (_BOTH if self._exact else use) & ~stated
        self._stated[number] = stated | missing
        if sign in COMPARISONS:
            if missing & _IMPLIES:
                self._compare(sign, operands).only_enforce_if(literal)
            if missing & _FOLLOWS:
                self._compare(OPPOSITES[sign], operands).only_enforce_if(~literal)
            return
        parts = self._disjuncts(node)
        if sign == "&":  # Its negation is the disjunction.
            literal, missing = ~literal, _FLIPPED[missing]
        if missing & _IMPLIES:
            self.model.add_bool_or([~literal, *parts])
        if missing & _FOLLOWS:
            self.model.add_bool_and([~part for part in parts]).only_enforce_if(~literal)

    def _known_literal(self, node: Node, number: int) -> Any:
        """A new literal, unless the node is a Boolean itself or the opposite of `x == value`."""
        if node.sign in ("==", "!=") and self._nodes[node.operands[1]].sign == "number":
            left, value = node.operands[0], self._nodes[node.operands[1]].value
            self._stated[number] = _BOTH
            if node.sign == "!=":
                return ~self._equals(left, value)
            if (
                self._nodes[left].sign == "variable"
                and self._bounds[left] == (0, 1)
                and value in (0, 1)
            ):
                return self._made[left] if value else ~self._made[left]
            self._stated[number] = 0
        return self.model.new_bool_var("")

    def _equals(self, number: int, value: int) -> Any:
        constant = self._numbered(Node("number", (), value))
        self._made[constant] = value
        self._reify(equal := self._numbered(Node("==", (number, constant))), _BOTH)
        return self._made[equal]

    def _compare(self, sign: str, operands: Sequence[int]) -> cp_model.Constraint:
        return self.model.add(OPERATORS[sign].evaluate(*[self._made[x] for x in operands]))  # type: ignore[arg-type]

    def _disjuncts(self, node: Node) -> list[Any]:
        """Literals of which one is true exactly when the node is or, for an `&`, is not."""
        literals = [self._made[each] for each in node.operands]
        negated = len(literals) if node.sign in ("&", "~") else node.sign == "implies"
        return [~each if at < negated else each for at, each in enumerate(literals)]

    def _circuit(self, successors: Sequence[int]) -> None:
        arcs = []
        for tail, number in enumerate(successors):
            sign, _, value = self._nodes[number]
            low, high = self._bounds[number]
            values = self._domains[value] if sign == "variable" else range(low, high + 1)
            heads = [head for head in range(len(successors)) if head != tail and head in values]
            if not heads:  # CP-SAT would take the node to be no part of the graph.
                self.model.add_bool_or([])
            arcs += [(tail, head, self._equals(number, head)) for head in heads]
        if arcs:
            self.model.add_circuit(arcs)

    def _cumulative(self, operands: Sequence[int]) -> None:
        items, intervals = self._simple(operands), []
        for (start, duration, _), (begins, lasts, _) in zip(
            tasks_of(items), tasks_of([self._bounds[x] for x in operands]), strict=True
        ):
            if isinstance(duration, int):
                end = start + duration
            else:
                end = self.model.new_int_var(begins[0] + lasts[0], begins[1] + lasts[1], "")
            intervals.append(self.model.new_interval_var(start, duration, end, ""))
        self.model.add_cumulative(intervals, items[2::3], items[-1])


def _uses(formula: Formula, use: int) -> list[int]:
    """How each node is used, given how the root is: its polarity, as in Plaisted and Greenbaum."""
    uses = [0] * len(formula.nodes)
    uses[-1] = use
    for place in reversed(range(len(uses))):
        sign, operands, _ = formula.nodes[place]
        own = uses[place]
        if sign != "&":
            own = own & _BOTH | _IMPLIES * bool(own & _REQUIRED)
        for at, each in enumerate(operands):
            if sign not in ("&", "|", "~", "implies"):
                uses[each] |= _BOTH
            else:
                uses[each] |= _FLIPPED[own] if sign in ("~", "implies") and not at else own
    return uses
