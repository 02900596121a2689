"""From a formula in normal form to the nine kinds. Each method says what one node comes to.

A method asks for an operand by yielding it, so that the depth of a formula costs no recursion.
"""

from collections.abc import Callable, Generator, Iterable, Sequence
from functools import partial, reduce
from math import prod
from typing import Any, TypeVar

from kenmodel.compiler import arithmetic
from kenmodel.compiler.arithmetic import compared
from kenmodel.compiler.builder import Builder
from kenmodel.compiler.forms import (
    Different,
    Form,
    Junction,
    Member,
    Multiplies,
    SumTest,
    Test,
    combined,
    denied,
    every,
    form_of,
    some,
)
from kenmodel.model import Product, Var
from kenmodel.model.formula import Formula, Node
from kenmodel.model.operators import COMPARISONS

KEPT_GLOBALS = frozenset({"all_different", "table"})
"""The global constraints that a normal form may hold here."""
REQUIRED_GLOBALS = frozenset({"circuit"})
"""Those that it may hold only where they are required."""

_DEEPEST_JUNCTION = 8

T = TypeVar("T")
Steps = Generator[tuple[Callable[[int], Any], int], Any, T]


def as_test(formula: Formula, arguments: Sequence[Form], builder: Builder) -> Test:
    """A condition as a test. The builder gains the variables that it needs."""
    return _run(_Flattener(formula.nodes, arguments, builder).test, len(formula.nodes) - 1)


def as_form(formula: Formula, arguments: Sequence[Form], builder: Builder) -> Form:
    """A number as a form."""
    return _run(_Flattener(formula.nodes, arguments, builder).number, len(formula.nodes) - 1)


def _run(method: Callable[[int], Steps[T]], root: int) -> T:
    known: dict[tuple[object, int], Any] = {}
    stack: list[tuple[tuple[object, int], Steps[Any]]] = [((method, root), method(root))]
    answer: Any = None
    while stack:
        key, steps = stack[-1]
        try:
            asked, place = steps.send(answer)
        except StopIteration as done:
            answer = known[key] = done.value
            stack.pop()
        else:
            if (answer := known.get(key := (asked, place))) is None:
                stack.append((key, asked(place)))
    result: T = answer
    return result


class _Flattener:
    def __init__(self, nodes: Sequence[Node], arguments: Sequence[Form], builder: Builder) -> None:
        self._nodes, self._arguments, self._builder = nodes, arguments, builder

    def test(self, place: int) -> Steps[Test]:
        sign, operands, value = self._nodes[place]
        match sign:
            case _ if sign in COMPARISONS:
                return (yield from self._comparison(sign, *operands))
            case "truth":
                return Junction(value, [])
            case "all_different":
                return Different((yield from self._numbers(operands)))
            case "table":
                return Member((yield from self._numbers(operands)), value)
            case "circuit":
                return self._circuit((yield from self._numbers(operands)))
            case "~":
                return denied((yield self.test, operands[0]))
        parts = []
        for each in operands:
            parts.append(self._shallow((yield self.test, each)))
        if sign == "implies":
            parts[0] = denied(parts[0])
        return every(parts) if sign == "&" else some(parts)

    def number(self, place: int) -> Steps[Form]:
        sign, operands, value = node = self._nodes[place]
        builder = self._builder
        builder.deadline.check()
        if node.is_condition:
            return builder.as_number((yield self.test, place))
        forms = yield from self._numbers(operands)
        match sign:
            case "number":
                return Form(value)
            case "variable":
                argument: Form = self._arguments[value]
                return argument
            case "sum":
                return combined([*zip(value[0], forms, strict=True), (value[1], Form(1))])
            case "*":
                return arithmetic.product(builder, *forms)
            case "//" | "%":
                return arithmetic.quotient_or_remainder(builder, sign, *forms)
            case "abs":
                return arithmetic.absolute(builder, forms[0])
            case "minimum" | "maximum":
                return arithmetic.extreme(builder, max if sign == "maximum" else min, forms)
        return arithmetic.element(builder, forms[:-1], forms[-1])

    def _numbers(self, places: Iterable[int]) -> Steps[list[Form]]:
        forms = []
        for place in places:
            forms.append((yield self.number, place))
        return forms

    def _circuit(self, successors: Sequence[Form]) -> Test:
        """Each node but the first has a place in the tour, which rises along every arc into it.

        This is Miller, Tucker and Zemlin's formulation. It is far smaller than the decomposition,
        but cannot be negated, since only a tour has such places.
        """
        count = len(successors)
        places = [Form(0), *[self._builder.unknown(1, count - 1) for _ in range(1, count)]]
        parts: list[Test] = [Different(successors)]
        for tail, successor in enumerate(successors):
            low, high = self._builder.bounds(successor)
            parts += [compared(successor, ">=", Form())] * (low < 0)
            parts += [compared(successor, "<", Form(count))] * (high >= count)
            parts.append(SumTest(successor - tail, "!="))
            for head in range(max(low, 1), min(high, count - 1) + 1):
                if tail not in (0, head):
                    rises = compared(places[tail], "<", places[head])
                    parts.append(some([SumTest(successor - head, "!="), rises]))
        return every(parts)

    def _shallow(self, test: Test) -> Test:
        """Whatever walks constraints is recursive, so a deep one is cut off behind a variable."""
        if isinstance(test, Junction) and test.depth >= _DEEPEST_JUNCTION:
            return SumTest(self._builder.as_number(test) - 1, "=")
        return test

    def _comparison(self, sign: str, left: int, right: int) -> Steps[Test]:
        if sign == "==" and (product := self._plain_product(left, right)):
            return product
        if self._nodes[left].sign != "abs":
            first, second = yield from self._numbers([left, right])
            return compared(first, sign, second)
        # Each side of zero is a plain sum, which needs no table.
        inner, other = yield from self._numbers([self._nodes[left].operands[0], right])
        if sign not in ("==", "!="):
            sides = [compared(x, sign, other) for x in (inner, inner * -1)]
            return every(sides) if "<" in sign else some(sides)
        test = some(SumTest(x - other, "=") for x in (inner, inner * -1))
        if self._builder.bounds(other)[0] < 0:
            test = every([compared(other, ">=", Form()), test])
        return test if sign == "==" else denied(test)

    def _plain_product(self, left: int, right: int) -> Test | None:
        """Products of variables that are equal, if one side's constant divides the other's."""
        first, second = self._factors(left), self._factors(right)
        if first is None or second is None:
            return None
        (a, above), (b, below) = sorted(
            [first, second], key=lambda side: (not side[0], abs(side[0]), -len(side[1]))
        )
        if max(len(above), len(below)) < 2 or not a or b % a or not above:
            return None
        below, builder = below if b else (), self._builder

        def denial() -> Test:
            multiply = partial(arithmetic.product, builder)
            top, bottom = (reduce(multiply, map(form_of, x), Form(1)) for x in (above, below))
            return some([SumTest(top - bottom * (b // a), "!="), SumTest(bottom, "=")])

        equal = Multiplies(Product(above, b // a, below), denial)
        if all(0 not in builder.domains[v] for v in below):
            return equal
        has_zero = [some(SumTest(form_of(v), "=") for v in each) for each in (above, below)]
        return some([equal, every(has_zero)])

    def _factors(self, root: int) -> tuple[int, tuple[Var, ...]] | None:
        """The constant and the listed variables that multiply to the node, if it is no more."""
        constants: list[int] = []
        variables: list[Var] = []
        stack = [root]
        while stack and len(variables) <= len(self._nodes):
            sign, operands, value = self._nodes[stack.pop()]
            if sign == "*" or (sign == "sum" and len(operands) == 1 and not value[1]):
                constants += value[0] if sign == "sum" else ()
                stack += reversed(operands)
            elif sign == "number":
                constants.append(value)
            elif sign == "variable" and (v := self._arguments[value].variable) is not None:
                variables.append(v)
            else:
                return None
        is_plain = not stack and self._builder.is_listed(variables)
        return (prod(constants), tuple(variables)) if is_plain else None
